"""The open games and the calls for substitutes, as any member may see them. No game is opened for a list."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.clock.wording import WEEKDAYS, describe_clock
from campaigns.models import Campaign, Status
from club.models import Call, Listing

IN_PLAY = (Status.RUNNING, Status.PAUSED)
PACES = {"quick": "A day or less", "slow": "Over a day", "free": "No deadlines"}
KINDS = {"seats": "With free seats", "rated": "Rated, with free seats", "watch": "Under way, to watch"}
_OF_KIND = {"seats": Q(free_seats__gt=0), "rated": Q(free_seats__gt=0, rated=True), "watch": Q(started=True)}


@dataclass(frozen=True)
class Filter:
    """`before` is the number of the last listing on the page before."""

    ruleset: str = ""
    pace: str = ""
    kind: str = ""
    before: int | None = None


def listings() -> QuerySet[Listing]:
    """The newest first. Nobody could start a game, or accept a player, for a GM who is gone."""
    shown = Listing.objects.filter(shown=True, campaign__gm__is_active=True)
    return shown.select_related("campaign__gm").defer("campaign__snapshot").order_by("-pk")


def page_of(wanted: Filter, most: int) -> tuple[list[Listing], int | None]:
    """With the `before` of the next page, if there is one. Nothing is counted, so a long list costs no more."""
    found = listings()
    if wanted.ruleset:
        found = found.filter(ruleset=wanted.ruleset)
    if wanted.pace:
        found = found.filter(pace=wanted.pace)
    if wanted.kind:
        found = found.filter(_OF_KIND[wanted.kind])
    if wanted.before is not None:
        found = found.filter(pk__lt=wanted.before)
    rows = list(found[: most + 1])
    return rows[:most], rows[most - 1].pk if len(rows) > most else None


def calls() -> QuerySet[Call]:
    """The newest first. A suspension is lifted with no commit, so the seat is looked at again here."""
    unplayed = Q(seat__person=None) | Q(seat__away=True) | Q(seat__person__is_active=False)
    found = Call.objects.filter(unplayed, campaign__gm__is_active=True)
    return found.select_related("campaign__gm", "seat").defer("campaign__snapshot").order_by("-pk")


def calls_for(wanted: Filter, most: int) -> list[Call]:
    """They head the list's first page."""
    if wanted.before or wanted.kind not in ("", "seats"):
        return []
    found = calls().filter(campaign__ruleset=wanted.ruleset) if wanted.ruleset else calls()
    return [call for call in found[:most] if wanted.pace in ("", pace_key(call.campaign))]


def pace_key(campaign: Campaign) -> str:
    if campaign.due_hour is not None:
        return "quick" if len(campaign.due_days) == len(WEEKDAYS) else "slow"
    if campaign.turn_hours is None:
        return "free"
    return "quick" if campaign.turn_hours <= 24 else "slow"


def pace_of(campaign: Campaign) -> str:
    return describe_clock(campaign)[0][1]
