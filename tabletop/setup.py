from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from tabletop.rules import AnyRules, Stored
from tabletop.scenarios import Problem
from tabletop.seats import Seat


@dataclass(frozen=True)
class Setup:
    """A campaign's own copy of its options and tables, and its scenario if it has one. Every player may read it."""

    rules: AnyRules
    options: Any
    tables: Any
    scenario: Any = None

    def __post_init__(self) -> None:
        if self.scenario is not None:
            object.__setattr__(self, "scenario", self.scenario.public())

    @classmethod
    def new(cls, rules: AnyRules, options: Any = None) -> Self:
        options = rules.options_model() if options is None else options
        return cls(rules, options, rules.default_tables(options))

    @classmethod
    def load(cls, rules: AnyRules, stored: Stored) -> Self:
        version = stored["version"]
        for upgrade in rules.upgrades_from(version):
            stored = upgrade.setup(stored)
        options = rules.options_model.model_validate(stored["options"])
        scenario = rules.load_scenario(stored["scenario"], version) if "scenario" in stored else None
        return cls(rules, options, rules.tables_model.model_validate(stored["tables"]), scenario)

    def dump(self) -> Stored:
        stored = {
            "version": self.rules.version,
            "options": self.options.model_dump(mode="json", by_alias=True),
            "tables": self.tables.model_dump(mode="json", by_alias=True),
        }
        if self.scenario is not None:
            stored["scenario"] = self.scenario.model_dump(mode="json", by_alias=True)
        return stored

    @cached_property
    def tables_to_play(self) -> Any:
        return self.rules.tables_with_scenario(self.tables, self.scenario, self.options)

    @property
    def player_counts(self) -> range:
        """How many seats the game can have, with those of bots."""
        scenarios = self.rules.scenarios
        return scenarios.player_counts(self.scenario) if scenarios and self.scenario else self.rules.players

    @property
    def most_players(self) -> int:
        scenarios = self.rules.scenarios
        if scenarios is None or self.scenario is None:
            return self.rules.players[-1]
        return sum(scenarios.room(self.scenario, side.key) for side in self.scenario.open_sides)

    def seating(self, players: int) -> list[Seat]:
        """A scenario may have its own number of seats."""
        if self.rules.scenarios and self.scenario:
            return self.rules.scenarios.seating(self.scenario, self.options, players)
        return self.rules.seating(players, self.options)

    def with_standard_scenario(self) -> Self:
        """A game that is always played on a scenario has the one that its options name, unless it has another."""
        if self.scenario is not None or self.rules.scenarios is None:
            return self
        return replace(self, scenario=self.rules.scenarios.standard(self.options))

    def seated(self, wishes: Sequence[str]) -> tuple[Self, list[Seat]]:
        """The setup and the seats for people who want these sides, or "" for any. Bots take the seats left over."""
        if self.rules.scenarios is None or self.scenario is None:
            return self, self.seating(len(wishes))
        options, players = self.rules.scenarios.share_out(self.scenario, self.options, wishes)
        setup = replace(self, options=options)
        return setup, setup.seating(players)

    def team_name(self, side: str) -> str:
        """What to show beside a seat whose side is `side`. Where a seat is a whole side, that is nothing."""
        if self.scenario is None or self.rules.scenarios is None:
            return side
        return self.rules.scenarios.called(self.scenario, side.lower()) if side and self.scenario.teams else ""

    def idle_options(self) -> Sequence[str]:
        return self.rules.idle_options(self.options, self.with_standard_scenario().scenario)

    def seating_faults(self, players: int) -> list[str]:
        scenarios, scenario = self.rules.scenarios, self.with_standard_scenario().scenario
        return list(scenarios.seating_faults(scenario, self.options, players)) if scenarios and scenario else []

    def start_faults(self, players: int, moderated: bool) -> list[str]:
        """Why it can't start with so many seats, apart from the scenario's own faults."""
        return [*self.seating_faults(players), *self.rules.setup_faults(self.options, self.tables, players, moderated)]

    def problems(self) -> list[Problem]:
        """The scenario's faults, and then its warnings."""
        scenarios, scenario = self.rules.scenarios, self.with_standard_scenario().scenario
        if scenarios is None or scenario is None:
            return []
        shared = scenarios.shared_problems(scenario, self.rules.players)
        found = [*shared, *scenarios.check(scenario, self.options, self.tables)]
        return sorted(found, key=lambda problem: problem.warning)

    def faults(self) -> list[str]:
        return [problem.message for problem in self.problems() if not problem.warning]
