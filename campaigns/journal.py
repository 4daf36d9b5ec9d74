"""What the journal's entries hold, and reading them as someone may see them."""

import json
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.quick_queries import prepared
from campaigns import latest_rows, story
from campaigns.games import hosted
from campaigns.models import Campaign, Entry
from campaigns.sized_cache import SizedCache
from tabletop.dice import Draw
from tabletop.errors import NewerFormat
from tabletop.events import Event
from tabletop.model import Model
from tabletop.offers import Move
from tabletop.overruling import RULED
from tabletop.seats import GM

FORMAT = 1
EVERYONE = Entry.EVERYONE
BATCH = 10
MOST_EVENTS = 400
MOST_BYTES_OPEN = 10_000_000
Route = Literal["web", "api", "mail", "bot", "clock", "gm"]
OWN_ROUTES = ("web", "api", "mail")  # Those by which a player makes their own move.
Screen = Callable[[Event], Event | None]

# The kinds of the events that announce them.
REWIND, UNDO, HOUSE_RULES, MOVED_FOR = "rewind", "undo", "house-rules", "moved-for"
GM_STEPS_IN = (RULED, MOVED_FOR, REWIND, HOUSE_RULES)
ALWAYS_NEWS = (RULED, REWIND, HOUSE_RULES)


class PromptClock(Model):
    opened: datetime
    deadline: datetime | None
    late: bool


class Undoable(Model):
    """The move of entry `seq`, which `actor` may still take back. `clock` is that of the prompt that it closed."""

    seq: int
    seat: str
    actor: str
    text: str
    clock: PromptClock | None = None


class Body(Model):
    """What an entry stores. `actor` is an account's opaque id, and is empty for a bot or the clock.

    `ruling` holds the changes that a GM decreed. `back_to` is the entry whose state an undo or a rewind restored.
    A `note` left the game and its tables as they were. `undoable` holds for as long as this is the last entry.
    """

    format: int = FORMAT
    version: int
    seq: int
    at: datetime
    actor: str
    route: Route
    seat: str | None
    prompt: str | None
    move: Move | None
    ruling: list[Move] = []
    back_to: int | None = None
    note: bool = False
    undoable: Undoable | None = None
    setup: str
    draws: list[Draw]
    events: list[Event]


def open_body(campaign: Campaign, text: str) -> Body:
    """The body may be shared with other readers, so don't change it."""
    return _opened.get((campaign.ruleset, text), lambda: _open(campaign.ruleset, text))


def keep_open(campaign: Campaign, text: str, body: Body) -> None:
    """For an entry that has just been written, so that its readers needn't parse it."""
    _opened.get((campaign.ruleset, text), lambda: body)


def _open(ruleset: str, text: str) -> Body:
    rules = hosted(ruleset).rules
    if text.startswith(f'{{"format":{FORMAT},"version":{rules.version},'):
        return Body.model_validate_json(text)
    stored = json.loads(text)
    if stored["format"] > FORMAT:
        raise NewerFormat("This journal was written by a later Regnal. Upgrade to read it.")
    for upgrade in rules.upgrades_from(stored["version"]):
        stored["events"] = [upgrade.event(event) for event in stored["events"]]
    return Body.model_validate(stored)


# After a move, every page at the table reads the same few entries. Opened, a body takes ten times its length.
_opened: SizedCache[tuple[str, str], Body] = SizedCache(MOST_BYTES_OPEN, lambda key, _: 10 * len(key[1]))


def body_at(campaign: Campaign, seq: int) -> Body:
    for text in _bodies(campaign.pk, seq):
        return open_body(campaign, text)
    raise Entry.DoesNotExist


@prepared
def _bodies(campaign_id: UUID, seq: int) -> QuerySet[Entry, str]:
    return Entry.objects.filter(campaign=campaign_id, seq=seq).values_list("body", flat=True)


@dataclass(frozen=True)
class Passage:
    """As much of an entry as its reader may see. `left_out` counts the events that `first` has cut off.

    If it is a move of the reader's seat, `moved_by` is its route and `prompt` what it answered.
    """

    seq: int
    at: datetime
    events: Sequence[Event]
    undone: bool = False
    undoable: Undoable | None = None
    left_out: int = 0
    moved_by: str = ""
    prompt: str | None = None
    went_back: bool = False

    def first(self, count: int) -> "Passage":
        return replace(self, events=self.events[:count], left_out=len(self.events[count:]))

    @property
    def text(self) -> str:
        return "\n".join(event.text for event in self.events)


