import pytest

from skirmish.rules import RULES
from skirmish.rules.harm import fell
from skirmish.rules.shipped import standard
from skirmish.rules.tables import Options
from skirmish.rules.umpire import Umpire
from tabletop.errors import Illegal
from tabletop.offers import Move
from tabletop.overruling import rule, ruling_offers
from tests.harness.every_ruling import never_made
from tests.skirmish.field import Field, stony_field
from tests.skirmish.staging import ATTACKER, DEFENDER, Stage, X, Y, planned

pytestmark = pytest.mark.rule("RH8")


def ruled(sitting, verb, /, **args):
    """Make a ruling, and give what each viewer is told of it."""
    sitting.game.forget_views()
    found = rule(sitting.game, [Move(verb=verb, args=args)], "So be it.").differences
    return {viewer: list(map(str, lines)) for viewer, lines in found.items()}


def test_a_moved_bearer_takes_the_prize_along_and_the_camp_is_told_nothing():
    stage = Stage()
    king = stage.put("king", X, Y)
    assert ruled(stage.sitting, "bearer", to="king")[ATTACKER] == [
        "Where the regalia is: in its place → with King Ribi N'Aa"
    ]
    told = ruled(stage.sitting, "move", who=["king"], to="20/20")
    assert (told[ATTACKER], told[DEFENDER]) == (["King Ribi N'Aa: standing at 30/14 → standing at 20/20"], [])
    assert stage.raid.regalia.at == king.at == (20, 20)
    ruled(stage.sitting, "prize", at="regalia")
    assert (stage.raid.regalia.at, stage.raid.regalia.carrier) == ((32.6, 29.6), None)


def test_figures_moved_onto_a_hut_stand_apart_beside_it():
    stage = Stage()
    pair = [stage.put("king", X, Y), stage.put("binky", X + 1, Y)]
    ruled(stage.sitting, "move", who=["king", "binky"], to="12/15.5")
    assert pair[0].at != pair[1].at
    assert all(stage.sitting.view("gm").ground.free(each.at) and abs(each.at[0] - 12) < 5 for each in pair)


def test_a_unit_stands_for_those_of_its_figures_that_the_ruling_fits():
    stage = Stage()
    for number, key in enumerate(("binky", "hassan", "gerald")):
        stage.put(key, X + number, Y, pose="out" if key == "gerald" else "up")
    told = ruled(stage.sitting, "transfer", who=["adventurers"], unit="hunters")
    assert told[ATTACKER] == ["Binky’s unit: Adventurers → Hunters", "Hassan’s unit: Adventurers → Hunters"]


def test_a_figure_is_wounded_healed_put_out_and_brought_back():
    stage = Stage(alarm=True)
    guard = stage.put("guard-1", X, Y)
    told = ruled(stage.sitting, "wound", who=["guard-1"])
    assert told["public"] == ["Guard 1: standing at 30/14 → standing at 30/14, wounded"]
    ruled(stage.sitting, "heal", who=["guard-1"])
    assert not guard.wounded
    ruled(stage.sitting, "fell", who=["guard-1"])
    assert guard.pose == "out"
    stage.put("king", 10, 10, spares=1)
    ruled(stage.sitting, "restore", who=["guard-1"])
    assert (guard.pose, guard.at) == ("up", (X, Y))


def test_a_removed_bearer_leaves_the_prize_and_carries_off_the_guns():
    stage = Stage()
    stage.put("king", X, Y)
    ruled(stage.sitting, "bearer", to="king")
    ruled(stage.sitting, "guns", who=["king"], by=3)
    ruled(stage.sitting, "remove", who=["king"])
    assert (stage.raid.regalia.at, stage.raid.regalia.carrier, stage.raid.guns_off) == ((X, Y), None, 3)
    assert "Guns carried off: 3 → 0" in ruled(stage.sitting, "guns", who=["king"], by=-5)["gm"]


def test_a_sleeper_woken_before_the_alarm_stands_watch():
    stage = Stage()
    guard = stage.put("guard-1", X, Y, pose="asleep")
    ruled(stage.sitting, "wake", who=["guard-1"])
    assert (guard.pose, guard.posted) == ("up", True)
    ruled(stage.sitting, "sleep", who=["guard-1"])
    assert guard.pose == "asleep"


def test_new_figures_are_numbered_on_and_follow_their_unit():
    stage = Stage()
    told = ruled(stage.sitting, "reinforce", unit="hunters", kind="hunter", count=2, at=[X, Y])
    assert (told[ATTACKER], told[DEFENDER]) == (["Figures of Hunters: 0 → 2"], [])
    stage.sitting.play(ATTACKER, "order", orders=[{"who": "hunters", "do": "go", "to": [[X + 6, Y]]}])
    stage.turn()
    assert all(stage.raid.figures[key].at[0] > X + 3 for key in ("hunter-5", "hunter-6"))


