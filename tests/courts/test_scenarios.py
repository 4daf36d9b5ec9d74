from random import Random

import pytest

from courts.rules import RULES
from courts.rules.cast import newcomer
from courts.rules.goals import GOALS
from courts.rules.options import Options
from courts.rules.scenario.model import CourtScenario
from courts.rules.tables import default_tables
from tabletop import overruling
from tabletop.dice import Dice
from tabletop.errors import Illegal
from tabletop.game import Game
from tabletop.offers import Move
from tabletop.scenario_files import shipped
from tabletop.selfplay import Playout
from tabletop.setup import Setup

pytestmark = pytest.mark.rule("FH10")
SCENARIOS, TABLES = RULES.scenarios, default_tables()


def court(first=None, **parts):
    sides = [{"key": "a", "name": "House Ash", **(first or {})}, {"key": "b"}]
    return CourtScenario.model_validate({"sides": sides, **parts})


def started(scenario):
    setup = Setup(RULES, Options(), TABLES, scenario)
    return Game.start(setup, setup.seating(2), Dice(b"court"))


def filled(scenario):
    return SCENARIOS.fill(scenario, Random(1), Options(), TABLES)


def rule(game, **args):
    overruling.rule(game, [Move(verb="name", args=args)], "So be it")


def test_a_court_starts_as_its_gm_wrote_it():
    house = {
        "noble": {"name": "Lady Ida Ash", "status": 5, "office": "war"},
        "pp": 17,
        "ip": 0,
        "followers": [{"name": "Tom Ash", "role": "spouse", "office": "tarsia"}],
    }
    game = started(
        court(
            house,
            realm="Lune",
            year=1604,
            monarch={"name": "Otho"},
            titles={"king": "Doge"},
            heirs=[{"name": "Pia", "patron": "a"}],
            countries=[{"name": "Lenz"}, {}, {}, {"name": "Far Cathay", "refuge": True}],
            offices={"war": "Marshal"},
            problems=["pirates"],
            crowd=3,
        )
    )
    view = game.view("p1")
    assert (view.house.name, view.house.pp, view.house.ip, view.house.spouse) == ("House Ash", 17, 0, "tom")
    assert (view.title(view.noble), view.noble.sex, view.noble.status) == ("Lady Ida Ash, Marshal", "female", 5)
    assert view.title(view.court.people["tom"]) == "Tom Ash, Ambassador to Lenz"
    assert (view.court.line[0], len(view.court.line), view.court.people["pia"].house) == ("pia", 4, "p1")
    assert sum(person.rank == "courtier" for person in view.court.members(None)) == 3
    assert view.privateers_sail
    opening = game.table.events[0].text
    assert opening.startswith("It is 1604. Doge Otho reigns in Lune.")
    assert opening.endswith("waits in Far Cathay.")
    assert "Fandonia" not in str([RULES.summary(view), RULES.picture(view), view.tables.problems])


@pytest.mark.parametrize("own", [True, False])
def test_the_people_whom_the_lobby_shows_are_those_who_come_to_court(own):
    rng = Random(Dice(b"court").below(1 << 53, ""))
    scenario = court({"noble": {"name": "Ida"}}) if own else SCENARIOS.generate(rng, Options(), TABLES, 2)
    shown = [
        (each.name, each.sex, each.status) for each, _, _ in SCENARIOS.fill(scenario, rng, Options(), TABLES).cast()
    ]
    people = started(scenario if own else None).table.state.court.people.values()
    assert [(each.name, each.sex, each.status) for each in people] == shown


def test_naming_one_person_leaves_the_others_as_they_were_shown():
    before, after = filled(court()), filled(court(monarch={"name": "Zz", "ability": 9}))
    assert (after.monarch.name, after.monarch.status) == ("Zz", before.monarch.status)
    assert (after.sides, after.heirs) == (before.sides, before.heirs)
    assert before.sides[0].noble.name.endswith(" Ash")


def test_newcomers_take_names_from_the_gms_lists_until_those_run_out():
    game = started(court(crowd=0, names={"male": ["Åke"], "female": [f"Ea{'a' * n}" for n in range(30)]}))
    assert newcomer(game.table, "courtier", "female").name.startswith("Ea")
    newcomer(game.table, "courtier", "male"), newcomer(game.table, "courtier", "male")
    people = game.table.state.court.people
    assert [key for key, person in people.items() if person.name.startswith("Åke")] == ["ake"]


@pytest.mark.parametrize(
    ("goal", "met"),
    [
        ({"kind": "office", "site": "war"}, True),
        ({"kind": "office", "site": "navy"}, False),
        ({"kind": "offices", "number": 1}, True),
        ({"kind": "offices", "number": 2}, False),
        ({"kind": "outrank", "side": "b"}, True),
        ({"kind": "royals", "number": 2}, False),
        ({"kind": "pretender"}, True),
        ({"kind": "married"}, False),
        ({"kind": "prestige", "number": 11}, False),
        ({"kind": "influence", "number": 11}, True),
    ],
)
def test_a_goal_counts_in_the_score_while_it_is_met(goal, met):
    def score(goals):
        house = {"noble": {"office": "war"}, "ip": 11, "goals": goals}
        return started(court(house, pretender={"patron": "a"})).view("public").powers["p1"]

    assert score([goal | {"points": 7}]) - score([]) == (7 if met else 0)


