"""The open games and the calls for substitutes, as any member may see them. No game is opened for a list."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.clock.wording import describe_clock
from campaigns.models import Campaign, Status
from club.models import Call, Listing, RatedGame

IN_PLAY = (Status.RUNNING, Status.PAUSED)
_BY_HOURS = Q(campaign__due_hour=None)
_DAILY = Q(campaign__due_hour__isnull=False, campaign__due_days="0123456")
PACES = {
    "quick": ("A day or less for a turn", _DAILY | (_BY_HOURS & Q(campaign__turn_hours__lte=24))),
    "slow": ("More than a day", ~_DAILY & (~_BY_HOURS | Q(campaign__turn_hours__gt=24))),
    "free": ("No deadlines", _BY_HOURS & Q(campaign__turn_hours=None)),
}
RATED = Q(campaign__rated__state__in=[RatedGame.State.PROPOSED, RatedGame.State.AGREED])
KINDS = {
    "seats": ("With free seats", Q(free_seats__gt=0)),
    "rated": ("Rated, with free seats", Q(free_seats__gt=0) & RATED),
    "watch": ("Under way, to watch", Q(campaign__status__in=IN_PLAY)),
}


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
    return shown.select_related("campaign__gm", "campaign__rated").defer("campaign__snapshot").order_by("-pk")


def page_of(wanted: Filter, most: int) -> tuple[list[Listing], int | None]:
    """With the `before` of the next page, if there is one. Nothing is counted, so a long list costs no more."""
    found = listings()
    if wanted.ruleset:
        found = found.filter(ruleset=wanted.ruleset)
    if wanted.pace:
        found = found.filter(PACES[wanted.pace][1])
    if wanted.kind:
        found = found.filter(KINDS[wanted.kind][1])
    if wanted.before is not None:
        found = found.filter(pk__lt=wanted.before)
    rows = list(found[: most + 1])
    return rows[:most], rows[most - 1].pk if len(rows) > most else None


def calls(wanted: Filter | None = None) -> QuerySet[Call]:
    """The newest first. A suspension is lifted with no commit, so the seat is looked at again here."""
    unplayed = Q(seat__person=None) | Q(seat__away=True) | Q(seat__person__is_active=False)
    found = Call.objects.filter(unplayed, campaign__gm__is_active=True)
    if wanted and wanted.ruleset:
        found = found.filter(campaign__ruleset=wanted.ruleset)
    if wanted and wanted.pace:
        found = found.filter(PACES[wanted.pace][1])
    return found.select_related("campaign__gm", "seat").defer("campaign__snapshot").order_by("-pk")


def pace_of(campaign: Campaign) -> str:
    return describe_clock(campaign)[0][1]
