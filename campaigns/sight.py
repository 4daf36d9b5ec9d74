"""Which of the journal's events a member may read. This is the one rule for pages, the API, letters and downloads."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tabletop.events import Event
from tabletop.overruling import CONFIDED
from tabletop.sealing import SEALED
from tabletop.seats import GM

# Stored journals are read by these two, so they can never change.
ROLLED_IN_TALK = "rolled in talk"
PETITION_ANSWERED = "petition-answered"

Test = Callable[[Event], bool]


@dataclass(frozen=True)
class Sight:
    """`reader` is the member's own seat, or GM or PUBLIC. `viewer` differs when they look through other eyes.

    `opened` is given once the game has ended, and says which of its secrets the rules then show to everyone.
    `blind` is given for a GM who may not read sealed orders, and says which other secrets the rules show them.
    `hush` is given each roll that was made in talk, and takes out what a GM has hidden.
    """

    reader: str
    viewer: str
    opened: Test | None = None
    blind: Test | None = None
    hush: Callable[[Event], Event] = field(default=lambda event: event, compare=False)

    @property
    def viewers(self) -> list[str]:
        """Whose entries may have something for this sight."""
        return [GM] if self.opened else [self.viewer]

    def of(self, event: Event) -> Event | None:
        """The event, or as much of it as may be read."""
        is_talk = event.dice and any(shown.why == ROLLED_IN_TALK for shown in event.dice)
        if event.to is None:
            return self.hush(event) if is_talk else event
        if is_talk:
            own = self.reader in event.to or self.reader == (event.seat or GM)
            return self.hush(event) if own and self.viewer in (self.reader, GM) else None
        if event.kind == PETITION_ANSWERED or (event.seat is None and event.text.startswith(CONFIDED)):
            return event if event.seen_by([self.reader]) and event.seen_by([self.viewer]) else None
        if self.opened and self.opened(event):
            return event
        if not event.seen_by([self.viewer]):
            return None
        if self.blind and event.kind == SEALED:
            return event.model_copy(update={"working": [], "data": {}})
        return event if self.blind is None or self.blind(event) else None
