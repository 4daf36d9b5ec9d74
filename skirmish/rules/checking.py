"""Why a scenario can't be played, and what its GM may not have meant."""

from collections import Counter
from collections.abc import Iterator

from skirmish.rules.ground_faults import ground_problems
from skirmish.rules.scenario import MOST_FIGURES, NOBODY, Scenario
from skirmish.rules.tables import Numbers
from skirmish.rules.terrain import Spot
from tabletop.scenarios import Problem


def problems(scenario: Scenario, tables: Numbers) -> Iterator[Problem]:
    yield from ground_problems(scenario.terrain, _places(scenario), dynamite=bool(scenario.parts.sticks))
    yield from map(Problem, _forces(scenario, tables))
    yield from _parts(scenario, tables)


def _places(scenario: Scenario) -> Iterator[tuple[str, Spot]]:
    """Where figures must be able to stand, and to get to."""
    yield from scenario.terrain.stations()
    if prize := scenario.parts.prize:
        yield f"The place of {prize.name}", prize.at


def _forces(scenario: Scenario, tables: Numbers) -> Iterator[str]:
    for troop in scenario.troops.values():
        if troop.weapon not in tables.weapons:
            yield f"{troop.name} has the weapon “{troop.weapon}”, which isn't listed."
    for company in scenario.companies:
        for muster in company.figures:
            if muster.troop not in scenario.troops:
                yield f"{company.name} has a figure of the troop {muster.troop}, which isn't listed."
                return
            if muster.count > 1 and (muster.key or muster.name):
                yield f"In {company.name}, {muster.name or muster.key} names one figure, not a group."
    if sum(muster.count for company in scenario.companies for muster in company.figures) > MOST_FIGURES:
        yield f"There is room for {MOST_FIGURES} figures in all."
        return
    keys = Counter([NOBODY, *(each.key for each in scenario.companies), *(key for _, _, key, _ in scenario.roster())])
    if twice := [key for key, count in keys.items() if count > 1]:
        yield f"“{twice[0]}” is taken: each unit and figure needs a short name of its own."


def _parts(scenario: Scenario, tables: Numbers) -> Iterator[Problem]:
    terrain, parts = scenario.terrain, scenario.parts
    if parts.muskets and parts.musket not in tables.weapons:
        yield Problem(f"The guns to hand out are of the kind “{parts.musket}”, which isn't listed.")
    for inside, where in ((True, "in the compound"), (False, "outside the compound")):
        groups = sum(company.compound == inside for company in scenario.defenders)
        if groups > sum(quarter.compound == inside for quarter in terrain.quarters):
            yield Problem(f"{groups} units sleep {where}, and there are too few quarters for them.")
    posts = sum(len(pen.guards) for pen in terrain.pens)
    unit = next((company for company in scenario.defenders if company.key == parts.pen_guards), None)
    if posts and unit is None:
        yield Problem("The pens have guards' posts, so choose the defending unit that guards them.")
    known = [muster for muster in unit.figures if muster.troop in scenario.troops] if unit else []
    if unit and sum(muster.count for muster in known if not scenario.leads(muster)) < posts:
        yield Problem(f"{unit.name} has too few figures, leaders aside, for the {posts} posts at the pens.")
