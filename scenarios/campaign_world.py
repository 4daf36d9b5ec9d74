"""The world that a campaign has: its own scenario, one that comes with its game, or one that is rolled."""

import json
from functools import lru_cache
from random import Random
from typing import Any

from campaigns import storage
from campaigns.games import HostedGame
from campaigns.models import Campaign
from scenarios.models import StoredScenario
from tabletop.rules import AnyRules
from tabletop.scenario_files import shipped
from tabletop.setup import Setup


def stored_for(campaign: Campaign) -> StoredScenario | None:
    return StoredScenario.objects.filter(campaign=campaign).first() if campaign.hosted.rules.scenarios else None


def scenario_of(campaign: Campaign) -> Any:
    """Shared between requests, since a large one is slow to read: copy it before changing it."""
    stored = stored_for(campaign)
    return _read(campaign.hosted.rules, stored.version, stored.data) if stored else None


@lru_cache(maxsize=16)
def _read(rules: AnyRules, version: int, data: str) -> Any:
    return rules.load_scenario(json.loads(data), version)


def with_secrets(campaign: Campaign, setup: Setup) -> Any:
    """A campaign's scenario, or None. One that was named by an option has no row, and its file has its secrets."""
    files = (file.scenario for file in shipped(setup.rules).values())
    return scenario_of(campaign) or next((each for each in files if each.public() == setup.scenario), setup.scenario)


def held_by_setup(campaign: Campaign) -> StoredScenario | None:
    """Unsaved, for a campaign whose scenario has no row: one named by an option, or a raid made by 1.0.0."""
    setup = storage.setup_of(campaign)
    if setup.scenario is None:
        return None
    stored = StoredScenario(campaign=campaign, ruleset=campaign.ruleset)
    stored.hold(with_secrets(campaign, setup))
    return stored


def players_shown(setup: Setup, seats: int) -> int:
    """Whom a rolled world is made for. While too few have sat down, it is the game's usual number."""
    return seats if seats in setup.rules.players else setup.rules.usual_players


def world_of(campaign: Campaign, setup: Setup, seats: int) -> Any:
    """The world that the campaign would have if it started now. Any scenario in `setup` must have no fault."""
    rules, rng = setup.rules.scenarios, storage.dice_of(campaign).generator("the map")
    assert rules
    return rules.fill(setup.scenario or rolled(setup, rng, seats), rng, setup.options, setup.tables)


def rolled(setup: Setup, rng: Random, seats: int) -> Any:
    assert setup.rules.scenarios
    return setup.rules.scenarios.generate(rng, setup.options, setup.tables, players_shown(setup, seats))


def new_world(game: HostedGame) -> Any:
    """For an account, which has no campaign's dice."""
    assert game.rules.scenarios
    return game.rules.scenarios.blank() or open_to_all(
        rolled(Setup.new(game.rules), Random(), game.rules.usual_players)
    )


def open_to_all(scenario: Any) -> Any:
    """More friends may come than had sat down when the world was made."""
    return scenario.model_copy(
        update={"sides": [side.model_copy(update={"run_by": "player"}) for side in scenario.sides]}
    )
