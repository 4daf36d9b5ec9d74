from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic

from tabletop.offers import Move, Offer
from tabletop.steps import TableT, ViewT


class Ruling(ABC, Generic[TableT, ViewT]):
    """One kind of change that the GM can make by decree. Its verb and its fields are stored: keep them."""

    group = ""

    @abstractmethod
    def offer(self, view: ViewT) -> Offer | None:
        """From the GM's view, which is the public one if the GM plays. None when there is nothing to change."""

    def check(self, view: ViewT, move: Move) -> None:
        """Raise `Illegal` for what the fields alone can't catch."""
        return None

    @abstractmethod
    def make(self, table: TableT, move: Move) -> None:
        """Change the state, drawing nothing. It may raise `Illegal` at any point, since the game is then dropped.

        A GM who plays sees that refusal in a preview, so for them it must not depend on a secret.
        Players are told of the change from `shows`. Tell only what the public record needs besides.
        """

    @abstractmethod
    def shows(self, view: ViewT, move: Move) -> Mapping[str, str]:
        """What the change touches, as this view has it: {"Ann’s gold": "12"}. Leave out what the view lacks.

        It is asked of every view, before and after. Each viewer is told the lines that differ in their own.
        """


def set_given(thing: object, move: Move, *names: str) -> None:
    """Set each of these attributes that the move gives. One that is left out stays as it is."""
    for name in names:
        if move.args.get(name) is not None:
            setattr(thing, name, move[name])


def grouped(heading: str, *rulings: Ruling[Any, Any]) -> tuple[Ruling[Any, Any], ...]:
    """Puts rulings under one heading on the GM's screen."""
    for ruling in rulings:
        ruling.group = heading
    return rulings
