"""Both sides place their units in their zones, sealed and at once (RH11)."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from shapely import Point

from skirmish.rules import zones
from skirmish.rules.forces import ATTACKERS, SIDES, Company
from skirmish.rules.plan import place_field
from skirmish.rules.scenario import Scenario
from skirmish.rules.state import RaidTable
from skirmish.rules.terrain import Spot
from skirmish.rules.turn import dawn
from skirmish.rules.umpire import Umpire
from skirmish.rules.view import RaidView
from tabletop.errors import Fault, Illegal
from tabletop.fields import Choice, Option, Rows
from tabletop.offers import Move, Offer
from tabletop.steps import Window
from tabletop.wording import listed

SLACK = 1  # A place this many inches outside a zone is taken to mean its edge.


def to_place(view: RaidView) -> list[Company]:
    mine = {unit.key for unit in view.my_units}
    return [company for company in view.tables.scenario.zoned(view.side or ATTACKERS) if company.key in mine]


def usual_line(view: RaidView, rng: Random | None = None) -> Move:
    """With `rng`, a hidden unit's place is drawn now, for its player to see."""
    scenario = view.tables.scenario
    places = zones.usual_places(scenario, view.side or ATTACKERS)
    for company in to_place(view):
        if rng and company.hidden:
            places[company.key] = zones.hiding_place(scenario, company, places[company.key], rng)
    return Move(verb="place", args={"units": [{"unit": each.key, "at": places[each.key]} for each in to_place(view)]})


def places_in(rows: Iterable[Mapping[str, Any]]) -> dict[str, Spot]:
    return {row["unit"]: (row["at"][0], row["at"][1]) for row in rows}


def misplaced(scenario: Scenario, company: Company, spot: Spot) -> str:
    """Why the unit can't deploy there, if it can't."""
    if zones.room_for(scenario, company).distance(Point(spot)) <= SLACK:
        return ""
    return f"{company.name} must deploy in {where_allowed(scenario, company)}."


def where_allowed(scenario: Scenario, company: Company) -> str:
    names = []
    for zone in zones.zones_for(scenario, company):
        left, top, right, bottom = zones.shape_of([zone]).bounds
        names.append(f"{zone.name} ({left:.0f}/{top:.0f} to {right:.0f}/{bottom:.0f})")
    return " or ".join(names)


def line_faults(view: RaidView, move: Move) -> list[Fault]:
    companies, faults, given = {company.key: company for company in to_place(view)}, [], set()
    for index, row in enumerate(move["units"]):
        company = companies[row["unit"]]
        if company.key in given:
            faults.append(Fault(f"{company.name} can deploy in only one place.", "RH11", ("units", index, "unit")))
        elif why := misplaced(view.tables.scenario, company, row["at"]):
            faults.append(Fault(why, "RH11", ("units", index, "at")))
        given.add(company.key)
    return faults


class LineUp(Window[RaidTable, RaidView], name="line-up"):
    def title(self) -> str:
        return "Deploy your units"

    def awaited(self, table: RaidTable) -> list[str]:
        units = [table.state.units[each.key] for side in SIDES for each in table.tables.scenario.zoned(side)]
        return list(dict.fromkeys(unit.seat for unit in units))

    def offers(self, view: RaidView) -> list[Offer]:
        scenario = view.tables.scenario
        mine = [Option(each.key, each.name, f"in {where_allowed(scenario, each)}") for each in to_place(view)]
        row = [Choice("unit", "Unit", mine), place_field(view, "at", "stands at")]
        help = "Each forms up round its place, inside its zone. One that you leave out takes its usual place."
        units = Rows("units", "Units", row, most=len(mine), help=help, rule="RH11")
        return [Offer("place", "Seal the deployment", [units], rule="RH11")]

    def default(self, view: RaidView) -> Move:
        return usual_line(view)

    def check(self, view: RaidView, move: Move) -> None:
        if faults := line_faults(view, move):
            raise Illegal(faults)

    def resolve(self, table: RaidTable, orders: Mapping[str, Move]) -> None:
        deploy(table, places_in(row for move in orders.values() for row in move["units"]))


def deploy(table: RaidTable, chosen: Mapping[str, Spot]) -> dict[str, Spot]:
    """Every unit that starts in a zone takes its chosen place, or else its usual one. Returns the places.

    The enemy can work out the usual places, so a hidden unit that is left in its own draws another by lot.
    """
    scenario = table.tables.scenario
    usual = {key: spot for side in SIDES for key, spot in zones.usual_places(scenario, side).items()}
    places = {**usual, **chosen}
    for company in scenario.companies:
        if company.hidden and company.key in usual and places[company.key] == usual[company.key]:
            lot = table.generator("a hiding place")
            places[company.key] = zones.hiding_place(scenario, company, usual[company.key], lot)
    zones.stand(table, places)
    for side in SIDES:
        if companies := scenario.zoned(side):
            hidden = [company.name for company in companies if company.hidden]
            working = [f"Hidden: {listed(hidden)}"] if hidden else []
            table.tell(f"{scenario.side_title(side)} take their places.", rule="RH11", working=working)
    Umpire(table).look()
    return places


def open_battle(table: RaidTable) -> None:
    """Where the attackers have no plan to make, they march in the order in which they are listed."""
    table.state.marching_order = [unit.key for unit in table.state.units.values() if unit.side == ATTACKERS]
    dawn(Umpire(table))
