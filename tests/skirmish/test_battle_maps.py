"""Universal VTT maps, as map makers write them."""

import base64
import io
import json

import pytest
import shapely
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pictures.decoding import BATTLE_MAP, decode
from pictures.errors import TooLarge
from skirmish.battle_maps import MOST_BYTES, read_battle_map
from tabletop.text_files import Unreadable

PICTURE = b"\x89PNG\xfb\xff\xfe"
ENCODED = base64.b64encode(PICTURE).decode()


def line(*spots):
    return [{"x": x, "y": y} for x, y in spots]


def written(origin=(0, 0), **changes):
    resolution = {"map_origin": line(origin)[0], "map_size": {"x": 10, "y": 8}, "pixels_per_grid": 70}
    whole = {
        "format": 0.3,
        "resolution": resolution,
        "line_of_sight": [line((1, 1), (4, 1), (4, 3))],
        "portals": [{"bounds": line((4, 3), (4, 4)), "closed": True}],
        "image": ENCODED,
    }
    return json.dumps(whole | changes).encode()


def test_the_command_gives_the_size_walls_and_doors(tmp_path, capsys):
    (tmp_path / "inn.dd2vtt").write_bytes(written())
    call_command("map", "show", str(tmp_path / "inn.dd2vtt"), "--json")
    walls, doors = [[[1, 1], [4, 1], [4, 3]]], [[[4, 3], [4, 4]]]
    assert json.loads(capsys.readouterr().out) == {
        "width": 10,
        "height": 8,
        "walls": walls,
        "doors": doors,
        "notes": [],
    }
    with pytest.raises(CommandError, match=r"lost\.uvtt: The file can't be opened"):
        call_command("map", "show", str(tmp_path / "lost.uvtt"))


def test_a_cropped_export_is_measured_from_its_picture_and_clipped_to_it():
    in_out_and_in = line((45, 22), (55, 22), (55, 24), (45, 24))
    along_the_edge = line((39.999, 10), (39.999, 25))
    walls = [in_out_and_in, along_the_edge, line((1, 1), (2, 2))]
    portals = [{"bounds": line((41, 21), (42, 21))}, {"bounds": line((1, 1), (2, 1))}]
    found = read_battle_map(written((40, 20), line_of_sight=walls, portals=portals))
    assert found.walls == [[(5, 2), (10, 2)], [(10, 4), (5, 4)], [(0, 0), (0, 5)]]
    assert found.doors == [((1, 1), (2, 1))]
    assert "1 wall and 1 door" in found.notes[0]


def test_pillars_are_walls_and_windows_are_doors_with_a_note():
    pillar = line((6, 6), (7, 6), (7, 6), (7, 7), (6, 6))
    window = {"bounds": line((1, 1), (1, 2)), "closed": False}
    found = read_battle_map(written(line_of_sight=None, objects_line_of_sight=[pillar], portals=[window]))
    assert found.walls == [[(6, 6), (7, 6), (7, 7), (6, 6)]]
    assert found.doors == [((1, 1), (1, 2))]
    assert "window" in found.notes[0]


@pytest.mark.parametrize(
    "data",
    [
        written().decode().encode("utf-8-sig"),
        written().decode().encode("utf-16"),
        written(image=f"data:image/png;base64,{ENCODED}"),
        written(image=f"{ENCODED[:4]}\r\n{ENCODED[4:].rstrip('=')}"),
        written(resolution={"map_size": {"x": "10", "y": 8.0}}, objects_line_of_sight=None, software="Another"),
        written(line_of_sight=line((1, 1), (4, 1), (4, 3))),
    ],
    ids=["a BOM", "UTF-16", "a data URL", "wrapped", "few keys", "a lone wall"],
)
def test_other_programs_ways_of_writing_read_the_same(data):
    assert read_battle_map(data) == read_battle_map(written())
    assert read_battle_map(data).picture == PICTURE


def test_a_map_without_a_picture_still_brings_its_walls():
    found = read_battle_map(written(image=None))
    assert found.walls
    assert "no picture" in found.notes[0]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (PICTURE, "not a Universal VTT map"),
        (b'{"header": {}, "world": {}}', "not a Universal VTT map"),
        (b"[" * 100_000, "not a Universal VTT map"),
        (written()[:-9], "cut short, at line 1"),
        (written(resolution={}), "“resolution › map_size” is missing"),
        (written(resolution={"map_size": {"x": 0, "y": 8}}), "0 by 8 squares"),
        (written(line_of_sight=[line((1, 1), (float("nan"), 1))]), "line_of_sight › 1 › 2 › x"),
        (b"[" + b"0," * 600_000, "too many walls"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(data, said):
    with pytest.raises(Unreadable, match=said):
        read_battle_map(data)


def test_a_file_may_have_50_megabytes():
    assert read_battle_map(written().ljust(MOST_BYTES)).walls
    with pytest.raises(Unreadable, match="50 MB"):
        read_battle_map(written().ljust(MOST_BYTES + 1))


def test_a_battle_map_may_have_more_pixels_than_other_pictures():
    file = io.BytesIO()
    Image.new("L", (8000, 7000)).save(file, "JPEG")
    assert decode(file.getvalue(), sides=[256], limits=BATTLE_MAP).copies[0].width == 256
    with pytest.raises(TooLarge, match="at most 50 megapixels"):
        decode(file.getvalue())


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(-5, 15), st.integers(-5, 15)), min_size=2, max_size=6))
def test_exactly_the_part_of_a_wall_on_the_picture_is_kept(spots):
    kept = read_battle_map(written(line_of_sight=[line(*spots)])).walls
    segments = shapely.linestrings([spots[n : n + 2] for n in range(len(spots) - 1)])
    expected = shapely.length(shapely.intersection(segments, shapely.box(0, 0, 10, 8))).sum()
    assert sum(shapely.LineString(run).length for run in kept) == pytest.approx(expected, abs=1e-4)
    assert all(0 <= x <= 10 and 0 <= y <= 8 for run in kept for x, y in run)
