"""Tables as books and wikis lay them out."""

from contextlib import suppress
from datetime import date
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.table_import import read_pasted_tables
from tabletop.text_files import Unreadable
from tests.tabletop.test_table_import import PIECES, read, rows, workbook

GEMS = list(enumerate(["Agate", "Beryl", "Coral", "Flint", "Garnet", "Jade"], 1))
SIX = [(n, n, gem) for n, gem in GEMS]


def markdown(header, *lines):
    return "\n".join(f"| {line} |" for line in [header, "|".join(["---"] * (header.count("|") + 1)), *lines]) + "\n"


GOOD = markdown("d2 | Coin", "1 | Heads", "2 | Tails")


def texts(table):
    return [row.text for row in table.rows]


def read_whole(source, name=""):
    table = read(source, name)
    assert table.problems == []
    return table.dice, rows(table)


@pytest.mark.parametrize(
    "text",
    [
        "1 Agate 4 Flint\n2 Beryl 5 Garnet\n3 Coral 6 Jade",
        "d6 Gem d6 Gem\n1. Agate     4. Flint\n2. Beryl     5. Garnet\n3. Coral     6. Jade",
        "Gems (d6)\n1 Agate\t4 Flint\n2 Beryl\t5 Garnet\n3 Coral\t6 Jade",
        "1) Agate 3) Coral 5) Garnet\n2) Beryl 4) Flint 6) Jade",
        "1 Agate 2 Beryl\n3 Coral 4 Flint\n5 Garnet 6 Jade",
        "1 - Agate 5 - Garnet\n2 - Beryl 6 - Jade\n3 - Coral\n4 - Flint",
        "1: Agate | 4: Flint\n2: Beryl | 5: Garnet\n3: Coral | 6: Jade",
        "d6 Gems\n1 Agate, 2 Beryl, 3 Coral, 4 Flint, 5 Garnet, 6 Jade",
        "**1** Agate **4** Flint\n**2** Beryl **5** Garnet\n**3** Coral **6** Jade",
        "1 Agate,4 Flint\n2 Beryl,5 Garnet\n3 Coral,6 Jade",
        markdown("Roll | Gem | |", "1 | Agate | 4 | Flint", "2 | Beryl | 5 | Garnet", "3 | Coral | 6 | Jade"),
        markdown("d6 | Gem | | | |", "1 | Agate | 3 | Coral | 5 | Garnet", "2 | Beryl | 4 | Flint | 6 | Jade"),
        markdown("d6 | Gem | |", "1 | Agate | 2 | Beryl", "3 | Coral | 4 | Flint", "5 | Garnet | 6 | Jade"),
        markdown("d6 | Gem | Roll | Gem", "1 | Agate | 4 | Flint", "2 | Beryl | 5 | Garnet", "3 | Coral | 6 | Jade"),
        markdown(" | ", "1. Agate | 4. Flint", "2. Beryl | 5. Garnet", "3. Coral | 6. Jade"),
        "d6,Gem\n1,Agate,,5,Garnet\n2,Beryl,,6,Jade\n3,Coral,,-,-\n4,Flint",
        "1;Agate;2;Beryl\n3;Coral;4;Flint\n5;Garnet;6;Jade",
    ],
)
def test_halves_side_by_side_are_joined(text):
    assert read_whole(text) == ("1d6", SIX)


def test_halves_may_have_ranges_numbers_in_their_results_and_one_header():
    text = "d% Prey d% Prey\n01-20 2 hares 61-80 A herd of 81 deer\n21-40 Boar 81-99 Elk\n41-60 Otter 00 White hart"
    assert texts(read(text)) == ["2 hares", "Boar", "Otter", "A herd of 81 deer", "Elk", "White hart"]
    assert (read(text).name, read(text).problems) == ("Prey", [])
    assert texts(read("d4\n1 Bag of 3 nails 3 Saw\n2 Awl 4 Adze")) == ["Bag of 3 nails", "Awl", "Saw", "Adze"]
    assert texts(read("d4\n1 awl 3 saw\n2 axe 4 adze")) == ["awl", "axe", "saw", "adze"]
    assert read_whole("d66\n11-16 A 41-46 D\n21-26 B 51-56 E\n31-36 C 61-66 F")[0] == "d66"
    table = read(markdown("d4 | Tool | Cost | | |", "1 | Awl | 2p | 3 | Saw | 9p", "2 | Axe | 5p | 4 | Adze | 7p"))
    assert (table.rows[2].text, table.rows[2].description) == ("Saw", "Cost: 9p")