@pytest.mark.parametrize(("turns", "shots"), [(0, 1), (1, 0)])
def test_a_figure_shoots_with_the_weapon_that_it_is_given_once_it_is_loaded(turns, shots):
    stage = Stage(alarm=True, mist=False)
    stage.put("king", X, Y)
    stage.put("spearman-1", X + 12, Y)
    ruled(stage.sitting, "arm", who=["king"], weapon="breech-loader")
    ruled(stage.sitting, "reload", who=["king"], turns=turns)
    stage.turn()
    assert len(stage.told("RH5")) == shots


def test_dynamite_is_given_and_no_more_is_taken_than_is_carried():
    stage = Stage()
    king = stage.put("king", X, Y)
    assert ruled(stage.sitting, "sticks", who=["king"], by=3)[ATTACKER] == [
        "King Ribi N'Aa’s sticks of dynamite: 0 → 3"
    ]
    ruled(stage.sitting, "sticks", who=["king"], by=-5)
    assert king.sticks == 0


def test_a_fuse_that_the_gm_lights_explodes_unless_it_is_put_out():
    stage = Stage()
    ruled(stage.sitting, "light", at="north-wall")
    ruled(stage.sitting, "light", at="20/20")
    assert ruled(stage.sitting, "douse", fuse="fuse-2")["gm"] == ["Fuses burning: 35/22.2 and 20/20 → 35/22.2"]
    stage.turn(1)
    assert stage.raid.ruined


def test_whoever_stands_in_a_hut_that_is_rebuilt_steps_aside():
    stage = Stage()
    told = ruled(stage.sitting, "ruin", what=["hut-5"], state="ruined")
    assert told["public"] == ["The hut at 12/15.5: standing → in ruins"]
    king = stage.put("king", 12, 15.5)
    ruled(stage.sitting, "ruin", what=["hut-5"], state="standing")
    assert (stage.raid.ruined, king.at != (12, 15.5)) == ([], True)


def test_captives_are_freed_and_chained_again():
    stage = Stage()
    ruled(stage.sitting, "captives", pen="west-pen", state="free")
    told = ruled(stage.sitting, "captives", pen="west-pen", state="chained")
    assert (told[ATTACKER], stage.raid.freed) == (["The captives of the West pen: free → in chains"], [])


def test_a_rout_is_decreed_and_called_off():
    stage = Stage()
    king = stage.put("king", X, Y)
    assert ruled(stage.sitting, "nerve", unit="royals", nerve="routed")[DEFENDER] == []
    assert stage.raid.command_of(king).do == "leave"
    ruled(stage.sitting, "nerve", unit="royals", nerve="steady")
    stage.turn()
    assert king.at == (X, Y)


def test_a_unit_changes_its_quality_its_figures_and_its_commander():
    sitting = planned(4)
    assert ruled(sitting, "quality", unit="royals", quality=3)["public"] == ["Quality of King's band: 9 → 3"]
    ruled(sitting, "transfer", who=["binky", "topu"], unit="royals")
    assert [sitting.state.figures[key].unit for key in ("binky", "topu")] == ["royals", "slavers"]
    with pytest.raises(Illegal, match="only go to one of the attackers"):
        ruled(sitting, "command", unit="royals", to="p3")
    ruled(sitting, "command", unit="royals", to="p2")
    assert "royals" in [unit.key for unit in sitting.view("p2").my_units]


def test_the_alarm_is_raised_without_dice_and_stilled_with_the_defenders_orders_void():
    sitting = planned()
    assert ruled(sitting, "alarm", state="raised")["public"] == ["The alarm: not raised → raised"]
    sitting.close()
    sentry = next(each for each in sitting.state.figures.values() if each.posted and each.pose == "up")
    sitting.play(DEFENDER, "order", orders=[{"who": sentry.key, "do": "rejoin"}])
    ruled(sitting, "alarm", state="stilled")
    sitting.load(1)
    sitting.close()
    assert (sitting.state.alerted, sentry.posted, sitting.awaited()) == (False, True, [ATTACKER])


def test_lifting_the_mist_raises_the_alarm():
    told = ruled(planned(), "mist", state="lifts")
    assert told["public"] == ["The alarm: not raised → raised", "The air: misty → clear"]


