"""Playing again: a new lobby with the same table, options, scenario, house rules and clock."""

import re
from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.db import transaction

from accounts import server
from accounts.models import Person
from campaigns import lobby, notices
from campaigns.change import lock_only, locked
from campaigns.clock.forms import ClockForm
from campaigns.draft import Draft
from campaigns.joining import INVITATIONS
from campaigns.lobby import Refused
from campaigns.models import Campaign, Member, Seat, Status
from campaigns.visit import Visit
from club import blocking, inviting, worlds
from club.models import NamedInvitation, RatedGame, Rematch, Sitting
from houserules.models import OwnTable
from pictures.errors import TooLarge
from scenarios import campaign_world, copies, illustrations
from scenarios.models import StoredScenario
from tabletop.scenarios import side_key

SETTINGS = ["blind", *(name for name in ClockForm.base_fields if hasattr(Campaign, name))]
NUMBERED = re.compile(r"(.*) \((\d{1,4})\)")
NO_BRIEFINGS = "No GM plays, so you could have read all the last game’s secret briefings. This game goes without them."


def lobbies_after(campaign: Campaign) -> list[Campaign]:
    later = Rematch.objects.filter(earlier=campaign).values("campaign")
    return list(Campaign.objects.filter(pk__in=later, status=Status.LOBBY).defer("snapshot").order_by("created"))


def play_again(visit: Visit) -> tuple[Campaign, list[str]]:
    """The lobby, which the caller runs, and a sentence for each thing that couldn't be brought to it.

    A repeat gives the same lobby until it starts. Raises `Refused`, and `PermissionDenied` for a spectator.
    """
    old, person = visit.campaign, visit.person
    if not visit.answers_for:
        raise PermissionDenied
    lobby.must_not_be_a_battle(old)
    if old.status != Status.FINISHED:
        raise Refused("The game isn’t over yet.")
    INVITATIONS.spend(person.pk)
    with lock_only(old.pk):
        for made in lobbies_after(old):
            if made.gm_id == person.pk:
                return made, []
        settings = {name: getattr(old, name) for name in SETTINGS}
        new = lobby.create_campaign(person, worlds.for_another_campaign(visit.setup), _next_name(old.name), **settings)
        Rematch.objects.create(earlier=old, campaign=new)
        if RatedGame.objects.filter(campaign=old).exists():
            RatedGame.objects.create(campaign=new)
        for table in OwnTable.objects.filter(campaign=old).order_by("pk"):
            table.pk, table.campaign = None, new
            table.save()
        _bring_the_scenario(visit, new)
        return new, _bring_the_table(visit, new)


def _bring_the_scenario(visit: Visit, new: Campaign) -> None:
    """A GM can read a lobby's secret briefings, so those that this one hasn't read are held back until the start."""
    copies.carry_over(visit, new)
    played, carried = campaign_world.scenario_of(visit.campaign), campaign_world.stored_for(new)
    if played and not visit.sees_all and any(side.secret_briefing for side in played.sides):
        Rematch.objects.filter(campaign=new).update(withheld=carried)


def follow(draft: Draft) -> None:
    """A step of every commit. It makes a query only at the start."""
    campaign = draft.campaign
    if not (campaign.started and draft.before[campaign]["status"] == Status.LOBBY):
        return
    for rematch in Rematch.objects.filter(campaign=campaign, withheld__isnull=False):
        played = campaign_world.stored_for(rematch.earlier)
        if played and rematch.withheld and not campaign.moderated:
            _give_back_secrets(played, rematch.withheld)
        elif campaign.gm_id:
            notices.tell(draft, campaign.gm_id, "briefings", "The secret briefings are left out", NO_BRIEFINGS)


def _give_back_secrets(played: StoredScenario, stored: StoredScenario) -> None:
    """Any that the new GM has written stands."""
    secrets = {side.key: side.secret_briefing for side in played.scenario.sides}
    sides = [
        side.model_copy(update={"secret_briefing": side.secret_briefing or secrets.get(side.key, "")})
        for side in stored.scenario.sides
    ]
    shown = set(illustrations.keys_of(stored.scenario))
    stored.hold(stored.scenario.model_copy(update={"sides": sides}))
    stored.save()
    pictures = illustrations.copies_of(played, set(illustrations.keys_of(stored.scenario)) - shown)
    with suppress(TooLarge), transaction.atomic():  # A full quota mustn't stop the start.
        illustrations.add(stored, None, pictures)


def _next_name(name: str) -> str:
    numbered = NUMBERED.fullmatch(name)
    stem, number = (numbered[1], int(numbered[2]) + 1) if numbered else (name, 2)
    return f"{stem[:72]} ({number})"


def _bring_the_table(visit: Visit, new: Campaign) -> list[str]:
    old, caller = visit.campaign, visit.person
    people = Person.objects.filter(memberships__campaign=old, is_active=True).in_bulk()
    for blocker in blocking.blockers(caller, list(people)):
        del people[blocker]
    substitutes = set(Sitting.objects.filter(campaign=old, rescued=True).values_list("person", flat=True))
    kept: list[tuple[Seat, Person]] = []
    unasked = []
    scenario, most = visit.setup.scenario, worlds.players_of(new)[-1]
    with locked(new.pk) as draft:
        for seat in visit.seats:
            if seat.bot and scenario and not scenario.teams:
                continue  # The start gives a bot to each side that is left.
            player = people.get(seat.person_id)
            if len(draft.seats) >= most or not (player or seat.bot):
                unasked += [] if seat.bot else [f"No seat could be kept for {seat.name}."]
                continue
            name = player.name if player and player.pk in substitutes else seat.name
            again = lobby.add_seat(draft, name, bot=seat.bot)
            again.side = side_key(seat) if scenario else ""
            if player and (player == caller or player.last_login is None):
                _seat_at_once(draft, again, player, caller)
            elif player:
                kept.append((again, player))
    for seat, player in kept:
        row = Seat.objects.get(campaign=new, number=seat.number)
        inviting.send(NamedInvitation(campaign=new, person=player, sender=caller, plays=True, seat=row), again=True)
    gm = people.get(old.gm_id)
    if gm and gm != caller and all(seat.person_id != gm.pk for seat in visit.seats):
        inviting.send(NamedInvitation(campaign=new, person=gm, sender=caller, plays=False))
    return unasked


def _seat_at_once(draft: Draft, seat: Seat, player: Person, caller: Person) -> None:
    """Someone who has never signed in plays by mail or by the API, and has no page on which to accept."""
    seat.person = player
    Member.objects.get_or_create(campaign=draft.campaign, person=player)
    if player != caller:
        way_out = "reply “resign”" if server.reply_address() else "leave its lobby"
        text = f"{caller.name} wants to play again, and has kept your seat. If you would rather not, {way_out}."
        notices.tell(draft, player.pk, "again", "You have a seat in a rematch", text)
