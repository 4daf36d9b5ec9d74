import pytest

from realms import models
from realms.rules import RULES
from realms.rules.facts import Accounts
from realms.rules.options import Options
from realms.rules.winter import winter
from tabletop.errors import Illegal
from tabletop.offers import Move
from tabletop.overruling import rule, ruling_offers
from tests.harness.party import Party
from tests.realms.setting import Realm

pytestmark = pytest.mark.rule("CH9")
AVERAGE = {"popularity": 3, "military": 3, "political": 3, "loyalty": 3}


def decree(game, verb, args):
    """What each viewer is told has changed."""
    game.forget_views()
    ruled = rule(game, [Move(verb=verb, args=args)], "Because.")
    return {viewer: [str(each) for each in found] for viewer, found in ruled.differences.items()}


@pytest.fixture
def realm():
    """Aria has a Poet and an unbuilt road to Boria, which is at war with Caria."""
    realm = Realm()
    realm.scholar("poet")
    realm.treaty("trade", road=["B2", "B3", "B4", "B5", "B6", "B7"], sections={"aria": 4, "boria": 1})
    realm.war("boria", "caria")
    realm.aria.dealings("caria").threat = "war"
    return realm


EXAMPLES = [
    ("treasury", {"country": "aria", "amount": -50}, ["The treasury of Aria: 200 → 150"]),
    (
        "pay",
        {"from": "aria", "to": "caria", "amount": 30},
        ["The treasury of Aria: 200 → 170", "The treasury of Caria: 200 → 230"],
    ),
    ("tax", {"country": "aria", "tax": "harsh"}, ["The tax of Aria: Fair → Harsh"]),
    (
        "army",
        {"country": "aria", "element": "bows", "count": 9},
        ["The army of Aria: 6 × Spears → 6 × Spears and 9 × Bows"],
    ),
    ("army", {"country": "aria", "element": "spears", "count": -6}, ["The army of Aria: 6 × Spears → nothing"]),
    ("camp", {"country": "aria", "hex": "B6"}, ["The camp of Aria: at Argos → near Byblos (B6)"]),
    (
        "fleet",
        {"country": "aria", "warships": 2, "patrol": 1},
        ["The warships of Aria: 0 → 2", "The patrols of Aria: 0 → 1"],
    ),
    ("cede", {"city": "akra", "to": "caria"}, ["The holder of Akra: Aria → Caria"]),
    (
        "border",
        {"hex": "B6", "city": "akra"},
        ["Hex B6: plains in the province of Byblos → plains in the province of Akra"],
    ),
    ("capital", {"city": "akra"}, ["The capital of Aria: Argos → Akra"]),
    (
        "city",
        {"city": "akra", "people": 9, "unrest": 2},
        ["The population of Akra, before buildings: 4 → 9", "Unrest in Akra: none → through year 2"],
    ),
    ("building", {"city": "akra", "building": "temple", "stands": "yes"}, ["The buildings of Akra: none → Temple"]),
    ("wonder", {"city": "akra", "work": "wonder", "stands": "yes"}, ["The Wonders of Akra: 0 → 1"]),
    (
        "ground",
        {"hex": "B3", "ground": "marsh"},
        ["Hex B3: plains in the province of Akra → marsh in the province of Akra"],
    ),
    ("rename", {"what": "city-akra", "name": "New Akra"}, ["The name: Akra → New Akra"]),
    ("qualities", {"who": "aria-heir", "age": 9}, ["Heir of Aria: At court, aged 20 → A child, aged 9"]),
    ("post", {"who": "aria-heir", "post": "boria"}, ["Heir of Aria: At court, aged 20 → Envoy to Boria, aged 20"]),
    ("spouse", {"who": "aria-rex"}, ["The spouse of Rex of Aria: Someone → none"]),
    (
        "crown",
        {"who": "aria-elder"},
        [
            "The ruler of Aria: Rex → Elder",
            "Rex of Aria: Ruler, aged 40 → At court, aged 40",
            "Elder of Aria: At court, aged 47 → Ruler, aged 47",
        ],
    ),
    (
        "newcomer",
        {"country": "aria", "name": "zeno", "sex": "male", "age": 30, **AVERAGE},
        [
            "Zeno of Aria: none → At court, aged 30",
            "The qualities of Zeno of Aria: none → Popularity 3, Military 3, Political 3",
        ],
    ),
    (
        "scholar",
        {"city": "bura", "speciality": "doctor", "name": "Galen"},
        ["The learned of Boria: none → Galen the Doctor"],
    ),
    ("kill", {"who": "aria-rex"}, ["Rex of Aria: alive → dead", "The ruler of Aria: Rex → Heir"]),
    ("retire", {"who": "aria-sage"}, ["The learned of Aria: Sage the Poet → none"]),
    (
        "war",
        {"attacker": "aria", "defender": "boria"},
        ["The overland trade agreement of Aria and Boria: in force → none", "Aria against Boria: none → war"],
    ),
    ("end-war", {"war": "boria-caria"}, ["Boria against Caria: war → none"]),
    (
        "treaty",
        {"from": "boria", "to": "caria", "treaty": "peace"},
        ["Boria against Caria: war → none", "The peace treaty of Boria and Caria: none → in force"],
    ),
    ("annul", {"treaty": "aria-road-boria"}, ["The overland trade agreement of Aria and Boria: in force → none"]),
    ("road", {"road": "aria-boria", "stands": "yes"}, ["The road of Aria to Boria: none → built"]),
    (
        "standing",
        {"country": "aria", "at": "caria", "forgive": True, "donations": 2},
        ["The standing of Aria in Caria: it threatens war → 2 donations to count"],
    ),
    (
        "reputation",
        {"country": "aria", "faithless": "yes", "schism": 3},
        ["Broken faith by the ruler of Aria: no → yes", "Schism in Aria: none → through year 3"],
    ),
]


