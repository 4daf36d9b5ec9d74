from dataclasses import dataclass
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

    @property
    def most_players(self) -> int:
        return len(self.scenario.open_sides) if self.scenario else self.rules.players[-1]

    def seating(self, players: int) -> list[Seat]:
        """A scenario has its own number of seats."""
        seats: list[Seat] = self.scenario.seats() if self.scenario else self.rules.seating(players, self.options)
        return seats

    def problems(self) -> list[Problem]:
        """The scenario's faults, and then its warnings."""
        scenarios = self.rules.scenarios
        if scenarios is None or self.scenario is None:
            return []
        shared = scenarios.shared_problems(self.scenario, self.rules.players)
        found = [*shared, *scenarios.check(self.scenario, self.options, self.tables)]
        return sorted(found, key=lambda problem: problem.warning)

    def faults(self) -> list[str]:
        return [problem.message for problem in self.problems() if not problem.warning]
