"""A table on which a preview plays an order through the rules themselves. It holds only what its viewer knows."""

from collections.abc import Iterable
from typing import NamedTuple

from settlements.rules.state import March, Realm, RoyalTable, State
from settlements.rules.view import View
from tabletop.dice import LoadedDice
from tabletop.events import Event
from tabletop.snapshot import Snapshot
from tabletop.table import Table

# No order changes these, so a rehearsal shares them with the game.
UNCHANGED = ("map", "resources", "dead", "retired")


class Line(NamedTuple):
    """One sentence of a preview. A `loss` is shown as a warning."""

    text: str
    rule: str | None = None
    loss: bool = False

    @classmethod
    def of(cls, event: Event) -> "Line":
        return cls(event.text, event.rule, event.data.get("loss", False))


def rehearsal(view: View, dice: Iterable[int] = ()) -> RoyalTable:
    """Other players' armies hold. The first draws are `dice`, and later ones mean nothing."""
    blank = {"map": view.realm.map, "resources": {}}
    realm = Realm.model_validate(view.realm.model_dump(exclude=set(UNCHANGED)) | blank)
    for name in UNCHANGED:
        setattr(realm, name, getattr(view.realm, name))
    marches = {key: view.marches.get(key, March()).model_copy(deep=True) for key in realm.armies}
    state = State(realm=realm, marches=marches, proposals=list(view.proposals))
    snapshot = Snapshot(version=1, moderated=False, seats=view.seats, state=state)
    return Table(snapshot, view.options, view.tables, LoadedDice(dice))
