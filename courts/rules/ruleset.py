from collections.abc import Iterable
from random import Random

from courts.rules import (
    bribes,
    council,
    counsel,
    crown,
    duels,
    justice,
    plans,
    problems,
    results,
    timely_bribes,
    turns,
    usurpation,
    voyages,
    windfalls,
)
from courts.rules.amendments import table_faults
from courts.rules.bot import bot
from courts.rules.invariants import broken
from courts.rules.naming import named_tables
from courts.rules.options import Options
from courts.rules.rulings import RULINGS
from courts.rules.scenario.rules import SCENARIOS, first_state
from courts.rules.standing import Release, SetAnswers, SetBribe
from courts.rules.state import State
from courts.rules.summary import summary
from courts.rules.tables import Tables, default_tables
from courts.rules.view import CourtTable, View, view_of
from tabletop.characters import Character
from tabletop.offers import Ask, Move
from tabletop.rules import RuleSet
from tabletop.seats import GM
from tabletop.standings import Standings
from tabletop.steps import Step, steps_in


class Fandonia(RuleSet[State, Options, Tables, View]):
    key, name, players = "fandonia", "Fandonia", range(2, 7)
    state_model, options_model, tables_model = State, Options, Tables
    steps = steps_in(
        bribes, council, counsel, crown, duels, justice, plans, problems, results, timely_bribes, turns, usurpation,
        voyages, windfalls,
    )  # fmt: skip
    free_actions = (SetAnswers(), SetBribe(), Release())
    rulings = RULINGS
    scenarios = SCENARIOS

    def default_tables(self, options: Options) -> Tables:
        return default_tables()

    def random_options(self, players: int, rng: Random) -> Options:
        modifiers = "latest" if rng.random() < 0.3 else "accumulate"
        return Options.model_validate(
            {"turns": rng.choice([2, 4, 6, 12]), "modifiers": modifiers, "men_swashbuckle": rng.random() < 0.3}
        )

    def table_faults(self, table: CourtTable, before: Tables) -> Iterable[str]:
        return table_faults(table, before)

    def tables_in_play(self, tables: Tables, state: State) -> Tables:
        return named_tables(tables, state.court.realm)

    def set_up(self, table: CourtTable) -> State:
        return first_state(table)

    def opening(self) -> Step[CourtTable]:
        return turns.Arrival()

    def view(self, table: CourtTable, viewer: str) -> View:
        return view_of(table, viewer)

    def bot(self, view: View, ask: Ask, rng: Random) -> Move | None:
        return bot(view, ask, rng)

    def broken(self, table: CourtTable) -> Iterable[str]:
        return broken(table)

    def standings(self, view: View) -> Standings:
        return turns.standings(view)

    def summary(self, view: View) -> list[str]:
        return summary(view)

    def characters(self, view: View, seat: str) -> list[Character]:
        return [Character(each.key, view.court.name(each)) for each in view.court.members(None if seat == GM else seat)]

    def picture(self, view: View) -> str:
        # Drawing loads Shapely, which a process that only takes moves can do without.
        from courts.rules.picture import picture

        return picture(view)
