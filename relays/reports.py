"""The public part of the journal, a turn at a time, as text to paste into a forum."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from campaigns import journal
from campaigns.models import Campaign
from relays import escaping
from relays.escaping import lines_of
from tabletop.events import Event
from tabletop.seats import PUBLIC


@dataclass(frozen=True)
class Turn:
    title: str
    events: Sequence[Event]


def turns_of(campaign: Campaign) -> list[Turn]:
    """As a spectator sees them, whoever asks."""
    passages, _ = journal.read(campaign, [PUBLIC], after=0, most=campaign.seq)
    events = (event for passage in passages for event in passage.events if event.text.strip())
    runs = groupby(events, lambda event: event.phase)
    return [Turn(" ".join(phase.split()) or "The beginning", list(run)) for phase, run in runs]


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
        yield "- " + "  \n  ".join(map(escaping.markdown, lines_of(event.text)))
        yield from (f"  - {escaping.markdown(line)}" for line in _working(event) if working)


def _bbcode(name: str, turn: Turn, working: bool) -> Iterator[str]:
    # Only tags that forums agree on: they differ over sizes, spoilers and tables.
    yield f"[b]{escaping.bbcode(f'{name}: {turn.title}')}[/b]"
    yield "[list]"
    for event in turn.events:
        yield "[*]" + "\n".join(map(escaping.bbcode, lines_of(event.text)))
        yield from (f"[i]{escaping.bbcode(line)}[/i]" for line in _working(event) if working)
    yield "[/list]"


MARKUPS = {"bbcode": _bbcode, "markdown": _markdown}


def write_report(name: str, turns: Sequence[Turn], markup: str, working: bool = False) -> str:
    return "\n\n".join("\n".join(MARKUPS[markup](name, turn, working)) for turn in turns) + "\n"
