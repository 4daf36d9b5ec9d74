import pytest

from courts.models import Fortune, Noble, Tenure
from courts.rules import RULES
from courts.rules.council import Council
from courts.rules.plans import Plans
from tabletop.errors import Illegal
from tabletop.offers import Move
from tabletop.overruling import rule, ruling_offers
from tabletop.testing import Sitting
from tests.courts.salon import Salon
from tests.harness.party import Party

pytestmark = pytest.mark.rule("FH9")


def decree(game, verb, **args):
    """What each viewer is told has changed."""
    game.forget_views()
    ruled = rule(game, [Move(verb=verb, args=args)], "Because.")
    return {viewer: [str(each) for each in found] for viewer, found in ruled.differences.items()}


@pytest.fixture
def salon():
    """In council. Dan is Minister of War, Gus is in jail, and Ann's henchman Hook is at sea with 5 IP of cargo."""
    salon = Salon()
    for seat, name in zip(salon.table.seats.values(), "ABC", strict=True):
        seat.name = name
    salon.appoint("dan", "war")
    salon.put_to_sea(5, "hook")
    salon["gus"].plight, salon.secrets.hand = "jailed", ["alibi", "support"]
    salon.run(Council())
    return salon


EXAMPLES = [
    ("points", {"house": "p1", "pp": 5, "ip": -30}, ["A's PP: 20 → 25", "A's IP: 20 → 0"]),
    ("give-cards", {"house": "p2", "card": "evidence", "count": 2}, ["B's hand: 0 cards → 2 cards"]),
    ("take-cards", {"house": "p1", "card": "alibi", "count": 1}, ["A's hand: 2 cards → 1 card"]),
    ("counter", {"house": "p1", "who": "eve", "change": "give"}, []),
    ("modifier", {"house": "p1", "table": "art", "to": -2}, ["A's modifier for Art Collecting: 0 → −2"]),
    ("condition", {"house": "p1", "what": "counselor", "change": "give"}, ["A's Counselor card: none → held"]),
    ("condition", {"house": "p1", "what": "gout", "change": "give"}, ["A's gout: none → in turn 4"]),
    ("condition", {"house": "p1", "what": "favour", "change": "give"}, ["A's favour: none → through turn 4"]),
    ("condition", {"house": "p1", "what": "bribe", "change": "take"}, ["A's bribe this turn: not tried → tried"]),
    (
        "marry",
        {"house": "p2", "who": "eve"},
        ["Eve's allegiance: neutral → B's house", "B's noble's spouse: none → Eve"],
    ),
    ("office", {"office": "war"}, ["Minister of War: Dan → vacant"]),
    (
        "office",
        {"office": "tarsia", "who": "dan"},
        ["Dan: in Fandonia → in Tarsia", "Minister of War: Dan → vacant", "Ambassador to Tarsia: vacant → Dan"],
    ),
    ("qualities", {"who": "eve", "ability": 5, "status": 0}, ["Eve's Ability: 2 → 5", "Eve's own Status: 3 → 0"]),
    ("allegiance", {"who": "ike"}, ["Ike's allegiance: B's house → neutral"]),
    (
        "sentence",
        {"who": "dan", "to": "banished", "turns": 2, "country": "velmark"},
        ["Dan: in Fandonia → banished in Velmark through turn 5", "Minister of War: Dan → vacant"],
    ),
    ("free", {"who": "gus"}, ["Gus: jailed in Fandonia → in Fandonia"]),
    ("send", {"who": "bob", "to": "ostrany"}, ["Bob: in Fandonia → in Ostrany"]),
    ("name", {"what": "country-tarsia", "name": "Lenz"}, ["Name: Tarsia → Lenz"]),
    ("rename", {"who": "eve", "name": "Eva Grey"}, ["Name: Eve → Eva Grey"]),
    (
        "newcomer",
        {"name": "Zoë Hart", "sex": "female", "rank": "henchman", "ability": 6, "house": "p3"},
        [
            "Zoë Hart: none → in Fandonia",
            "Zoë Hart's rank: none → henchman",
            "Zoë Hart's allegiance: none → C's house",
            "Zoë Hart's Ability: none → 6",
            "Zoë Hart's own Status: none → 1",
        ],
    ),
    ("kill", {"who": "dan"}, ["Dan: in Fandonia → dead or gone", "Minister of War: Dan → vacant"]),
    (
        "crown",
        {"who": "spare"},
        ["The monarch: King → Spare", "The line of succession: Heir, Spare, Third, Fourth → Heir, King, Third, Fourth"],
    ),
    (
        "succession",
        {"who": "third", "place": 1},
        ["The line of succession: Heir, Spare, Third, Fourth → Third, Heir, Spare, Fourth"],
    ),
    (
        "succession",
        {"who": "heir"},
        [
            "Heir: in Fandonia → in Tarsia",
            "Claimant: in Tarsia → in Fandonia",
            "The line of succession: Heir, Spare, Third, Fourth → Claimant, Spare, Third, Fourth",
            "The pretender: Claimant → Heir",
        ],
    ),
    ("reign", {"health": "ill"}, ["The monarch's health: well → ill"]),
    ("raise-problem", {"problem": "riots"}, ["Open problems: Pirates → Pirates and Riots"]),
    (
        "end-problem",
        {"problem": "pirates"},
        [
            "Hook: at sea → in Fandonia",
            "Open problems: Pirates → none",
            "A's IP: 20 → 25",
            "A's privateer: under Hook, with 5 IP aboard, at 0 → none",
        ],
    ),
    (
        "cargo",
        {"house": "p1", "cargo": 9},
        ["A's privateer: under Hook, with 5 IP aboard, at 0 → under Hook, with 9 IP aboard, at 0"],
    ),
    (
        "land",
        {"house": "p1"},
        ["Hook: at sea → in Fandonia", "A's IP: 20 → 25", "A's privateer: under Hook, with 5 IP aboard, at 0 → none"],
    ),
    (
        "launch",
        {"house": "p2", "who": "ike"},
        ["Ike: in Fandonia → at sea", "B's privateer: none → under Ike, with 0 IP aboard, at 0"],
    ),
    ("first", {"house": "p3"}, ["Turn order: A, B, C → C, A, B"]),
]


