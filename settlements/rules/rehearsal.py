"""A table on which a preview plays an order through the rules themselves. It holds only what its viewer knows."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from settlements.rules.state import March, Realm, RoyalTable, State
from settlements.rules.view import View
from tabletop.dice import LoadedDice
from tabletop.events import Event
from tabletop.model import copy_of
from tabletop.offers import Caution
from tabletop.snapshot import Snapshot
from tabletop.table import Table

# No order changes these, so a rehearsal shares them with the game.
UNCHANGED = ("map", "resources", "dead", "retired", "rivers", "roads", "shires")


class Line(NamedTuple):
    """One sentence of a preview. A `loss` is shown as a warning."""

    text: str
    rule: str | None = None
    loss: bool = False

    @classmethod
    def of(cls, event: Event) -> "Line":
        return cls(event.text, event.rule, event.data.get("loss", False))


def shown(lines: Iterable[Line]) -> dict[str, Any]:
    """A preview's context: the losses are its warnings."""
    lines = list(lines)
    warnings = [Caution(line.text, line.rule) for line in lines if line.loss]
    return {"warnings": warnings, "lines": [line for line in lines if not line.loss]}


def rehearsal(view: View, dice: Iterable[int] = ()) -> RoyalTable:
    """Other players' armies hold. The first draws are `dice`, and later ones mean nothing."""
    blank = {"map": view.realm.map, "resources": {}}
    realm = Realm.model_validate(view.realm.model_dump(exclude=set(UNCHANGED)) | blank)
    for name in UNCHANGED:
        setattr(realm, name, getattr(view.realm, name))
    marches = {key: copy_of(view.marches[key]) if key in view.marches else March() for key in realm.armies}
    state = State(realm=realm, marches=marches, proposals=list(view.proposals))
    snapshot = Snapshot(version=1, moderated=False, seats=view.seats, state=state)
    return Table(snapshot, view.options, view.tables, LoadedDice(dice), view.scenario)
