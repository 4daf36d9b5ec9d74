import pytest

from skirmish.rules import RULES
from skirmish.rules.forecast import forecasts
from skirmish.rules.reel import TurnPlayed
from skirmish.rules.tape import measures
from tabletop.errors import Illegal
from tabletop.seats import GM, PUBLIC
from tabletop.testing import Sitting
from tests.skirmish.field import ATTACKER, DEFENDER, Field, field, terms, unit

WOOD = {"key": "copse", "kind": "woods", "points": [(4, 2), (12, 2), (12, 7), (4, 7)]}
WALL = {"key": "wall", "points": [(30, 9), (46, 9)]}
HILL = {"kind": "hold", "place": "the knoll", "at": (40, 4), "radius": 6, "turns": 2}


def ambush(at=(24, 4), **changes):
    """The Crown's archers are hidden."""
    sides = [unit("reds"), unit("rear")], [unit("blues"), unit("lurkers", "archer", hidden=True)]
    return Field(field(*sides, {"areas": [WOOD], "walls": [WALL]}, **changes), lurkers=at, blues=(17, 1))


def shown(battle, viewer=ATTACKER):
    return len(battle.sitting.view(viewer).members("lurkers"))


@pytest.mark.rule("RH12")
def test_only_its_own_side_and_the_gm_are_shown_a_hidden_unit():
    battle = ambush()
    assert [shown(battle, viewer) for viewer in (ATTACKER, PUBLIC, DEFENDER, GM)] == [0, 0, 4, 4]
    with pytest.raises(Illegal):
        battle.sitting.play(ATTACKER, "order", orders=[{"who": "reds", "do": "charge", "at": "lurkers"}])


@pytest.mark.rule("RH12")
@pytest.mark.parametrize(("at", "gap", "found"), [(22, 10, 4), (22, 10.5, 0), (6, 4, 4), (6, 4.5, 0)])
def test_it_is_found_at_ten_inches_in_the_open_and_four_in_cover(at, gap, found):
    battle = ambush()
    battle.put("lurkers", at, 6.5), battle.put("reds", at, 6.5 + gap)
    battle.raid.figures["archer-1"].loaded_on = 9
    battle.turn()
    assert shown(battle) == found


@pytest.mark.rule("RH12")
def test_it_holds_its_fire_until_it_is_ordered_to_shoot_which_gives_it_away():
    battle = ambush()
    battle.put("reds", 22, 18)
    battle.turn()
    assert not battle.told(DEFENDER, "RH5")
    (forecast,) = [each for each in forecasts(battle.sitting.view(DEFENDER), [FIRE]) if each.who == "lurkers"]
    assert "Gives away their hiding place this turn." in [note.text for note in forecast.notes]
    battle.order("lurkers", "fire")
    battle.turn(1, 1, 1, 1)
    assert [each.text for each in battle.told(PUBLIC, "RH12")] == ["Lurkers: shooting, and no longer hidden."]
    assert shown(battle) == 4


FIRE = {"who": "lurkers", "do": "fire", "to": [], "at": None}


@pytest.mark.rule("RH12")
@pytest.mark.parametrize(("to", "found"), [((40, 7), 0), ((30, 2), 4)])
def test_it_may_move_where_the_enemy_cannot_see(to, found):
    battle = ambush((37, 6))
    battle.order("lurkers", "go", to)
    battle.turn()
    assert shown(battle) == found


@pytest.mark.rule("RH12", "RH14")
def test_it_takes_no_place_from_hiding_until_the_last_turn():
    victory = {"turns": 3, "defenders": terms({**HILL, "turns": 1}), "neither": "attackers"}
    battle = ambush((40, 4), victory=victory)
    assert (battle.finish(), battle.raid.turn) == ("The Crown win: they hold the knoll.", 3)


def everything(battle, viewer):
    sitting, view = battle.sitting, battle.sitting.view(viewer)
    told = [event.model_dump() for event in sitting.told(viewer)]
    seen = [view.model_dump(), view.footings, view.held, told, RULES.summary(view), RULES.picture(view)]
    if view.side:
        who = view.my_units[0].key
        march = {"who": who, "do": "go", "to": [(24, 3 if view.side == "attackers" else 33)], "at": None}
        seen += [sitting.ask(viewer).offers, forecasts(view, [march]), measures(view, who)]
    return seen


