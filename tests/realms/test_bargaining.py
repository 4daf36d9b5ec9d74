import pytest

from realms.rules.treaties import close_the_year
from tests.realms.setting import Realm


@pytest.mark.rule("C8")
@pytest.mark.rule("C9")
def test_the_first_example_has_a_target_of_three():
    realm = Realm()
    odds = realm.odds("trade", by="road", border="theirs", donations=1)
    assert odds.terms[1:] == [("Road sections, 3 against 2", 1), ("1 donation of 25", -1)]
    assert odds.target == 3


def second_example():
    realm = Realm()
    realm.treaty("trade")
    realm.aria.people["elder"].post, realm.aria.people["elder"].at = "envoy", "boria"
    realm.aria.army, realm.boria.army = {"spears": 5}, {"spears": 11}
    realm.argos.buildings.append("university")
    return realm, {"contingents": 1, "give": ["noble-marriage", "university"]}


@pytest.mark.rule("C8")
@pytest.mark.rule("C9")
def test_the_second_example_has_a_target_of_five_and_eight_chances():
    realm, terms = second_example()
    odds = realm.odds("pact", **terms)
    assert sorted(term.value for term in odds.terms) == [-1, -1, 2, 2, 3]
    assert (odds.target, odds.verdict) == (5, "Agreed on 6 to King: 8 chances in 13")


@pytest.mark.rule("C8")
@pytest.mark.parametrize(("card", "agreed"), [(1, False), (5, False), (6, True), (13, True)])
def test_only_a_card_above_the_target_agrees(card, agreed):
    realm, terms = second_example()
    realm.propose("pact", card, **terms)
    assert ("pact" in [treaty.kind for treaty in realm.world.treaties]) == agreed
    assert bool(realm.aria.people["cadet"].spouse) == agreed
    assert realm.world.granting("boria", "university") == ["aria"] * agreed


def change(who, **values):
    def apply(realm):
        target = {"envoy": realm.aria.people["heir"], "ruler": realm.boria.sovereign}.get(who) or getattr(realm, who)
        for name, value in values.items():
            setattr(target, name, value)

    return apply


SEA = {"treaty": "trade", "by": "sea"}
ALONE = {"treaty": "marriage"}
ROWS = {
    "longer road": ({"treaty": "trade", "by": "road"}, None, 3 + 3),
    "transit asked": ({**SEA, "ask": ["transit"]}, None, 3 + 1),
    "transit given": ({**SEA, "give": ["transit"]}, None, 3 - 1),
    "college asked": ({**SEA, "ask": ["staff-college"]}, change("byblos", buildings=["staff-college"]), 3 + 1),
    "university given": ({**SEA, "give": ["university"]}, change("argos", buildings=["university"]), 3 - 1),
    "noble marriage": ({**SEA, "give": ["noble-marriage"]}, None, 3 - 1),
    "abler envoy": (SEA, change("envoy", political=5), 3 - 2),
    "abler host": (SEA, change("ruler", political=4), 3 + 1),
    "similar treaty": ({"treaty": "alliance"}, lambda realm: realm.treaty("pact"), 3 + 2 - 1),
    "donations": ({**SEA, "donations": 2}, None, 3 - 2),
    "passage asked": ({"treaty": "passage"}, None, 3 + 2),
    "passage given": ({**SEA, "give": ["passage"]}, None, 3 - 2),
    "twice the army": (ALONE, change("boria", army={"spears": 3}), 3 - 3),
    "more than twice": (ALONE, change("boria", army={"spears": 2}), 3 - 3 - 2),
    "armies in trade": (SEA, change("boria", army={"spears": 2}), 3),
    "raid threat": ({"treaty": "passage", "threat": "raid"}, None, 3 + 2 - 2),
    "contingents": ({"treaty": "pact", "contingents": 3}, None, 3 + 6),
    "one-sided aid": ({"treaty": "pact", "one-sided": True}, None, 3 - 2),
    "our broken faith": (SEA, change("aria", faithless=True), 3 + 2),
    "their broken faith": (SEA, change("boria", faithless=True), 3 - 2),
    "peace when losing": ({"treaty": "peace"}, lambda realm: realm.war(lead=-1), 3 + 2),
    "peace when winning": ({"treaty": "peace"}, lambda realm: realm.war(lead=1), 3 - 2),
    "royal marriage": ({**SEA, "give": ["royal-marriage"]}, None, 3 - 3),
    "our surprise attack": (SEA, change("aria", treacherous=True), 3 + 4),
    "their surprise attack": (SEA, change("boria", treacherous=True), 3 - 4),
    "our war": ({"treaty": "alliance"}, lambda realm: realm.war("aria", "caria"), 3 + 2 + 8),
    "their war": ({"treaty": "alliance"}, lambda realm: realm.war("boria", "caria"), 3 + 2 - 8),
    "war threat": ({"treaty": "passage", "threat": "war"}, None, 3 + 2 - 8),
}


