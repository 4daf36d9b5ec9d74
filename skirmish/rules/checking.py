"""Why a scenario can't be played, and what its GM may not have meant."""

from collections.abc import Iterator

from shapely import Polygon

from skirmish.rules.force_faults import force_problems
from skirmish.rules.forces import ATTACKERS, DEFENDERS
from skirmish.rules.ground_faults import ground_problems
from skirmish.rules.scenario import Scenario
from skirmish.rules.tables import Numbers
from skirmish.rules.terrain import Spot
from skirmish.rules.zones import places_in
from tabletop.scenarios import Problem


def problems(scenario: Scenario, tables: Numbers) -> Iterator[Problem]:
    from_edge = any(company.arrives for company in scenario.companies) or bool(scenario.unzoned(ATTACKERS))
    yield from ground_problems(scenario.terrain, _places(scenario), from_edge, dynamite=bool(scenario.parts.sticks))
    yield from force_problems(scenario, tables)
    yield from _parts(scenario, tables)


def _places(scenario: Scenario) -> Iterator[tuple[str, Spot]]:
    """Where figures must be able to stand, and to get to."""
    yield from scenario.terrain.stations()
    for zone in scenario.zones:
        if Polygon(zone.points).is_valid and (spot := next(places_in(scenario.terrain, [zone], zone.middle), None)):
            yield zone.name[0].upper() + zone.name[1:], spot
    if prize := scenario.parts.prize:
        yield f"The place of {prize.name}", prize.at


def _parts(scenario: Scenario, tables: Numbers) -> Iterator[Problem]:
    terrain, parts = scenario.terrain, scenario.parts
    if parts.muskets and parts.musket not in tables.weapons:
        yield Problem(f"The guns to hand out are of the kind “{parts.musket}”, which isn't listed.")
    if parts.asleep and not terrain.quarters and not scenario.zones_of(DEFENDERS):
        yield Problem("The defenders start asleep, so the table needs a sleeping place for each of their units.")
    for inside, where in ((True, "in the compound"), (False, "outside the compound")) if terrain.quarters else ():
        groups = sum(company.compound == inside for company in scenario.unzoned(DEFENDERS))
        if groups > sum(quarter.compound == inside for quarter in terrain.quarters):
            yield Problem(f"{groups} units sleep {where}, and there are too few quarters for them.")
    posts = sum(len(pen.guards) for pen in terrain.pens)
    unit = next((company for company in scenario.defenders if company.key == parts.pen_guards), None)
    if posts and unit is None:
        yield Problem("The pens have guards' posts, so choose the defending unit that guards them.")
    known = [muster for muster in unit.figures if muster.troop in scenario.troops] if unit else []
    if unit and sum(muster.count for muster in known if not scenario.leads(muster)) < posts:
        yield Problem(f"{unit.name} has too few figures, leaders aside, for the {posts} posts at the pens.")
