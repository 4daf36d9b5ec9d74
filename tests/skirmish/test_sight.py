import re
from math import dist

import pytest
import shapely

from skirmish.rules import RULES
from skirmish.rules.ground import ground_of
from skirmish.rules.reel import TurnSeen
from tabletop.seats import GM, PUBLIC
from tabletop.selfplay import Playout
from tests.skirmish.staging import ATTACKER, DEFENDER, Stage, X, Y

pytestmark = pytest.mark.rule("RH3")


def raiders_shown(stage, viewer):
    return [figure.key for figure in stage.sitting.view(viewer).figures if figure.side == "attackers"]


def all_that_reaches(stage, viewer):
    game = stage.sitting.game
    asks = [] if viewer == PUBLIC else [(ask.title, ask.offers) for ask in game.asks(viewer)]
    view = stage.sitting.view(viewer)
    return view.model_dump(), asks, stage.sitting.told(viewer), RULES.summary(view), RULES.picture(view)


@pytest.mark.parametrize("viewer", [DEFENDER, PUBLIC])
@pytest.mark.parametrize(
    ("mist", "pose", "at", "seen"),
    [
        (True, "up", (X + 6, Y), True),
        (True, "up", (X + 6.1, Y), False),
        (True, "asleep", (X + 2, Y), False),
        (False, "up", (44, 20), True),
        (False, "up", (X, 29), False),
    ],
    ids=["near", "in the mist", "by a sleeper", "in clear air", "behind the stockade"],
)
def test_only_what_a_waking_defender_can_see_is_shown(viewer, mist, pose, at, seen):
    stage = Stage(alarm=True, mist=mist)
    stage.put("warrior-18", 29, 33.5)
    stage.put("spearman-4", X, Y, pose)
    stage.put("warrior-1", *at)
    stage.look()
    assert raiders_shown(stage, viewer) == ["warrior-1"] * seen
    assert "warrior-1" in raiders_shown(stage, GM)


@pytest.mark.parametrize("viewer", [DEFENDER, PUBLIC])
def test_a_silent_kill_and_a_theft_look_like_a_quiet_night(viewer):
    def night(busy):
        stage = Stage()
        stage.put("spearman-4", X + 4, Y + 5, posted=True)
        stage.put("guard-5", 45, 30, "asleep")
        stage.put("warrior-1", X - 2, Y)
        stage.put("warrior-7", 45, 26)
        stage.put("gerald", 34, 29, sticks=2 * busy)
        if busy:
            stage.order("royals", "go", (X + 8, Y))
            stage.order("warriors", "charge", at="guard-5")
            stage.order("adventurers", "take")
        stage.turn(*[9, 10, 1, 10] * busy, 1)
        assert len(stage.raid.side("defenders", "out")) == 2 * busy
        return all_that_reaches(stage, viewer)

    assert night(busy=True) == night(busy=False)


@pytest.mark.parametrize("viewer", [DEFENDER, PUBLIC])
def test_after_the_alarm_what_is_done_in_the_mist_stays_there(viewer):
    def morning(busy):
        stage = Stage(alarm=True)
        stage.put("guard-5", 50, 27)
        stage.put("warrior-1", 17.2, 31)
        stage.put("hunter-1", 30, 1)
        stage.put("gerald", 35, 22, sticks=1)
        stage.put("warrior-7", 34, 29)
        for unit, do in {"royals": "free", "hunters": "leave", "adventurers": "dynamite", "warriors": "take"}.items():
            stage.order(unit, do if busy else "hold")
        stage.turn(*[4] * busy, 1)
        assert len(stage.raid.freed) == len(stage.raid.fuses) == bool(stage.raid.regalia.carrier) == busy
        return all_that_reaches(stage, viewer)

    assert morning(busy=True) == morning(busy=False)


def test_attackers_are_not_shown_the_defenders_orders():
    def view(do):
        stage = Stage(alarm=True)
        stage.put("guard-5", X, Y)
        stage.order("caravan-guards", do, (40, 10))
        stage.order("guard-5", do)
        return stage.sitting.view(ATTACKER).model_dump()

    assert view("charge") == view("leave")


@pytest.mark.parametrize(("seed", "random"), [(7, False), (8, False), (9, True)])
def test_in_whole_games_the_public_is_told_of_no_attacker_that_it_has_not_been_shown(seed, random):
    def watch(game):
        view, raid = game.view(PUBLIC), game.table.state
        if game.outcome:
            return
        screens = ground_of(game.table.tables.scenario.terrain, raid.ruined).screens.walls.geometry
        eyes = [each.at for each in raid.side("defenders", "up")]
        for figure in view.of_side("attackers", "up"):
            at = raid.figures[figure.key].at
            near = [eye for eye in eyes if not raid.mist or dist(eye, at) <= 6]
            assert any(not screens.intersects(shapely.LineString([eye, at])) for eye in near)

    playout = Playout(RULES, seed, 2, random, options=RULES.demo_options(2), checks=False, watch=watch).play()
    names = {each.name: each.key for each in playout.game.table.state.figures.values() if each.side == "attackers"}
    named = set()
    for event in (event for event in playout.events if event.to is None):
        words = " ".join([event.text, *event.working]) if event.phase.startswith("Turn") else ""
        named |= {key for name, key in names.items() if re.search(rf"{name}\b", words)}
        if fact := TurnSeen.of(event):
            shown = {
                mark.key
                for marks in [fact.reel.start.marks, *(act.changed for act in fact.reel.acts)]
                for mark in marks
            }
            assert named <= shown
            named = set()
