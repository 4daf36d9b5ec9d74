from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise
from math import dist

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.rules import RULES
from skirmish.rules.ground import ground_of, sections
from skirmish.rules.reel import TurnPlayed
from skirmish.rules.shipped import standard
from skirmish.rules.tables import read_tables
from tabletop.errors import Illegal
from tabletop.selfplay import Playout
from tests.skirmish.staging import ATTACKER, Stage, X, Y

TERRAIN = read_tables("regalia-raid").scenario.terrain
inches = st.integers(0, 640).map(lambda tenths: tenths / 10)
places = st.tuples(inches, inches)


def solids(terrain, ruined):
    """Built from the scenario's own lines, and not from the shapes that the paths are found with."""
    walls = [shapely.LineString(cut).buffer(0.2) for key, cut in sections(terrain).items() if key not in ruined]
    built = [shapely.Polygon(each.points) for n, each in enumerate(terrain.buildings, 1) if f"hut-{n}" not in ruined]
    return shapely.union_all([*walls, *built, *(shapely.box(*pen.box) for pen in terrain.pens)])


def assert_lawful(reel, terrain):
    solid, rough = solids(terrain, reel.start.things.ruined), ground_of(terrain).country.goings["rough"].buffer(-0.02)
    where = {mark.key: (mark.x, mark.y) for mark in reel.start.marks}
    for act in reel.acts:
        for key, track in act.tracks.items():
            line = shapely.LineString(track)
            assert not line.intersects(solid), key
            assert line.length + line.intersection(rough).length <= 8.1, key
            assert where.get(key, track[0]) == track[0], key
            where[key] = track[-1]
        for mark in act.changed:
            assert where.setdefault(mark.key, (mark.x, mark.y)) == (mark.x, mark.y), "moved without a track"


@pytest.mark.slow
@pytest.mark.rule("RH2")
@given(
    start=places,
    route=st.lists(places, min_size=1, max_size=3),
    ruined=st.sets(st.sampled_from(sorted(sections(TERRAIN))), max_size=1),
)
@settings(max_examples=25)
def test_no_figure_passes_through_a_wall_or_outruns_its_move(start, route, ruined):
    stage = Stage()
    stage.raid.ruined = sorted(ruined)
    ground = ground_of(TERRAIN, ruined)
    for number, spot in enumerate(ground.room_around(ground.beside(start, (32, 20)), 6, 1), 1):
        stage.put(f"warrior-{number}", *spot)
    stage.order("royals", "go", *route)
    for _ in range(4):
        stage.raid.turn = 1
        stage.turn()
        assert_lawful(stage.reel(), TERRAIN)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "players", "random"), [(1, 2, False), (2, 3, True), (3, 8, True), (5, 4, False)])
def test_nor_in_whole_games(seed, players, random):
    playout = Playout(RULES, seed, players, random, scenario=standard("regalia-raid")).play()
    reels = [fact.reel for event in playout.events if (fact := TurnPlayed.of(event))]
    assert [reel.turn for reel in reels] == list(range(1, playout.game.table.state.turn + 1))
    assert playout.game.snapshot.waits <= 24
    for reel in reels:
        assert_lawful(reel, playout.game.table.tables.scenario.terrain)


@given(start=places, goal=places)
def test_a_way_is_found_between_any_two_free_places_and_is_about_as_quick_either_way(start, goal):
    ground = ground_of(TERRAIN)
    start, goal = ground.beside(start, (32, 20)), ground.beside(goal, (32, 20))
    way = ground.ways.way(start, goal)
    assert way[-1] == goal
    assert all(ground.clear(*step) for step in pairwise([start, *way]))
    assert ground.ways.time(start, goal) == pytest.approx(ground.ways.time(goal, start), rel=0.1, abs=1)


def test_threads_that_share_the_ground_all_see_the_same():
    ground, ends = ground_of(TERRAIN), [(x, y) for x in range(1, 64, 2) for y in range(1, 64, 2)]
    expected = ground.in_sight((32, 20), ends)
    with ThreadPoolExecutor(4) as pool:
        assert all(seen == expected for seen in pool.map(lambda _: ground.in_sight((32, 20), ends), range(40)))


@pytest.mark.rule("RH2")
@pytest.mark.parametrize(
    ("do", "start", "goal", "end"),
    [
        ("go", (25, 14), (40, 14), (33, 14)),
        ("sneak", (25, 14), (40, 14), (31, 14)),
        ("go", (30, 1), (30, 20), (30, 5)),
        ("sneak", (30, 1), (30, 20), (30, 5)),
        ("go", (30, 6), (30, 20), (30, 12)),
    ],
)
def test_eight_inches_in_the_open_six_sneaking_and_four_in_the_rough(do, start, goal, end):
    stage = Stage()
    warrior = stage.put("warrior-1", *start)
    stage.order("royals", do, goal)
    stage.turn()
    assert warrior.at == pytest.approx(end)


