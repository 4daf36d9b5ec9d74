from scenarios.pages import editing_page_if
from scenarios.working import Work
from skirmish.rules.scenario import Scenario


def is_a_skirmish(work: Work) -> bool:
    return work.scenario_rules.model is Scenario


skirmish_page = editing_page_if(is_a_skirmish)