@pytest.mark.parametrize(
    "results",
    [
        ["Gain 4 gold", "Gain 5 gold", "Gain 6 gold"],
        ["Gain 4 PP", "Gain 5 PP", "Lose 6 PP"],
        ["Wait 4 days", "Meet 5 monks", "Lose 6 mules"],
        ["Level 1 Thief", "Level 2 Monk", "Level 3 Bard"],
        ["Meet 4 Orcs", "Rain", "Fog"],
        ["Rest for 2 days", "Meet 3 Elves", "Fog"],
    ],
)
def test_numbers_in_results_are_not_taken_for_a_second_half(results):
    assert texts(read("\n".join(f"{n} {result}" for n, result in enumerate(results, 1)))) == results


def test_a_column_of_prices_is_not_taken_for_a_second_half():
    table = read("d2,Tool,Cost,Maker\n1,Awl,3,Ann\n2,Axe,4,Bob")
    assert (texts(table), table.rows[0].description) == (["Awl", "Axe"], "Cost: 3; Maker: Ann")
    assert texts(read("d2,Tool\n1,Rope,10,long\n2,Pole,20,short")) == ["Rope, 10, long", "Pole, 20, short"]


@given(
    st.integers(2, 4), st.integers(3, 8), st.sampled_from([" ", "   "]), st.sampled_from([" ", ". ", " – "]), st.data()
)
def test_any_table_in_columns_of_plain_lines_comes_back(columns, depth, gap, separator, data):
    expected, high = [], 0
    for number in range(columns * depth):
        expected.append((high + 1, high := high + data.draw(st.integers(1, 3)), f"Thing {chr(65 + number % 26)}"))
    cells = [f"{low}{f'-{high}' * (high > low)}{separator}{text}" for low, high, text in expected]
    assert rows(read("\n".join(gap.join(cells[line::depth]) for line in range(depth)))) == expected


TIDES = [(2, 4, "Low"), (5, 9, "Slack water"), (10, 12, "High")]


@pytest.mark.parametrize(
    "source",
    [
        markdown("2-4 | 5-9 | 10-12", "Low | Slack water | High"),
        markdown("2d6 | 2–4 | 5–9 | 10+", "Tide | Low | Slack water | High"),
        markdown(" | | ", "**2-4** | **5-9** | **10-12**", "Low | Slack water | High"),
        markdown("Low | Slack water | High", "2-4 | 5-9 | 10-12"),
        markdown("2-4 | 5-9", "Low | Slack water", "10-12 |", "High |"),
        "Tides\nRoll,2-4,5-9,10-12\nResult,Low,Slack water,High\nFrom the almanac",
        "Wurf;2-4;5-9;10-12\nFlut;Low;Slack water;High",
        "2-4\t5-9\t10-12\nLow\tSlack water\tHigh",
        "Tides (2d6)\n4 or less   5-9          10-12\nLow         Slack water  High",
        workbook(
            [["2d6", date(2026, 2, 4), date(2026, 5, 9), date(2026, 10, 12)], [None, "Low", "Slack water", "High"]]
        ),
    ],
    ids=range(10),
)
def test_rolls_may_run_across(source):
    assert read_whole(source) == ("2d6", TIDES)


def test_results_under_rolls_may_be_numbers_or_have_details():
    assert texts(read(markdown("d6 | 1-2 | 3-4 | 5-6", "Bonus | -1 | 0 | +1"))) == ["-1", "0", "+1"]
    assert texts(read("1 2 3\nAwl Axe Saw")) == ["Awl", "Axe", "Saw"]
    table = read(markdown("d3 | 1 | 2 | 3", "Tool | Awl | Axe | Saw", "Cost | 2p | 5p | 9p"))
    assert (texts(table), table.rows[2].description) == (["Awl", "Axe", "Saw"], "Cost: 9p")
    assert rows(read("1,2,10\n3,4,20\n5,6,30")) == [(1, 2, "10"), (3, 4, "20"), (5, 6, "30")]


def grid(corner, down, across, delimiter):
    lines = [
        [corner, *across],
        *([side, *(f"R{row}C{col}" for col in range(1, len(across) + 1))] for row, side in enumerate(down, 1)),
    ]
    return "\n".join(delimiter.join(line) for line in lines)


@pytest.mark.parametrize("corner", ["", "d6", "d66", "d6/d6", "1st \\ 2nd", "d6xd6", "2d6"])
@pytest.mark.parametrize("delimiter", [",", "\t", " | ", "   "])
def test_a_grid_of_two_like_dice_is_read_as_tens_and_units(corner, delimiter):
    expected = [(10 * row + col, 10 * row + col, f"R{row}C{col}") for row, col in product(range(1, 7), repeat=2)]
    assert read_whole(grid(corner, "123456", "123456", delimiter)) == ("d66", expected)