@pytest.mark.rule("RH2")
def test_a_path_goes_round_by_the_gates_until_there_is_a_breach():
    outside, prize = (35, 21), (32.6, 29.6)
    breach = ground_of(TERRAIN).within((35, 22.2), 2)
    assert ground_of(TERRAIN).ways.length(outside, prize) > 40
    assert ground_of(TERRAIN, breach).ways.length(outside, prize) == pytest.approx(dist(outside, prize))


@pytest.mark.rule("RH2")
def test_an_order_lasts_until_it_is_done_and_the_unit_keeps_formation():
    stage = Stage()
    band = [stage.put(f"warrior-{number}", 24 + number, 10) for number in range(1, 7)]
    stage.sitting.play(ATTACKER, "order", orders=[{"who": "royals", "do": "go", "to": ["38/12", "38/20"]}])
    for _ in range(3):
        assert stage.raid.units["royals"].command.do == "go" or stage.raid.turn == 1
        stage.turn(1)
    assert stage.raid.units["royals"].command.do == "hold"
    assert all(dist(each.at, (38, 20)) < 3 for each in band)
    assert all(dist(one.at, other.at) > 0.8 for one, other in combinations(band, 2))


@pytest.mark.rule("RH2")
def test_one_figure_can_be_ordered_apart_and_rejoin():
    stage = Stage()
    scout, mate = stage.put("warrior-1", X, Y), stage.put("warrior-2", X - 1, Y)
    stage.order("warrior-1", "go", (X + 7, Y))
    stage.turn(1)
    assert (scout.at, mate.at) == ((X + 7, Y), (X - 1, Y))
    stage.order("warrior-1", "rejoin")
    stage.turn(1)
    stage.turn(1)
    assert (scout.at, scout.command) == (pytest.approx((X, Y)), None)


@pytest.mark.rule("RH2")
def test_a_figure_stops_at_a_waking_enemy_and_cannot_walk_away():
    stage = Stage(alarm=True)
    warrior = stage.put("warrior-1", X, Y)
    stage.put("spearman-4", X + 4, Y)
    stage.order("royals", "go", (X + 8, Y))
    for _ in range(2):
        stage.turn(4, 5)
        assert warrior.at == pytest.approx((X + 3, Y))


@pytest.mark.rule("R16")
@pytest.mark.parametrize(("gap", "called_back"), [(4, False), (4.1, True)])
def test_a_figure_over_four_inches_from_a_mate_moves_back_when_any_of_the_unit_moves(gap, called_back):
    stage = Stage()
    stray = stage.put("warrior-1", X + gap, Y)
    stage.put("warrior-2", X, Y)
    stage.put("warrior-3", X - 1, Y)
    stage.turn(1)
    assert stray.at == (X + gap, Y), "nobody moved"
    stage.order("warrior-3", "go", (X - 1, Y + 1))
    stage.turn(1)
    assert stray.at == pytest.approx((X + 1 if called_back else X + gap, Y))


@pytest.mark.rule("R16")
def test_sleepers_hold_a_waking_mate_back_but_never_move_and_sentries_are_exempt():
    stage = Stage(alarm=True)
    sleeper, runner = stage.put("guard-5", X, Y, "asleep"), stage.put("guard-6", X + 6, Y)
    sentry = stage.put("guard-7", 41.5, 9, posted=True)
    stage.order("caravan-guards", "go", (44, 14))
    stage.turn()
    assert (sleeper.at, runner.at, sentry.at) == ((X, Y), pytest.approx((X + 1, Y)), (41.5, 9))


@pytest.mark.rule("RH7")
def test_a_whole_turn_at_a_pen_frees_its_captives():
    stage = Stage()
    stage.put("warrior-1", 20, 31)
    stage.order("royals", "free")
    stage.turn(1)
    assert not stage.raid.freed
    stage.turn(1)
    assert stage.raid.freed == ["west-pen"]


@pytest.mark.parametrize(
    ("row", "rule"),
    [
        ({"who": "royals", "do": "go"}, "RH2"),
        ({"who": "royals", "do": "go", "to": ["70/3"]}, "RH2"),
        ({"who": "royals", "do": "dynamite"}, "R17"),
        ({"who": "royals", "do": "rejoin"}, "RH2"),
        ({"who": "royals", "do": "fire", "at": "king"}, "RH3"),
        ({"who": "spearmen", "do": "hold"}, "RH2"),
    ],
)
def test_an_illegal_order_names_its_rule_and_changes_nothing(row, rule):
    stage = Stage()
    stage.put("warrior-1", X, Y)
    before = stage.sitting.game.dump()
    with pytest.raises(Illegal) as refused:
        stage.sitting.play(ATTACKER, "order", orders=[row])
    assert ([fault.rule for fault in refused.value.faults], stage.sitting.game.dump()) == ([rule], before)