@pytest.mark.parametrize(("verb", "args", "lines"), EXAMPLES, ids=[example[0] for example in EXAMPLES])
def test_a_ruling_changes_what_it_says_and_the_council_still_resolves(salon, verb, args, lines):
    assert decree(salon.game, verb, **args)["public"] == lines
    salon.close()
    assert not list(RULES.broken(salon.table))


def test_cards_and_claims_are_told_only_to_their_house_and_the_gm(salon):
    told = decree(salon.game, "take-cards", house="p1", count=1)
    assert told["p1"] == told["gm"] != told["p2"]
    assert told["p1"][-1] == "A's secret cards: an Alibi card and a Support card → an Alibi card"
    told = decree(salon.game, "counter", house="p1", who="eve", change="give")
    assert (told["p1"], told["p2"]) == (["A's loyalty counters: none → Eve"], [])


def test_a_dead_noble_has_an_heir_without_a_draw_and_can_come_back(salon):
    draws = salon.dice.count
    decree(salon.game, "kill", who="bob")
    heir = salon.court.noble("p2")
    assert (heir.key != "bob", salon.purse("p2"), salon.dice.count) == (True, (10, 10), draws)
    assert f"B's noble: {heir.name} → Bob" in decree(salon.game, "revive", who="bob")["public"]
    assert (heir.rank, heir.house) == ("courtier", "p2")


def test_a_dead_monarch_is_succeeded_and_a_dead_captain_replaced(salon):
    decree(salon.game, "kill", who="king")
    decree(salon.game, "kill", who="hook")
    assert (salon.court.monarch, len(salon.court.line), salon.house.voyage.captain) == ("heir", 4, None)


def test_the_gm_can_end_the_game(salon):
    decree(salon.game, "end", winners=["p1", "p3"])
    assert salon.game.outcome.text == "The GM ends the game, and Ann and Cid share the victory."
    assert (salon.game.outcome.winners, salon.awaited()) == (["p1", "p3"], [])


def test_a_sealed_plan_against_someone_who_is_then_ruled_dead_is_dropped(salon):
    salon.run(Plans())
    salon.play("p1", "plan", first="recruit-eve")
    decree(salon.game, "kill", who="eve")
    salon.close()
    assert salon.said("was no longer legal", "p1")


