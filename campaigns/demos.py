"""Campaigns that start at once: `regnal demo`, and a game against bots."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction

from accounts import links, server
from accounts.models import Person
from accounts.tokens import issue_token
from campaigns import lobby
from campaigns.change import locked
from campaigns.games import HostedGame, Practice
from campaigns.joining import INVITATIONS
from campaigns.models import Campaign, Member, Status
from campaigns.removing import run_alone_by
from tabletop.seats import GM
from tabletop.setup import Setup
from tabletop.typed_options import with_options


def _demo_setup(game: HostedGame, players: int, typed: Mapping[str, str]) -> Setup:
    lobby.check_player_count(game.rules, players)
    return Setup.new(game.rules, with_options(game.rules, game.rules.demo_options(players), typed))


def make_demo(
    game: HostedGame,
    players: int,
    typed_options: Mapping[str, str] | None = None,
    give_scenario: Callable[[Campaign, Person], object] | None = None,
) -> dict[str, Any]:
    """With a scenario, bots make up the number that the game needs."""
    seats = max(players, game.rules.players[0]) if give_scenario else players
    setup, batch = _demo_setup(game, seats, typed_options or {}), secrets.token_hex(4)
    gm = Person.objects.create_user(f"gm-{batch}@example.org", "GM")
    campaign = lobby.create_campaign(gm, setup, f"{game.name} demo", grace_minutes=0)
    with locked(campaign.pk) as draft:
        if give_scenario:
            give_scenario(campaign, gm)
        for number in range(1, players + 1):
            person = Person.objects.create_user(f"player{number}-{batch}@example.org", lobby.made_up_name(draft.seats))
            Member.objects.create(campaign=campaign, person=person)
            lobby.add_seat(draft, person.name, person)
        lobby.start(draft, gm)

    def way_in(seat: str, person: Person) -> dict[str, str]:
        link = links.sign_in_link(person, links.PRINTED_LIFE, campaign.get_absolute_url())
        token = issue_token(person, "Demo")
        return {"seat": seat, "name": person.name, "email": person.email, "token": token, "link": link}

    return {
        "id": str(campaign.pk),
        "ruleset": game.key,
        "url": server.absolute(campaign.get_absolute_url()),
        "gm": way_in(GM, gm),
        "seats": [way_in(seat.key, seat.person) for seat in draft.seats if seat.person],
    }


@transaction.atomic
def practice(game: HostedGame, person: Person, name: str = "") -> tuple[Campaign, bool]:
    """The game against bots that they haven't finished, or else a new one; and whether it is new."""
    Person.objects.select_for_update(no_key=True).get(pk=person.pk)  # Two presses at once make one game.
    chosen = game.practice(name)
    going = run_alone_by(person).filter(ruleset=game.key, name=chosen.name).exclude(status=Status.FINISHED)
    if campaign := going.first():
        return campaign, False
    INVITATIONS.spend(person.pk)
    return against_bots(game, person, chosen), True


@transaction.atomic
def against_bots(game: HostedGame, person: Person, chosen: Practice) -> Campaign:
    players = game.rules.usual_players
    campaign = lobby.create_campaign(person, _demo_setup(game, players, chosen.options), chosen.name)
    with locked(campaign.pk) as draft:
        lobby.add_seat(draft, person.name, person)
        while len(draft.seats) < players:
            lobby.add_bot(draft)
        lobby.start(draft, person)
    return draft.campaign
