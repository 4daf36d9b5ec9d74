"""What is wrong with a scenario's forces, zones and objectives. A problem's place is a side, and a zone or an aim."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product

from shapely import Point, Polygon, box

from skirmish.rules import zones
from skirmish.rules.aim_words import name_of, place_name
from skirmish.rules.forces import ATTACKERS, DEFENDERS, MOST_FIGURES, SIDES, Company, Side, Zone, enemy_of
from skirmish.rules.ground import ground_of, ring
from skirmish.rules.line_up import misplaced
from skirmish.rules.objectives import KINDS, Objective
from skirmish.rules.progress import on_edge
from skirmish.rules.scenario import NOBODY, Scenario
from skirmish.rules.tables import Numbers
from tabletop.scenarios import Problem
from tabletop.wording import counted


def force_problems(scenario: Scenario, tables: Numbers) -> Iterator[Problem]:
    """Each stage can rely on those before it being sound."""
    lists = [*kind_problems(scenario, tables), *_units(scenario), *_zones(scenario)]
    yield from lists
    if all(problem.warning for problem in lists):
        for side in SIDES:
            yield from _deployment(scenario, side)
            yield from _terms(scenario, side)


def aim_key(side: Side, number: int) -> str:
    """What a problem calls the place of a side's first, second or later objective."""
    return f"{side}-objective-{number}"


def kind_problems(scenario: Scenario, tables: Numbers) -> Iterator[Problem]:
    for troop in scenario.troops.values():
        for what, key, listed in (
            ("weapon", troop.weapon, tables.weapons),
            ("armour", troop.armour, tables.armours),
            ("mount", troop.mount, tables.mounts),
        ):
            if key is not None and key not in listed:
                yield Problem(f"{troop.name} has the {what} “{key}”, which isn't listed.")


def _units(scenario: Scenario) -> Iterator[Problem]:
    faults = [each for side in SIDES for company in scenario.units(side) for each in _unit(scenario, side, company)]
    for side in SIDES:
        if not scenario.units(side):
            faults.append(Problem(f"{scenario.side_title(side)} have no units.", side=side))
    if (total := sum(company.strength for company in scenario.companies)) > MOST_FIGURES:
        faults.append(Problem(f"There is room for {MOST_FIGURES} figures in all, and there are {total:,}."))
    yield from faults
    if not faults:
        keys = Counter([NOBODY, *(each.key for each in scenario.companies), *(row[2] for row in scenario.roster())])
        for key in islice((key for key, count in keys.items() if count > 1), 3):
            yield Problem(f"“{key}” is taken: each unit and figure needs a short name of its own.")


def _unit(scenario: Scenario, side: Side, company: Company) -> Iterator[Problem]:
    for muster in company.figures:
        if muster.troop not in scenario.troops:
            yield Problem(f"{company.name} has a figure of the kind “{muster.troop}”, which isn't listed.", side=side)
        if muster.count > 1 and (muster.key or muster.name):
            yield Problem(f"In {company.name}, {muster.name or muster.key} names one figure, not a group.", side=side)
    if company.zone and company.zone not in [zone.key for zone in scenario.zones_of(side)]:
        yield Problem(f"{company.name} deploys in “{company.zone}”, which isn't one of its side's zones.", side=side)


def _zones(scenario: Scenario) -> Iterator[Problem]:
    table = box(0, 0, scenario.terrain.width, scenario.terrain.depth).buffer(0.05)
    keys = Counter(zone.key for zone in scenario.zones)
    for zone in scenario.zones:
        shape = Polygon(zone.points)
        if keys[zone.key] > 1:
            yield _at(zone, f"Two zones have the short name “{zone.key}”.")
        elif not shape.is_valid:
            yield _at(zone, f"The outline of {zone.name} crosses itself, or has no inside.")
        elif not next(zones.places_in(scenario.terrain, [zone], zone.points[0]), None):
            yield _at(zone, f"{zone.name} has no ground on the table where a figure can stand. Move it, or widen it.")
        elif not table.contains(shape):
            yield _at(zone, f"Part of {zone.name} is off the table.", warning=True)
    for ours, theirs in product(scenario.zones_of(ATTACKERS), scenario.zones_of(DEFENDERS)):
        if zones.shape_of([ours]).distance(zones.shape_of([theirs])) < 2:
            message = f"{ours.name} and {theirs.name} are for opposite sides, and must be at least 2 inches apart."
            yield Problem(message[0].upper() + message[1:], [ours.key, theirs.key])


def _at(zone: Zone, message: str, warning: bool = False) -> Problem:
    return Problem(message[0].upper() + message[1:], [zone.key], zone.side, warning)


