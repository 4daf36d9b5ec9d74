from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tabletop.scenarios import ScenarioRules


@dataclass(frozen=True)
class World:
    """What a `OneOf` in a scenario's model is given. `side` is None for a field of the scenario itself."""

    rules: ScenarioRules[Any]
    tables: Any
    scenario: Any
    side: Any = None

    @cached_property
    def sides(self) -> dict[str, str]:
        return {side.key: self.rules.called(self.scenario, side.key) for side in self.scenario.sides}

    @cached_property
    def sites(self) -> dict[str, str]:
        return dict(self.rules.site_names(self.scenario))
