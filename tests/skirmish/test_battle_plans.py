from math import dist

import pytest

from skirmish.rules import RULES, captains
from skirmish.rules.scenario_rules import SCENARIOS
from skirmish.rules.shipped import standard
from skirmish.rules.tables import Options
from tabletop.errors import Illegal
from tabletop.seats import PUBLIC
from tabletop.selfplay import Playout
from tabletop.testing import Sitting
from tests.skirmish.field import ATTACKER, DEFENDER, Field, field, terms, unit

STILL = {"do": "hold", "stance": "steady"}


class Planned(Field):
    """The battle on its first turn. A unit that is given no plan holds its ground."""

    def __init__(self, scenario=None, fought="plans", **plans):
        self.sitting = sitting = Sitting(RULES, 2, Options(fought=fought), scenario=scenario or field())
        for seat in (ATTACKER, DEFENDER):
            keys = [each.key for each in sitting.view(seat).my_units]
            sitting.play(seat, "form_up", units=[{"unit": key, **STILL, **plans.get(key, {})} for key in keys])
        sitting.close()

    def command(self, unit):
        return self.raid.units[unit].command

    def at(self, unit):
        return self.raid.members(unit, "up")[0].at


def facing(troop, gap, stance, enemy="levy"):
    """The order that the reds' stance gives them, `gap` inches from the blues."""
    battle = Planned(field([unit("reds", troop, 1)], [unit("blues", enemy, 1)]), reds={"stance": stance})
    battle.put("reds", 20, 20)
    battle.put("blues", 20, 20 - gap)
    battle.raid.units["reds"].plan.post = (20, 20)
    captains.direct(battle.sitting.table, [ATTACKER])
    return battle.command("reds")


@pytest.mark.rule("RH18")
@pytest.mark.parametrize(
    ("troop", "gap", "stance", "enemy", "deed"),
    [
        ("levy", 9, "bold", "levy", "charge"),
        ("levy", 10, "bold", "levy", "hold"),
        ("levy", 17, "bold", "archer", "charge"),
        ("knight", 15, "bold", "levy", "charge"),
        ("archer", 9, "bold", "levy", "charge"),
        ("levy", 5, "steady", "levy", "charge"),
        ("levy", 6, "steady", "levy", "hold"),
        ("archer", 5, "steady", "levy", "fire"),
        ("archer", 12, "wary", "levy", "fire"),
        ("levy", 3, "wary", "levy", "go"),
    ],
)
def test_what_each_stance_does_about_an_enemy(troop, gap, stance, enemy, deed):
    assert facing(troop, gap, stance, enemy).do == deed


@pytest.mark.rule("RH18")
def test_a_wary_unit_gives_half_a_move_of_ground():
    assert facing("archer", 5, "wary").route == [(20, 24)]


@pytest.mark.rule("RH18")
def test_steady_riders_keep_the_pace_of_foot_and_bold_ones_do_not():
    moved = {}
    for stance in ("steady", "bold"):
        battle = Planned(field([unit("reds", "knight", 1)]), reds={"do": "attack", "stance": stance, "from": [24, 35]})
        start = battle.at("reds")
        battle.turn()
        moved[stance] = round(dist(start, battle.at("reds")))
    assert moved["steady"] in (7, 8)
    assert moved["bold"] == 14


@pytest.mark.rule("RH18")
def test_a_unit_goes_by_its_places_once_and_holds_the_last():
    battle = Planned(field([unit("reds", count=1)]), reds={"from": [10, 30], "to": [[10, 24], [30, 24]]})
    for _ in range(6):
        battle.turn()
    assert (battle.at("reds"), battle.command("reds").do) == ((30, 24), "hold")


@pytest.mark.rule("RH18")
def test_a_reserve_waits_until_the_battle_is_joined():
    scenario = field(defenders=[unit("blues"), unit("greens")])
    plans = {"blues": {"from": [6, 6]}, "greens": {"do": "reserve", "from": [42, 3]}}
    battle = Planned(scenario, reds={"do": "attack", "from": [6, 29]}, **plans)
    battle.turn()
    assert battle.command("greens").do == "hold"
    battle.turn()
    assert (battle.command("greens").do, battle.command("greens").target) == ("charge", "reds")


@pytest.mark.rule("RH18")
def test_an_attack_goes_for_its_target_though_another_enemy_is_nearer():
    scenario = field(defenders=[unit("blues"), unit("greens")])
    plans = {"blues": {"from": [6, 6]}, "greens": {"from": [42, 3]}}
    battle = Planned(scenario, reds={"do": "attack", "from": [6, 29], "at": "greens"}, **plans)
    assert battle.command("reds").target == "greens"


