"""Bots play to whatever the objectives are. Against an enemy who gives no orders, each must be met."""

from random import Random

import pytest

from benchmarks.skirmish_balance import follows_the_lessons
from skirmish.rules import RULES
from skirmish.rules.objectives import Objective, Terms
from skirmish.rules.parts import Prize
from skirmish.rules.reel import BattleEnded
from skirmish.rules.scenario import Scenario
from skirmish.rules.shipped import shared
from skirmish.rules.state import ATTACKERS, DEFENDERS, SIDES, enemy_of
from skirmish.rules.tables import Options, read_numbers
from skirmish.rules.zones import places_in
from tabletop.offers import Move
from tabletop.selfplay import Playout
from tabletop.testing import Sitting
from tests.skirmish.test_random_tables import random_battle

SEATS = {ATTACKERS: "p1", DEFENDERS: "p2"}
TROOPS = {
    "foot": {"name": "Swordsman", "weapon": "sword", "armour": "leather", "shield": True},
    "levy": {"name": "Levy", "weapon": "club", "skill": -2},
    "pike": {"name": "Pikeman", "weapon": "pike", "armour": "mail"},
    "bow": {"name": "Archer", "weapon": "longbow"},
    "horse": {"name": "Rider", "weapon": "lance", "mount": "horse"},
}
RIVER = {
    "rivers": [{"key": "river", "points": [(20, 0), (20, 30)]}],
    "crossings": [{"key": "bridge", "points": [(17, 26), (23, 26)]}],
}


def unit(key, troop, count, at, **more):
    return {"key": key, "name": key, "quality": 10, "figures": [{"troop": troop, "count": count}], "at": at, **more}


def skirmish(ours, theirs, aim, their_aim=None, side=ATTACKERS, terrain=None, **more):
    """We deploy in the west. Unless our aim is met, they win."""
    enemy = enemy_of(side)
    zones = [
        {"key": key, "name": key, "side": owner, "points": [(x, 0), (x + 16, 0), (x + 16, 30), (x, 30)]}
        for key, owner, x in (("west", side, 0), ("east", enemy, 24))
    ]
    terms = {side: {"objectives": [aim]}, enemy: {"objectives": [their_aim or {"kind": "last"}]}}
    return Scenario.model_validate(
        {
            "terrain": {"width": 40, "depth": 30, **(terrain or {})},
            "troops": TROOPS,
            "zones": zones,
            side: ours,
            enemy: theirs,
            "victory": {"turns": 16, **terms, "both": enemy, "neither": enemy},
            **more,
        }
    )


def idle(view, ask, rng):
    return Move(verb="order", args={"orders": []}) if ask.step == "orders" else RULES.bot(view, ask, rng)


def winner(scenario, idler=None):
    bots = {SEATS[idler]: idle} if idler else {}
    playout = Playout(RULES, 1, 2, options=Options(), scenario=scenario, bots=bots, checks=False).play()
    return next(end.winner for event in playout.events if (end := BattleEnded.of(event)))


def first_orders(scenario):
    sitting = Sitting(RULES, 2, scenario=scenario)
    sitting.close()
    return {row["who"]: row for row in sitting.game.suggest(sitting.ask("p1"))["orders"]}


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(
    "aim",
    [
        {"kind": "hold", "at": (33, 5), "turns": 2},
        {"kind": "carry"},
        {"kind": "escape", "edge": "east", "count": 4},
        {"kind": "kill", "who": "levy-1"},
        {"kind": "break", "percent": 100},
    ],
    ids=lambda aim: aim["kind"],
)
def test_either_side_crosses_by_the_bridge_and_meets_its_objective(side, aim):
    ours, theirs = [unit("ours", "foot", 6, (10, 8))], [unit("theirs", "levy", 2, (33, 5))]
    parts = {"prize": {"at": (30, 8)}} if aim["kind"] == "carry" else {}
    assert winner(skirmish(ours, theirs, aim, side=side, terrain=RIVER, parts=parts), enemy_of(side)) == side


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(
    "aim",
    [{"kind": "hold", "at": (18, 15), "turns": 4}, {"kind": "carry"}, {"kind": "escape", "edge": "west", "count": 2}],
    ids=lambda aim: aim["kind"],
)
def test_a_side_that_need_only_last_goes_to_stop_its_enemy(side, aim):
    ours, theirs = [unit("ours", "horse", 6, (10, 4))], [unit("theirs", "levy", 2, (38, 25))]
    parts = {"prize": {"at": (18, 15)}} if aim["kind"] == "carry" else {}
    scenario = skirmish(ours, theirs, {"kind": "last"}, aim, side, parts=parts)
    assert (winner(scenario), winner(scenario, idler=side)) == (side, enemy_of(side))


def test_a_barred_gate_is_forced():
    wall = {"key": "wall", "points": [(20, 0), (20, 30)]}
    gate = {"key": "gate", "points": [(20, 22), (20, 25)], "held_by": DEFENDERS}
    ours, theirs = [unit("ours", "foot", 6, (10, 8))], [unit("theirs", "levy", 2, (33, 5))]
    scenario = skirmish(ours, theirs, {"kind": "hold", "at": (33, 5)}, terrain={"walls": [wall], "gates": [gate]})
    assert winner(scenario, idler=DEFENDERS) == ATTACKERS


