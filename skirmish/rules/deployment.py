"""The defenders bed down and post their sentries (R4 to R6)."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from math import dist
from typing import Any

from skirmish.rules.ground import ground_of
from skirmish.rules.scenario import NOBODY, Scenario
from skirmish.rules.state import DEFENDERS, Figure, RaidTable
from skirmish.rules.terrain import Quarter, Spot
from skirmish.rules.view import RaidView, view_of
from tabletop.errors import Fault, Illegal
from tabletop.fields import Choice, Option, Rows
from tabletop.offers import Move, Offer
from tabletop.steps import Decision
from tabletop.wording import counted

BED = 1.8  # The room between sleepers.
Row = dict[str, Any]


def quarters_for(scenario: Scenario, rows: Sequence[Row]) -> dict[str, Quarter]:
    """The chosen quarters, if the table has any. A unit that was left out takes the free one nearest the prize."""
    if not scenario.terrain.quarters:
        return {}
    by_key = {quarter.key: quarter for quarter in scenario.terrain.quarters}
    chosen = {row["unit"]: by_key[row["at"]] for row in rows}
    free = [quarter for quarter in by_key.values() if quarter not in chosen.values()]
    free.sort(key=lambda quarter: dist(quarter.at, scenario.heart))
    for company in scenario.unzoned(DEFENDERS):
        if company.key not in chosen:
            chosen[company.key] = next(quarter for quarter in free if quarter.compound == company.compound)
            free.remove(chosen[company.key])
    return chosen


def spare_for_sentries(view: RaidView) -> dict[str, int]:
    """How many sentries each unit can find."""
    scenario = view.tables.scenario
    guards = sum(len(pen.guards) for pen in scenario.terrain.pens)
    spare = {}
    for unit in scenario.starting(DEFENDERS):
        members = view.members(unit.key)
        staying = max(scenario.parts.fewest, sum(each.leader for each in members))
        spare[unit.key] = len(members) - staying - guards * (unit.key == scenario.parts.pen_guards)
    return spare


def usual_deployment(view: RaidView, rows: Sequence[Row] = ()) -> Move:
    """Every trail watched, by the troops who are least missed from the firing line."""
    scenario = view.tables.scenario
    spare = {key: count - (count > 3) for key, count in spare_for_sentries(view).items()}
    outside = sorted(
        (unit for unit in scenario.starting(DEFENDERS) if not unit.compound), key=lambda unit: unit.quality
    )
    outside.sort(key=lambda unit: view.tables.weapons[view.members(unit.key)[-1].weapon].range)
    sources = chain((unit.key for unit in outside for _ in range(spare[unit.key])), repeat(NOBODY))
    sentries = [{"trail": trail.key, "from": key} for trail, key in zip(scenario.terrain.posts, sources, strict=False)]
    beds = quarters_for(scenario, rows)
    quarters = [{"unit": unit.key, "at": beds[unit.key].key} for unit in scenario.defenders if unit.key in beds]
    args: dict[str, Any] = {"quarters": quarters, "attach": []} if quarters else {}
    return Move(verb="deploy", args=args | ({"sentries": sentries} if sentries else {}))


def has_a_camp(scenario: Scenario) -> bool:
    """Whether there is anything for `Deploy` to do. Whoever it doesn't place is left waiting."""
    terrain = scenario.terrain
    return bool(
        (terrain.quarters and scenario.unzoned(DEFENDERS)) or terrain.posts or any(pen.guards for pen in terrain.pens)
    )


