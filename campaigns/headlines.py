"""Choosing a reader's few headlines from the events that they may read. Nothing here makes a query."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from campaigns.journal import HOUSE_RULES, REWIND, Passage
from prose.text import plain_text, shortened
from tabletop.events import Event
from tabletop.overruling import RULED
from tabletop.sealing import SEALED
from tabletop.seats import PUBLIC
from tabletop.snapshot import Outcome
from tabletop.standings import Standings
from tabletop.wording import ordinal

MOST_LINES = 5
MOST_KEPT = 40
MOST_WORKING = 12
LONGEST = 160
# The six weights that the rules give, among those of the server's own lines.
RANKS = {
    "ending": 100,
    "grave": 90,
    REWIND: 85,
    "triumph": 80,
    RULED: 75,
    HOUSE_RULES: 72,
    "played": 70,
    "place": 65,
    "bad": 60,
    "good": 50,
    "notable": 40,
    "points": 35,
    "minor": 20,
    "unmarked": 0,
}
TONES = {"grave": "bad", "bad": "bad", "triumph": "good", "good": "good"}
# What a line loses by being everyone's news, and by each earlier line of the same rule and weight.
FOR_EVERYONE, FOR_A_REPEAT = 25, 12
# One line of each group is shown, however much else has happened. That leaves room for the two weightiest.
NEVER_CROWDED_OUT = ((REWIND,), (RULED, HOUSE_RULES), ("played",))
PLAYED_BY = {"gm": "The GM made a move for you", "clock": "A move was played for you", "bot": "The bot moved for you"}


@dataclass(frozen=True)
class Headline:
    """`event` has its dice and its rule. If it is `public`, a spectator may read `text`, so a lock screen may too."""

    seq: int
    text: str
    event: Event
    weight: str
    rank: float
    public: bool = False
    tone: str = ""
    topic: str = ""
    count: int = 1

    @property
    def is_major(self) -> bool:
        return self.weight in ("grave", "triumph")


def _line(seq: int, event: Event, weight: str, text: str = "", topic: str = "", more: float = 0) -> Headline:
    if event.prose:
        words = event.lead + plain_text(event.prose, spoilers=False)
        event = event.model_copy(update={"text": words, "prose_from": None})
    text = shortened(" ".join((text or event.text).split()), LONGEST)
    text += "" if text.endswith(tuple(".!?…”")) else "."
    return Headline(seq, text, event, weight, RANKS[weight] + more, event.to is None, TONES.get(weight, ""), topic)


def found_in(passage: Passage, seat: str, name: str) -> Iterator[Headline]:
    """All that might be news to `seat` in one entry, the latest first."""
    for index, event in reversed(list(enumerate(passage.events))):
        if mark := event.news.get(seat) or event.news.get(PUBLIC):
            shared = seat not in event.news and event.to is None
            yield _line(passage.seq, event, mark.weight, mark.headline, mark.topic, -FOR_EVERYONE if shared else 0)
        elif event.kind == RULED:
            changes = [each.text for each in passage.events[index + 1 :][:MOST_WORKING]]
            yield _line(passage.seq, event.model_copy(update={"working": changes}), RULED)
        elif event.kind in (REWIND, HOUSE_RULES):
            yield _line(passage.seq, event, event.kind, topic=event.kind)
        elif _seems_to_concern(event, seat, name) and not _is_a_receipt(event, passage):
            more = 2 * bool(event.dice) + (event.seat == seat) + bool(event.working)
            yield _line(passage.seq, event, "unmarked", more=more)
    if passage.moved_by in PLAYED_BY:
        yield _played_for(passage, seat)


def _seems_to_concern(event: Event, seat: str, name: str) -> bool:
    """For events without marks, as all of 1.0.0's are."""
    if event.news or not event.rule or not name:
        return False
    return event.seat == seat or seat in (event.to or ()) or name in event.text


def _is_a_receipt(event: Event, passage: Passage) -> bool:
    return bool(passage.moved_by) and event.to is not None and not event.dice


def _played_for(passage: Passage, seat: str) -> Headline:
    told = next((event for event in passage.events if event.seat == seat), passage.events[0])
    details = told.working[:-1] if told.kind == SEALED else told.working  # A sealed order's last line is its receipt.
    working = [": ".join(filter(None, [told.phase, "; ".join(details) or told.text]))]
    event = Event(text=f"{PLAYED_BY[passage.moved_by]}.", to=[seat], working=working, rule=told.rule)
    return _line(passage.seq, event, "played")