@pytest.mark.parametrize(("verb", "args", "lines"), EXAMPLES, ids=[example[0] for example in EXAMPLES])
def test_a_ruling_changes_what_it_says_and_the_spring_still_resolves(realm, verb, args, lines):
    assert decree(realm.game, verb, args)["public"] == lines
    realm.close()
    assert not list(RULES.broken(realm.table))


def test_a_grant_has_its_own_line_in_the_years_accounts(realm):
    decree(realm.game, "treasury", {"country": "aria", "amount": 70})
    winter(realm.table)
    accounts = next(filter(None, map(Accounts.of, realm.table.events)))
    assert accounts.lines[0] == ("The GM's rulings", 70)
    assert accounts.opening + sum(amount for _, amount in accounts.lines) == accounts.closing


def test_a_new_city_takes_its_hex_and_a_ceded_one_loses_its_governor(realm):
    assert (
        "The holder of Nova: none → Aria" in decree(realm.game, "found", {"hex": "B5", "name": "Nova", "size": 2})["p2"]
    )
    decree(realm.game, "post", {"who": "aria-heir", "post": "nova"})
    decree(realm.game, "cede", {"city": "nova", "to": "boria"})
    assert (realm.akra.lands, realm.world.cities["nova"].lands, realm.aria.people["heir"].post) == (
        ["B3", "B4"],
        ["B5"],
        "court",
    )


def test_a_dead_ruler_is_succeeded_without_a_draw_and_the_last_character_is_spared(realm):
    for key in ("rex", "elder", "cadet"):
        decree(realm.game, "kill", {"who": f"aria-{key}"})
    assert (realm.aria.ruler, list(realm.aria.people), len(realm.state.deck.left)) == ("heir", ["heir"], 52)
    with pytest.raises(Illegal, match="Add an heir first"):
        decree(realm.game, "kill", {"who": "aria-heir"})


def test_the_gm_can_end_the_campaign(realm):
    decree(realm.game, "end", {"winners": ["boria"]})
    assert (realm.game.outcome.winners, realm.game.outcome.text) == (
        ["p2"],
        "The GM ends the campaign, and Boria wins.",
    )


def test_a_sealed_order_that_a_fine_makes_too_dear_loses_a_part(realm):
    realm.play("p1", "govern", tax="heavy", build=["palace-argos"])
    decree(realm.game, "treasury", {"country": "aria", "amount": -190})
    realm.close()
    assert (realm.aria.tax, realm.argos.buildings, realm.aria.treasury) == ("heavy", [], 10)


