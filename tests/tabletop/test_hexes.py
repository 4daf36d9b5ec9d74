import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop import hexes

quick = settings(max_examples=60, derandomize=True, deadline=None)
anywhere = st.builds(hexes.name, st.integers(0, 30), st.integers(0, 30))
BOARD = {hexes.name(column, row) for column in range(31) for row in range(31)}


def joins_up(route):
    return all(after in hexes.neighbours(before) for before, after in pairwise(route))


def test_a_hex_is_named_by_column_and_row():
    assert [hexes.name(0, 0), hexes.name(2, 6), hexes.name(25, 0), hexes.name(26, 11)] == ["A1", "C7", "Z1", "AA12"]
    assert hexes.position("AA12") == (26, 11)
    assert hexes.ordered(["C10", "AA1", "C2"]) == ["C2", "C10", "AA1"]


def test_neighbours_run_clockwise_from_north_and_stop_at_the_edge():
    assert hexes.neighbours("C7") == ("C6", "D6", "D7", "C8", "B7", "B6")
    assert hexes.neighbours("D7") == ("D6", "E7", "E8", "D8", "C8", "C7")
    assert hexes.neighbours("A1") == ("B1", "A2")


def test_hexes_are_read_as_people_type_them():
    assert hexes.parse(" c07 ") == "C7"


@pytest.mark.parametrize("typed", ["", "7C", "C0", "C", "C7x", "ABC1", "C1000", "C٣"])
def test_what_is_not_a_hex_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="such as C7"):
        hexes.parse(typed)


@quick
@given(anywhere, anywhere)
def test_distance_is_the_length_of_the_shortest_path(a, b):
    way = hexes.path(a, b, hexes.over(BOARD))
    assert len(way) == hexes.distance(a, b) == hexes.distance(b, a)
    assert joins_up([a, *way])
    assert [a, *way][-1] == b


@quick
@given(anywhere, st.integers(0, 4))
def test_within_and_reach_agree_with_distance(start, radius):
    near = {hex for hex in BOARD if hexes.distance(start, hex) <= radius}
    assert BOARD.intersection(hexes.within(start, radius)) == near
    assert hexes.reach(start, hexes.over(BOARD), radius) == {hex: hexes.distance(start, hex) for hex in near}


@quick
@given(anywhere)
def test_neighbours_share_the_corners_of_the_side_between_them(hex):
    mine = hexes.corners(hex, 10)
    for side, other in enumerate(hexes.sides(hex)):
        if other:
            assert math.dist(mine[side], hexes.corners(other, 10)[(side + 4) % 6]) < 1e-9


def test_a_path_goes_round_dear_ground_and_gives_up_at_its_limit():
    def cost(_, there):
        return {"C3": 5}.get(there, 1) if there in BOARD else None

    assert hexes.path("C2", "C4", cost) == ["D2", "D3", "C4"]
    assert hexes.path("C2", "C4", cost, limit=2) is None
    assert hexes.path("C2", {"C9", "C1"}, cost) == ["C1"]
    assert hexes.path("C2", "C4", hexes.over({"C4"})) is None


def test_a_ring_is_a_closed_route():
    ring = hexes.ring("H8", 3)
    assert (ring[0], len(ring)) == ("H5", 18)
    assert joins_up([*ring, ring[0]])


def test_regions_are_the_connected_groups():
    assert hexes.regions(["E5", "A2", "A1"]) == [["A1", "A2"], ["E5"]]