class Deploy(Decision[RaidTable, RaidView], name="deploy"):
    def title(self) -> str:
        return "Deploy the defenders"

    def offers(self, view: RaidView) -> list[Offer]:
        terrain = view.tables.scenario.terrain
        units = [Option(unit.key, unit.name) for unit in view.tables.scenario.starting(DEFENDERS)]
        quarters = terrain.quarters if view.tables.scenario.unzoned(DEFENDERS) else ()
        places = [Option(quarter.key, quarter.name) for quarter in quarters]
        trails = [Option(trail.key, trail.name) for trail in terrain.posts]
        figures = [Option(each.key, each.name) for unit in units for each in view.members(unit.key) if not each.leader]
        fields = [
            Rows(
                "quarters",
                "Quarters",
                [Choice("unit", "Unit", units), Choice("at", "sleeps at", places)],
                most=len(units),
                help="Leaders sleep in the compound, and the rest one unit to a cluster of huts.",
                rule="R4",
            ),
            Rows(
                "sentries",
                "Sentries",
                [Choice("trail", "Trail", trails), Choice("from", "from", [*units, Option(NOBODY, "Nobody")])],
                most=len(trails),
                help="One to a trail, each taken from a unit. If you name no trail, all are watched.",
                rule="R5",
            ),
            Rows(
                "attach",
                "Individuals",
                [Choice("figure", "Figure", figures), Choice("to", "joins", units)],
                most=min(8, len(figures)),
                help="Move single figures to another unit.",
                rule="R4",
            ),
        ]
        has = {"quarters": places, "sentries": trails, "attach": places}
        help = "A unit that you leave out takes the free quarters nearest the centre." if places else ""
        return [Offer("deploy", "Deploy", [field for field in fields if has[field.name]], help=help, rule="R4")]

    def default(self, view: RaidView) -> Move:
        return usual_deployment(view)

    def check(self, view: RaidView, move: Move) -> None:
        move = _whole(move)
        if faults := [*_twice(move), *_misplaced(view, move), *_miscounted(view, move)]:
            raise Illegal(faults)

    def answer(self, table: RaidTable, move: Move) -> None:
        raid, scenario, move = table.state, table.tables.scenario, _whole(move)
        sentries = _sentries(view_of(table, self.seat), move)
        for row in move["attach"]:
            raid.figures[row["figure"]].unit = row["to"]
        posts = {trail.key: trail for trail in scenario.terrain.posts}
        watch = []
        for row in sentries:
            sentry = _post(table, row["from"], posts[row["trail"]].at)
            watch.append(f"{posts[row['trail']].name}: {sentry.name}")
        guards = [
            (pen, _post(table, scenario.parts.pen_guards or "", spot))
            for pen in scenario.terrain.pens
            for spot in pen.guards
        ]
        ground, beds = ground_of(scenario.terrain), []
        for unit, quarter in quarters_for(scenario, move["quarters"]).items():
            figures = raid.members(unit, "waiting")
            taken = [scenario.heart, *(each.at for each in raid.side(DEFENDERS, "asleep", "up"))]
            for figure, spot in zip(figures, ground.room_around(quarter.at, len(figures), BED, taken), strict=True):
                figure.at, figure.pose = spot, "asleep" if scenario.parts.asleep else "up"
            beds.append(f"{raid.units[unit].name}, {len(figures)} strong: {quarter.name}")
        name, settle = (
            scenario.side_title(DEFENDERS),
            "settle in for the night" if scenario.parts.asleep else "stand to",
        )
        if beds:
            table.tell(f"{name} {settle}.", rule="R4", seat=self.seat, working=beds)
        if posts:
            text = f"{'They' if beds else name} post {counted(len(watch), 'sentry', 'sentries')}."
            table.tell(text, rule="R5", seat=self.seat, working=watch)
        for pen, guard in guards if scenario.parts.asleep else ():
            roll, sleeps_on = table.d6(f"{guard.name} on guard"), table.tables.camp.guard_sleeps_on
            guard.pose = "asleep" if roll >= sleeps_on else "up"
            text = f"{guard.name}, guarding the {pen.name}, {'nods off' if roll >= sleeps_on else 'stays awake'}."
            table.tell(text, rule="R6", working=[f"{roll:d}, and a guard sleeps on {sleeps_on} or more"], dice=[roll])


def _whole(move: Move) -> Move:
    """With nothing in the fields that this scenario's offer lacks."""
    return Move(verb=move.verb, args={"quarters": [], "sentries": [], "attach": [], **move.args})


def _sentries(view: RaidView, move: Move) -> list[Row]:
    return [row for row in move["sentries"] or _whole(usual_deployment(view))["sentries"] if row["from"] != NOBODY]


def _post(table: RaidTable, unit: str, spot: Spot) -> Figure:
    figure = [each for each in table.state.members(unit, "waiting") if not each.leader][-1]
    figure.at, figure.pose, figure.posted = spot, "up", True
    return figure


def _twice(move: Move) -> list[Fault]:
    faults = []
    for field, column, message, rule in (
        ("quarters", "unit", "A unit can sleep in only one place.", "R4"),
        ("quarters", "at", "Only one unit can sleep in each place.", "R4"),
        ("sentries", "trail", "A trail takes only one sentry.", "R5"),
        ("attach", "figure", "A figure can join only one unit.", "R4"),
    ):
        values = [row[column] for row in move[field]]
        faults += [Fault(message, rule, (field, at, column)) for at, value in enumerate(values) if value in values[:at]]
    return faults


def _misplaced(view: RaidView, move: Move) -> list[Fault]:
    scenario = view.tables.scenario
    companies = {company.key: company for company in scenario.starting(DEFENDERS)}
    inside = {quarter.key: quarter.compound for quarter in scenario.terrain.quarters}
    return [
        Fault(
            f"{unit.name} must sleep {'in the compound' if unit.compound else 'at a cluster of huts'}.",
            "R4",
            ("quarters", index, "at"),
        )
        for index, row in enumerate(move["quarters"])
        if (unit := companies[row["unit"]]).compound != inside[row["at"]]
    ]


def _miscounted(view: RaidView, move: Move) -> list[Fault]:
    scenario, home = view.tables.scenario, {figure.key: figure.unit for figure in view.figures}
    change = Counter(row["to"] for row in move["attach"])
    change.subtract(home[row["figure"]] for row in move["attach"])
    posted, spare, faults = Counter(row["from"] for row in _sentries(view, move)), spare_for_sentries(view), []
    for unit in scenario.starting(DEFENDERS):
        if posted[unit.key] - change[unit.key] > max(0, spare[unit.key]):
            field, rule = ("sentries", "R5") if posted[unit.key] else ("attach", "R4")
            fewest = counted(scenario.parts.fewest, "figure")
            faults.append(Fault(f"{unit.name} must keep at least {fewest} together.", rule, (field,)))
        escort = len(view.members(unit.key)) - 1 + change[unit.key] - posted[unit.key]
        if unit.compound and change[unit.key] > 0 and escort > scenario.parts.escort:
            faults.append(Fault(f"An escort is small: {scenario.parts.escort} at most.", "R4", ("attach",)))
    return faults
