from collections.abc import Iterable, Mapping
from random import Random

from courts.rules.goals import GOALS
from courts.rules.naming import named_tables
from courts.rules.options import Options
from courts.rules.scenario import generating
from courts.rules.scenario.building import add_story, build
from courts.rules.scenario.checking import problems_of
from courts.rules.scenario.model import CourtScenario
from courts.rules.state import State
from courts.rules.tables import DATA, Tables, default_tables
from courts.rules.view import CourtTable, View
from tabletop.scenarios import Problem, ScenarioRules


class CourtScenarios(ScenarioRules[CourtScenario]):
    model = CourtScenario
    side_word, sides_word = "house", "houses"
    goals = GOALS
    folder = DATA / "scenarios"

    def generate(self, rng: Random, options: Options, tables: Tables, players: int) -> CourtScenario:
        return generating.generate(rng, tables, players)

    def fill(self, scenario: CourtScenario, rng: Random, options: Options, tables: Tables) -> CourtScenario:
        return generating.fill(scenario, rng, tables)

    def check(self, scenario: CourtScenario, options: Options, tables: Tables) -> Iterable[Problem]:
        return problems_of(scenario, tables)

    def site_names(self, scenario: CourtScenario) -> Mapping[str, str]:
        return scenario.office_names(default_tables())

    def picture(self, scenario: CourtScenario, tables: Tables, backdrop: str = "") -> str:
        # Drawing loads Shapely, which a process that only takes moves can do without.
        from courts.rules.picture import picture

        seats = {side.key: side.key for side in scenario.sides}
        court = build(scenario, tables, seats, list(seats)).court
        add_story(court, scenario, tables, seats)
        view = View(
            me="",
            court=court,
            players={side.key: side.name for side in scenario.sides},
            arms={side.key: side.arms_seed for side in scenario.sides},
            hands={},
            secrets={},
            options=Options(),
            tables=named_tables(tables, court.realm),
        )
        return picture(view, lobby=True)


SCENARIOS = CourtScenarios()


def first_state(table: CourtTable) -> State:
    tables, players, rng = table.tables, table.players, table.generator("the court")
    first = players.index(table.pick(players, "the first player"))
    scenario = generating.fill(table.scenario or generating.generate(rng, tables, len(players)), rng, tables)
    seats = {side.key: seat for side, seat in zip(scenario.sides, players, strict=True)}
    state = build(scenario, tables, seats, players[first:] + players[:first])
    if table.scenario:
        add_story(state.court, scenario, tables, seats)
    return state
