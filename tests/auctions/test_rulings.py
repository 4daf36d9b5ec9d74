import pytest

from auctions.rules import RULES
from auctions.rules.options import Options
from tabletop.errors import Illegal
from tabletop.offers import Move
from tabletop.overruling import make_change, ruling_offers
from tests.auctions.saleroom import Saleroom
from tests.harness.every_ruling import never_made

pytestmark = pytest.mark.rule("TH9")


def bidding(**settings):
    room = Saleroom(3, **settings).round(p1={"psyche": 30}, p2={"psyche": 20, "pattern": 80})
    return room.round(p1={"jewel": 40, "rebma": 5}, p2={"jewel": 15, "rebma": 3, "command": 9})


def test_points_are_booked_as_a_grant_that_rivals_learn_of_with_the_results():
    room = bidding()
    told = room.rule("points", who="p3", by=25)
    assert told["p3"] == ["Player 3’s free points: 450 → 475", "Points that the GM has given Player 3: +0 → +25"]
    assert told["p1"] == []
    account = room.until("extras").view("p1").accounts["p3"]
    assert (account.granted, account.spent, account.left) == (25, 50, 475)


def test_a_fine_takes_only_free_points_and_leaves_enough_for_a_compulsory_power():
    room = Saleroom(2, moderated=False)
    room.rule("points", who="p2", by=-500)
    assert room["p2"].free == 50
    room.round().rule("points", who="p2", by=-500)
    assert (room["p2"].free, room["p2"].granted) == (0, -450)


def test_a_fine_after_the_auction_is_secret_bad_stuff_and_the_sheet_can_still_be_sealed():
    room = bidding().until("extras")
    public = room.view("public")
    room.rule("points", who="p3", by=-460)
    assert room.view("public") == public
    assert room.until("war").view("p3").sheets["p3"].stuff_words == "10 Bad Stuff"


def test_an_open_bid_is_changed_and_the_gm_makes_up_what_is_lacking():
    room = bidding(moderated=False)
    told = room.rule("bid", who="p3", lot="psyche", total=460)
    assert "Player 1 on Psyche: 30, 1st → 30, 2nd" in told["public"]
    assert (room["p3"].free, room["p3"].granted) == (0, 10)
    assert room.rule("bid", who="p1", lot="jewel", total=0)["public"] == []
    assert room.amounts("jewel") == {"p2": 15}


@pytest.mark.parametrize("disclosure", ["amounts", "rank"])
def test_a_gm_who_plays_cannot_find_a_hidden_bid_by_previewing_their_own(disclosure):
    room = bidding(moderated=False, disclosure=disclosure)
    assert "Player 3 on Psyche: none → 25" in room.rule("bid", who="p3", lot="psyche", total=25)["p3"]
    assert room.rule("bid", who="p1", lot="psyche", total=0)["p3"] == []


def test_a_gm_who_plays_cannot_find_a_rivals_modifier_by_previewing_a_bid_for_them():
    seen = []
    for modifier in (0, 30):
        room = bidding(moderated=False, disclosure="names").until("position")
        room["p2"].modifiers["rebma"] = modifier
        room["p2"].bids["rebma"].totals = [(0, 33 - modifier)]
        room.game.forget_views()
        before, change = room.view("p1"), Move(verb="bid", args={"who": "p2", "lot": "rebma", "total": 1})
        seen.append((before, make_change(room.game, change).differences["p1"]))
    assert seen[0][0] == seen[1][0]
    assert seen[0][1] == seen[1][1]


def test_a_changed_bid_on_a_sold_power_moves_the_advanced_form_and_the_price():
    room = bidding().until("position")
    room.rule("bid", who="p1", lot="pattern", total=90)
    assert room.fates("pattern") == {"p1": "advanced", "p2": "partial", "p3": "basic"}
    room.rule("bid", who="p3", lot="pattern", total=90)
    assert room.fates("pattern") == {"p1": "advanced", "p2": "partial", "p3": "partial"}
    assert room["p1"].paid == 120
    with pytest.raises(Illegal, match="A bid on Pattern is 50, or 75 or more"):
        room.rule("bid", who="p1", lot="pattern", total=60)


def test_a_buy_up_keeps_a_rank_when_its_rung_is_struck_out():
    room = bidding().until("extras")
    room.play("p3", "buy", **{"buy-up": {"psyche": 20}})
    room.until("war").rule("bid", who="p2", lot="psyche", total=0)
    assert [room.words(seat, "psyche") for seat in ("p1", "p2", "p3")] == ["1st rank", "Amber rank", "rank 1.5"]


def test_a_changed_modifier_decides_the_lot():
    room = bidding()
    assert room.rule("modifier", who="p2", lot="jewel", by=30)["p2"] == [
        "Player 2’s modifier on Jewel of Judgement: +33 → +63"
    ]
    assert room.until("extras").holders("jewel") == {"jewel": "p2"}


