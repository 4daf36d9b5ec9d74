"""Several tables in one source, and the exports of Obsidian, Roll20 and Foundry."""

import json

import pytest

from tabletop.table_import import read_pasted_tables
from tests.tabletop.test_table_import import read, rows, workbook
from tests.tabletop.test_table_layouts import GEMS, GOOD, SIX, markdown, read_whole, texts

DAY, NIGHT = ["1-3 | Sun", "4 | Hail"], ["1 | Moon", "2-4 | Stars"]


@pytest.mark.parametrize(
    "source",
    [
        markdown("d4 | Sky", *DAY) + "\n" + markdown("d4 | Sky", *NIGHT),
        markdown("Roll | Sky", *DAY) + markdown("Roll | Sky", *NIGHT),
        markdown(" | ", *DAY) + "\n" + markdown(" | ", *NIGHT),
        markdown("d4 | Sky", *DAY) + "\n---\n\n" + markdown("d4 | Sky", *NIGHT),
        markdown("1-3 | 4", "Sun | Hail") + "\n" + markdown("1 | 2-4", "Moon | Stars"),
        "Roll,Result\n1-3,Sun\n4,Hail\nRoll,Result\n1,Moon\n2-4,Stars",
        "Day\n1-3;Sun\n4;Hail\nNight\n1;Moon\n2-4;Stars",
        "1-3,Sun\n4,Hail\n,\n1,Moon\n2-4,Stars",
        "Sky,d4\nSun,1-3\nHail,4\n\nSky,d4\nMoon,1\nStars,2-4",
        "d4,Day,d4,Night\n1-3,Sun,1,Moon\n4,Hail,2-4,Stars",
        "d4 Sky\n1-3 Sun\n4 Hail\nd4 Sky\n1 Moon\n2-4 Stars",
    ],
)
def test_a_table_whose_rolls_start_again_is_another_table(source):
    day, night = read_pasted_tables(source)
    assert (rows(day), rows(night)) == ([(1, 3, "Sun"), (4, 4, "Hail")], [(1, 1, "Moon"), (2, 4, "Stars")])


def test_a_table_whose_rolls_go_on_under_its_header_is_one_table():
    lines = [f"{n} | {gem}" for n, gem in GEMS]
    assert read_whole(markdown("d6 | Gem", *lines[:3]) + "\n" + markdown("d6 | Gem", *lines[3:])) == ("1d6", SIX)
    assert read_whole(markdown("d6 | Gem", *lines[:2:-1]) + "\n" + markdown("d6 | Gem", *lines[2::-1])) == ("1d6", SIX)


def test_lists_with_one_header_stay_apart():
    tables = read_pasted_tables(markdown("Tree", "Ash", "Elm") + "\n" + markdown("Tree", "Oak", "Yew"))
    assert [texts(table) for table in tables] == [["Ash", "Elm"], ["Oak", "Yew"]]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (
            GOOD + "\n# Odd\n" + markdown("d6 | Sky", "1-2 | Rain", "6-3 | Fog"),
            "“Odd” was left out. Line 10: the range",
        ),
        (markdown("d6 | Sky", "1 | Rain", "two | Fog", "3 | Sun") + "\n" + GOOD, "Line 4: “two Fog” has no roll"),
        (GOOD + "\n" + markdown("Tool | Weight", "Awl | light", "Axe | heavy"), "the weight “light”"),
        ("d2 Coin\n1 Heads\n2 Tails\n\nd6 Sky\n1-2 Rain\n3-x Fog\n5-6 Sun", "Line 7: “3-x Fog” has no roll"),
        ("d2,Coin\n1,Heads\n2,Tails\nd6,Sky\n1-3,\n4-6,Fog", "Line 5 has no result"),
        (json.dumps([{"results": ["Heads", "Tails"]}, {"name": "Bare", "results": []}]), "“Bare” has no rows"),
        (json.dumps([{"results": [{"range": "x"}]}, {"results": ["Heads", "Tails"]}]), "Result 1: the range"),
        (workbook([["Roll", "Sky"], ["6-3", "Fog"]], [[1, "Heads"], [2, "Tails"]]), "the range runs backwards"),
    ],
    ids=range(8),
)
def test_a_table_that_cannot_be_read_is_named_and_the_others_are_imported(source, reason):
    table = read(source)
    assert texts(table) == ["Heads", "Tails"]
    assert reason in " ".join(table.notes)