def visible(campaign: Campaign, viewers: Collection[str]) -> QuerySet[Entry]:
    """The entries that have an event for any of `viewers`."""
    told = Q(audience__contains=EVERYONE)
    for viewer in viewers:
        told |= Q(audience__contains=f" {viewer} ")
    return Entry.objects.filter(told, campaign=campaign, seq__lte=campaign.seq)


def rows_of(
    entries: QuerySet[Entry], *columns: str, backwards: bool = False, batch: int = BATCH, skip: Container[int] = ()
) -> Iterator[Any]:
    """Each entry's `seq` and `columns`. Few are in memory at once, and no cursor is left open between them."""
    step = -1 if backwards else 1
    rest = ordered = entries.order_by("-seq" if backwards else "seq").values_list("seq", *columns)
    while True:
        rows = list(rest[:batch])
        yield from (row for row in rows if row[0] not in skip)
        if len(rows) < batch:
            return
        seq = rows[-1][0] + step
        while seq in skip:
            seq += step
        rest, batch = ordered.filter(seq__lte=seq) if backwards else ordered.filter(seq__gte=seq), BATCH


def passages(
    campaign: Campaign,
    viewers: Collection[str],
    *,
    after: int | None = None,
    before: int | None = None,
    screen: Screen | None = None,
    with_undone: bool = False,
    batch: int = BATCH,
) -> Iterator[Passage]:
    """Forwards from `after`, or else backwards from `before`. The journal is read only as far as these are taken.

    `screen` gives as much of each event as may be read. What was undone needs `with_undone`.
    """
    # Whoever saw an entry sees what undid it. So the latest entries, which every page reads, need no second query.
    latest = after is None and before is None
    gone = set[int]() if latest else story.undone(campaign, after or 0)
    skip = () if with_undone else gone
    if latest and len(viewers) == 1:
        rows = _latest_rows(campaign, next(iter(viewers)), batch, skip)
    else:
        rows = _rows_between(campaign, viewers, after, before, batch, skip)
    for seq, back_to, text in rows:
        if back_to and latest:
            gone.update(story.undone(campaign, back_to))
        passage = passage_of(open_body(campaign, text), viewers, screen, seq in gone)
        if passage.events:
            yield passage


def _rows_between(
    campaign: Campaign,
    viewers: Collection[str],
    after: int | None,
    before: int | None,
    batch: int,
    skip: Container[int],
) -> Iterator[Any]:
    entries = visible(campaign, viewers)
    if after is not None:
        entries = entries.filter(seq__gt=after)
    elif before is not None:
        entries = entries.filter(seq__lt=before)
    return rows_of(entries, "back_to", "body", backwards=after is None, batch=batch, skip=skip)


def _latest_rows(campaign: Campaign, viewer: str, batch: int, skip: Container[int]) -> Iterator[Any]:
    """Every play page reads these, and seldom more than the first batch."""
    rows = latest_rows.seen_by(campaign, viewer, batch)
    yield from (row for row in rows if row[0] not in skip)
    if len(rows) == batch:
        yield from _rows_between(campaign, [viewer], None, rows[-1][0], BATCH, skip)


def read(
    campaign: Campaign,
    viewers: Collection[str],
    *,
    after: int | None = None,
    before: int | None = None,
    most: int = 50,
    screen: Screen | None = None,
    with_undone: bool = False,
) -> tuple[list[Passage], bool]:
    """The first entries after `after`, or else the last before `before`; oldest first. And whether there are more.

    There are fewer than `most` if they hold `MOST_EVENTS` between them. An entry is never cut.
    """
    batch = min(most + 1, BATCH)
    unread = passages(
        campaign, viewers, after=after, before=before, screen=screen, with_undone=with_undone, batch=batch
    )
    found: list[Passage] = []
    events, more = 0, False
    for passage in unread:
        more = len(found) == most or events >= MOST_EVENTS
        if more:
            break
        found.append(passage)
        events += len(passage.events)
    return sorted(found, key=lambda passage: passage.seq), more


def passage_of(body: Body, viewers: Collection[str], screen: Screen | None = None, undone: bool = False) -> Passage:
    seen = [event for event in body.events if event.seen_by(viewers)]
    seen = list(filter(None, map(screen, seen))) if screen else seen
    own = body.undoable if body.undoable and body.undoable.seat in viewers else None
    # What a note says, such as who took a seat, stays true.
    undone, went_back = undone and not body.note, body.back_to is not None
    is_own_move = body.move and body.seat != GM and body.seat in viewers
    route, prompt = (body.route, body.prompt) if is_own_move else ("", None)
    return Passage(body.seq, body.at, seen, undone, own, moved_by=route, prompt=prompt, went_back=went_back)