@pytest.mark.rule("C9")
@pytest.mark.parametrize("row", ROWS)
def test_each_advantage_has_its_printed_value(row):
    terms, arrange, target = ROWS[row]
    realm = Realm()
    if arrange:
        arrange(realm)
    assert realm.odds(**terms).target == target


@pytest.mark.rule("C9")
@pytest.mark.parametrize(
    "terms",
    [
        {**SEA, "threat": "raid"},
        {**SEA, "threat": "war"},
        {**SEA, "contingents": 1},
        {**SEA, "border": "ours"},
        {**SEA, "give": ["university"]},
        {**SEA, "donations": 4},
        {"treaty": "pact", "ask": ["transit"]},
        {"treaty": "pact", "by": "road"},
    ],
)
def test_a_term_outside_its_limits_is_refused(terms):
    assert Realm().refusal("p1", "govern", propose=[{"to": "boria", **terms}]) == {"C9"}


@pytest.mark.rule("C9")
@pytest.mark.parametrize("verb", ["accept", "refuse"])
def test_a_player_answers_for_themself_and_nobody_else_hears_the_question(verb):
    realm = Realm(cards_decide=False)
    drawn = realm.dice.count
    realm.propose("pact")
    assert realm.ask("p2").title == "Aria proposes a defensive pact"
    assert [prompt.discreet for prompt in realm.game.prompts()] == [True]
    assert not any("Boria" in event.text for event in realm.told("p3"))
    realm.play("p2", verb)
    assert (len(realm.world.treaties), realm.dice.count) == (verb == "accept", drawn)


@pytest.mark.rule("C10")
def test_an_old_donation_counts_once_and_at_most_three_count():
    realm = Realm()
    realm.spring(donate={"boria": 3})
    assert (realm.aria.treasury, realm.boria.treasury) == (125, 275)
    realm.next_spring()
    realm.propose("passage", 13, donations=1)
    assert "3 donations of 25: −3" in realm.said("C8")
    realm.next_spring()
    assert realm.odds("pact").donations == 1
    realm.propose("pact", 13)
    realm.next_spring()
    assert realm.odds("marriage").donations == 0


@pytest.mark.rule("C10")
@pytest.mark.parametrize("raided", [False, True])
def test_an_empty_threat_is_broken_faith(raided):
    realm = Realm()
    realm.boria.camp = "B9"
    realm.propose("passage", 1, threat="raid")
    if raided:
        realm.march(march="B6", stance="raid", invade=True)
    close_the_year(realm.table)
    assert (realm.aria.faithless, realm.aria.treacherous) == (not raided, False)


@pytest.mark.rule("C11")
def test_asking_again_needs_a_later_year_and_a_lower_target_after_the_penalty():
    realm = Realm()
    realm.propose("pact", 5)
    realm.world.year -= 1
    realm.next_spring()
    assert realm.refusal("p1", "govern", propose=[{"to": "boria", "treaty": "pact", "donations": 3}]) == {"C11"}
    realm.next_spring()
    assert realm.refusal("p1", "govern", propose=[{"to": "boria", "treaty": "pact", "donations": 1}]) == {"C11"}
    odds = realm.odds("pact", donations=2)
    assert ("A similar proposal was refused", 1) in odds.terms
    assert odds.target == 4