@pytest.mark.parametrize(
    ("verb", "args", "complaint"),
    [
        ("treasury", {"country": "aria", "amount": -201}, "Aria has only 200"),
        ("pay", {"from": "aria", "to": "aria", "amount": 1}, "two different countries"),
        ("army", {"country": "aria", "element": "spears", "count": -7}, "Aria has 6 elements of that kind"),
        ("border", {"hex": "B4", "city": "argos"}, "Akra itself stands at B4"),
        ("found", {"hex": "B5", "name": "Boria", "size": 1}, "The name Boria is taken"),
        ("found", {"hex": "B5", "name": "12", "size": 1}, "needs letters"),
        ("post", {"who": "aria-heir", "post": "bura"}, "Aria doesn't hold Bura"),
        ("treaty", {"from": "boria", "to": "caria", "treaty": "pact"}, "only peace while at war"),
    ],
)
def test_what_cannot_be_done_is_refused_in_words(realm, verb, args, complaint):
    with pytest.raises(Illegal, match=complaint):
        decree(realm.game, verb, args)


def test_an_envoy_who_waits_for_an_answer_cannot_be_ruled_dead():
    realm = Realm(cards_decide=False)
    realm.propose("pact", envoy="heir")
    with pytest.raises(Illegal, match="A proposal waits"):
        decree(realm.game, "kill", {"who": "aria-heir"})


def test_a_war_cannot_end_while_its_battle_waits_and_a_removed_element_is_not_lost_twice():
    realm = Realm(players=1)
    realm.war()
    realm.world.battle_ways, realm.aria.camp, realm.boria.camp = {"p1": "table"}, "B5", "B6"
    realm.march(march="boria")
    with pytest.raises(Illegal, match="A battle waits"):
        decree(realm.game, "end-war", {"war": "aria-boria"})
    decree(realm.game, "army", {"country": "aria", "element": "spears", "count": -5})
    realm.play("p1", "result", winner="boria", **{"attacker-lost": {"spears": 3}, "defender-lost": {"spears": 3}})
    assert (realm.aria.army, list(RULES.broken(realm.table))) == ({}, [])


def test_loyalty_is_told_only_to_its_country_and_a_gm_who_does_not_play(realm):
    told = decree(realm.game, "qualities", {"who": "boria-heir", "loyalty": 1})
    assert told["p2"] == told["gm"] == ["The Loyalty of Heir of Boria: 3 → 1"]
    assert told["p1"] == told["public"] == []


def test_a_gm_who_plays_learns_no_loyalty_from_a_ruling():
    seen = []
    for loyalty in (1, 5):
        realm = Realm(moderated=False)
        realm.state.loyalty["boria"]["heir"] = loyalty
        offers = ruling_offers(realm.game)
        changes = [("qualities", {"who": "boria-heir", "loyalty": 5}), ("kill", {"who": "boria-heir"})]
        seen.append((offers, [decree(realm.game, *change)["gm"] for change in changes], realm.told("p1")))
    assert seen[0] == seen[1]


@pytest.mark.django_db
def test_the_public_record_and_its_pages_follow_rulings():
    party = Party("civilized", 2, options=Options(countries=2))
    world = party.game.table.state.world
    one, other = world.countries.values()
    town, heir = world.cities_of(one.key)[1], list(one.people.values())[1]
    for change in [
        ("capital", {"city": town.key}),
        ("cede", {"city": one.capital, "to": other.key}),
        ("kill", {"who": f"{one.key}-{one.ruler}"}),
        ("treaty", {"from": one.key, "to": other.key, "treaty": "pact"}),
        ("war", {"attacker": other.key, "defender": one.key}),
    ]:
        party.edit(lambda game, change=change: decree(game, *change))
    row, treaty = models.Country.objects.get(key=one.key), models.Treaty.objects.get()
    assert (row.capital, row.ruler.split()[1]) == (town.name, heir.name)
    assert (treaty.kind, treaty.ended, treaty.broken_by) == ("pact", 1, None)
    assert f"passes from {one.name} to {other.name}" in party.browser("p2").get(f"{party.url}annals/").text
