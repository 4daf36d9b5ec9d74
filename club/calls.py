"""Posting a seat that wants a substitute."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import Person
from campaigns import substitutes
from campaigns.change import locked
from campaigns.draft import Actor, Draft
from campaigns.lobby import Refused
from campaigns.models import Campaign, Seat, Status
from club import admitting, announcing, profiles
from club.listing import LISTINGS
from club.models import Application, Call, NamedInvitation
from pictures.showing import spectator
from tabletop.standings import Standings


@dataclass(frozen=True)
class Position:
    lines: list[str]
    standings: Standings | None


def public_position(campaign: Campaign) -> Position:
    view, rules = spectator(campaign).public_view, campaign.hosted.rules
    return Position(rules.summary(view), rules.standings(view))


def is_unplayed(seat: Seat) -> bool:
    """Being away at secret decisions doesn't count: a call would make it public."""
    return not seat.retired and (seat.person is None or seat.away or not seat.person.is_active)


def post(campaign_id: UUID, gm: Person, key: str) -> None:
    """A repeat does nothing. The caller checks the GM."""
    LISTINGS.spend(gm.pk)
    with locked(campaign_id) as draft:
        seat = draft.seat(key) if key else None
        if seat is None:
            raise Refused("Choose a seat.")
        if reason := substitutes.why_not(draft, seat):
            raise Refused(reason)
        if not is_unplayed(seat):
            raise Refused(f"The player of {seat.name} is still playing, so the seat wasn’t posted.")
        call, is_new = Call.objects.get_or_create(campaign=draft.campaign, seat=seat)
        if is_new:
            profiles.of(gm)
            news = f"The GM has asked the server’s members for a substitute for {seat.name}."
            draft.note(Actor("gm", gm), f"{news} They can see the public position.")
            announcing.announce(draft, call)


def take_down(campaign_id: UUID, gm: Person, key: str) -> None:
    LISTINGS.spend(gm.pk)
    with locked(campaign_id) as draft:
        _close(draft.campaign, Call.objects.filter(campaign=campaign_id, seat__key=key))


def follow(draft: Draft) -> None:
    """A step of every commit. It makes a query only when a seat is filled, comes back or retires, or the game ends."""
    campaign = draft.campaign
    if campaign.status == Status.FINISHED and draft.before[campaign]["status"] != Status.FINISHED:
        _close(campaign, Call.objects.filter(campaign=campaign))
        NamedInvitation.objects.filter(campaign=campaign, plays=True).delete()
    for seat in draft.seats:
        before = draft.before.get(seat) if seat.pk and campaign.started else None
        if before is None:
            continue
        filled = seat.person_id is not None and seat.person_id != before["person_id"]
        is_back = seat.person_id is not None and before["away"] and not seat.away
        if filled or is_back or (seat.retired and not before["retired"]):
            _close(campaign, Call.objects.filter(seat=seat))
            NamedInvitation.objects.filter(seat=seat).delete()
        if filled:
            Application.objects.filter(campaign=campaign, person=seat.person_id).delete()


def _close(campaign: Campaign, calls: QuerySet[Call]) -> None:
    for call in calls.select_related("seat"):
        news = f"The seat of {call.seat.name} in {campaign.name} no longer wants a substitute. Thank you for offering."
        admitting.close(call.applications.all(), news)
        call.delete()