@pytest.mark.rule("C12")
def test_the_third_refusal_loses_the_mission():
    realm = Realm()
    for donations in (0, 2, 3):
        assert bool(realm.aria.holder("envoy", "boria")) == bool(donations)
        realm.propose("pact", 1, donations=donations)
        realm.next_spring()
    assert realm.aria.holder("envoy", "boria") is None
    assert realm.aria.ledger["Missions sent"] == -10
    assert realm.refusal("p1", "govern", propose=[{"to": "boria", **SEA}]) == {"C12"}


@pytest.mark.rule("C13")
@pytest.mark.parametrize(("card", "agreed"), [(1, True), (7, True), (8, False), (13, False)])
def test_in_five_year_turns_low_cards_agree_whatever_the_advantages(card, agreed):
    realm = Realm(five_year=True)
    realm.aria.treacherous = True
    realm.propose("pact", card)
    assert len(realm.world.treaties) == agreed


@pytest.mark.rule("CH5")
def test_without_bargaining_a_seven_agrees_and_a_refusal_costs_nothing():
    realm = Realm(bargaining=False)
    realm.propose("pact", 6)
    realm.next_spring()
    realm.propose("pact", 7)
    assert [treaty.year for treaty in realm.world.treaties] == [2]


@pytest.mark.rule("CH7")
def test_a_weaker_country_has_its_bluff_called_without_a_card():
    realm = Realm()
    realm.aria.army = {"spears": 5}
    assert realm.odds("passage", threat="war").chances == 0
    drawn = realm.dice.count
    realm.propose("passage", threat="war")
    assert (realm.world.treaties, realm.dice.count) == ([], drawn)
    assert "calls the bluff" in realm.said("CH7")


@pytest.mark.rule("CH7")
def test_an_automated_country_repudiates_what_was_won_by_threats():
    realm = Realm(players=1)
    realm.treaty("passage", grants={"boria": ["passage"]}, coerced=True)
    realm.world.year = 3
    realm.close()
    assert "Boria repudiates the right of way that Aria won by threats." in realm.said("CH7")
    assert not realm.boria.faithless


@pytest.mark.rule("CH5")
def test_two_missions_with_the_same_errand_make_one_treaty():
    realm = Realm()
    realm.play("p2", "govern", propose=[{"to": "aria", "treaty": "pact"}])
    realm.propose("pact", 13, 13)
    assert len(realm.world.treaties) == 1
    assert realm.boria.treasury == 200


@pytest.mark.rule("CH5")
def test_a_right_of_way_opens_a_road_to_a_third_country():
    realm, far = Realm(), [{"to": "caria", "treaty": "trade", "by": "road"}]
    assert realm.refusal("p1", "govern", propose=far) == {"CH5"}
    realm.treaty("trade", grants={"boria": ["transit"]})
    realm.spring(13, propose=far)
    assert realm.world.treaties[-1].sections == {"aria": 8, "caria": 2}


@pytest.mark.rule("CH5")
def test_breaking_a_treaty_ends_it_and_is_broken_faith():
    realm = Realm()
    realm.treaty("pact")
    realm.spring(**{"break": ["pact-boria"]})
    assert (realm.world.treaties, realm.aria.faithless) == ([], True)


@pytest.mark.rule("CH5")
def test_an_ally_goes_to_war_and_a_peace_ends_one_for_five_years():
    realm = Realm()
    realm.treaty("alliance", "caria", "boria")
    realm.spring(declare=["boria"])
    assert realm.world.enemies("aria") == ["boria", "caria"]
    realm.next_spring()
    realm.propose("peace", 13)
    assert realm.world.enemies("aria") == ["caria"]
    for realm.world.year, stands in ((5, True), (6, False)):
        close_the_year(realm.table)
        assert bool(realm.world.between("aria", "boria")) == stands


@pytest.mark.rule("CH2")
def test_a_muster_counts_even_in_a_war_that_may_end_the_same_spring():
    realm = Realm()
    realm.play("p1", "govern", declare=["boria"], muster=True)
    realm.close()
    assert realm.aria.mustered
