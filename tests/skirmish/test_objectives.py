from random import Random

import pytest

from skirmish.rules import RULES
from skirmish.rules.harm import fell
from skirmish.rules.morale import rout
from skirmish.rules.objectives import KINDS, TIES, Victory, upgraded_victory
from skirmish.rules.tables import Options, read_numbers
from skirmish.rules.umpire import Umpire
from tabletop.seats import PUBLIC
from tests.skirmish.field import ATTACKER, DEFENDER, Field, field, terms, unit

CROSS = {"kind": "hold", "place": "the cross", "at": (24, 18), "radius": 3}
LAST = {"kind": "last"}


def battle_for(ours, theirs=(LAST,), needs=1, parts=None, **victory):
    sides = [unit("reds"), unit("duke", count=1)], [unit("blues"), unit("king", count=1)]
    victory = {"turns": 6, "attackers": terms(*ours, needs=needs), "defenders": terms(*theirs), **victory}
    return Field(field(*sides, victory=victory, parts=parts or {}))


def kill(battle, *keys):
    for key in keys:
        fell(Umpire(battle.sitting.table), battle.raid.figures[key])


def scatter(battle, key):
    battle.raid.units[key].nerve = "routed"
    rout(Umpire(battle.sitting.table), battle.raid.units[key])


@pytest.mark.rule("RH14")
def test_a_place_must_be_held_for_turns_running_and_an_enemy_in_it_starts_the_count_again():
    battle = battle_for([{**CROSS, "turns": 2, "words": "Seize the market cross"}])
    battle.put("duke", 22, 18)
    battle.turn()
    assert battle.aims(PUBLIC)[0] == ("Seize the market cross", "held for 1 of 2 turns")
    (news,) = battle.told(DEFENDER, "RH14")
    assert news.news[DEFENDER].headline == "Their objective, “Seize the market cross”: held for 1 of 2 turns"
    battle.put("king", 26.5, 18)
    battle.turn()
    assert battle.aims(PUBLIC)[0][1] == "contested"
    battle.put("king", 40, 18)
    assert (battle.finish(), battle.raid.turn) == ("The Barons win: they hold the cross.", 4)


@pytest.mark.rule("RH14", "RH15")
def test_an_objective_that_counts_at_the_end_waits_for_it():
    battle = battle_for([{**CROSS, "at_once": False}], [{**CROSS, "at_once": False}])
    battle.put("king", 24, 18)
    assert (battle.finish(), battle.raid.turn) == ("The Crown win: they hold the cross.", 6)


@pytest.mark.rule("RH14")
def test_leaving_heads_for_the_edge_that_the_objective_names_and_escaping_is_not_breaking():
    battle = battle_for([{"kind": "escape", "edge": "east", "who": "reds", "count": 3}], [{"kind": "break"}])
    battle.put("reds", 30, 34)
    battle.order("reds", "leave")
    assert battle.finish() == "The Barons win: they get 3 figures of Reds off the east edge."


@pytest.mark.rule("RH14")
def test_neither_a_rout_nor_another_edge_is_an_escape():
    battle = battle_for([{"kind": "escape", "edge": "east"}])
    battle.put("reds", 43, 18), battle.put("duke", 20, 34)
    scatter(battle, "reds")
    battle.order("duke", "leave", (20, 36))
    assert battle.finish() == "The Crown win: nobody is left to stop them."
    assert battle.aims(PUBLIC)[0][1] == "0 of 1 got away, and too few are left"


@pytest.mark.rule("RH14")
def test_the_defenders_can_be_the_ones_to_carry_the_prize_off():
    battle = battle_for([LAST], [{"kind": "carry"}], parts={"prize": {"name": "the standard", "at": (24, 11)}})
    battle.sitting.play(DEFENDER, "order", orders=[{"who": "blues", "do": "take"}])
    assert battle.finish() == "The Crown win: the standard is carried off."


@pytest.mark.rule("RH14", "RH15")
def test_a_kill_wins_at_once_even_over_a_place_that_would_have_been_held_at_the_end():
    battle = battle_for([{"kind": "kill", "who": "king-man"}], [{**CROSS, "at_once": False}])
    battle.put("blues", 23, 18)
    kill(battle, "king-man")
    assert (battle.finish(), battle.raid.turn) == ("The Barons win: they have killed Odo.", 1)


@pytest.mark.rule("RH15")
@pytest.mark.parametrize(("dead", "turn", "winner"), [([], 1, ATTACKER), (["duke-man"], 6, DEFENDER)])
def test_objectives_that_are_all_needed_fail_with_the_figure_to_protect(dead, turn, winner):
    battle = battle_for([CROSS, {"kind": "protect", "who": "duke-man"}], needs=2)
    battle.put("reds", 23, 18)
    kill(battle, *dead)
    battle.finish()
    assert (battle.raid.turn, battle.outcome.winners) == (turn, [winner])


