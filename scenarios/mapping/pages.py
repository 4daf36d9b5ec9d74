from typing import Any

from scenarios.pages import editing_page_if
from scenarios.working import Work
from tabletop.scenario_maps import HexScenarioRules, ScenarioMap


def has_map(work: Work) -> bool:
    return isinstance(work.scenario_rules, HexScenarioRules)


def map_rules(work: Work) -> HexScenarioRules[Any]:
    assert isinstance(work.scenario_rules, HexScenarioRules)
    return work.scenario_rules


def is_started(work: Work) -> bool:
    return bool(work.scenario.map.grid != ScenarioMap().grid)


map_page = editing_page_if(has_map)
