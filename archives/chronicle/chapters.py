"""The journal as the chapters of a story, with the position after some of them."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime

from campaigns import entry_columns, journal, storage, story
from campaigns.models import Campaign
from campaigns.sight import Sight
from tabletop.events import Event
from tabletop.overruling import RULED
from tabletop.sealing import SEALED
from tabletop.seats import PUBLIC

CHARACTERS_A_PIECE = 100_000


@dataclass
class Stretch:
    """Events that are shown together. `kind` is "story", "orders", "ruling" or "undone"."""

    kind: str
    events: list[Event] = field(default_factory=list)


@dataclass
class Chapter:
    """A long chapter comes in pieces of one `number`, and all but the first are `continued`.

    `last` is the last of its entries that still stands. It is 0 for none, or if more pieces follow.
    """

    number: int
    phase: str
    at: datetime
    continued: bool = False
    stretches: list[Stretch] = field(default_factory=list)
    length: int = 0
    last: int = 0

    def add(self, kind: str, event: Event) -> None:
        if not self.stretches or self.stretches[-1].kind != kind or event.kind == RULED:
            self.stretches.append(Stretch(kind))
        self.stretches[-1].events.append(event)
        self.length += len(event.text) + sum(map(len, event.working))


def chapters_of(campaign: Campaign, sight: Sight) -> Iterator[Chapter]:
    """What was undone stays in the chapter where it began."""
    undone = story.undone(campaign)
    chapter = None
    for seq, text in journal.rows_of(campaign.entries.filter(seq__lte=campaign.seq), "body"):
        body = journal.open_body(campaign, text)
        gone = seq in undone and not body.note
        ruled = any(event.kind in (RULED, journal.REWIND, journal.HOUSE_RULES) for event in body.events)
        for event in filter(None, map(sight.of, body.events)):
            if chapter is None:
                chapter = Chapter(1, event.phase, body.at)
            elif event.phase != chapter.phase and seq not in undone:
                yield chapter
                chapter = Chapter(chapter.number + 1, event.phase, body.at)
            elif chapter.length >= CHARACTERS_A_PIECE:
                yield replace(chapter, last=0)
                chapter = Chapter(chapter.number, chapter.phase, chapter.at, continued=True)
            kind = "undone" if gone else "ruling" if ruled else "orders" if event.kind == SEALED else "story"
            chapter.add(kind, event)
            if seq not in undone:
                chapter.last = seq
    if chapter:
        yield chapter


def position_in(campaign: Campaign, chapter: Chapter) -> str | None:
    """The game's own map or picture, as a spectator last saw it in that phase.

    A chapter's last entry often runs on into the next phase, and some phases begin and end within one entry.
    """
    for entry in campaign.entries.filter(seq__in=[chapter.last, chapter.last - 1]).order_by("-seq"):
        then = copy(campaign)
        then.setup_id, then.snapshot = journal.open_body(campaign, entry.body).setup, entry_columns.state_of(entry)
        game = storage.load_game(then)
        if game.table.phase == chapter.phase:
            return campaign.hosted.rules.picture(game.view(PUBLIC))
    return None
