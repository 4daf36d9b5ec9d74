import re
import struct
from itertools import pairwise
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from django.template import Context, Engine
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.drawing import glyphs, palette, svg
from tabletop.drawing.arms import Arms
from tabletop.drawing.chart import Series, chart, ticks
from tabletop.drawing.hexmap import Marker, Route, framed, hexmap
from tabletop.drawing.outlines import outline
from tabletop.drawing.raster import png
from tabletop.mapmaking import countries
from tabletop.maps import HexMap
from tabletop.scenario_maps import Backdrop

quick = settings(max_examples=40, derandomize=True, deadline=None)
ISLE = HexMap(grid="~~~~/~pf~/~hm~/~~~~")
RED, BLUE = Arms("Valmont", 0), Arms("Carbray", 1)
AWKWARD = """<b> & "Sons" \x00'"""


def elements(picture, name="*"):
    return ElementTree.fromstring(picture).findall(f".//{{*}}{name}")


def words(picture):
    return [element.text for element in elements(picture, "text")]


def busy_map(name):
    markers = [Marker("B2", kind, RED, name, name) for kind in [*glyphs.PIECES, "resource"]]
    return hexmap(
        ISLE,
        name,
        owners={"B2": RED, "C2": BLUE},
        markers=markers,
        roads=[["B2", "C2"], ["B3"]],
        routes=[Route(["B2", "B3", "C3", "C3"], RED), Route(["B2"])],
        highlight=["C3"],
        houses={name: RED},
    )


@quick
@given(st.one_of(st.just(AWKWARD), st.text(st.characters(), max_size=40)))
def test_any_name_gives_well_formed_pictures_with_no_style_or_script(name):
    drawn = (framed(busy_map(name), name), chart(name, [Series(name, [(1, 2)], RED)]), Arms(name, 3).picture(20, name))
    for picture in drawn:
        for element in elements(picture):
            assert element.tag.split("}")[-1] not in ("b", "style", "script")
            assert "style" not in element.attrib


def test_a_template_shows_the_picture_and_a_name_stays_text():
    picture = svg.document(AWKWARD, (0, 0, 9, 9), svg.text(AWKWARD, 1, 1))
    page = Engine().from_string("{{ picture }}").render(Context({"picture": picture}))
    root = ElementTree.fromstring(page)
    assert words(page) == [root.get("aria-label")] == ["""<b> & "Sons" '"""]
    assert (root.get("role"), root.get("viewBox")) == ("img", "0 0 9 9")


def contrast(a, b):
    def luminance(code):
        parts = (int(code[i : i + 2], 16) / 255 for i in (1, 3, 5))
        return sum(w * ((c + 0.055) / 1.055) ** 2.4 for w, c in zip((0.2126, 0.7152, 0.0722), parts, strict=True))

    low, high = sorted((luminance(a), luminance(b)))
    return (high + 0.05) / (low + 0.05)


def test_house_colours_show_on_light_and_dark_pages():
    colours = {palette.colour(seat) for seat in range(13)}
    assert len(colours) == 12
    assert all(contrast(colour, page) >= 3 for colour in colours for page in (palette.PAPER, "#1b1712"))


def test_twelve_houses_differ_in_pattern_and_have_no_ids():
    for seed in map(str, range(8)):
        houses = [Arms(seed * seat, seat) for seat in range(12)]
        assert len({arms.description.split(", ")[1] for arms in houses}) == 12
        for arms in houses:
            assert elements(arms.picture(), "path")[0].get("fill") == palette.colour(arms.seat)
            assert " id=" not in arms.picture()


def test_a_house_keeps_its_arms():
    assert RED.description == "red and silver, chevron, star"


@quick
@given(st.integers(-(10**7), 10**7), st.integers(0, 10**7), st.sampled_from([1, 100]))
def test_ticks_are_few_and_span_the_values(low, rise, divisor):
    low, high = low / divisor, (low + rise) / divisor
    found = ticks(low, high, whole=divisor == 1)
    assert 2 <= len(found) <= 7
    assert found[0] <= low <= high <= found[-1]


def test_ticks_are_round():
    assert ticks(0, 68) == [0, 20, 40, 60, 80]
    assert ticks(-7508.62, -7508.61)[-1] == -7508.61
    assert ticks(0, 2, whole=True) == [0, 1, 2]
    assert ticks(0, 0.3) == [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3]


def test_lines_that_end_together_get_labels_that_do_not_overlap():
    picture = chart("Gold", [Series(f"House {seat}", [(1, 0), (2, 5)], Arms("", seat)) for seat in range(14)])
    heights = sorted(float(label.get("y")) for label in elements(picture, "text") if "House" in label.text)
    assert len(heights) == 14
    assert min(b - a for a, b in pairwise(heights)) > 18
    assert 0 < heights[0] < heights[-1] < float(ElementTree.fromstring(picture).get("viewBox").split()[3])


