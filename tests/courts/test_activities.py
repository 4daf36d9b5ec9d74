from itertools import product

import pytest

from courts.rules.counsel import GiveCounsel
from courts.rules.menu import of_kind
from courts.rules.plans import Plans
from tabletop.errors import Illegal
from tests.courts.salon import Salon, faces

pytestmark = pytest.mark.rule("FH4")


@pytest.mark.parametrize(
    ("key", "least", "cost", "target"),
    [
        ("recruit-dan", 7, 2, "dan"),
        ("court-heir", 11, 3, "heir"),
        ("propose-dan", 9, 1, "dan"),
        ("treachery-ike", 10, 4, "ike"),
    ],
)
def test_winning_someone_over_is_paid_for_and_goes_by_status(key, least, cost, target):
    for total in (least - 1, least):
        salon = Salon()
        salon.do(key, *faces(total))
        assert (salon[target].house == "p1", salon.house.ip) == (total == least, 20 - cost)


def test_the_odds_shown_are_the_share_of_all_rolls_that_succeed():
    tables, won = Salon().tables, 0
    for dice in product(range(1, 7), repeat=2):
        salon = Salon(tables)
        salon.secrets.counters = ["eve"]
        shown = next(each for each in of_kind(salon.view("p1"), "recruit") if each.key == "recruit-eve").attempt.chance
        salon.do("recruit-eve", *dice)
        won += salon["eve"].house == "p1"
        assert salon.secrets.counters == []
    assert (won, shown) == (30, 30 / 36)


def test_the_pretender_is_reached_by_travel_or_through_an_envoy():
    salon = Salon()
    salon.do("court-claimant", 6, 6)
    assert (salon["claimant"].house, salon.house.ip) == (None, 20)
    salon.do("send-hook-tarsia")
    salon.do("court-claimant", 6, 6)
    assert (salon["claimant"].house, salon.house.ip, salon.said("− 1 (by envoy)")) == ("p1", 16, True)


def test_socialising_can_bring_a_card_and_a_counter():
    salon = Salon()
    salon.do("socialise", 6, 6, 3)
    salon.do("socialise", 5, 5, 1)
    assert (salon.house.pp, salon.secrets.hand, salon.secrets.counters) == (23, ["scandal"], ["heir"])


def test_only_the_two_houses_learn_which_card_was_stolen():
    salon = Salon()
    salon.state.secrets["p2"].hand = ["alibi"]
    salon.do("intrigue-bob", 3, 4)
    assert (salon.secrets.hand, salon.state.secrets["p2"].hand) == (["alibi"], [])
    assert [salon.said("Alibi", seat) for seat in ("p1", "p2", "p3")] == [True, True, False]


def test_exposing_spends_a_scandal_card():
    salon = Salon()
    salon.secrets.hand = ["scandal"]
    salon.do("expose-ike", 4, 4)
    salon.do("expose-bob", 4, 4)
    assert (salon.secrets.hand, salon.purse("p2")) == ([], (16, 20))


def test_an_assassin_kills_or_stands_trial_and_the_master_is_accused_either_way():
    salon = Salon()
    salon.do("assassinate-ike", 3, 4, 1, 1, 1)
    assert (salon.said("Hook stands trial"), "ike" in salon.court.people, salon.purse()) == (True, True, (19, 15))
    salon.do("assassinate-ike", 4, 4, 1)
    assert ("ike" in salon.court.people, salon.purse()) == (False, (18, 10))


def test_a_table_is_rolled_once_a_turn_and_a_refusal_changes_nothing():
    salon = Salon()
    salon.run(Plans())
    before = salon.game.dump()
    with pytest.raises(Illegal, match=r"once a turn.*FH4"):
        salon.play("p1", "plan", first="music", fallback="music")
    assert salon.game.dump() == before


@pytest.mark.rule("FH3")
def test_the_fallback_is_used_only_when_a_rival_gets_there_first():
    salon = Salon()
    salon.run(Plans())
    for seat in ("p1", "p2"):
        salon.play(seat, "plan", first="recruit-dan", second="scholarship", fallback="music")
    salon.load(6, 6, 3, 3, 3, 3, 6, 6)
    salon.close()
    assert (salon["dan"].house, salon.purse(), salon.purse("p2")) == ("p1", (20, 18), (30, 20))


@pytest.fixture
def salon():
    """Ann is High Minister, with Status 6."""
    salon = Salon()
    salon.appoint("ann", "high-minister")
    return salon


def counsel(salon, key, total, *dice):
    salon.run(GiveCounsel(seat="p1", key=key), [*faces(total), *dice])


def test_a_dismissal_must_outweigh_the_officers_status(salon):
    salon.appoint("bob", "tarsia")
    counsel(salon, "dismiss-bob", 8)
    assert salon["bob"].office == "tarsia"
    counsel(salon, "dismiss-bob", 9)
    assert (salon["bob"].office, salon["bob"].place) == (None, "fandonia")


def test_an_honour_raises_status_and_prestige(salon):
    counsel(salon, "honour-ann", 8)
    assert (salon["ann"].status, salon.house.pp) == (4, 22)


@pytest.mark.parametrize(("plight", "kind"), [("fugitive", "pardon"), ("banished", "recall")])
def test_a_pardon_or_a_recall_brings_someone_home(salon, plight, kind):
    salon["hook"].plight, salon["hook"].place = plight, "velmark"
    counsel(salon, f"{kind}-hook", 6)
    assert (salon["hook"].plight, salon["hook"].place) == ("", "fandonia")


def test_evidence_takes_an_inquiry_straight_to_a_hearing(salon):
    salon.secrets.hand = ["evidence"]
    counsel(salon, "inquiry-bob", 3, 1, 1)
    assert (salon.said("Hearing:"), salon.said("accused"), salon.secrets.hand) == (True, False, [])
    counsel(salon, "inquiry-bob", 6, 1)
    assert salon.said("Bob is accused")


def test_a_good_audience_helps_the_next_turns_counsel(salon):
    salon.do("influence", 3, 3)
    for salon.court.turn in (4, 5):
        counsel(salon, "honour-ann", 5)
        assert salon["ann"].status == 4