@pytest.mark.parametrize(
    ("scenario", "fault"),
    [
        (court({"noble": {"name": "Ida"}}, monarch={"name": "IDA"}), "Two people are called IDA."),
        (court({"noble": {"office": "war"}}, courtiers=[{"office": "war"}]), "Two people are Minister of War."),
        (court({"followers": [{"role": "henchman", "office": "war"}]}), "henchmen hold no office"),
        (court({"followers": [{"role": "spouse"}] * 2}), "more than one spouse"),
        (court(heirs=[{"name": "Pia", "patron": "gone"}]), "Pia has a patron who is no longer there."),
        (court(realm="Lune", countries=[{"name": "Lune"}]), "Two countries are called Lune."),
    ],
)
def test_the_check_names_a_fault(scenario, fault):
    [found] = Setup(RULES, Options(), TABLES, scenario).faults()
    assert fault in found


def test_a_ruling_renames_anything_and_a_later_house_rule_has_the_last_word():
    game = started(None)
    for what, name in [
        ("country-fandonia", "Lune"),
        ("country-tarsia", "Lenz"),
        ("country-tarsia", "Linz"),
        ("office-war", "Marshal"),
        ("problem-riots", "Unrest"),
        ("house-p1", "House Ash"),
        ("title-king", "Doge"),
        ("title-queen", "Doge"),
    ]:
        rule(game, what=what, name=name)
    view = Game.load(game.setup, game.dump(), game.table.dice).view("p1")
    tables = view.tables
    assert [tables.place("fandonia"), tables.offices["tarsia"].name] == ["Lune", "Ambassador to Linz"]
    assert [tables.offices["war"].name, tables.problems["riots"].name] == ["Marshal", "Unrest"]
    assert view.house.name == "House Ash"
    assert view.court.name(view.court.people[view.court.monarch]).startswith("Doge ")
    with pytest.raises(Illegal, match="Another country is already called LINZ"):
        rule(game, what="country-velmark", name="LINZ")
    edited = default_tables()
    edited.offices["war"].name = "Constable"
    assert overruling.with_tables(game, edited).view("p1").tables.offices["war"].name == "Constable"


def test_the_sinking_city_has_no_fault_or_warning_and_leaves_nobody_to_the_generator():
    scenario = shipped(RULES)["sinking-city"].scenario
    assert Setup(RULES, Options(), TABLES, scenario).problems() == []
    assert [each.name for each, _, _ in filled(scenario).cast()] == [each.name for each, _, _ in scenario.cast()]
    assert all(house.secret_briefing and house.goals for house in scenario.sides)


NAMES = [
    "Ida",
    "Lord",
    "Ida the Younger",
    "李",
    "\u200b",
    "a\x85b",
    "\x90",
    "X" * 40,
    "Sea",
    "Throne",
    "<b>{name}",
    "War",
]


def random_court(rng):
    def maybe(*values):
        return rng.choice(values) if rng.random() < 0.4 else None

    def name():
        return rng.choice(NAMES) if rng.random() < 0.15 else ""

    def person(**more):
        traits = {"sex": maybe("male", "female"), "ability": maybe(0, 3, 20), "status": maybe(0, 3, 20)}
        return {"name": name(), **traits, **more}

    def post():
        return rng.choice(list(TABLES.offices)) if rng.random() < 0.2 else ""

    def some(most, make):
        return [make() for _ in range(rng.randint(0, most))]

    def goal():
        aim = {"site": rng.choice(list(TABLES.offices)), "side": rng.choice(keys), "number": rng.randint(0, 5)}
        return {"kind": rng.choice(list(GOALS)), "points": rng.choice([-1000, 0, 5, 1000]), **aim}

    keys = [f"h{number}" for number in range(rng.randint(2, 6))]
    sides = [
        {
            "key": key,
            "name": name(),
            "noble": person(office=post()),
            "followers": maybe(some(4, lambda: person(office=post(), role=maybe("spouse", "henchman")))),
            "pp": maybe(0, 1000),
            "ip": maybe(0, 1000),
            "goals": some(2, goal),
        }
        for key in keys
    ]
    return CourtScenario(
        sides=sides,
        realm=name(),
        monarch=person(),
        heirs=some(6, lambda: person(patron=maybe(*keys) or "")),
        pretender=person(patron=maybe(*keys) or ""),
        countries=some(6, lambda: {"name": name(), "refuge": rng.random() < 0.2}),
        offices={"war": name()},
        problems=some(9, lambda: rng.choice(list(TABLES.problems))),
        crowd=rng.choice([0, 0, 1, 5]),
        courtiers=some(2, lambda: person(office=post())),
        names={"male": some(4, lambda: rng.choice(NAMES)), "female": some(4, lambda: rng.choice(NAMES))},
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_no_court_that_passes_the_check_strands_a_game_or_crashes_a_bot(seed):
    rng = Random(seed)
    while Setup(RULES, Options(), TABLES, scenario := random_court(rng)).faults():
        pass
    assert "<svg" in SCENARIOS.picture(filled(scenario), TABLES)
    playout = Playout(RULES, seed, len(scenario.sides), seed % 2 == 1, Options(turns=3), scenario=scenario).play()
    assert playout.game.outcome.winners