def test_withdrawn_limits_no_longer_bid():
    room = Saleroom(2)
    room.bid("p1", {"psyche": 20}, {"psyche": 60}, settled=True)
    room.round(p2={"psyche": 30}).rule("limits", who="p1")
    assert room.round().awaited() == ["p1", "p2"]
    assert room.round().amounts("psyche") == {"p1": 20, "p2": 30}


@pytest.mark.parametrize(("last", "category"), [(2, "power"), (3, "attribute")])
def test_the_last_round_is_the_one_that_the_gm_sets(last, category):
    room = bidding(raises=4 - last)
    room.rule("rounds", last=last)
    assert room.round(p1={"psyche": 31}).state.category == category


def test_a_withdrawn_lot_refunds_its_bids_and_goes_to_an_npc():
    room = bidding()
    assert "Jewel of Judgement: in the auction → withdrawn" in room.rule("withdraw", lot="jewel")["public"]
    assert room["p1"].free == 415
    assert room.until("extras").holders("jewel") == {}


def test_another_winner_pays_and_takes_the_item_and_the_first_is_refunded():
    room = bidding().until("extras")
    told = room.rule("award", lot="jewel", winners=["p2"])
    assert "Holder of Jewel of Judgement: Player 1 → Player 2" in told["public"]
    assert room.fates("jewel") == {"p1": "attuned", "p2": "won"}
    assert [room[seat].paid for seat in ("p1", "p2")] == [30 + 50 + 5 + 10, 20 + 80 + 9 + 15]


@pytest.mark.parametrize(
    ("winners", "why"), [(["p1", "p2"], "only 1 place"), (["p3"], "no bid on Rebma"), (["p2"], "won Command")]
)
def test_a_lot_goes_only_to_bidders_who_could_have_won_it(winners, why):
    with pytest.raises(Illegal, match=why):
        bidding().until("item").rule("award", lot="rebma", winners=winners)


def test_rulings_on_a_sheet_are_secret_and_outlast_the_buying_of_extras():
    room = bidding().until("extras")
    public = room.view("public")
    assert room.rule("rank", who="p3", lot="psyche", to="1-half")["p3"] == [
        "Player 3’s true Psyche: Amber rank → rank 1.5"
    ]
    room.rule("power", who="p3", lot="pattern", to="none")
    room.rule("power", who="p3", lot="trump", to="advanced")
    room.rule("attune", who="p3", lot="jewel", attuned="yes")
    room.rule("extra", who="p3", extra="Ally", name="Vialle", worth=2)
    assert room.view("public") == public
    sheet = room.until("war").view("p3").sheets["p3"]
    assert (sheet.trait("psyche").words, list(sheet.powers)) == ("rank 1.5", ["trump"])
    assert (sheet.attuned, sheet.extras[0].name, sheet.stuff) == (["Jewel of Judgement"], "Vialle", 450)
    room.rule("rank", who="p3", lot="psyche", to="bought")
    assert room.words("p3", "psyche") == "Amber rank"


@pytest.mark.parametrize("moderated", [True, False])
def test_only_a_gm_who_sees_the_sheets_can_take_an_extra_away(moderated):
    room = bidding(moderated=moderated).until("extras")
    room.rule("extra", who="p3", extra="Ally", worth=1)
    assert ("lose" in [offer.verb for offer in ruling_offers(room.game)]) == moderated
    if moderated:
        assert room.rule("lose", extra="p3-1")["p3"] == ["Player 3’s extras: Ally at 1 → none"]


def test_a_holding_is_made_handed_over_and_done_away_with():
    room = Saleroom(2)
    assert room.rule("create", name="Silver Arm", to="p1")["public"] == ["Holder of Silver Arm: none → Player 1"]
    assert room.rule("give", what="silver-arm", to="npc")["public"] == ["Holder of Silver Arm: Player 1 → an NPC"]
    room.rule("destroy", what="silver-arm")
    assert room.state.holdings == []


def test_a_character_is_put_out_between_turns_and_can_come_back():
    room = bidding().until("war")
    with pytest.raises(Illegal, match="when you judge the turn"):
        room.rule("remove", who="p1")
    room.close()
    assert "Holder of Rebma: Player 1 → an NPC" in room.rule("remove", who="p1")["public"]
    room.play("gm", "report", text="He falls.")
    assert room.awaited() == ["p2", "p3"]
    room.rule("restore", who="p1")
    room.close()
    room.play("gm", "report", text="He rises.")
    assert room.awaited() == ["p1", "p2", "p3"]


@pytest.mark.parametrize(
    ("who", "winners", "throne"), [("p2", ["p2"], ["The throne: empty → Player 2"]), ("nobody", [], [])]
)
def test_a_gm_who_plays_can_end_the_game_and_unsold_bids_come_back(who, winners, throne):
    room = bidding(moderated=False).until("power")
    assert room.rule("end", who=who)["gm"] == ["The game: going on → over", *throne]
    assert (room.game.outcome.winners, room.game.prompts(), room["p1"].free) == (winners, [], 470)


@pytest.mark.slow
def test_meddled_games_end_and_every_ruling_is_made():
    assert never_made(RULES, 3, Options(review="none", raises=1)) == []
