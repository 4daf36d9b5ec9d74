"""A scenario's world: how it is founded, its seas and rivers, its goals, and the rulings on it."""

from random import Random

import pytest

from realms.previews import marching_preview
from realms.rules import RULES
from realms.rules.economy import score
from realms.rules.geography import march_cost, place, road_between
from realms.rules.marching import Marching
from realms.rules.options import Options
from realms.rules.people import newcomer, titled
from realms.rules.scenarios.model import Agreement, Character, Quarrel, Scenario, Town
from realms.rules.scenarios.model import Realm as Side
from tabletop.commands import read_commands
from tabletop.dice import Dice
from tabletop.errors import Illegal
from tabletop.scenario_files import shipped
from tabletop.scenario_maps import ScenarioMap, Site
from tabletop.scenarios import Goal, Names
from tabletop.selfplay import Playout
from tabletop.setup import Setup
from tabletop.testing import Sitting
from tests.realms.setting import Realm
from tests.realms.test_rulings import decree

# Rome has columns C and D, with the Hill Folk inland in column A, and nobody in B. Carthage is the island of H to J.
GRID = "/".join(["pppp~~~ppp"] * 4)
OWNERS = {"hills": "A", "rome": "CD", "carthage": "HIJ"}
SITES = {"Rome": "C2", "Ostia": "D4", "Carthage": "J2", "New Utica": "H2", "Eyrie": "A2"}
WAR = [Quarrel(one="rome", other="carthage")]


def islands(rome=(), carthage=(), drawn=(), **world):
    ruler = Character(name="Laevinus", military=3)
    sites = [
        Site(key=name.split()[-1].lower(), name=name, hex=hex, kind="city" if hex in ("D4", "H2") else "capital")
        for name, hex in SITES.items()
    ]
    owners = {f"{column}{row}": key for key, columns in OWNERS.items() for column in columns for row in range(1, 5)}
    sides = [
        Side(**{"key": "rome", "name": "Rome", "ruler": ruler, **dict(rome)}),
        Side(**{"key": "carthage", "name": "Carthage", "warships": 0, **dict(carthage)}),
        Side(key="hills", name="Hill Folk"),
    ]
    ground = ScenarioMap(**{"grid": GRID, "owners": owners, "sites": sites, **dict(drawn)})
    return Scenario(**{"map": ground, "sides": sides, "scale": 1, **world})


class World(Realm):
    def __init__(self, **scenario):
        Sitting.__init__(self, RULES, 3, Options(), scenario=islands(**scenario))
        self.world = self.state.world
        self.rome, self.carthage, self.hills = self.world.countries.values()
        self.aria = self.rome

    def summer(self):
        self.world.season, self.world.ordering, self.rome.mustered = "summer", True, True
        self.run(Marching(season="summer"))
        return self


def problems(**scenario):
    usual = Setup.new(RULES)
    return Setup(RULES, usual.options, usual.tables, islands(**scenario)).problems()


@pytest.mark.rule("CH10")
def test_a_country_starts_as_its_gm_wrote_it_and_the_rest_is_made_up():
    written = {
        "title": "Consul",
        "treasury": 7,
        "army": {"blades": 2},
        "buildings": ["temple"],
        "schism": 2,
        "camp": "ostia",
    }
    family = [Character(name="Appius Claudius", house="Claudian", age=60, political=5, loyalty=1)]
    game = World(
        rome=written | {"family": family},
        cities=[Town(site="ostia", population=9, buildings=["market"], wonder="The Mole")],
        treaties=[Agreement(kind="road", one="rome", other="hills"), Agreement(kind="pact", one="hills", other="rome")],
        wars=WAR,
        year=-280,
    )
    rome, ostia = game.rome, game.world.cities["ostia"]
    assert (titled(rome.sovereign), rome.treasury, rome.army, rome.schism_until) == (
        "Consul Laevinus",
        7,
        {"blades": 2},
        2,
    )
    assert (rome.people["appiusclaudius"].political, game.state.loyalty[rome.key]["appiusclaudius"]) == (5, 1)
    assert len({person.house for person in rome.people.values()}) == 3
    assert (game.world.cities["rome"].buildings, ostia.people, ostia.wonders) == (["temple"], 9, ["The Mole"])
    assert [(treaty.kind, treaty.built) for treaty in game.world.treaties] == [("trade", [rome.key]), ("pact", [])]
    assert game.world.enemies(rome.key) == [game.carthage.key]
    assert (game.hills.treasury, game.hills.elements, game.hills.warships) == (100, 6, 0)
    assert (rome.camp, game.table.phase) == ("D4", "Spring, 280 BC")


