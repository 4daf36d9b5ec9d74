"""What a preview shows is what happens."""

from math import dist
from random import Random

import pytest

from skirmish.rules import RULES
from skirmish.rules.forecast import forecasts
from skirmish.rules.orders import give_orders, row_faults
from skirmish.rules.plan_forecast import plan_notes
from skirmish.rules.reel import TurnPlayed
from skirmish.rules.rehearsal import rehearse
from skirmish.rules.sight import rounded
from skirmish.rules.state import Command
from skirmish.rules.tables import Options, read_numbers
from skirmish.rules.tape import measures
from skirmish.rules.turn import play_turn
from tabletop.dice import Dice
from tabletop.offers import Move
from tabletop.table import Table
from tabletop.testing import Sitting
from tests.skirmish.staging import ATTACKER, DEFENDER, Stage, X, Y, deployed

TUTORIAL = Options(scenario="toll-bell")
DEEDS = ["go", "sneak", "charge", "fire", "hold", "dynamite", "take", "free", "pull", "leave", "rejoin"]


class DullDice(Dice):
    """Every sentry is slipped past, every shot misses, every fuse burns on and the mist holds."""

    def below(self, bound, why):
        self.whys.append(why)
        return 6 if why.startswith("passing") else 3 if why == "the fuse" else 0


def row(who, do, *to, at=None):
    return {"who": who, "do": do, "to": list(to), "at": at}


def foreseen(stage, who, do, *to, at=None, seat=ATTACKER):
    stage.look()
    return next(each for each in forecasts(stage.sitting.view(seat), [row(who, do, *to, at=at)]) if each.who == who)


def warnings(forecast):
    return " ".join(note.text for note in forecast.notes if note.warning)


def any_orders(view, rng):
    size = view.tables.scenario.terrain.width
    units = [unit.key for unit in view.obedient_units]
    singles = [figure.key for unit in units for figure in view.members(unit)]
    foes = [each for each in view.figures if each.side != view.side and each.pose in ("up", "asleep")]
    targets = [None, *(key for foe in foes for key in (foe.key, foe.unit))]
    for who in units + rng.sample(singles, min(2, len(singles))):
        places = [(rng.randint(0, int(size)), rng.randint(0, int(size))) for _ in range(rng.choice([0, 0, 1, 2]))]
        order = row(who, rng.choice(DEEDS), *places, at=rng.choice(targets))
        if rng.random() < 0.8 and not any(row_faults(view, order)):
            yield order


def passive_copy(sitting, side):
    """The real table, where the other side stands still, and has nobody in hiding."""
    dice = DullDice(b"")
    dice.whys = []
    snapshot = sitting.game.snapshot.model_copy(update={"state": sitting.state.model_copy(deep=True)})
    table = Table(snapshot, sitting.table.options, sitting.table.tables, dice)
    for unit in table.state.units.values():
        if unit.side != side:
            unit.command, unit.nerve = Command(), "halted"
    for figure in table.state.figures.values():
        if figure.side != side == "defenders" and not figure.seen:
            figure.pose = "gone"
    return table


def assert_as_foreseen(sitting, seat, rng):
    view = sitting.view(seat)
    rows = list(any_orders(view, rng))
    shown, rehearsed = forecasts(view, rows), next(rehearse(view, rows))
    table = passive_copy(sitting, view.side)
    give_orders(table.state, rows)
    play_turn(table)
    reel = next(fact.reel for event in table.events if (fact := TurnPlayed.of(event)))
    moved = {key: track[-1] for act in reel.acts for key, track in act.tracks.items()}
    places = {key: place for each in shown for key, place in each.places.items()}
    mine = {figure.key for unit in view.obedient_units for figure in view.members(unit.key)}
    assert set(places) == set(moved) & mine, rows
    assert all(dist(place, moved[key]) < 0.03 for key, place in places.items()), rows

    ours = {each.name for each in view.figures if each.side == view.side}
    lines = [line for event in table.events for line in event.working]
    shots = [line.split(": ")[0].split(", ") for line in lines if ", needing " in line]
    aims = [(aim.shooter.name, f"at {aim.target.name}") for aim in rehearsed.arrows + rehearsed.shots]
    assert sorted((shot[0], shot[-1]) for shot in shots if shot[0] in ours) == sorted(aims), rows
    passed = [why for why in table.dice.whys if why.startswith("passing")]
    assert passed == [f"passing {each.sentry.name}" for each in rehearsed.passings]
    fought = {why.removesuffix(" fights") for why in table.dice.whys if why.endswith(" fights")}
    # Dice say who wakes at a shot, and a sleeper who wakes beside a raider fights.
    if view.things.alarm or not rehearsed.shots:
        assert fought <= {figure.name for pair in rehearsed.fights for figure in pair}
        assert bool(fought) == bool(rehearsed.fights)
    assert table.state.freed == rehearsed.after.freed or view.side == "defenders"
    return len(places)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "options"), [(1, Options()), *((seed, TUTORIAL) for seed in range(6))])
