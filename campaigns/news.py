"""What has happened to a reader since they last moved: the headlines of the play page, home page, letters and API.

Each process keeps what it last found for a reader, and then reads only the entries that have been added since.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from campaigns import headlines, journal, older_news
from campaigns.headlines import Headline
from campaigns.journal import OWN_ROUTES, REWIND, Passage
from campaigns.visit import Visit
from tabletop.sealing import SEALED
from tabletop.standings import Standings

MOST_ENTRIES = 600  # Beyond these, `older_news` finds the weightiest.
FIRST_BATCH = 40
MOST_READERS = 400


@dataclass(frozen=True)
class News:
    """`since` is the entry of the reader's last move, or 0."""

    lines: list[Headline]
    since: int = 0


@dataclass(frozen=True)
class Kept:
    """What was found when the journal's head was `head`. `newest` is the last entry that the reader could see."""

    head: str
    newest: tuple[int, datetime]
    found: list[Headline]
    before: Standings | None
    now: Standings | None
    news: News


_kept: OrderedDict[object, Kept] = OrderedDict()
_lock = threading.Lock()


def news_of(visit: Visit) -> News:
    campaign = visit.campaign
    if not campaign.started:
        return News([])
    key = (campaign.pk, visit.own.viewer, visit.viewer, visit.blindfolded)
    kept = _kept.get(key)
    if kept is None or kept.head != campaign.head:
        kept = _brought_up_to_date(visit, kept if visit.seat else None)
    with _lock:
        _kept[key] = kept
        _kept.move_to_end(key)
        if len(_kept) > MOST_READERS:
            _kept.popitem(last=False)
    return kept.news


def _brought_up_to_date(visit: Visit, kept: Kept | None) -> Kept:
    seat, name = visit.viewer, visit.seat.name if visit.seat else ""
    now = visit.hosted.rules.standings(visit.view) if visit.seat else None
    found: list[Headline] = []
    passages, since = _backwards(visit), 0
    read, free, rewound = [], visit.free_prompt, False
    for passage in passages:
        read.append(passage.seq)
        if kept and kept.newest == (passage.seq, passage.at):
            found += kept.found
            since, before = kept.news.since, kept.before
            break
        if passage.went_back:
            kept = None
            rewound = rewound or any(event.kind == REWIND for event in passage.events)
        found += headlines.found_in(passage, seat, name)
        if rewound and passage.moved_by in OWN_ROUTES:
            free, rewound = older_news.free_prompt_at(visit, passage.seq), False
        if passage.moved_by in OWN_ROUTES and passage.prompt != free:
            since = passage.seq
            just_sealed = since == visit.campaign.seq and passage.events[-1].kind == SEALED
            before = now if just_sealed or now is None else _standings_before(visit, since, kept, passages)
            break
    else:
        if visit.seat and len(read) >= MOST_ENTRIES:
            older = older_news.before(visit, read[-1])
            found, since = [*found, *older.found], older.since
        before = now and _standings_at(visit, max(1, since - 1))

    found, latest = headlines.boiled_down(found), visit.latest[0]
    newest = latest[-1] if latest else Passage(0, visit.campaign.created, [])
    if visit.outcome:
        last = headlines.ending(newest.seq, visit.outcome, seat)
        lines = headlines.chosen([last, *(line for line in found if line.event.text != last.event.text)])
    else:
        change = headlines.change_of_standing(newest.seq, before, now, seat)
        lines = headlines.chosen([change, *found] if change else found)
    return Kept(visit.campaign.head, (newest.seq, newest.at), found, before, now, News(lines, since))


def _backwards(visit: Visit) -> Iterator[Passage]:
    """The play page reads the first few anyway. They are all that counts for a reader who has no seat."""
    latest, earlier = visit.latest
    yield from reversed(latest)
    if earlier and visit.seat:
        rest = journal.passages(
            visit.campaign, [visit.viewer], before=latest[0].seq, screen=visit.sight.of, batch=FIRST_BATCH
        )
        yield from islice(rest, MOST_ENTRIES)


def _standings_before(visit: Visit, seq: int, kept: Kept | None, earlier: Iterator[Passage]) -> Standings | None:
    """A reader who moved from an open page had them worked out just before, which spares loading an old game."""
    previous = next(earlier, None) if kept else None
    if kept and previous and kept.newest == (previous.seq, previous.at):
        return kept.now
    return _standings_at(visit, seq - 1)


def _standings_at(visit: Visit, seq: int) -> Standings | None:
    game = older_news.game_at(visit.campaign, seq)
    if visit.viewer not in game.table.seats:
        return None
    return game.rules.standings((game.veiled() if visit.blindfolded else game).view(visit.viewer))