def test_the_lobby_shows_the_world_that_is_played_with_or_without_a_scenario():
    for scenario in (None, islands(drawn={"sites": []})):
        game = Sitting(RULES, 3, Options(), scenario=scenario)
        usual, game.table.dice = game.game.setup, Dice(b"sitting 0")
        chance = game.table.generator("the map")
        shown = scenario or RULES.scenarios.generate(chance, usual.options, usual.tables, 3)
        shown = RULES.scenarios.fill(shown, chance, usual.options, usual.tables)
        assert {(site.name, site.hex) for site in shown.map.sites} == {
            (city.name, city.hex) for city in game.state.world.cities.values()
        }


@pytest.mark.parametrize(
    ("first", "year", "last", "date"),
    [(None, 1, 5, "years 1–5"), (-280, 1, 5, "280–276 BC"), (-1, 2, None, "AD 1"), (-2, 1, 5, "2 BC–AD 3")],
)
def test_years_are_named_by_the_scenarios_calendar_which_has_no_year_0(first, year, last, date):
    assert World(year=first).world.date(year, last) == date


def test_the_newborn_are_named_from_their_countrys_list_until_it_runs_out():
    game = World(rome={"names": Names(male=["Marcus Aurelius"], female=["Marcus Aurelius"])})
    for key in [key for key in game.rome.people if key == "marcusaurelius"]:
        del game.rome.people[key]
    first, second = (newcomer(game.table, game.rome, "Julian", 0)[0] for _ in range(2))
    assert first.name == "Marcus Aurelius" != second.name


@pytest.mark.rule("CH11")
def test_an_army_marches_to_the_coast_hires_ships_and_besieges_where_it_lands():
    game = World(wars=WAR, rome={"transports": 1, "goals": [Goal(kind="hold", site="utica", points=30)]})
    assert score(game.public, game.rome)[-1] == ("Goal not met, for 30: Hold New Utica", 0)
    game.march(13, march="newutica", stance="siege", **{"by-sea": True})
    assert (game.rome.camp, game.rome.ledger) == ("H2", {"Ships hired": -4})
    assert score(game.public, game.rome)[-1] == ("Goal met: Hold New Utica", 30)


@pytest.mark.rule("CH11")
def test_an_army_bound_inland_stops_on_the_nearest_shore_and_starts_a_war():
    game = World()
    game.march(march="carthage", invade=True, **{"by-sea": True})
    assert (game.rome.camp[0], game.rome.treacherous) == ("H", True)
    assert game.world.war(game.rome.key, game.carthage.key)


@pytest.mark.rule("CH11")
@pytest.mark.parametrize(("card", "column", "elements", "warships"), [(9, "D", 5, (0, 2)), (10, "H", 6, (1, 1))])
def test_warships_turn_a_landing_back_unless_they_are_beaten(card, column, elements, warships):
    game = World(wars=WAR, carthage={"warships": 2})
    game.march(card, 7, march="newutica", **{"by-sea": True})
    assert (game.rome.camp[0], game.rome.elements) == (column, elements)
    assert (game.rome.warships, game.carthage.warships) == warships


