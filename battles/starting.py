"""Making the campaign in which a battle is fought."""

from typing import Any

from django.db import transaction
from django.utils.text import Truncator

from battles import keeping_up
from battles.models import Battle, State
from campaigns import clock, games, storage
from campaigns.change import locked
from campaigns.commitments import commitment_event
from campaigns.draft import Actor, Draft
from campaigns.loaded import Loaded
from campaigns.models import Campaign, OnMiss, Seat, Status
from pictures import arms
from relays.models import Webhook
from tabletop.battles import Fixture, Staging
from tabletop.game import Game

PACE = ("turn_hours", "due_hour", "due_days", "time_zone", "waking_hours", "reminder_hours", "grace_minutes", "on_miss")
ONLINE_HOURS = 6
ONLINE = {"due_hour": None, "waking_hours": 3, "reminder_hours": 2, "grace_minutes": 0, "on_miss": OnMiss.BOT}
LONGEST_PARENT_NAME = 30


def start(battle: Battle, parent: Loaded, fixture: Fixture) -> None:
    """It does nothing if the battle has got a campaign meanwhile, or has stopped waiting."""
    staging, main = games.battlefield().stage(fixture), parent.campaign
    child = Campaign(
        name=_name(battle, main),
        ruleset=staging.setup.rules.key,
        parent=main,
        gm_id=main.gm_id,
        moderated=main.moderated,
        blind=main.blind,
        **_clock(parent, fixture),
    )
    followed = _followed(staging, fixture)
    for place in staging.seats:
        commander = parent.seat(followed.get(place.key, ""))
        place.name = commander.name if commander else fixture.order.armies[staging.sides[place.key]].name
    # The rules run before the lock is taken.
    game = Game.start(staging.setup, staging.seats, storage.dice_of(child), child.moderated, child.blind)
    with transaction.atomic():
        child.setup = storage.store_setup(staging.setup)
        child.save()
        if not Battle.objects.filter(pk=battle.pk, state=State.WAITING, child=None).update(child=child, seats=followed):
            transaction.set_rollback(True)
            return
        with locked(child.pk) as draft:
            keeping_up.follow_people(draft, parent)
            for place in staging.seats:
                draft.seats.append(
                    _seat(draft.campaign, place.key, place.number, parent.seat(followed.get(place.key, "")))
                )
            _copy_webhooks(main, draft)
            draft.campaign.status, draft.game = Status.RUNNING, game
            text = f"{battle.name} begins: {battle.armies}. It is fought {battle.way_in_words}, in {main.name}."
            events = game.table.events
            events.insert(0, commitment_event(draft.campaign, text, events[0].phase if events else game.table.phase))
            draft.write(Actor("gm"))
            keeping_up.follow_pause(draft, battle, main)


def _copy_webhooks(main: Campaign, draft: Draft) -> None:
    """Those by which its players hear of their turns."""
    players = [seat.person_id for seat in draft.seats if seat.person_id]
    for hook in main.webhooks.filter(member__person__in=players, stopped=False).select_related("member"):
        assert hook.member
        settings = {name: getattr(hook, name) for name in ("service", "url", "mention", "private")}
        member = draft.members[hook.member.person_id]
        Webhook.objects.create(campaign=draft.campaign, member=member, greet=False, **settings)


def _name(battle: Battle, main: Campaign) -> str:
    """It names its campaign, so that a letter, a push or a list needs nothing more to say whose battle it is."""
    whose = f" ({Truncator(main.name).chars(LONGEST_PARENT_NAME)})"
    return Truncator(battle.name).chars(80 - len(whose)) + whose


def _clock(parent: Loaded, fixture: Fixture) -> dict[str, Any]:
    pace = {name: getattr(parent.campaign, name) for name in PACE}
    if fixture.way == "online":
        pace |= ONLINE | {"turn_hours": min(ONLINE_HOURS, parent.campaign.turn_hours or ONLINE_HOURS)}
    if clock.is_solo(parent):
        pace |= {"turn_hours": None, "due_hour": None}
    return pace | {"holiday_days": 0}


def _followed(staging: Staging, fixture: Fixture) -> dict[str, str]:
    """The first seat of each side is its commander's."""
    followed: dict[str, str] = {}
    for place in staging.seats:
        commander = fixture.order.armies[staging.sides[place.key]].seat
        if commander and commander not in followed.values():
            followed[place.key] = commander
    return followed


def _seat(child: Campaign, key: str, number: int, followed: Seat | None) -> Seat:
    seat = Seat(campaign=child, key=key, number=number, bot=True)
    if followed:
        seat.person_id, seat.bot, seat.away = followed.person_id, followed.bot, followed.away
        arms.carry_over(followed, seat)
    return seat