def test_with_rivals_passive_and_dice_aside_what_was_previewed_is_what_happens(seed, options):
    sitting, rng, moves = Sitting(RULES, 2, options, seed=seed), Random(seed), 0
    while not sitting.game.outcome and sitting.state.turn < 8:
        for seat in sitting.awaited():
            ask = sitting.ask(seat, "order")
            # A defender who has the regalia can't be made to stand still (R23).
            if ask.step == "orders" and not (seat == ATTACKER and defenders_carry_it(sitting)):
                moves += sum(assert_as_foreseen(sitting, seat, rng) for _ in range(2))
            sitting.game.play(ask.prompt, RULES.bot(sitting.view(seat), ask, rng))
        if sitting.game.windows() and not sitting.awaited():
            sitting.close()
    assert moves > 20


def defenders_carry_it(sitting):
    return any(each.key == sitting.state.regalia.carrier for each in sitting.state.side("defenders", "up"))


@pytest.mark.parametrize("order", [("go", (44, 44)), ("sneak", (20, 14), (12, 20)), ("leave",)])
def test_a_march_of_several_turns_halts_and_ends_where_it_was_shown(order):
    stage = Stage()
    band = [stage.put(f"warrior-{number}", X + number, Y) for number in range(1, 5)]
    stage.put("hunter-1", 2, 2)
    stage.raid.figures["warrior-18"].pose = "gone"
    forecast = foreseen(stage, "royals", *order)
    stage.order("royals", *order)
    assert forecast.turns > 1
    for stop in [*forecast.halts, forecast.points[-1]]:
        stage.raid.turn = 1
        stage.turn()
        assert stop in [rounded(each.at) for each in band]


def test_a_charge_at_a_unit_goes_for_its_sleepers_and_not_its_nearer_sentry():
    stage = Stage()
    warrior = stage.put("warrior-1", X, Y)
    sentry, sleeper = stage.put("guard-5", X - 6.5, Y, posted=True), stage.put("guard-6", X + 8, Y, "asleep")
    assert foreseen(stage, "royals", "charge", at=sleeper.unit).targets == [sleeper.at]
    stage.order("royals", "charge", at=sleeper.unit)
    stage.turn(10, 1)
    assert (sleeper.pose, sentry.pose, warrior.at) == ("out", "up", pytest.approx((X + 7, Y)))
    assert foreseen(stage, "royals", "charge", at=sleeper.unit).targets == [sentry.at], "he is all that is left"


def test_a_volley_at_a_unit_spares_its_sentry_too():
    stage = Stage(alarm=True, mist=False)
    stage.put("gerald", X, Y)
    stage.put("guard-5", X - 3, Y, posted=True)
    far = stage.put("guard-6", X + 9, Y)
    assert foreseen(stage, "adventurers", "fire", at=far.unit).targets == [far.at]


@pytest.mark.rule("R16")
def test_a_sentry_who_is_sent_somewhere_is_shown_running_back_to_his_unit():
    stage = Stage(alarm=True)
    sentry = stage.put("guard-5", X, Y, posted=True)
    stage.put("guard-6", X - 12, Y)
    forecast = foreseen(stage, "guard-5", "go", (X + 6, Y), seat=DEFENDER)
    assert "Gives up the post" in warnings(forecast)
    assert "runs back to it this turn, and drops this order" in warnings(forecast)
    stage.order("guard-5", "go", (X + 6, Y))
    stage.turn()
    assert forecast.places == {"guard-5": rounded(sentry.at)} == {"guard-5": (X - 8, Y)}


@pytest.mark.rule("RH4")
def test_archers_out_of_range_of_a_sentry_stop_outside_his_ring_and_shoot():
    stage = Stage()
    hunters = [stage.put(f"hunter-{number}", X - 13, Y - 1 + number) for number in range(1, 4)]
    sentry = stage.put("spearman-4", X, Y, posted=True)
    forecast = foreseen(stage, "hunters", "fire", at=sentry.key)
    assert (warnings(forecast), forecast.notes[-1].text) == ("", "3 shots at Spearman 4 this turn: 30% to hit.")
    stage.order("hunters", "fire", at=sentry.key)
    stage.turn(10, 10)
    assert all(6 < dist(each.at, sentry.at) <= 10 for each in hunters)
    assert (sentry.pose, stage.told("R12"), stage.raid.alerted) == ("out", [], False)


@pytest.mark.rule("RH4")
def test_the_tutorials_fowlers_loose_their_arrows_before_anyone_comes_on():
    sitting = deployed(options=TUTORIAL)
    sitting.play(ATTACKER, "plan", enter=[{"unit": unit, "at": "ferry"} for unit in ("boatmen", "fowlers")])
    sitting.close()
    sentry = next(each for each in sitting.state.side("defenders", "up") if each.at == (18, 27))
    sitting.play(ATTACKER, "order", orders=[{"who": "fowlers", "do": "fire", "at": sentry.key}])
    sitting.load(10, 10)
    sitting.close()
    assert (sentry.pose, sitting.told(ATTACKER, "R12"), sitting.state.alerted) == ("out", [], False)