@pytest.mark.rule("RH12")
@pytest.mark.parametrize("mist", [False, True])
@pytest.mark.parametrize(("hider", "seeker"), [("attackers", DEFENDER), ("defenders", ATTACKER)])
def test_twin_battles_that_differ_only_in_a_hidden_unit_look_the_same_to_everyone_else(hider, seeker, mist):
    """Both sides hide a unit. One twin's stands in the line, and the other's creeps off the table behind a wall."""
    y, edge = (32, 36) if hider == "attackers" else (4, 0)
    screen = [
        {"key": "wall", "points": [(33, 0), (33, 9), (48, 9)]},
        {"key": "dyke", "points": [(33, 36), (33, 27), (48, 27)]},
    ]
    sides = {
        side: [unit(f"{side}-line"), unit(f"{side}-trap", "archer", hidden=True)] for side in ("attackers", "defenders")
    }
    victory = {hider: terms({**HILL, "at": (40, y)}, {"kind": "escape", "count": 8})}
    scenario = field(**sides, terrain={"walls": screen, "gates": GATES}, victory=victory, parts={"mist": mist})
    trap, line = f"{hider}-trap", {f"{hider}-line": (24, y)}
    still, creeping = Field(scenario, **line, **{trap: (24, y)}), Field(scenario, **line, **{trap: (40, y)})
    for order in (("go", (44, y)), ("hold",), ("leave", (44, edge)), None):
        for viewer in (seeker, PUBLIC):
            assert everything(still, viewer) == everything(creeping, viewer)
        if order:
            creeping.order(trap, *order)
            still.turn(), creeping.turn()
    assert len(creeping.raid.members(trap, "gone")) == 4
    whole = [fact.reel for event in creeping.sitting.told(GM) if (fact := TurnPlayed.of(event))][-1]
    assert {mark.unit for mark in whole.start.marks} == set(creeping.raid.units)


GATES = [{"key": "north-gate", "points": [(44, 9), (46, 9)], "held_by": "defenders"}]
GATES += [{"key": "south-gate", "points": [(44, 27), (46, 27)], "held_by": "attackers"}]


@pytest.mark.rule("RH12")
def test_a_unit_in_the_open_does_not_step_round_its_hidden_friends():
    here, there = ambush(), ambush()
    here.put("lurkers", 15, 5), there.put("lurkers", 35, 5)
    for battle in (here, there):
        battle.order("blues", "go", (17, 5))
        battle.turn()
    assert everything(here, ATTACKER) == everything(there, ATTACKER)


@pytest.mark.rule("RH11", "RH12")
@pytest.mark.parametrize("sealed", [False, True])
def test_a_hidden_unit_that_is_given_no_place_cannot_be_found_from_the_scenario(sealed):
    scenario, places = field(defenders=[unit("blues"), unit("lurkers", hidden=True)]), []
    for seed in range(6):
        sitting = Sitting(RULES, 2, None, seed=seed, scenario=scenario)
        if sealed:
            sitting.play(DEFENDER, "place")
        sitting.close()
        places.append([sitting.state.members(key, "up")[0].at for key in ("blues", "lurkers")])
    seen, hidden = zip(*places, strict=True)
    assert len(set(seen)) == 1
    assert max(hidden)[0] - min(hidden)[0] > 15
    assert all(y <= 8 for _, y in hidden)


@pytest.mark.rule("RH14")
def test_attackers_hold_a_place_out_of_sight_in_the_mist_and_only_they_are_told():
    victory = {"turns": 6, "attackers": terms({**HILL, "at": (40, 32)}), "neither": "defenders"}
    battle = Field(
        field(victory=victory, terrain={"walls": [WALL]}, parts={"mist": True}), reds=(40, 32), blues=(40, 4)
    )
    battle.turn()
    assert [battle.aims(viewer)[0][1] for viewer in (ATTACKER, DEFENDER)] == ["held for 1 of 2 turns", "not known"]
    assert battle.sitting.view(DEFENDER).held == {}
    assert (battle.finish(), battle.raid.turn) == ("The Barons win: they hold the knoll.", 2)