def boiled_down(found: Iterable[Headline]) -> list[Headline]:
    """The best of those given, which come latest first and stay so. More can be put before them, and boiled again."""
    kept: list[Headline] = []
    texts: set[str] = set()
    topics: set[str] = set()
    played = None
    for line in found:
        if line.weight == "played" and played is not None:
            kept[played] = _both_played(kept[played], line)
        elif line.text not in texts and (line.topic not in topics or line.is_major):
            played = len(kept) if line.weight == "played" else played
            kept.append(line)
            texts.add(line.text)
            topics |= {line.topic} - {""}
    return [kept[index] for index in sorted(_best(kept, MOST_KEPT))]


def _best(lines: Sequence[Headline], most: int) -> list[int]:
    """The places of those to keep, the highest rank first."""
    by_rank = sorted(range(len(lines)), key=lambda index: -lines[index].rank)
    sure = []
    for weights in NEVER_CROWDED_OUT:
        sure += [index for index in by_rank if lines[index].weight in weights][:1]
    others = [index for index in by_rank if index not in sure][: most - len(sure)]
    return [index for index in by_rank if index in sure or index in others]


def _both_played(later: Headline, earlier: Headline) -> Headline:
    working = [*earlier.event.working, *later.event.working][-MOST_WORKING:]
    both = replace(later, event=later.event.model_copy(update={"working": working}))
    return counted(both, later.count + earlier.count)


def counted(played: Headline, count: int) -> Headline:
    """The line for a move that was played for the seat, made to stand for `count` of them."""
    if count <= 1:
        return played
    text = f"{count} moves were played for you."
    return replace(played, text=text, event=played.event.model_copy(update={"text": text, "rule": None}), count=count)


def chosen(found: Sequence[Headline]) -> list[Headline]:
    """At most five, the weightiest first, and the later of two that weigh the same."""
    if any(line.event.news for line in found):
        found = [line for line in found if line.weight != "unmarked"]
    repeats: Counter[tuple[str | None, str]] = Counter()
    ranked, topics = [], set()
    for line in found:
        kind = (line.event.rule, line.weight)
        # A loss may stand above the gain that has since made it good.
        text = f"Earlier: {line.text}" if line.topic and line.topic in topics else line.text
        ranked.append(replace(line, text=text, rank=line.rank - FOR_A_REPEAT * repeats[kind]))
        repeats[kind] += 1
        topics.add(line.topic)
    best = [ranked[index] for index in _best(ranked, MOST_LINES)]
    return sorted(best, key=lambda line: -RANKS[line.weight])


def ending(seq: int, outcome: Outcome, seat: str) -> Headline:
    won = seat in outcome.winners
    yours = "You have won. " if outcome.winners == [seat] else "You share the victory. " if won else ""
    line = _line(seq, Event(text=outcome.text), "ending", yours + outcome.text)
    return replace(line, tone="good" if won else "")


def change_of_standing(seq: int, before: Standings | None, now: Standings | None, seat: str) -> Headline | None:
    was, stands = _own_line(before, seat), _own_line(now, seat)
    if not (before and now and was and stands) or was == stands:
        return None
    (old_place, old_points), (place, points) = was, stands
    placed = now.placed()
    joint = "joint " if sum(each == place for each, _ in placed) > 1 else ""
    where = f"{joint}{ordinal(place)} of {len(placed)}"
    figures = f"{now.unit}: {points:g}" + (f", from {old_points:g}" if points != old_points else "")
    if place == old_place or len({score.merit for score in before.scores}) == 1:
        weight, tone, text = "points", "", f"You stand {where}. {figures}."
    elif place < old_place:
        weight, tone, text = "place", "good", f"You rose from {ordinal(old_place)} to {where}. {figures}."
    else:
        weight, tone, text = "place", "bad", f"You fell from {ordinal(old_place)} to {where}. {figures}."
    table = [f"{ordinal(each)}: {score.name}, {score.points:g}" for each, score in placed]
    return replace(_line(seq, Event(text=text, to=[seat], working=table, rule=now.rule), weight), tone=tone)


def _own_line(standings: Standings | None, seat: str) -> tuple[int, float] | None:
    placed = standings.placed() if standings else []
    return next(((place, score.points) for place, score in placed if seat in score.seats), None)
