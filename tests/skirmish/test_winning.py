import pytest

from skirmish.rules.reel import BattleEnded
from tabletop.errors import Illegal
from tests.skirmish.staging import ATTACKER, DEFENDER, NO_SENTRIES, Stage, X, Y, deployed

HOME = (32.6, 29.6)


def carried(key, x, y, **details):
    stage = Stage(alarm=True)
    stage.raid.regalia.at, stage.raid.regalia.carrier = (x, y), key
    return stage, stage.put(key, x, y, **details)


def ending(sitting):
    return next((fact for event in sitting.table.events if (fact := BattleEnded.of(event))), None)


@pytest.mark.rule("R22")
@pytest.mark.parametrize(("gap", "lifted"), [(5, True), (5.1, False)])
def test_lifting_the_regalia_takes_half_a_turn_and_both_loads(gap, lifted):
    stage = Stage()
    warrior = stage.put("warrior-1", HOME[0] + gap, HOME[1], spares=1)
    stage.put("guard-5", X, Y, "out")
    stage.order("royals", "take")
    stage.turn()
    assert (stage.raid.regalia.carrier, warrior.spares) == (("warrior-1", 0) if lifted else (None, 1))
    assert warrior.at == pytest.approx((HOME[0] + 1, HOME[1]))


@pytest.mark.rule("R22")
def test_the_bearer_is_not_slowed_and_can_neither_shoot_nor_attack():
    stage, gerald = carried("gerald", X, Y)
    stage.put("spearman-4", X + 8, Y + 1.1, "asleep")
    stage.order("adventurers", "charge", (X + 8, Y))
    stage.turn()
    assert gerald.at == stage.raid.regalia.at == pytest.approx((X + 8, Y))
    assert not stage.told("RH5") + stage.told("R10")
    with pytest.raises(Illegal, match="R22"):
        stage.sitting.play(ATTACKER, "order", orders=[{"who": "gerald", "do": "fire"}])


@pytest.mark.rule("R22")
def test_a_bearer_who_is_attacked_drops_it_and_defends_as_usual():
    stage, _ = carried("warrior-1", X, Y)
    spearman = stage.put("spearman-4", X + 5, Y)
    stage.order("spearmen", "charge")
    stage.turn(8, 5)
    assert (stage.raid.regalia.carrier, stage.raid.regalia.at, spearman.pose) == (None, (X, Y), "out")


@pytest.mark.rule("R23")
def test_defenders_cannot_touch_the_regalia_in_its_place():
    stage = Stage(alarm=True)
    stage.put("ruba", 34, 29)
    stage.reopen()
    with pytest.raises(Illegal, match="R23"):
        stage.sitting.play(DEFENDER, "order", orders=[{"who": "ruba", "do": "take"}])


@pytest.mark.rule("R23")
def test_a_defender_who_lifts_it_takes_it_home_whatever_he_is_told():
    stage = Stage(alarm=True)
    stage.raid.regalia.at = (32, 44)
    stage.put("guard-5", 32, 47)
    stage.order("caravan-guards", "take")
    stage.turn()
    assert stage.raid.regalia.carrier == "guard-5"
    stage.order("caravan-guards", "leave")
    stage.turn()
    stage.turn()
    assert (stage.raid.regalia.carrier, stage.raid.regalia.at) == (None, HOME)


def leaving_with(guns):
    stage = Stage(alarm=True)
    for number in range(1, guns + 1):
        stage.put(f"guard-{number}", X, Y, "out")
    for number in range(5):
        spares = max(0, min(3, guns - 3 * number))
        stage.put(f"warrior-{number + 1}", 28 + number, 1, took_gun=spares > 0, spares=max(0, spares - 1))
    stage.order("royals", "leave")
    stage.turn()
    return stage


@pytest.mark.rule("R24")
@pytest.mark.rule("R25")
@pytest.mark.parametrize(("guns", "winner"), [(9, DEFENDER), (10, ATTACKER), (14, ATTACKER)])
def test_ten_guns_win_when_the_game_ends_but_do_not_end_it(guns, winner):
    stage = leaving_with(guns)
    assert not stage.sitting.game.outcome
    stage.order("veterans", "leave")
    stage.turn()
    assert (stage.sitting.game.outcome.winners, ending(stage.sitting).guns) == ([winner], guns)


@pytest.mark.rule("R25")
def test_fifteen_guns_end_it_at_once():
    assert leaving_with(15).sitting.game.outcome.winners == [ATTACKER]


@pytest.mark.rule("RH1")
def test_the_defenders_win_when_twenty_turns_are_up():
    stage = Stage(alarm=True)
    stage.raid.turn = 19
    stage.turn()
    assert not stage.sitting.game.outcome
    stage.turn()
    assert (stage.sitting.game.outcome.winners, ending(stage.sitting).way) == ([DEFENDER], "time")


def scripted(script, seed=0, quarters=(), **plan):
    """A whole game by legal orders alone. `script(view)` gives a seat's orders, and the dice are the seed's."""
    sitting = deployed(seed=seed, sentries=NO_SENTRIES, quarters=list(quarters))
    sitting.play(ATTACKER, "plan", **plan)
    sitting.close()
    while not sitting.game.outcome:
        for seat in sitting.awaited():
            view = sitting.view(seat)
            able = [unit.key for unit in view.my_units if unit.nerve != "routed" and view.members(unit.key)]
            sitting.play(seat, "order", orders=[{"who": unit, **row} for unit in able if (row := script(view, unit))])
        sitting.close()
    return ending(sitting)


def only(attackers=None, defenders=None):
    return lambda view, unit: {"do": do} if (do := attackers if view.side == "attackers" else defenders) else None


@pytest.mark.rule("R24")
def test_a_scripted_game_ends_with_the_defenders_driven_off():
    assert scripted(only(defenders="leave")).way == "driven-off"


@pytest.mark.rule("R25")
def test_a_scripted_game_ends_with_the_attackers_gone():
    end = scripted(only(attackers="leave"))
    assert (end.way, end.winner) == ("beaten-off", "defenders")


def test_a_scripted_game_runs_out_of_time():
    hiding = [{"unit": unit, "at": "0/64"} for unit in ("royals", "adventurers", "warriors", "veterans", "hunters")]
    assert scripted(only(), enter=hiding).way == "time"


@pytest.mark.rule("R24")
def test_a_scripted_game_ends_with_the_regalia_carried_off():
    def script(view, unit):
        if view.side == "defenders":
            return {"do": "sneak", "to": ["62/2"]}
        return {"do": "leave" if any(each.key == view.things.carrier for each in view.members(unit)) else "take"}

    end = scripted(script)
    assert (end.way, end.winner) == ("regalia", "attackers")


@pytest.mark.rule("R24")
def test_a_scripted_game_ends_with_guns_carried_off():
    def script(view, unit):
        if view.side == "defenders":
            return {"do": "sneak", "to": [list(view.members(unit)[0].at)]}
        if sum(each.guns for each in view.of_side("attackers")) + view.guns_off >= 10:
            return {"do": "leave"}
        gunmen = [each for each in view.of_side("defenders", "asleep", "up") if each.weapon != "spear"]
        nearest = min(gunmen, key=lambda each: (view.ground.in_compound(each.at), each.unit))
        return {"do": "charge", "at": nearest.unit} if unit != "adventurers" else {"do": "leave"}

    ends = (scripted(script, seed, muskets=["hunter-1"]) for seed in range(12))
    end = next(end for end in ends if end.way == "guns")
    assert (end.winner, end.guns >= 10) == ("attackers", True)