@pytest.mark.parametrize(
    ("verb", "args", "complaint"),
    [
        ("points", {"house": "p1"}, "Give an amount"),
        ("take-cards", {"house": "p1", "card": "scandal", "count": 1}, "A doesn't hold a Scandal card."),
        ("take-cards", {"house": "p1", "count": 3}, "A holds 2 cards."),
        ("office", {"office": "war", "who": "gus"}, "Set him free first"),
        ("send", {"who": "gus", "to": "tarsia"}, "Set him free first"),
        ("allegiance", {"who": "hook"}, "Bring the ship into port first"),
        ("rename", {"who": "eve", "name": "fay"}, "another fay"),
        ("reign", {"held": 1}, "No house controls the monarch"),
    ],
)
def test_what_cannot_be_done_is_refused_in_words(salon, verb, args, complaint):
    with pytest.raises(Illegal, match=complaint):
        decree(salon.game, verb, **args)


def test_nobody_can_be_ruled_dead_in_the_middle_of_a_hearing_but_points_can_change():
    salon = Salon()
    salon.secrets.standing.hearing = "ask"
    salon.befall("hook", "hearing")
    with pytest.raises(Illegal, match="Orders are being carried out"):
        decree(salon.game, "kill", who="hook")
    decree(salon.game, "points", house="p1", ip=1)
    assert (salon.house.ip, salon.ask("p1").step) == (21, "summons")


def test_a_noble_who_is_not_yet_presented_cannot_be_ruled_on():
    sitting = Sitting(RULES, 2)
    with pytest.raises(Illegal):
        decree(sitting.game, "kill", who=sitting.state.court.noble("p1").key)


@pytest.mark.parametrize(
    ("verb", "args"),
    [
        ("take-cards", {"house": "p2", "count": 1}),
        ("counter", {"house": "p2", "who": "eve", "change": "take"}),
        ("land", {"house": "p1"}),
        ("end-problem", {"problem": "pirates"}),
    ],
)
def test_a_gm_who_plays_learns_no_secret_from_a_ruling(verb, args):
    seen = []
    for hidden in (False, True):
        salon = Salon()
        salon.game.snapshot.moderated = False
        salon.put_to_sea(5, "hook")
        salon.state.secrets["p2"].hand = ["alibi" if hidden else "support"]
        if hidden:
            salon.state.secrets["p2"].counters, salon.state.turncoats["hook"] = ["eve"], "p2"
        salon.run(Council())
        offers = ruling_offers(salon.game)
        seen.append((offers, decree(salon.game, verb, **args)["gm"], salon.told("p1")))
    assert seen[0] == seen[1]


@pytest.mark.django_db
def test_the_public_record_and_its_pages_follow_rulings():
    party = Party("fandonia", 2)
    party.play_on(lambda: party.game.table.state.court.stage == "plans")
    court = party.game.table.state.court
    noble, officer = court.noble("p1").key, court.holders()["navy"].key
    for verb, args in [
        ("newcomer", {"name": "Zed Hart", "sex": "male", "rank": "courtier"}),
        ("office", {"office": "navy", "who": "zed"}),
        ("marry", {"house": "p2", "who": "zed"}),
        ("qualities", {"who": officer, "status": 9}),
        ("rename", {"who": "zed", "name": "Zed Stag"}),
        ("kill", {"who": noble}),
        ("revive", {"who": noble}),
        ("crown", {"who": court.pretender}),
        ("sentence", {"who": court.holders()["war"].key, "to": "jailed"}),
        ("end", {"winners": ["p2"]}),
    ]:
        party.edit(lambda game, verb=verb, args=args: decree(game, verb, **args))
    court = party.game.table.state.court
    assert {
        each.key: (each.name, each.rank, each.house or None, each.status)
        for each in Noble.objects.filter(departed=None)
    } == {key: (court.name(person), person.rank, person.house, person.status) for key, person in court.people.items()}
    held = {tenure.office.key: tenure.key for tenure in Tenure.objects.filter(ended=None)}
    assert held == {"throne": court.monarch} | {key: person.key for key, person in court.holders().items()}
    assert Fortune.objects.filter(turn=1).count() == 2
    assert "Zed Hart becomes Minister of the Navy" in party.browser("p1").get(f"{party.url}court/nobles/zed/").text
