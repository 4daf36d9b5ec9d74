"""What a campaign's play page is made of, whether it is fetched or pushed."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from django.db import DatabaseError

from accounts import quick_queries
from campaigns.models import Member
from campaigns.moveforms import Typed, panels_for
from campaigns.news import News, news_of
from campaigns.visit import Visit


def play_templates(visit: Visit) -> list[str]:
    return [f"{visit.hosted.app}/play.html", "campaigns/play.html"]


def latest_context(visit: Visit) -> dict[str, Any]:
    seen = visit.member.seen
    latest, earlier = visit.latest
    return {
        "latest": latest[::-1],
        "seen": seen,
        "missed_more": earlier and 0 < seen < latest[0].seq - 1,
        "seat_news": lambda: _news_below_the_ending(visit),
    }


def _news_below_the_ending(visit: Visit) -> News:
    """The play page has a panel for the ending, so its news leaves that line out."""
    news = news_of(visit)
    return News([line for line in news.lines if line.weight != "ending"], news.since)


def play_context(visit: Visit, typed: Typed | None = None) -> dict[str, Any]:
    game, panels = visit.hosted, panels_for(visit, typed)
    is_away = visit.seat is not None and visit.seat.absent
    return {
        "panels": panels,
        # With nothing left to decide, what was sealed leads the page. For someone who is away, the way back does.
        "sealed_panels": [] if visit.is_awaited or is_away else [panel for panel in panels if panel.ask.order],
        **latest_context(visit),
        "summary": lambda: game.rules.summary(visit.view),
        **(game.play_context(visit) if game.play_context else {}),
    }


def mark_seen(visits: Collection[Visit]) -> None:
    """Note that these readers of one campaign have been shown its latest entries."""
    behind = [visit for visit in visits if visit.member.seen < visit.campaign.seq]
    if not behind:
        return
    seq = behind[0].campaign.seq
    with suppress(DatabaseError):  # A game can still be read while nothing can be written.
        _raise_seen([visit.member.pk for visit in behind], seq)


def _raise_seen(members: list[int], seq: int) -> None:
    blanks = ", ".join(["%s"] * len(members))
    sql = f"UPDATE {Member._meta.db_table} SET seen = %s WHERE seen < %s AND id IN ({blanks})"
    quick_queries.execute(sql, [seq, seq, *members])