def test_lists_among_markdown_tables_are_tables_if_they_fit_their_dice():
    text = "# How to roll\n1. Take a d20\n2. Throw it\n\n# Trees (d3)\n1. Ash\n2. Elm\n3. Oak\n\n# Toss\n" + GOOD
    trees, toss = read_pasted_tables(text)
    assert (trees.name, texts(trees), toss.name) == ("Trees", ["Ash", "Elm", "Oak"], "Toss")
    assert trees.notes == ["The list on line 2 has no dice that fit it, and was left out."]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("`dice: [[Inn#^guest-list]]`", "{Guests}"),
        ("`dice: [[Inn^guest-list]]` asleep", "{Guests} asleep"),
        ("`dice: [[#^guest-list]]\\|Guest`", "{Guests}"),
        ("`dice+: 2[[Places/Inn#^guest-list]]`", "{Guests}, {Guests}"),
        ("`dice: 1d4[[Inn#Guests]]`", "1d4 × {Guests}"),
        ("`dice: [[Inn#^ales]]` and `dice: 2d6` cups", "{ales} and 2d6 cups"),
    ],
)
def test_obsidians_calls_become_calls_by_the_tables_names(code, expected):
    text = (
        "# Evening\n\n`dice: [[Inn#^evening]]`\n\n"
        + markdown("dice: d2 | Who", f"1 | {code}", "2 | No one")
        + "^evening\n"
    )
    text += "\n## Guests\n" + markdown("Guest", "Tinker", "Nun") + "\n^guest-list\n\n- Mild\n- Stout\n^ales"
    evening, guests, ales = read_pasted_tables(text)
    assert (evening.name, evening.description, evening.rows[0].text, evening.notes) == ("Evening", "", expected, [])
    assert [(each.name, texts(each)) for each in (guests, ales)] == [
        ("Guests", ["Tinker", "Nun"]),
        ("ales", ["Mild", "Stout"]),
    ]


def test_a_call_to_a_table_in_another_note_is_kept_and_named():
    table = read("1. `dice: [[Town#^guards]]`\n2. No one\n^gate")
    assert (table.name, texts(table)) == ("gate", ["{guards}", "No one"])
    assert "Line 1 rolls on “guards”, which is not in this file." in table.notes


def test_roll20s_export_gives_each_table_with_its_weights_and_calls():
    loot, coins = read_pasted_tables(
        "!import-table --Loot --hide\n!import-table --Old-Coins --show\n"
        "!import-table-item --Loot --<%%91%%><%%91%%>1d4<%%93%%><%%93%%> pearls, well-worn --3 --https://example.org/a.png\n"
        "!import-table-item --Old-Coins --Groat <%%-%%> bent\n"
        "!import-table-item --Loot --A purse of [[1t[Old-Coins]]] -- --\n"
    )
    assert (loot.name, rows(loot)) == ("Loot", [(1, 3, "1d4 pearls, well-worn"), (4, 4, "A purse of {Old-Coins}")])
    assert (coins.name, rows(coins)) == ("Old-Coins", [(1, 1, "Groat -- bent")])


def test_foundry_gives_every_result_that_covers_a_total():
    results = [
        {"range": [1, 4], "text": "Bread"},
        {"range": [3, 6], "text": "Cheese"},
        {"range": [6, 6], "text": "Ales", "type": 1, "documentCollection": "RollTable"},
    ]
    expected = [(1, 2, "Bread"), (3, 4, "Bread; Cheese"), (5, 5, "Cheese"), (6, 6, "Cheese; {Ales}")]
    assert read_whole(json.dumps({"formula": "d6", "results": results})) == ("1d6", expected)
