"""Where the raid comes on, and who carries what. It is also the plan that a player is offered ready-made."""

from math import dist

from skirmish.rules.ground import middle
from skirmish.rules.scenario import Scenario
from skirmish.rules.state import ATTACKERS, DEFENDERS, SIDES
from skirmish.rules.terrain import Spot
from skirmish.rules.view import Banner, RaidView, Token
from skirmish.rules.walk import Walk
from tabletop.offers import Move


def is_raid_on_a_camp(scenario: Scenario) -> bool:
    """Whether it is of the Regalia Raid's kind, for which `attack.py` and `defence.py` have closer play."""
    attackers, defenders = ({aim.kind for aim in scenario.victory.terms(side).objectives} for side in SIDES)
    usual = "carry" in attackers and attackers <= {"carry", "guns", "break"} and defenders <= {"break", "last"}
    plain = not scenario.zones and not any(company.hidden for company in scenario.companies)
    return usual and plain and scenario.victory.attackers.needs == 1


def prize_place(view: RaidView) -> Spot:
    return view.regalia_last_seen or view.tables.scenario.heart


def worth(view: RaidView, figure: Token) -> float:
    """How much a defender will hurt once awake."""
    return 1 + view.tables.weapons[figure.weapon].range / 8 + view.tables.scenario.troops[figure.troop].trained


def _way_in(view: RaidView, camp: Spot) -> Spot:
    """The quickest entry, counting a quarter of a turn for each sentry on the way."""
    ground, moving, reach = view.ground, view.tables.moving, view.tables.sentry.reach
    camp = ground.beside(camp, camp)

    def cost(entry: Spot) -> float:
        walk = Walk(ground, moving.open, moving.rough, [entry]).visit([camp])
        return (
            walk.time + sum(walk.first_within(each.at, reach) < walk.time for each in view.of_side(DEFENDERS, "up")) / 4
        )

    road_ends = [end for road in ground.terrain.roads for end in (road.points[0], road.points[-1])]
    entries = [spot for spot in (*road_ends, *ground.edges_from(camp)) if ground.on_edge(spot) and ground.free(spot)]
    entries = [spot for spot in entries if ground.ways.joins(spot, camp)]
    nearest = sorted(entries, key=lambda entry: dist(entry, camp))[:4]
    return min(nearest, key=cost) if nearest else ground.way_off(camp) or ground.edge_near(camp)


def _camps(view: RaidView) -> list[Spot]:
    """The two camps outside the compound that are most worth catching asleep, if they are near enough to help."""
    ground, camps = view.ground, []
    for unit in view.units:
        figures = [each for each in view.members(unit.key) if each.side == DEFENDERS and not each.posted]
        if figures and not ground.in_compound(figures[0].at):
            camps.append((sum(worth(view, figure) for figure in figures), middle(each.at for each in figures)))
    if len(camps) < 2:
        return [camp for _, camp in camps] or [view.tables.scenario.heart]
    pairs = [(one, other) for one in camps for other in camps if one is not other and one[0] >= other[0]]
    best = max(pairs, key=lambda pair: pair[0][0] + pair[1][0] - dist(pair[0][1], pair[1][1]) / 4)
    return [camp for _, camp in best]


def entrants(view: RaidView) -> list[Banner]:
    """The viewer's units that choose where to come on."""
    keys = {company.key for company in view.tables.scenario.unzoned(ATTACKERS)}
    return [unit for unit in view.my_units if unit.key in keys]


def usual_plan(view: RaidView) -> Move:
    tables, parts = view.tables, view.tables.scenario.parts
    to_hold = [aim.at for aim in tables.scenario.victory.aims(ATTACKERS, "hold") if aim.at]
    entries = [_way_in(view, goal) for goal in to_hold[:2] or _camps(view)]
    units = [unit for unit in view.units if unit.side == ATTACKERS]

    def spears(unit: str) -> int:
        return sum(tables.weapons[each.weapon].thrown * (2 - each.wounded) for each in view.members(unit))

    ranked = sorted(units, key=lambda unit: -spears(unit.key))
    places = {unit.key: entries[(0, 1, 1, 0)[index % 4] % len(entries)] for index, unit in enumerate(ranked)}
    places |= {company.key: view.ground.edge_near(company.at) for company in tables.scenario.attackers if company.at}
    enter = [{"unit": unit.key, "at": [round(part, 1) for part in places[unit.key]]} for unit in entrants(view)]
    if not view.commander:
        return Move(verb="plan", args={"enter": enter})
    figures = view.of_side(ATTACKERS)
    unarmed = [each for each in figures if not tables.weapons[each.weapon].gun]
    unarmed.sort(key=lambda each: (not tables.weapons[each.weapon].thrown, not each.wounded, each.leader))
    sappers = sorted(
        figures, key=lambda each: (not tables.scenario.troops[each.troop].trained, each.wounded, each.leader)
    )
    sticks, left = {}, parts.sticks
    for sapper in sappers:
        if count := min(left, tables.dynamite.carried):
            sticks[sapper.key], left = count, left - count
    muskets = [each.key for each in unarmed[: parts.muskets]]
    return Move(
        verb="plan", args={"enter": enter, "muskets": muskets, "sticks": sticks, "signal": False, "sequence": []}
    )