@pytest.mark.rule("CH10")
@pytest.mark.rule("CH11")
def test_a_river_helps_the_defender_and_a_landing_hinders_the_attacker():
    game = World(wars=WAR, drawn={"rivers": [["I2", "H2"]]})
    game.carthage.camp = "H2"
    game.march(march="newutica", **{"by-sea": True})
    assert "Holding the river: +1" in game.said()
    assert "Just landed from the sea: −2" in game.said()


@pytest.mark.rule("CH10")
def test_a_river_slows_a_march_except_on_a_road():
    game = World(drawn={"rivers": [["C3", "D3"]], "roads": [["D3", "D4"]]})
    assert [march_cost(game.public, [hex]) for hex in ("C3", "D3", "C4")] == [2, 1, 1]


@pytest.mark.rule("CH10")
def test_anyone_may_camp_on_unclaimed_land_and_run_a_road_over_it():
    game = World()
    game.march(march="B1")
    assert place(game.world, game.rome.camp) == "in unclaimed land (B1)"
    assert not game.world.wars
    assert road_between(game.world, game.rome.key, "hillfolk").hexes[1][0] == "B"


@pytest.mark.rule("CH10")
def test_a_landlocked_country_has_no_ships_and_no_sea_trade():
    game = World()
    assert game.refusal("p3", "govern", launch={"warships": 1}) == {"CH10"}
    assert game.refusal("p1", "govern", propose=[{"to": "hillfolk", "treaty": "trade", "by": "sea"}]) == {"CH10"}


@pytest.mark.parametrize(
    ("world", "order", "why"),
    [
        ({"wars": WAR}, {"march": "newutica"}, "across the sea. It can go by sea"),
        ({}, {"march": "newutica", "by-sea": True}, "must choose to invade"),
        ({}, {"by-sea": True}, "Say where"),
        ({}, {"march": "B2", "by-sea": True}, "can't go to B2 by sea"),
        ({"wars": WAR, "rome": {"treasury": 11}}, {"march": "newutica", "by-sea": True}, "Hiring ships costs 12"),
    ],
)
def test_a_crossing_that_cant_be_made_is_refused_with_the_reason(world, order, why):
    with pytest.raises(Illegal, match=why):
        World(**world).summer().play("p1", "campaign", **order)


def test_a_landing_is_ordered_by_mail_and_previewed_with_its_odds():
    game = World(wars=WAR, carthage={"warships": 1}).summer()
    reading = read_commands("campaign march to New Utica, by sea, siege", game.ask("p1").offers)
    move = reading.commands[0].move
    assert (reading.problems, move["march"], move["by-sea"]) == ([], "newutica", True)
    shown = marching_preview(game.view("p1"), move)
    assert "about 46% of the time" in shown["warnings"][0].text
    assert "Laevinus lands the army of Rome at New Utica." in [line.text for line in shown["lines"]]
    assert game.rome.camp == "C2"


def test_a_city_keeps_the_plain_name_in_orders_when_its_country_shares_it():
    game = World(wars=WAR).summer()
    (command,) = read_commands("campaign march to Carthage, by sea", game.ask("p1").offers).commands
    assert game.world.cities[command.move["march"]].hex == "J2"


def test_a_generated_map_has_no_crossings():
    realm = Realm()
    realm.world.season, realm.aria.mustered = "summer", True
    realm.run(Marching(season="summer"))
    assert "by-sea" not in [field.name for field in realm.ask("p1").offers[0].fields]


def test_the_bot_invades_by_sea_and_builds_a_fleet_against_an_invader():
    game = World(wars=WAR, rome={"army": {"blades": 12}, "warships": 3}, carthage={"treasury": 400})
    assert RULES.bot(game.view("p2"), game.ask("p2"), Random(1))["launch"]["warships"] >= 2
    game.summer()
    assert RULES.bot(game.view("p1"), game.ask("p1"), Random(1))["by-sea"]