def test_a_step_chart_holds_each_value_until_the_next():
    series = [Series("Gold", [(2, 10), (1, 0)])]
    assert re.search(r'"M[\d.]+ 202H[\d.]+V12"', chart("Gold", series, step=True))
    assert re.search(r'"M[\d.]+ 202L[\d.]+ 12"', chart("Gold", series))


def test_an_empty_chart_says_so_and_a_bad_value_is_refused():
    assert words(chart("Gold", [Series("Valmont", [])])) == ["Nothing to chart yet"]
    with pytest.raises(ValueError, match="finite"):
        chart("Gold", [Series("Valmont", [(1, float("nan"))])])


def test_every_hex_is_named_and_a_marked_one_tells_what_is_there():
    picture = hexmap(ISLE, "Isle", markers=[Marker("B2", "army", RED, "Host", 4), Marker("B2", "city", RED, "Ash")])
    cells = {cell.get("data-hex"): cell for cell in elements(picture, "g") if cell.get("data-hex")}
    assert list(cells) == list(ISLE.terrain)
    assert cells["B2"].find("{*}title").text == "B2, plains; Host (army, 4); Ash (city)"
    assert {*cells, "Ash", "4", "Forest"} <= set(words(picture))
    with pytest.raises(ValueError, match="Z9 isn't on the map"):
        hexmap(ISLE, "Isle", markers=[Marker("Z9", "army")])


def test_two_maps_on_a_page_each_use_only_their_own_ids():
    seen = []
    for picture in (busy_map("Spring"), busy_map("Summer")):
        ids = [element.get("id") for element in elements(picture) if element.get("id")]
        assert set(re.findall(r'(?:href="|url\()#(?!own-arms)(\w+)', picture)) == set(ids)
        seen += ids
    assert len(seen) == len(set(seen))


def test_an_outline_has_a_loop_for_each_shore():
    assert outline(["C6", "D6", "D7", "C8", "B7", "B6"]).count("M") == 2
    assert outline(["A1", "A2"]).count("M") == 1


def test_a_map_of_eight_countries_stays_small():
    world = countries(Random(1), 8)
    owners = {hex: Arms("", seat) for seat, home in enumerate(world.homes) for hex in home}
    assert len(hexmap(world.map, "World", owners=owners)) < 80_000


def test_a_large_map_of_ragged_ground_stays_small_and_says_what_each_hex_is():
    rng = Random(1)
    ground = HexMap(grid="/".join("".join(rng.choices("pppfhmwd~", k=60)) for _ in range(60)))
    owners = {hex: Arms("", index * 8 // len(ground.land)) for index, hex in enumerate(ground.land)}
    cities = [Marker(hex, "city", owners[hex], "Eboracum", 4) for hex in rng.sample(list(ground.land), 40)]
    picture = hexmap(ground, "World", owners=owners, markers=cities)
    assert len(picture) < 320_000
    assert ElementTree.fromstring(picture).get("data-grid") == ground.grid
    assert {"A", "BH", "60", cities[0].hex} <= set(words(picture))


def test_a_map_is_played_on_its_picture_only_if_the_gm_chose_that():
    backdrop = Backdrop(picture="a" * 36, left=-1, top=0, width=6, height=4)
    picture = hexmap(ISLE, "Isle", backdrop=backdrop, backdrop_url="/isle", rivers=[["B2", "C2"]], unclaimed=True)
    [image] = elements(picture, "image")
    assert [image.get(part) for part in ("href", "x", "width")] == ["/isle", "-30", "180"]
    assert {"River", "Unclaimed"} <= set(words(picture))
    assert "data-hex-picture" in framed(picture)
    assert png(picture, 100).startswith(b"\x89PNG")
    traced = hexmap(ISLE, "Isle", backdrop=backdrop.model_copy(update={"shown": False}), backdrop_url="/isle")
    assert "/isle" not in traced
    assert "data-hex-picture" not in framed(traced)


@pytest.mark.parametrize("family", [svg.SERIF, svg.SANS])
def test_a_png_has_its_text_without_system_fonts(family):
    def drawn(name):
        return png(svg.document("", (0, 0, 40, 20), svg.text(name, 2, 15, font_family=family)), 80)

    assert struct.unpack(">II", drawn("A")[16:24]) == (80, 40)
    assert len({drawn(name) for name in ("", "A", "Ł", "Ж", "Ω", "語")}) == 6


def test_the_examples_in_the_docs_run():
    page = (Path(__file__).parents[2] / "docs" / "programmers" / "drawing.md").read_text(encoding="utf-8")
    scope = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), scope)
    assert "Ashford" in words(scope["picture"])
