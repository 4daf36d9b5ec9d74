"""The public part of the journal, a turn at a time, as text to paste into a forum."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

from campaigns import hooks, journal
from campaigns.markup.writing import as_words
from campaigns.models import Campaign
from campaigns.sight import Sight
from relays import escaping
from relays.escaping import lines_of
from tabletop.events import Event
from tabletop.seats import PUBLIC

MOST_EVENTS = 1000
MOST_TURNS = 40


class Place(NamedTuple):
    """A public event, by its entry and the public events before it there. So it tells nothing of private ones."""

    seq: int
    number: int

    def __str__(self) -> str:
        return f"{self.seq}-{self.number}"


@dataclass(frozen=True)
class Turn:
    title: str
    events: Sequence[Event]
    start: Place


def turns_of(campaign: Campaign, before: Place | None = None) -> tuple[list[Turn], bool]:
    """The last turns before a place, as a spectator sees them, whoever asks. And whether there are earlier ones."""
    placed = list(islice(_backwards(campaign, before), MOST_EVENTS + 1))[::-1]
    turns = []
    for phase, run in groupby(placed[-MOST_EVENTS:], lambda each: each[1].phase):
        places, events = zip(*run, strict=True)
        turns.append(Turn(" ".join(phase.split()) or "The beginning", events, places[0]))
    cut = len(placed) > MOST_EVENTS
    if cut and len(turns) > 1:
        del turns[0]  # It may have lost its start.
    return turns[-MOST_TURNS:], cut or len(turns) > MOST_TURNS


def _backwards(campaign: Campaign, before: Place | None) -> Iterator[tuple[Place, Event]]:
    sight = Sight(PUBLIC, PUBLIC, hush=hooks.hush(campaign.pk))
    for passage in journal.passages(campaign, [PUBLIC], before=before.seq + 1 if before else None, screen=sight.of):
        for number, event in reversed(list(enumerate(passage.events))):
            place = Place(passage.seq, number)
            if event.text.strip() and (before is None or place < before):
                yield place, event


def _working(event: Event) -> list[str]:
    dice = [
        f"{each.why}: {', '.join(each.faces)}" + ("" if each.kind == "card" else f" ({len(each.faces)}{each.kind})")
        for each in event.dice
    ]
    rule = [f"Rule {event.rule}"] if event.rule else []
    return [line for text in [*dice, *event.working, *rule] for line in lines_of(text)]


def _markdown(name: str, turn: Turn, working: bool) -> Iterator[str]:
    yield f"## {escaping.markdown(f'{name}: {turn.title}')}\n"
    for event in turn.events:
        yield "- " + "  \n  ".join(map(escaping.markdown, lines_of(as_words(event))))
        yield from (f"  - {escaping.markdown(line)}" for line in _working(event) if working)


def _bbcode(name: str, turn: Turn, working: bool) -> Iterator[str]:
    # Only tags that forums agree on: they differ over sizes, spoilers and tables.
    yield f"[b]{escaping.bbcode(f'{name}: {turn.title}')}[/b]"
    yield "[list]"
    for event in turn.events:
        yield "[*]" + "\n".join(map(escaping.bbcode, lines_of(as_words(event))))
        yield from (f"[i]{escaping.bbcode(line)}[/i]" for line in _working(event) if working)
    yield "[/list]"


MARKUPS = {"bbcode": _bbcode, "markdown": _markdown}


def write_report(name: str, turns: Sequence[Turn], markup: str, working: bool = False) -> str:
    return "\n\n".join("\n".join(MARKUPS[markup](name, turn, working)) for turn in turns) + "\n"
