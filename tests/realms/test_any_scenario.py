"""No scenario that passes the check strands a game or crashes a bot. SCENARIOS=500 tries more of them."""

import os
from random import Random

import pytest

from realms.rules import RULES
from realms.rules.goals import GOALS
from realms.rules.options import Options
from realms.rules.scenarios.model import AGREEMENTS, Agreement, Character, Quarrel, Realm, Scenario, Town
from realms.rules.tables import read_tables
from tabletop.scenarios import Goal, Names
from tabletop.selfplay import Playout
from tabletop.setup import Setup
from tests.harness.meddling import Meddled
from tests.tabletop.random_maps import random_map

TABLES = read_tables()
ODD_NAMES = [
    "Rome",
    "rome",
    "New-Rome",
    "New Rome",
    "Ἀθῆναι",
    "北京",
    "court",
    "General",
    "B2",
    "7",
    "<b>{x}",
    "x",
    "Sea",
]


def random_scenario(rng):
    def maybe(*values, blank=None):
        return rng.choice(values) if rng.random() < 0.4 else blank

    def name():
        return maybe(*ODD_NAMES, blank="") if rng.random() < 0.6 else ""

    def person():
        return Character(
            name=name(), house=name(), spouse=name(), age=maybe(0, 15, 40, 120), military=maybe(1, 20),
            popularity=maybe(1, 20), political=maybe(1, 20), loyalty=maybe(1, 20),
        )  # fmt: skip

    def buildings():
        return rng.choices(list(TABLES.buildings), k=rng.randint(0, 5))

    keys = [f"side-{number}" for number in range(rng.choice([1, 2, 2, 3, 3, 4, 5]))]
    drawn = random_map(rng, keys, ["city"], first_kind="capital")
    for site in drawn.sites:
        site.name = name() if rng.random() < 0.4 else ""
    sites = [site.key for site in drawn.sites] or [""]

    def goal(key):
        other = rng.choice([each for each in keys if each != key] or keys)
        return Goal(kind=rng.choice(list(GOALS)), site=rng.choice(sites), side=other, number=rng.choice([0, 3, 900]))

    def pair():
        return dict(zip(("one", "other"), rng.sample(keys * 2, 2), strict=True))

    sides = [
        Realm(
            key=key, name=name(), run_by=rng.choice(["player", "bot", "rules"]) if key != keys[0] else "player",
            ruler=person(), title=name(), family=[person() for _ in range(rng.choice([0, 0, 1, 4]))],
            treasury=maybe(0, 3, 5000), army=maybe({"spears": 0}, {"bows": 1}, {"elephants": 40}, blank={}),
            warships=maybe(0, 3, 30), transports=maybe(0, 3, 30), buildings=maybe(buildings()), schism=maybe(0, 9),
            camp=maybe(*(site.key for site in drawn.sites_of(key)), "", blank=""),
            goals=[goal(key) for _ in range(rng.choice([0, 1, 3]))],
        )
        for key in keys
    ]  # fmt: skip
    return Scenario(
        map=drawn,
        sides=sides,
        year=maybe(-2, -9999, 1066),
        scale=maybe(1, 2, 4),
        names=Names(male=maybe(ODD_NAMES, [""], blank=[]), female=maybe(ODD_NAMES[:2], blank=[])),
        cities=[Town(site=rng.choice(sites), population=maybe(1, 100), buildings=buildings(), wonder=name())],
        treaties=[Agreement(kind=rng.choice(list(AGREEMENTS)), **pair()) for _ in range(rng.choice([0, 1, 3]))],
        wars=[Quarrel(**pair()) for _ in range(rng.choice([0, 1, 1, 2]))],
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("SCENARIOS", 12))))
def test_a_scenario_that_passes_the_check_plays_to_its_end(seed):
    rng = Random(seed)
    five_year = rng.random() < 0.3
    options = Options(years=20 if five_year else rng.choice([3, 8]), five_year=five_year, fast=rng.random() < 0.3)
    scenario = random_scenario(rng)
    while Setup(RULES, options, TABLES, scenario).faults():
        scenario = random_scenario(rng)
    before = scenario.model_dump()
    assert "<svg" in RULES.scenarios.picture(RULES.scenarios.fill(scenario, rng, options, TABLES), TABLES)
    # The third game also has random rulings and house rules.
    for playout, random in ((Playout, False), (Playout, True), (Meddled, True))[: 3 if seed % 3 == 0 else 2]:
        game = playout(RULES, seed, len(scenario.seated), random, options, scenario=scenario).play().game
        assert game.outcome
        assert "<svg" in RULES.picture(game.view("public"))
    assert scenario.model_dump() == before
