from abc import ABC, abstractmethod
from typing import Generic

from tabletop.offers import Move, Offer
from tabletop.steps import TableT, ViewT


class FreeAction(ABC, Generic[TableT, ViewT]):
    """A move on a seat's standing prompt: it can be made at any time, and nobody waits for it."""

    @abstractmethod
    def offer(self, view: ViewT) -> Offer | None:
        """None when this seat can't take the action now."""

    def check(self, view: ViewT, move: Move) -> None:
        """Raise `Illegal` for what the fields alone can't catch."""
        return None

    @abstractmethod
    def take(self, table: TableT, seat: str, move: Move) -> None: ...