def test_by_plans_a_battle_costs_one_wait_and_each_turn_is_a_move_of_its_own():
    battle = Planned(reds={"do": "attack"})
    while not battle.outcome:
        turn = battle.raid.turn
        assert not battle.sitting.game.prompts()
        battle.turn()
        assert battle.outcome or battle.raid.turn == turn + 1
    assert battle.sitting.game.snapshot.waits == 1


def test_a_plan_is_known_to_its_own_side_alone_until_the_end():
    twins = [Planned(reds=plan) for plan in ({"do": "attack", "stance": "bold"}, {"to": [[3, 20]], "at": "blues"})]
    for viewer in (DEFENDER, PUBLIC):
        views, told = [each.sitting.view(viewer) for each in twins], [each.sitting.told(viewer) for each in twins]
        assert views[0].model_dump() == views[1].model_dump()
        assert told[0] == told[1]
    twins[0].finish()
    assert twins[0].sitting.view(PUBLIC).units[0].plan.stance == "bold"


def test_a_start_outside_the_zone_and_a_unit_named_twice_are_refused():
    sitting = Sitting(RULES, 2, Options(fought="plans"), scenario=field([unit("reds"), unit("pinks")]))
    with pytest.raises(Illegal, match=r"Reds must deploy in the south bank \(2/28 to 46/36\)"):
        sitting.play(ATTACKER, "form_up", units=[{"unit": "reds", "from": [20, 10]}])
    with pytest.raises(Illegal, match="Reds already has its part"):
        sitting.play(ATTACKER, "form_up", units=[{"unit": "reds"}, {"unit": "reds", "do": "hold"}])


def test_what_a_plan_leaves_out_is_as_in_the_usual_one():
    sitting = Sitting(RULES, 2, Options(fought="plans"), scenario=field([unit("reds"), unit("pinks")]))
    sitting.play(ATTACKER, "form_up", units=[{"unit": "reds", "stance": "wary"}])
    sitting.close()
    plans = [sitting.state.units[key].plan for key in ("reds", "pinks")]
    assert [(plan.do, plan.stance) for plan in plans] == [("attack", "wary"), ("attack", "steady")]


def test_online_a_unit_follows_its_plan_until_it_is_given_an_order():
    attack = {"do": "attack"}
    battle = Planned(field([unit("reds"), unit("pinks")]), "plans-and-turns", reds=attack, pinks=attack)
    assert battle.sitting.awaited() == [ATTACKER, DEFENDER]
    battle.sitting.play(ATTACKER, "order", orders=[{"who": "reds", "do": "hold"}])
    battle.turn()
    assert (battle.command("reds").do, battle.command("pinks").do) == ("hold", "charge")


def test_a_seat_that_hands_over_is_not_waited_for_until_it_takes_command_back():
    battle = Planned(fought="plans-and-turns")
    battle.sitting.play(ATTACKER, "hand_over")
    assert (battle.sitting.awaited(), battle.command("reds").do) == ([DEFENDER], "charge")
    battle.turn()
    assert battle.sitting.awaited() == [DEFENDER]
    battle.sitting.play(ATTACKER, "take_back")
    assert battle.sitting.awaited() == [ATTACKER, DEFENDER]


def test_an_order_that_was_sealed_before_handing_over_is_played_and_then_the_bot_goes_on():
    battle = Planned(fought="plans-and-turns")
    start = battle.at("reds")
    battle.sitting.play(ATTACKER, "order", orders=[{"who": "reds", "do": "hold"}])
    battle.sitting.play(ATTACKER, "hand_over")
    battle.turn()
    assert (battle.at("reds"), battle.command("reds").do) == (start, "charge")


def test_a_scenario_that_a_plan_has_no_orders_for_is_refused_by_name():
    by_plans = Options(fought="plans")
    escape = field(victory={"attackers": terms({"kind": "escape"})})
    assert not list(SCENARIOS.seating_faults(field(), by_plans, 2))
    for scenario, why in ((standard("regalia-raid"), "it has mist"), (escape, "a side must escape")):
        (fault,) = SCENARIOS.seating_faults(scenario, by_plans, 2)
        assert f"can only be fought turn by turn, since {why}" in fault


@pytest.mark.parametrize("fought", ["plans", "plans-and-turns"])
def test_random_plans_finish_with_teams_and_hidden_units(fought):
    scenario = field(
        [unit("reds", "knight", 2), unit("pinks", "archer", 2, hidden=True)], [unit("blues", count=3), unit("greens")]
    )
    for seed in range(3):
        assert Playout(RULES, seed, 2 + seed, True, Options(fought=fought), scenario=scenario).play().game.outcome
