import io

import pytest

from campaigns import games
from scenarios.cast.outline import Outline
from scenarios.cast.sheet_lines import read_lines
from scenarios.cast.sheet_reading import apply_sheet
from scenarios.cast.sheet_writing import cast_rows
from scenarios.cast.world import World
from tabletop.csv_out import csv_bytes
from tabletop.scenario_files import shipped
from tabletop.setup import Setup
from tabletop.spreadsheets import read_worksheets
from tabletop.text_files import Unreadable
from tests.scenarios.test_cast import GAMES, Editing
from tests.scenarios.worlds import world


def outline(ruleset, scenario):
    rules = games.hosted(ruleset).rules
    return Outline(World(rules.scenarios, Setup.new(rules).tables, scenario), scenario.model_dump(mode="json"))


def read(data, ruleset="civilized", scenario=None, chosen=()):
    before = outline(ruleset, scenario or world(ruleset))
    sheet = read_lines(read_worksheets(data.encode() if isinstance(data, str) else data), before.world.rules.side_word)
    result = apply_sheet(before, sheet, dict(chosen))
    return result.outline.world.scenario, result.unused


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", GAMES)
def test_a_downloaded_cast_reads_back_as_it_was(ruleset):
    rolled = world(ruleset)
    rolled.sides[0].about, rolled.year = "=1+1; -2", -44
    for scenario in [rolled, *(file.scenario for file in shipped(games.hosted(ruleset).rules).values())]:
        file = csv_bytes(cast_rows(outline(ruleset, scenario)))
        assert b"hidden-0-words" not in file
        assert read(file, ruleset, scenario) == (scenario, [])
        # It also fills a cast that has only the same map and sides.
        sides = [{"key": side.key, "name": side.name} for side in scenario.sides]
        bare = type(scenario).model_validate(scenario.model_dump(include={"map"}) | {"sides": sides})
        assert csv_bytes(cast_rows(outline(ruleset, read(file, ruleset, bare)[0]))) == file


def test_a_row_for_each_country_takes_the_places_of_the_rolled_ones():
    sheet = "Our war\n\nnation;RULER;Ruler age;Treasury;Warships;Run by\n"
    sheet += "Rome;Appius;51;1 200;;human\nKarthago;Hanno;;80;9;bot\n"
    before, (after, unused) = world(), read(sheet)
    rome, carthage, third = after.sides
    assert (rome.name, rome.ruler.name, rome.ruler.age, rome.treasury) == ("Rome", "Appius", 51, 1200)
    assert (carthage.run_by, carthage.warships, carthage.ruler.age) == ("bot", 9, before.sides[1].ruler.age)
    assert (rome.key, third, after.map) == (before.sides[0].key, before.sides[2], before.map)
    assert unused == ["Row 1 is above the headings."]
    added, _ = read(sheet, chosen={"Rome": "+", "Karthago": third.key})
    assert [side.name for side in added.sides][2:] == ["Karthago", "Rome"]


def test_a_row_for_each_person_needs_the_house_only_once():
    sheet = "House\tRole\tName\tSex\tProwess\nWessex\tRuler\tHarold\tM\t+2\n\twife\tEdith\tf\n\tSon\tGodwin\tm\t−1\n"
    after, unused = read(sheet, "blood-royale")
    wessex = after.sides[0]
    assert (wessex.ruler.name, wessex.ruler.sex, wessex.ruler.prowess, unused) == ("Harold", "male", 2, [])
    family = [(each.name, each.role, each.sex, each.prowess) for each in wessex.family]
    assert family == [("Edith", "spouse", "female", None), ("Godwin", "child", "male", -1)]


def test_a_henchman_under_a_house_is_its_own_and_one_under_the_world_is_for_hire():
    sheet = "House,Part,Name\nAsh,Noble,Ida\n,Henchman,Tom\n,Monarch,Otho\n,Henchman,Wat\n"
    after, _ = read(sheet, "fandonia")
    assert [[each.name for each in people] for people in (after.sides[0].followers, after.henchmen)] == [
        ["Tom"],
        ["Wat"],
    ]


def test_a_total_is_no_country_and_a_point_between_thousands_is_not_guessed_at():
    after, unused = read("Country;Treasury\nRome;2.000\nTotal;2000\n")
    assert [(side.name, side.treasury) for side in after.sides[1:]] == [
        (it.name, it.treasury) for it in world().sides[1:]
    ]
    assert after.sides[0].treasury == world().sides[0].treasury
    assert ["Total" in unused[0], "with no point" in unused[1]] == [True, True]


def test_whatever_is_not_used_is_named():
    sheet = "Country,Part,Name,Treasury,Tax,Motto\nRome,,,lots,Tithes,SPQR\n"
    sheet += "Rome,Pets,Rex\nRome,,,5\nRome,,,6\nGaul,,,100001,,,x\n"
    after, unused = read(sheet)
    assert after.sides[0].treasury == 5
    assert after.sides[1].treasury == world().sides[1].treasury
    said = ["“lots” wasn’t used", "“Tithes” wasn’t used. It can be: ", "Rome has no “Pets”", "“6” wasn’t used"]
    said += ["“100001” wasn’t used. This must be at most", "“Motto” means nothing in row 2", "“Column G” means nothing"]
    assert [words in line for words, line in zip(said, unused, strict=True)] == [True] * 7


@pytest.mark.parametrize(
    ("sheet", "refusal"),
    [
        ("Rome,Appius\n", "No row of headings"),
        ("Country,Treasury,treasury\nRome,1,2\n", "Two columns are headed “Treasury”"),
        ("Country,Ruler\n", "no rows under them"),
        ("Country\n" + "Rome\n" * 1501, "over the limit of 1,500 rows"),
    ],
    ids=range(4),
)
def test_a_sheet_that_cannot_be_understood_is_refused_by_name(sheet, refusal):
    with pytest.raises(Unreadable, match=refusal):
        read(sheet)


@pytest.mark.django_db
def test_only_the_result_that_was_previewed_is_saved():
    editing = Editing()
    url, file = f"{editing.url}sheet/", io.BytesIO("House,Noble,Prestige\nÅby,Ida,12\n".encode("cp1252"))
    shown = editing.client.post(url, {"file": file}).context
    assert editing.scenario == editing.stored.scenario
    sent = {"_sheet": shown["carried"], "_seen": shown["digest"], "_use": ""}
    assert "no longer the one that you saw" in editing.client.post(url, sent | {"place Åby": "+"}).text
    assert editing.scenario == editing.stored.scenario
    assert editing.client.post(url, sent).status_code == 302
    assert "Åby,Noble,Ida" in editing.client.get(f"{url}download/").text
    assert editing.scenario.sides[0].pp == 12