def test_the_raid_ends_on_the_turn_that_the_gm_names():
    sitting = planned()
    assert ruled(sitting, "turns", last=1)["public"] == ["The last turn: 20 → 1"]
    sitting.close()
    assert sitting.game.outcome.winners == [DEFENDER]


@pytest.mark.parametrize(("winner", "seats"), [("attackers", [ATTACKER]), ("nobody", [])])
def test_the_gm_ends_the_raid(winner, seats):
    sitting = planned()
    assert ruled(sitting, "end", winner=winner)["public"] == ["The battle: going on → over"]
    assert (sitting.game.outcome.winners, sitting.game.prompts()) == (seats, [])


@pytest.mark.parametrize(
    ("verb", "args"),
    [
        *[(verb, {"who": ["guard-9"]}) for verb in ("fell", "remove", "sleep")],
        ("move", {"who": ["guard-9"], "to": "20/20"}),
        ("arm", {"who": ["guard-9"], "weapon": "bow"}),
        ("transfer", {"who": ["guard-9"], "unit": "slavers"}),
        ("alarm", {"state": "raised"}),
        ("mist", {"state": "lifts"}),
    ],
)
def test_a_gm_who_plays_cannot_tell_by_a_ruling_that_a_sentry_is_dead(verb, args):
    seen = []
    for dead in (False, True):
        stage = Stage()
        stage.sitting.game.snapshot.moderated = False
        sentry = stage.put("guard-9", X, Y, posted=True)
        if dead:
            fell(Umpire(stage.sitting.table), sentry)
            stage.put("king", X + 1, Y)
        stage.sitting.game.forget_views()
        offers = ruling_offers(stage.sitting.game)
        told = ruled(stage.sitting, verb, **args)["gm"]
        seen.append((offers, told, stage.sitting.told("public"), stage.sitting.view("gm")))
    assert seen[0] == seen[1]


def test_a_gm_who_plays_cannot_preview_what_a_woken_guard_would_see_or_the_score():
    stage = Stage(alarm=True)
    stage.sitting.game.snapshot.moderated = False
    stage.put("guard-9", X, Y, pose="asleep")
    stage.put("king", X + 3, Y)
    ruled(stage.sitting, "wake", who=["guard-9"])
    assert stage.sitting.view("gm").of_side("attackers") == []
    ruled(stage.sitting, "end", winner="nobody")
    assert stage.told("RH8", "public")[0].text == "The GM ends the battle."


def test_the_alarm_of_a_gm_who_plays_is_raised_as_the_turn_is_played():
    stage = Stage()
    stage.sitting.game.snapshot.moderated = False
    assert ruled(stage.sitting, "alarm", state="raised")["gm"] == ["The alarm: not raised → to be raised this turn"]
    stage.turn()
    assert stage.told("R9")[0].text == "Alarm! The camp is roused when the GM so rules."


@pytest.mark.slow
def test_meddled_games_end_and_every_ruling_is_made():
    in_a_raid = [each for each in RULES.rulings if each.applies(standard("regalia-raid"))]
    assert never_made(RULES, 3, Options(), wanted=in_a_raid) == []
    the_rest = [each for each in RULES.rulings if each not in in_a_raid or each.verb == "end"]
    assert never_made(RULES, 2, Options(), wanted=the_rest, scenario=stony_field()) == []


@pytest.mark.rule("RH8")
def test_the_gm_rules_on_hiding_arrivals_and_places_and_is_shown_the_objectives_that_move():
    sitting = Field(stony_field()).sitting
    assert ruled(sitting, "reveal", unit="archers")[ATTACKER] == ["Archers: hidden → not hidden"]
    assert ruled(sitting, "arrival", unit="levies", turn=1)["gm"] == ["Turn of arrival of Levies: 3 → 1"]
    held = ruled(sitting, "held", place="place-1", turns=1)["gm"]
    assert held == ["The Barons: Seize the market cross: not held → held for 1 of 2 turns"]
    assert (
        "The Barons: Kill King Odo: King Odo lives → King Odo has fallen" in ruled(sitting, "fell", who=["odo"])["gm"]
    )


@pytest.mark.parametrize(("verb", "args"), [("fell", {}), ("remove", {}), ("transfer", {"unit": "guard"})])
def test_a_gm_who_plays_cannot_find_a_hidden_unit_by_a_ruling(verb, args):
    found = []
    for place in ((8, 4), (40, 4)):
        sitting = Field(stony_field(), archers=place).sitting
        sitting.game.snapshot.moderated = False
        found.append((ruled(sitting, verb, who=["archers"], **args)["gm"], sitting.view(ATTACKER).model_dump()))
    assert found[0] == found[1]
