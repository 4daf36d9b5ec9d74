import pytest
from pydantic import ValidationError

from skirmish.rules.checking import problems
from skirmish.rules.ground import ground_of
from skirmish.rules.old_terrain import upgrade_terrain
from skirmish.rules.shipped import standard
from skirmish.rules.tables import read_numbers
from skirmish.rules.terrain import MOST_SEGMENTS, Terrain
from tests.skirmish.field import field

RIVER = {"key": "leam", "points": [(0, 18), (48, 18)], "width": 4}
BRIDGE = {"key": "bridge", "points": [(10, 16), (10, 20)]}
SQUARE = [(20, 14), (28, 14), (28, 22), (20, 22)]
YARD = {"key": "yard", "points": [*SQUARE, SQUARE[0]]}


def found(prize=None, sticks=0, **terrain):
    parts = {"prize": {"name": "the chest", "at": prize}, "sticks": sticks} if prize else {}
    every = problems(field(terrain=terrain, parts=parts), read_numbers())
    return [(each.message, *each.hexes, each.warning) for each in every if each.hexes]


@pytest.mark.parametrize(
    ("terrain", "why"),
    [
        ({"buildings": [{"key": "inn", "points": SQUARE}]}, "is in a house."),
        ({"walls": [{"key": "dyke", "points": [(24, 10), (24, 20)]}]}, "is in a wall."),
        ({"rivers": [RIVER], "crossings": [BRIDGE]}, "is in a river."),
        ({"walls": [YARD]}, "can't be reached from the rest of the table. Give it a gate, a bridge or a ford."),
    ],
)
def test_a_place_that_nobody_can_get_to_is_a_fault_with_its_place(terrain, why):
    assert found((24, 18), **terrain) == [(f"The place of the chest {why}", "24,18", False)]


def test_so_is_one_that_a_smaller_table_leaves_off():
    assert ("The place of the chest is off the table, which is 48 by 36 inches.", "50,18", False) in found((50, 18))


def test_a_barred_gate_or_dynamite_is_a_way_in():
    gate = {"key": "gate", "points": [(22, 14), (25, 14)], "held_by": "defenders"}
    assert found((24, 18), walls=[YARD], gates=[gate]) == []
    assert [each[-1] for each in found((24, 18), sticks=2, walls=[YARD])] == [True]


def test_a_river_between_the_sides_needs_a_crossing():
    assert [each[-1] for each in found(rivers=[RIVER]) if "can't be reached" in each[0]] == [False]
    assert found(rivers=[RIVER], crossings=[BRIDGE]) == []


@pytest.mark.parametrize(
    ("things", "thing", "why"),
    [
        ("areas", {"kind": "woods", "points": [(50, 1), (60, 1), (60, 7)]}, "The wood at 57/3 is off the table."),
        ("crossings", {"kind": "ford", "points": [(30, 9), (30, 13)]}, "The ford at 30/11 isn't on a river."),
        ("crossings", {"name": "Half Bridge", "points": [(30, 14), (30, 18)]}, "“Half Bridge” doesn't reach"),
        ("roads", {"points": [(30, 0), (30, 36)]}, "meets a river where there is no bridge or ford."),
        ("gates", {"points": [(38, 12), (39, 12)]}, "too narrow to pass"),
        ("buildings", {"points": [(5, 12), (6, 12), (7, 12)]}, "has no inside."),
    ],
)
def test_a_thing_that_does_not_do_what_it_seems_to_is_warned_of(things, thing, why):
    terrain = {"rivers": [RIVER], "crossings": [BRIDGE], "walls": [{"key": "dyke", "points": [(35, 12), (42, 12)]}]}
    terrain[things] = [*terrain.get(things, []), {"key": "odd", **thing}]
    ((message, place, warning),) = found(**terrain)
    assert (why in message, place, warning) == (True, "odd", True)


@pytest.mark.parametrize(
    ("terrain", "why"),
    [
        ({"width": 241}, "less than or equal to 240"),
        ({"landmarks": {"here": (float("nan"), 1)}}, "landmarks.here"),
        ({"walls": [{"key": f"w{n}", "points": [(0, 0), (0, 1)] * 1500} for n in range(2)]}, f"{MOST_SEGMENTS:,}"),
        ({"walls": [{"key": "w", "points": [(0, 0), (0, 200)] * 40}]}, "15,800 inches of wall"),
        ({"roads": [{"key": f"r{n}", "points": [(0, 0), (0, 1)] * 100} for n in range(8)]}, "1,600 corners"),
        ({"walls": [YARD, YARD]}, "Two things on the table are called “yard”"),
    ],
)
def test_a_table_past_the_limits_is_refused_before_any_geometry_is_made(terrain, why):
    with pytest.raises(ValidationError, match=why):
        Terrain.model_validate(terrain)


@pytest.mark.parametrize("key", ["regalia-raid", "toll-bell"])
def test_the_first_two_scenarios_have_no_problem(key):
    assert list(problems(standard(key), read_numbers())) == []


def test_old_terrain_keeps_its_going_its_landmarks_and_the_numbers_of_its_ruins():
    old = {
        "size": 32,
        "village": [4, 4, 28, 28],
        "compound": [[13, 8], [24, 8], [24, 17]],
        "stockade": [[[13, 8], [24, 8]]],
        "huts": [[7, 19, 1.4], [25, 21, 1.3]],
        "fields": [[5, 6, 10.5, 14]],
        "trails": [{"key": "hut-1", "name": "Hut lane", "points": [[0, 15], [5, 16]], "post": [5, 16]}],
        "quarters": [],
    }
    terrain = Terrain.model_validate(upgrade_terrain(old))
    ground = ground_of(terrain)
    assert [ground.going_at(spot) for spot in [(2, 2), (2, 15.4), (8, 10), (16, 16)]] == ["rough", *["open"] * 3]
    assert terrain.places() == {"hut-1": (0, 15), "hut-1-post": (5, 16)}
    assert terrain.pastures == [(5, 6, 10.5, 14)]
    assert list(ground.standing) == ["hut-1", "hut-2", "wall-1", "wall-2", "wall-3"]
    assert ground.within((25, 21), 0) == ["hut-2"]