@pytest.mark.parametrize(
    ("who", "order", "at", "warning"),
    [
        ("adventurers", ("dynamite", (X + 2, Y + 2)), None, "no wall, hut or enemy is in its blast"),
        ("adventurers", ("dynamite", (35, 23)), None, ""),
        ("adventurers", ("fire",), "guard-5", "No shot"),
        ("adventurers", ("fire", (X - 8, Y)), "guard-5", "A gunshot raises the alarm"),
        ("adventurers", ("go", (X - 8, Y)), None, "Rolls to pass Guard 5 this turn: 30% alarm, 30% freeze, 10% he"),
        ("adventurers", ("sneak", (X - 8, Y)), None, "20% alarm, 30% freeze, 20% he"),
        ("adventurers", ("pull",), None, "Nothing comes of this order"),
        ("adventurers", ("leave",), None, "Leaves the table for good"),
    ],
)
def test_an_order_that_wastes_or_gives_up_something_is_warned_of(who, order, at, warning):
    stage = Stage()
    stage.put("gerald", X, Y, sticks=1)
    stage.put("guard-5", X - 11, Y, posted=True)
    found = warnings(foreseen(stage, who, *order, at=at))
    assert warning in found if warning else not found


def test_more_warnings_shaken_units_spare_guns_the_last_turn_and_a_lost_battle():
    stage = Stage(alarm=True)
    stage.raid.figures["warrior-18"].pose = "gone"
    stage.put("warrior-1", 31, 29.6, spares=1)
    assert "leaves 1 captured gun behind" in warnings(foreseen(stage, "royals", "take"))
    assert "which wins" in foreseen(stage, "royals", "take").notes[-1].text
    assert "The battle then ends, and you lose" in warnings(foreseen(stage, "royals", "leave"))
    assert "gives up their shots" in warnings(foreseen(stage, "royals", "sneak", (X, Y)))
    stage.raid.turn = 20
    assert "ends before they arrive" in warnings(foreseen(stage, "royals", "go", (X, Y)))
    stage.raid.units["royals"].nerve = "halted"
    halted = foreseen(stage, "royals", "go", (X, Y))
    assert (halted.points, warnings(halted)) == ([], "Halted: nobody moves until the unit rallies.")


def test_a_bearer_who_walks_into_an_enemy_is_warned_that_he_will_drop_the_prize():
    stage = Stage(alarm=True)
    bearer = stage.put("warrior-1", X, Y)
    stage.raid.regalia.carrier, stage.raid.regalia.at = bearer.key, bearer.at
    stage.put("spearman-4", X + 4, Y)
    assert warnings(foreseen(stage, "royals", "go", (X + 8, Y))) == "Warrior 1 must drop the regalia to fight."
    stage.order("royals", "go", (X + 8, Y))
    stage.turn(4, 5)
    assert stage.raid.regalia.carrier is None


def test_a_plan_names_the_arms_that_it_leaves_behind():
    view = deployed().view(ATTACKER)
    plan = Move(verb="plan", args={"enter": [], "muskets": ["hunter-1"], "sticks": {"king": 1}})
    assert [note.text for note in plan_notes(view, plan) if note.warning] == [
        "3 sticks of dynamite would be left behind.",
        "5 rifled muskets would be left behind.",
        "Giving up a silent bow for a gun: Hunter 1.",
    ]


@pytest.mark.parametrize("do", ["go", "sneak"])
def test_the_outline_of_a_move_is_where_a_march_that_way_ends(do):
    stage = Stage()
    warrior = stage.put("warrior-1", X, 10, delay=0.5)
    northward = min(getattr(measures(stage.sitting.view(ATTACKER), "warrior-1"), do), key=lambda spot: spot[1])
    stage.order("royals", do, (X, 0))
    stage.turn()
    assert warrior.at == pytest.approx(northward, abs=0.15)


def test_the_bot_creeps_on_when_no_sentry_stands_however_far_bows_carry():
    tables = read_numbers()
    tables.weapons["bow"].range = tables.mist.sentry_sight = 40
    sitting = Sitting(RULES, 2, TUTORIAL, tables)
    sitting.play(DEFENDER, "deploy", sentries=[{"trail": "ferry", "from": "nobody"}])
    sitting.play(ATTACKER, "plan", enter=[{"unit": unit, "at": "32/0"} for unit in ("boatmen", "fowlers")])
    sitting.close()
    sitting.close()
    move = RULES.bot(sitting.view(ATTACKER), sitting.ask(ATTACKER, "order"), Random(0))
    assert [order["do"] for order in move["orders"]] == ["go", "go"]