@pytest.mark.rule("CH9")
def test_a_renamed_city_keeps_the_orders_that_named_it_and_answers_to_its_new_name():
    game = World()
    game.play("p1", "govern", build=["market-ostia"])
    decree(game.game, "rename", {"what": "city-ostia", "name": "Portus Romæ"})
    (command,) = read_commands("govern build temple in Portus Romæ", game.ask("p1").offers).commands
    assert command.move["build"] == ["temple-ostia"]
    game.close()
    assert game.table.state.world.cities["ostia"].buildings == ["market"]
    with pytest.raises(Illegal, match="is taken"):
        decree(game.game, "rename", {"what": "city-rome", "name": "Ostia"})


@pytest.mark.rule("CH9")
def test_a_ruling_raises_and_sinks_land_but_drowns_no_city():
    game = World(drawn={"roads": [["C1", "D1", "D2", "D3"]]})
    assert decree(game.game, "ground", {"hex": "F2", "ground": "hills"})["p1"] == ["Hex F2: sea → hills, unclaimed"]
    decree(game.game, "ground", {"hex": "D1", "ground": "sea"})
    assert game.table.state.world.roads == ["D2 D3"]
    assert not list(RULES.broken(game.table))
    with pytest.raises(Illegal, match="Ostia itself stands"):
        decree(game.game, "ground", {"hex": "D4", "ground": "sea"})


def site(hex, kind="city", name=""):
    return Site(key=f"at-{hex.lower()}", kind=kind, hex=hex, name=name)


@pytest.mark.parametrize(
    ("world", "words", "hexes", "warning"),
    [
        ({"drawn": {"sites": [site("B1")]}}, "on unclaimed land", ["B1"], False),
        ({"drawn": {"sites": [site("C1", "capital"), site("C3", "capital")]}}, "2 capitals", ["C1", "C3"], False),
        ({"drawn": {"sites": [site("C1", name="Ur"), site("H1", name="UR")]}}, "called Ur", ["C1", "H1"], False),
        ({"drawn": {"owners": {"C2": "rome", "J2": "carthage"}, "sites": []}}, "Hill Folk has no land", [], False),
        ({"treaties": [Agreement(kind="road", one="rome", other="carthage")]}, "no road", ["C2", "J2"], False),
        ({"treaties": [Agreement(kind="sea", one="rome", other="hills")]}, "no sea in common", ["C2", "A2"], False),
        ({"treaties": [Agreement(kind="pact", one="carthage", other="rome")], "wars": WAR}, "are at war", [], False),
        ({"wars": [Quarrel(one="rome", other="gone")]}, "two different countries", [], False),
        ({"rome": {"army": {"tanks": 1}}}, "“tanks”", [], False),
        ({"rome": {"camp": "utica"}}, "one of its own cities", [], False),
        ({"year": 0}, "no year 0", [], False),
        ({"rome": {"goals": [Goal(kind="hold", site="carthage")]}}, "another’s capital", ["J2"], True),
        ({"drawn": {"grid": GRID.replace("~", ".")}}, "can reach Carthage", ["J2"], True),
        ({"cities": [Town(site="rome", population=20)]}, "Hill Folk has 8 people to the 24", ["A2"], True),
    ],
)
def test_the_check_names_each_problem_at_its_place(world, words, hexes, warning):
    (problem,) = problems(**world)
    assert words in problem.message
    assert (list(problem.hexes), problem.warning) == (hexes, warning)


def test_the_mediterranean_has_no_problem_and_bots_land_armies_in_it():
    scenario, usual = shipped(RULES)["mediterranean"].scenario, Setup.new(RULES)
    assert Setup(RULES, usual.options, usual.tables, scenario).problems() == []
    playout = Playout(RULES, 1, 8, options=Options(years=6), checks=False, scenario=scenario).play()
    assert any("lands the army" in event.text for event in playout.events)