def test_reinforcements_join_in_and_a_hidden_enemy_is_searched_for():
    ours = [unit("first", "levy", 1, (2, 2)), unit("later", "horse", 6, (0, 15), arrives=2)]
    theirs = [unit("theirs", "levy", 2, (33, 15), hidden=True)]
    assert winner(skirmish(ours, theirs, {"kind": "break"}), idler=DEFENDERS) == ATTACKERS


def test_a_hidden_unit_waits_until_it_can_strike():
    def order_at(x):
        ours, theirs = [unit("ours", "horse", 4, (x, 15), hidden=True)], [unit("theirs", "levy", 4, (27, 15))]
        return first_orders(skirmish(ours, theirs, {"kind": "break"}))["ours"]["do"]

    assert (order_at(2), order_at(14)) == ("hold", "charge")


def test_riders_pass_over_pikes_for_archers():
    theirs = [unit("pikes", "pike", 6, (25, 12)), unit("archers", "bow", 6, (27, 20))]
    order = first_orders(skirmish([unit("ours", "horse", 6, (15, 14))], theirs, {"kind": "break"}))["ours"]
    assert (order["do"], order["at"]) == ("charge", "archers")


def test_archers_shoot_from_where_they_are_and_give_ground_to_a_charge():
    def order_against(troop):
        ours, theirs = [unit("ours", "bow", 4, (14, 15))], [unit("theirs", troop, 4, (26, 15))]
        return first_orders(skirmish(ours, theirs, {"kind": "break"}))["ours"]

    assert order_against("foot") == {"who": "ours", "do": "fire", "to": [], "at": "theirs"}
    assert order_against("horse")["to"][0][0] < 11


def test_a_figure_that_must_be_protected_stays_out_of_the_charge():
    ours = [unit("lord", "foot", 1, (14, 20)), unit("guard", "foot", 4, (14, 10))]
    scenario = skirmish(ours, [unit("theirs", "foot", 4, (30, 15))], {"kind": "break"}, {"kind": "kill", "who": "lord"})
    assert {who: row["do"] for who, row in first_orders(scenario).items()} == {"lord": "hold", "guard": "charge"}


def test_a_side_that_far_outshoots_its_enemy_lets_them_come():
    def order_against(troop):
        ours = [unit("foot", "foot", 4, (4, 10)), unit("bows", "bow", 4, (4, 20))]
        return first_orders(skirmish(ours, [unit("theirs", troop, 4, (36, 15))], {"kind": "break"}))["foot"]["do"]

    assert (order_against("levy"), order_against("bow")) == ("hold", "charge")


@pytest.mark.rule("RH15")
def test_the_battle_ends_as_soon_as_the_convoy_is_lost():
    theirs = [unit("convoy", "levy", 2, (26, 15)), unit("laggards", "levy", 2, (39, 1), arrives=15)]
    escape = {"kind": "escape", "edge": "west", "who": "convoy", "count": 2}
    scenario = skirmish([unit("ours", "horse", 6, (14, 15))], theirs, {"kind": "last"}, escape)
    scenario.victory.neither = ATTACKERS
    game = Playout(RULES, 1, 2, options=Options(), scenario=scenario).play().game
    assert game.outcome.text == "The attackers win: the defenders can no longer meet their terms."
    assert game.table.state.turn < 4


def random_aims(rng, scenario, side):
    ours, theirs = (rng.choice(scenario.units(each)).key for each in (side, enemy_of(side)))
    at = rng.choice(scenario.zones).middle
    aims = [
        Objective(kind="hold", at=at, turns=2),
        Objective(kind="carry"),
        Objective(kind="escape", edge=rng.choice(["north", "east", "any"]), who=rng.choice([ours, None])),
        Objective(kind="kill", who=theirs),
        Objective(kind="protect", who=ours),
        Objective(kind="break"),
        Objective(kind="last"),
    ]
    return Terms(objectives=rng.sample(aims, 2), needs=rng.randint(1, 2))


@pytest.mark.parametrize("seed", range(8))
def test_bots_finish_any_objectives_on_any_table(seed):
    rng = Random(seed)
    scenario = random_battle(rng)
    scenario.parts.prize = Prize(at=next(places_in(scenario.terrain, scenario.zones, (0, 0))))
    scenario.parts.mist = rng.random() < 0.3
    scenario.victory.attackers, scenario.victory.defenders = (random_aims(rng, scenario, side) for side in SIDES)
    game = Playout(RULES, seed, 2, scenario=scenario, checks=False).play().game
    assert game.outcome
    assert not list(RULES.broken(game.table))


@pytest.mark.slow
@pytest.mark.parametrize("key", ["alder-bridge", "salt-road", "crowmarsh-field"])
def test_a_shipped_skirmish_has_no_problem_and_teams_of_bots_finish_it(key):
    assert not list(RULES.scenarios.check(shared(key), Options(), read_numbers()))
    assert Playout(RULES, 1, 4, options=Options(scenario=key), checks=False).play().game.outcome.winners


def test_the_tutorials_lessons_win_it():
    pupil = {"p1": follows_the_lessons}
    games = [
        Playout(RULES, seed, 2, options=Options(scenario="toll-bell"), bots=pupil, checks=False) for seed in range(8)
    ]
    assert sum(game.play().game.outcome.winners == ["p1"] for game in games) >= 6
