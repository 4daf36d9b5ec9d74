"""No scenario that passes the check may strand a game or crash a bot."""

import os
from random import Random

import pytest

from settlements.rules import RULES
from settlements.rules.options import Options
from tabletop.scenario_files import shipped
from tabletop.selfplay import Playout
from tests.settlements.meddling import Watched
from tests.settlements.worlds import TABLES, problems, random_cast
from tests.tabletop.random_maps import random_map

KINDS = ["settlement", "settlement", "grain", "timber", "iron"]
WORLDS = int(os.environ.get("WORLDS", 12))


def playable_world(seed):
    """The check meets every world that is drawn on the way to one with no fault."""
    rng = Random(seed)
    keys = [f"house-{number}" for number in range(rng.choice((2, 2, 3, 4)))]
    while True:
        scenario = random_cast(rng, random_map(rng, keys, KINDS, first_kind="capital"), keys)
        found = problems(scenario)
        assert all(hex in scenario.map.ground for problem in found for hex in problem.hexes)
        if all(problem.warning for problem in found):
            return scenario


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(WORLDS))
def test_a_world_with_no_fault_plays_to_its_end(seed):
    scenario = playable_world(seed)
    filled = RULES.scenarios.fill(scenario, Random(seed), Options(), TABLES)
    assert "<svg" in RULES.scenarios.picture(filled, TABLES)
    options = Options(rounds=3, campaigns="entered" if seed % 12 == 11 else "played")
    game = Playout(RULES, seed, len(scenario.sides), bool(seed % 2), options, scenario=scenario).play().game
    assert game.table.state.realm.round == 3
    assert "<svg" in RULES.picture(game.view("p1"))


@pytest.mark.parametrize("seed", range(WORLDS // 12))
def test_so_does_one_in_which_the_gm_meddles(seed):
    scenario = playable_world(1000 + seed)
    playout = Watched(RULES, seed, len(scenario.sides), True, Options(rounds=2), scenario=scenario)
    playout.wanted = list(RULES.rulings)
    assert playout.play().game.outcome


def test_britain_has_no_fault_or_warning_and_its_bots_invade():
    scenario = shipped(RULES)["britain-1066"].scenario
    assert problems(scenario) == []
    playout = Playout(RULES, 1, 7, options=Options(rounds=1), scenario=scenario, checks=False).play()
    assert any(event.rule == "BH11" and event.seat == "p2" for event in playout.events)