def test_a_grid_may_have_ranges_or_unlike_dice_and_keeps_its_chances():
    dice, found = read_whole(grid("d6", ["1-2", "3-6"], ["1-3", "4-6"], ","))
    assert (dice, found[:5:2], len(found)) == ("d66", [(11, 13, "R1C1"), (21, 23, "R1C1"), (31, 33, "R2C1")], 12)
    assert read_whole(grid("", ["10", "20", "30", "40"], "1234", ","))[0] == "d44"
    dice, found = read_whole(grid("d4/d6", ["1", "2-4"], ["1-2", "3-6"], ";"))
    assert (dice, found) == ("1d24", [(1, 2, "R1C1"), (3, 6, "R1C2"), (7, 12, "R2C1"), (13, 24, "R2C2")])
    assert read_whole(grid("d100", "0123456789", "0123456789", ","))[0] == "1d100"


def test_each_die_may_have_a_column():
    lines = ["1-3 | 1-2 | Ash", " | 3-6 | Elm", "4-6 | 1-2 | Oak", " | 3-6 | Yew"]
    dice, found = read_whole(markdown("First d6 | Second d6 | Tree", *lines))
    assert (dice, found[:3], found[-1]) == ("d66", [(11, 12, "Ash"), (13, 16, "Elm"), (21, 22, "Ash")], (63, 66, "Yew"))


@pytest.mark.parametrize("title", ["Spells (d666)", "D666 Spells", "Spells", "Spells (3d6)"])
def test_three_dice_are_read_as_digits(title):
    faces = ["".join(digits) for digits in product("123456", repeat=3)]
    for lines in ([f"{face} Spell" for face in faces], [f"{face}-{face[:2]}6,Spell" for face in faces[::6]]):
        assert read_whole("\n".join([title, *lines]))[0] == "d666"


def test_d666_may_be_a_plain_list_and_its_gaps_are_its_own():
    assert read_whole("d666 Spells\n" + "Spell\n" * 216)[1][6] == (121, 121, "Spell")
    assert read("d666\n111-366 Ward\n411-665 Hex").problems == ["No row covers 666, after line 3."]


FISH = ["Carp | Slow", "Eel | Slim", "Pike | Fierce"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (markdown(" | ", "**Catch** | **Manner**", *FISH), 3),
        ("## Catches\n" + markdown(" | ", "Catch | Manner", *FISH), 3),
        ("## River (d3)\n" + markdown(" | ", "Catch | Manner", *FISH), 3),
        (markdown(" | ", "Name | Manner", *FISH), 3),
        (markdown(" | ", "Catch | Manner", *FISH, "Roach | Shy"), 4),
        (markdown(" | ", *FISH, "Roach | Shy"), 4),
        ("## River (d3)\n" + markdown(" | ", *FISH), 3),
        (markdown(" | ", "d3 | Catch", "1 | Carp", "2 | Eel", "3 | Pike"), 3),
        ("## Catches\n" + markdown(" ", "Catch", "Carp", "Eel", "Pike"), 3),
    ],
)
def test_a_header_under_a_blank_one_is_no_result(text, count):
    table = read(text)
    assert (table.dice, table.rows[0].text[:4], len(table.rows)) == (f"1d{count}", "Carp", count)


def test_a_spreadsheets_header_is_known_by_its_words():
    cells = [["Fish", "Description"], ["Carp", "Slow"], ["Eel", "Slim"]]
    for data in (workbook(cells), "\n".join(map(",".join, cells)).encode()):
        assert [(row.text, row.description) for row in read(data, "a.csv").rows] == [("Carp", "Slow"), ("Eel", "Slim")]


@pytest.mark.parametrize("blank", ["", "-", "—", "n/a"])
def test_a_result_in_any_column_keeps_its_heading(blank):
    lines = ["1-2 | 2d4 | _ | _", "3 | _ | Hawk | Hooded", "4 | 1d6 | Owl | _"]
    table = read(markdown("d4 | Hounds | Bird | Notes", *lines).replace("_", blank))
    assert texts(table) == ["Hounds: 2d4", "Bird: Hawk", "Hounds: 1d6; Bird: Owl"]
    assert [row.description for row in table.rows] == ["", "Hooded", ""]


def test_amounts_keep_their_headings_and_names_do_without():
    assert texts(read("d2,Wheat,Barley\n1,2d6 x 10,5\n2,30 lb,1d4")) == [
        "Wheat: 2d6 x 10; Barley: 5",
        "Wheat: 30 lb; Barley: 1d4",
    ]
    assert texts(read("d3,Foe,Number\n1,Wolves,2d4\n2,-,-\n3,Bear,-")) == ["Wolves", "-", "Bear"]