@pytest.mark.rule("RH14")
def test_a_unit_in_rout_is_broken_before_it_has_left():
    battle = battle_for([{"kind": "break", "percent": 80}])
    battle.put("blues", 22, 18)
    scatter(battle, "blues")
    assert (battle.finish(), battle.raid.turn) == ("The Barons win: they have broken the Crown.", 1)


@pytest.mark.rule("RH14")
def test_lasting_until_an_earlier_turn_ends_the_battle_then():
    battle = battle_for([CROSS], [{"kind": "last", "turn": 2}])
    assert battle.aims(ATTACKER)[1] == ("Last until the end of turn 2", "2 turns to go")
    battle.finish()
    assert (battle.raid.turn, battle.outcome.winners) == (2, [DEFENDER])


@pytest.mark.rule("RH15")
def test_a_side_that_is_left_alone_need_not_walk_to_its_objective():
    battle = battle_for([CROSS], neither="defenders")
    kill(battle, *(each.key for each in battle.raid.side("defenders", "up")))
    assert battle.finish() == "The Barons win: nobody is left to stop them."


@pytest.mark.rule("RH15")
@pytest.mark.parametrize(
    ("aim", "tie", "dead", "text"),
    [
        (CROSS, {"neither": "draw"}, [], "Neither side wins: neither side has met its terms."),
        (CROSS, {"neither": "defenders"}, [], "The Crown win: neither side has met its terms."),
        (LAST, {}, [], "Neither side wins: both sides have met their terms, and their losses are equal."),
        (LAST, {}, ["levy-1"], "The Crown win: both sides have met their terms, and they have lost the smaller share"),
        (LAST, {"both": "attackers"}, ["levy-1"], "The Barons win: they have held out to the last."),
    ],
)
def test_the_scenario_says_who_wins_a_tie(aim, tie, dead, text):
    battle = battle_for([aim], [aim], turns=1, **tie)
    kill(battle, *dead)
    assert battle.finish().startswith(text)


@pytest.mark.rule("R24", "R25")
def test_the_terms_of_a_raid_from_the_first_release_become_objectives():
    victory = Victory.model_validate(upgraded_victory({"turns": 9, "guns_to_win": 3, "guns_to_end": 4}))
    assert [(each.count, each.at_once) for each in victory.aims("attackers", "guns")] == [(3, False), (4, True)]
    assert (victory.turns, victory.both, victory.neither) == (9, "attackers", "defenders")


def random_battle(rng):
    def objective(ours, theirs):
        kind = rng.choice([kind for kind in KINDS if kind != "guns"])
        who = {"kill": theirs, "protect": ours, "escape": rng.choice([ours, None])}.get(kind)
        details = {"at": (rng.randint(10, 38), 18), "edge": rng.choice(["north", "south", "any"]), "who": who}
        return {"kind": kind, "at_once": rng.random() < 0.7, "percent": rng.choice([30, 100]), **details}

    def side(ours, theirs):
        return terms(objective(ours, theirs), objective(ours, theirs), needs=rng.randint(1, 2))

    def units(*keys):
        troops = ["levy", "archer", "knight", "sergeant"]
        return [
            unit(key, rng.choice(troops), 2, hidden=rng.random() < 0.4, arrives=rng.choice([0, 0, 2])) for key in keys
        ]

    victory = {"turns": 5, "attackers": side("reds", "blues"), "defenders": side("blues", "reds")}
    victory |= {"both": rng.choice(list(TIES)), "neither": rng.choice(list(TIES))}
    parts = {"prize": {"at": (24, 18)}, "mist": rng.random() < 0.3}
    return field(units("reds", "pinks"), units("blues", "greys"), victory=victory, parts=parts)


@pytest.mark.parametrize("seed", range(12))
def test_any_objectives_come_to_a_stated_result(seed):
    rng = Random(seed)
    scenario = random_battle(rng)
    assert not [each for each in RULES.scenarios.check(scenario, Options(), read_numbers()) if not each.warning]
    battle = Field(scenario, seed)
    while not battle.outcome:
        for key in battle.raid.units:
            if battle.raid.units[key].nerve != "routed" and rng.random() < 0.6:
                battle.order(key, rng.choice(["charge", "charge", "fire", "take", "leave", "go"]), (24, 18))
        battle.turn()
    assert battle.raid.turn <= 5
    assert battle.outcome.text.startswith(("The Barons win: ", "The Crown win: ", "Neither side wins: "))
    assert len(RULES.standings(battle.sitting.view(PUBLIC)).scores[0].working) == 3
