from functools import cached_property
from typing import Any

from pydantic import Field, SkipValidation

from settlements.rules.options import Options
from settlements.rules.scenario.model import RoyalScenario
from settlements.rules.state import Arrival, March, Proposal, Realm, RoyalTable
from settlements.rules.tables import Tables
from tabletop.battle_ways import Wishes
from tabletop.battles import OrderOfBattle
from tabletop.model import Model
from tabletop.seats import GM, Seat
from tabletop.table_battles import on_the_table


class View(Model):
    """The public realm, with the viewer's own marches, proposals and way of entering. Only the GM has `length`."""

    me: str
    realm: Realm
    marches: dict[str, March]
    proposals: list[Proposal]
    arrival: Arrival | None
    length: int | None
    battles: dict[str, OrderOfBattle] = Field({}, exclude=True)  # Those on a real table, which are public.
    ending: str | None = Field(exclude=True)
    seats: dict[str, Seat] = Field(exclude=True)
    options: Options = Field(exclude=True)
    tables: SkipValidation[Tables] = Field(exclude=True)
    scenario: SkipValidation[RoyalScenario | None] = Field(exclude=True)

    @cached_property
    def rehearsed(self) -> dict[str, Any]:
        """The last settlement order that was previewed, which sealing it and each redrawing would ask for again."""
        return {}


def wishes_in(realm: Realm, options: Options) -> Wishes:
    return Wishes(options.battles, realm.battle_ways)


def view_of(table: RoyalTable, viewer: str) -> View:
    state = table.state
    courts = state.realm.courts
    return View(
        me=viewer,
        realm=state.realm,
        marches={key: march for key, march in state.marches.items() if viewer in (GM, courts[key].seat)},
        proposals=[each for each in state.proposals if viewer in (GM, each.by, each.to)],
        arrival=state.arrivals.get(viewer),
        length=state.length if viewer == GM and state.length else None,
        battles=on_the_table(table.snapshot),
        ending=table.outcome.text if table.outcome else None,
        seats=table.seats,
        options=table.options,
        tables=table.tables,
        scenario=table.scenario,
    )
