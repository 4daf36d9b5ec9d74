import json
import math
from functools import cache

import pytest
from django.core.management import CommandError, call_command

from tabletop import earth, hexes

BRITAIN, MEDITERRANEAN, BALTIC = (-11, 49, 4, 59.5), (-10, 28, 42, 48), (4, 52, 30, 62)


@cache
def mapped(box, columns):
    sheet = earth.Sheet.over(*box, columns)
    return sheet, earth.ground(sheet)


def joined(box, columns, by, one, other):
    """Whether there is a fairly straight way, by "land" or by "sea", between the nearest such hexes to two places."""
    sheet, ground = mapped(box, columns)
    pool = getattr(ground, by)
    start, end = (min(pool, key=lambda hex: math.dist(hexes.centre(hex), sheet.flatten(*at))) for at in (one, other))
    return hexes.path(start, end, hexes.over(pool), limit=1.6 * hexes.distance(start, end) + 4) is not None


def kilometres(one, other):
    (x, y), (to_x, to_y) = map(math.radians, one), map(math.radians, other)
    return 6371 * math.acos(math.sin(y) * math.sin(to_y) + math.cos(y) * math.cos(to_y) * math.cos(x - to_x))


@pytest.mark.slow
@pytest.mark.parametrize("columns", [20, 30])
@pytest.mark.parametrize(
    ("box", "shores", "seas"),
    [
        pytest.param(BRITAIN, [(-1, 52), (2.8, 49.6)], [(-1, 50.1), (2.5, 52.5)], id="Dover"),
        pytest.param(MEDITERRANEAN, [(-4.5, 38), (-5, 33.5)], [(-8, 35.5), (-2, 36)], id="Gibraltar"),
        pytest.param(MEDITERRANEAN, [(14, 37.5), (16, 40.5)], [(14, 39.3), (16.8, 37)], id="Messina"),
        pytest.param(MEDITERRANEAN, [(26, 42), (31, 39.5)], [(25, 39), (31, 43)], id="Bosporus"),
        pytest.param(BALTIC, [(11.8, 55.5), (14.3, 56.8)], [(11.4, 57), (16, 55)], id="Oresund"),
    ],
)
def test_a_strait_far_narrower_than_a_hex_stays_open(box, columns, shores, seas):
    assert joined(box, columns, "sea", *seas)
    assert not joined(box, columns, "land", *shores)


@pytest.mark.parametrize(
    ("box", "one", "other"),
    [
        pytest.param(MEDITERRANEAN, (31, 29.5), (35.5, 30.5), id="Suez"),
        pytest.param(MEDITERRANEAN, (22.2, 37.5), (22, 39.3), id="Corinth"),
        pytest.param(MEDITERRANEAN, (34.2, 45.1), (34, 47.3), id="Perekop"),
        pytest.param((-100, 0, -60, 25), (-85, 13), (-75, 6), id="Panama"),
    ],
)
def test_an_isthmus_far_narrower_than_a_hex_stays_whole(box, one, other):
    assert joined(box, 30, "land", one, other)


@pytest.mark.parametrize("columns", [16, 18, 20, 22, 24])
def test_sicily_stays_an_island_on_a_coarse_map(columns):
    sheet, ground = mapped(MEDITERRANEAN, columns)
    near = [hex for hex in hexes.within(sheet.hex_at(14, 37.5), 1) if hex in ground.land]
    assert any(all(other in ground.sea for other in hexes.neighbours(hex)) for hex in near)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("box", "land", "sea"),
    [
        (BRITAIN, (-1.5, 52.5), (2, 56)),
        ((165, -48, -175, -33), (170, -45), (-178, -38)),
        ((160, 60, 200, 72), (-178, 67.5), (-177, 62)),
        ((-180, -90, 180, -60), (40, -89), (-170, -66)),
        ((-180, 60, 180, 90), (-42, 73), (0, 89)),
    ],
)
def test_hexes_are_regular_and_true_anywhere_on_earth(box, land, sea):
    sheet, ground = mapped(box, 30)
    assert sheet.hex_at(*land) in ground.land
    assert sheet.hex_at(*sea) in ground.sea
    for hex in ("B2", sheet.hex_at(*land), sheet.hex_at(*sea)):
        assert sheet.hex_at(*sheet.middle(hex)) == hex
        apart = [kilometres(sheet.middle(hex), sheet.middle(other)) for other in hexes.neighbours(hex)]
        assert max(apart) < 1.05 * min(apart)
        assert apart[0] == pytest.approx(sheet.kilometres, rel=0.2)


def run(west, south, east, north, columns):
    box = f"--west {west} --south {south} --east {east} --north {north} --columns {columns}"
    call_command("map", "earth", *box.split(), "--json")


def test_the_command_gives_each_hexs_terrain_and_middle(capsys):
    run(*BRITAIN, 20)
    found = json.loads(capsys.readouterr().out)["hexes"]
    assert all(-11 < hex["lon"] < 4 and 49 < hex["lat"] < 59.5 for hex in found.values())
    oxford = min(found.values(), key=lambda hex: kilometres((hex["lon"], hex["lat"]), (-1.3, 51.8)))
    assert (oxford["terrain"], found["A1"]["terrain"]) == ("plains", "sea")


@pytest.mark.parametrize(
    ("box", "said"),
    [
        ((*BRITAIN, 101), "from 2 to 100 columns, not 101"),
        ((0, 0, 5, 40, 50), "at most 100 by 100"),
        ((0, 50, 5, 40, 20), "South .50. must be less than north"),
        ((10, 40, 5, 50, 20), "West .10. must be less than east"),
        ((5, 40, 5, 50, 20), "too small"),
        ((0, 40, 5, 95, 20), "North must be from -90 to 90"),
        (("nan", 40, 5, 50, 20), "West must be"),
        ((-180, -90, 180, 90, 20), "nearer to a pole"),
    ],
)
def test_a_box_that_cant_be_mapped_is_refused_by_name(box, said):
    with pytest.raises(CommandError, match=said):
        run(*box)
