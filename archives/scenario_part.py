"""A campaign's scenario with its secret briefings. A member's copy has only the public one, in its setups."""

import json

from archives.container import BadFile
from archives.reading import usable
from archives.shapes import SCENARIO, ScenarioLine
from campaigns.models import Campaign
from scenarios.campaign_world import stored_for
from scenarios.models import StoredScenario
from tabletop.scenario_files import setup_for


def read(campaign: Campaign, private: bool) -> list[ScenarioLine]:
    stored = stored_for(campaign) if private else None
    if stored is None:
        return []
    chosen = [] if campaign.started else [seat.side for seat in campaign.seats.all()]
    return [ScenarioLine(version=stored.version, scenario=json.loads(stored.data), chosen=chosen)]


def write(campaign: Campaign, lines: list[ScenarioLine]) -> None:
    rules = campaign.hosted.rules
    if rules.scenarios is None:
        raise BadFile(f"The campaign has a scenario, which {rules.name} can’t have.")
    for line in lines:
        stored = StoredScenario(campaign=campaign, ruleset=campaign.ruleset)
        with usable(SCENARIO):
            stored.hold(rules.load_scenario(line.scenario, line.version))
            setup_for(rules, stored.scenario)
        stored.save()
        for number, side in enumerate(line.chosen):
            campaign.seats.filter(number=number, key="").update(side=side)