def _deployment(scenario: Scenario, side: Side) -> Iterator[Problem]:
    title, last = scenario.side_title(side), scenario.victory.turns
    if side == DEFENDERS and scenario.unzoned(side) and not scenario.terrain.quarters:
        yield Problem(f"{title} have nowhere to deploy: draw a zone for them.", side=side)
    for company in scenario.units(side):
        if company.arrives > last:
            yield Problem(f"{company.name} arrives on turn {company.arrives}, but the last is {last}.", side=side)
        if company.arrives and not zones.entry_of(scenario, company):
            yield Problem(f"{company.name} arrives later, so give it a place at the edge, or a zone.", side=side)
        if company.hidden and side == DEFENDERS and (scenario.parts.asleep or company in scenario.unzoned(side)):
            yield Problem(f"{company.name} can't be hidden: the attackers study a camp before they come.", side=side)
    for company in scenario.zoned(side):
        if company.at and (why := misplaced(scenario, company, company.at)):
            yield Problem(f"The usual place is wrong: {why}", _keys(scenario, company), side)
    formed = zones.formations(scenario, zones.usual_places(scenario, side))
    for company in scenario.zoned(side):
        if short := company.strength - len(formed[company.key]):
            message = f"{company.name} has no room in its zone for {counted(short, 'figure')}."
            yield Problem(message, _keys(scenario, company), side)


def _keys(scenario: Scenario, company: Company) -> list[str]:
    return [zone.key for zone in zones.zones_for(scenario, company)]


def _terms(scenario: Scenario, side: Side) -> Iterator[Problem]:
    terms, title = scenario.victory.terms(side), scenario.side_title(side)
    if not terms.objectives:
        ties = (scenario.victory.neither, scenario.victory.both)
        yield Problem(f"{title} have no objective.", side=side, warning=ties[0] in (side, "losses"))
    elif terms.needs > len(terms.objectives):
        yield Problem(f"{title} need {terms.needs} objectives, and have only {len(terms.objectives)}.", side=side)
    for number, objective in enumerate(terms.objectives, 1):
        label = f"Objective {number} of {scenario.side_name(side)} ({objective.words or KINDS[objective.kind].lower()})"
        place = [aim_key(side, number)] if objective.at else []
        for fault in _aim_faults(scenario, side, objective):
            yield Problem(f"{label}: {fault}.", place, side)
        if _held_from_the_start(scenario, side, objective) and terms.needs == 1:
            message = f"{label}: they can deploy on {place_name(objective)}, and so may win on the first turn."
            yield Problem(message, place, side, warning=True)


def _held_from_the_start(scenario: Scenario, side: Side, objective: Objective) -> bool:
    sudden = objective.kind == "hold" and objective.at_once and objective.turns == 1
    if not sudden or not objective.at or not scenario.zones_of(side):
        return False
    return bool(zones.shape_of(scenario.zones_of(side)).distance(Point(objective.at)) <= objective.radius)


def _aim_faults(scenario: Scenario, side: Side, objective: Objective) -> Iterator[str]:
    last = scenario.victory.turns
    match objective.kind:
        case "hold":
            yield from _place_faults(scenario, objective)
            if objective.turns > last:
                yield f"it takes {objective.turns} turns, and there are only {last}"
        case "carry" if not scenario.parts.prize:
            yield "the scenario has no prize to carry"
        case "guns" if side != ATTACKERS:
            yield "only attackers capture guns"
        case "escape":
            yield from _escape_faults(scenario, side, objective)
        case "kill" | "protect":
            whose = side if objective.kind == "protect" else enemy_of(side)
            if not objective.who or not _strength(scenario, whose, objective.who):
                yield f"choose a figure or a unit of {scenario.side_name(whose)}"
        case "last" if objective.turn and objective.turn > last:
            yield f"turn {objective.turn} is after the last, which is {last}"


def _place_faults(scenario: Scenario, objective: Objective) -> Iterator[str]:
    if not objective.at:
        yield "it needs a place on the table"
    elif not scenario.terrain.holds(objective.at):
        yield "its place is off the table"
    else:
        spots = [spot for part in (0, 0.5, 0.95) for spot in ring(objective.at, objective.radius * part, 16)]
        if not any(map(ground_of(scenario.terrain).free, spots)):
            yield "no figure can stand in its place"


def _escape_faults(scenario: Scenario, side: Side, objective: Objective) -> Iterator[str]:
    terrain, strength = scenario.terrain, _strength(scenario, side, objective.who)
    if not strength:
        yield f"choose a figure or a unit of {scenario.side_name(side)}"
    elif objective.count > strength:
        whose = name_of(scenario, objective.who) or "the side"
        yield f"{objective.count} must escape, and {whose} has only {strength}"
    if not any(
        on_edge(terrain, spot, objective.edge) for spot in zones.edge_places(terrain, ground_of(terrain), (1, 1))
    ):
        yield "no figure can stand on that edge"


def _strength(scenario: Scenario, side: Side, who: str | None) -> int:
    ours = {company.key for company in scenario.units(side)}
    return sum(unit.key in ours and who in (None, unit.key, key) for unit, _, key, _ in scenario.roster())