def test_each_column_of_rolls_is_a_table():
    wood, fen = read_pasted_tables(
        "# Game (d6)\n" + markdown("Wood | Fen | Prey", "1-4 | – | Deer", "5 | 1-2 | Hare", "6 | 3-6 | Duck")
    )
    assert (wood.name, rows(wood)) == ("Game: Wood", [(1, 4, "Deer"), (5, 5, "Hare"), (6, 6, "Duck")])
    assert (fen.name, fen.dice, rows(fen)) == ("Game: Fen", "1d6", [(1, 2, "Hare"), (3, 6, "Duck")])


@pytest.mark.parametrize("separator", [" ", ". ", " - ", "\t"])
@pytest.mark.parametrize("row", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "rest",
    [
        "2-handed haft.",
        "3-foot chain.",
        "5-Foot Pole.",
        "10-ft. rope.",
        "1-in-6 chance.",
        "2-3 day wait.",
        "5 yard cord.",
    ],
)
def test_a_wrapped_line_may_start_with_a_measure(rest, row, separator):
    results = ["Axe.", "Bow.", "Club.", "Dart."]
    results[row - 1] = f"Flail with a\n{rest}"
    text = "\n".join(f"{n}{separator}{result}" for n, result in enumerate(results, 1))
    assert read_whole(text) == ("1d4", [(n, n, result.replace("\n", " ")) for n, result in enumerate(results, 1)])


def test_several_wrapped_lines_may_start_with_measures():
    table = read("1 Lamp with a\n2-foot chain and a\n3–inch wick.\n2 Bell.\n3 Horn, heard\n4 miles off.")
    assert texts(table) == ["Lamp with a 2-foot chain and a 3–inch wick.", "Bell.", "Horn, heard 4 miles off."]


def test_rows_may_still_be_joined_to_their_rolls_by_hyphens():
    assert texts(read("1-rain\n2-fog\n3-sun")) == ["rain", "fog", "sun"]
    assert texts(read("1 Rain\n2-Fog\n3 Sun")) == ["Rain", "Fog", "Sun"]
    assert texts(read("1 Rain\n2 Fog\n3-Sun")) == ["Rain", "Fog", "Sun"]


AMBIGUOUS = [
    ("Line 1: this is a grid", grid("d6", "123456", "123", ",")),
    ("Line 1: this is a grid", grid("d6 / Level", "123456", "123456", ",")),
    ("Line 2: “Spare” is outside the grid", "d44,1-2,3-4\n1-2,A,B,Spare\n3-4,C,D"),
    ("Line 3: “Catch | Manner” may be the header", markdown(" | ", "Catch | Manner", *FISH[:2])),
    ("Line 2: the rolls run across, and it isn't clear", "2-4 5-9 10-12\nLow Slack water High"),
    ("Line 2: the rolls run across, and “Ebb” has none", "2-4,5-9,10-12\nLow,Slack,High,Ebb"),
    ("Line 1: the table seems to be in halves", "1 awl 3 saw\n2 axe 4 adze"),
    ("Line 1: the table seems to be in halves", "1 Meet 3 Orcs 3 Saw\n2 Axe 4 Adze"),
    ("Line 2: the table seems to be in halves", "1 Awl 4 Saw\n2 Axe of 5 Adze of\nbronze iron\n3 Nail 6 Peg"),
    ("Line 3: the table seems to be in halves", "1 Awl 4 Saw\n2 Axe 5 Adze\n3 Nail 7 Peg"),
    ("Line 1: the table seems to be in halves", "1 Awl of   4 Saw\n  bone     5 Adze\n2 Axe      6 Peg\n3 Nail"),
    ("Line 2: two tables seem to stand side by side", "d3 Day d3 Night\n1 Sun 1 Moon\n2 Hail 2 Stars\n3 Fog 3 Frost"),
    ("Line 1: the Roll20 weight “often”", "!import-table-item --Sky --Rain --often --"),
]


@pytest.mark.parametrize(("message", "text"), AMBIGUOUS)
def test_a_layout_that_could_be_read_two_ways_is_refused_by_name(message, text):
    with pytest.raises(Unreadable) as refusal:
        read(text)
    assert message in str(refusal.value)


@given(
    st.sampled_from([text for _, text in AMBIGUOUS] + ["d4,Day,d4,Night\n1-3,Sun,1,Moon\n4,Hail,2-4,Stars", GOOD * 2]),
    st.lists(st.tuples(st.integers(0, 300), st.integers(0, 9), PIECES), max_size=5),
)
def test_a_spoilt_layout_is_read_or_clearly_refused(text, edits):
    for at, cut, piece in edits:
        at %= len(text) + 1
        text = text[:at] + piece + text[at + cut :]
    with suppress(Unreadable):
        assert all(table.rows and all(texts(table)) for table in read_pasted_tables(text))
