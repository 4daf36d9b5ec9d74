import pytest

from auctions.rules import RULES
from auctions.rules.catalogue import Lot, Term
from auctions.rules.limits import worst_case
from auctions.rules.options import Options
from tabletop.errors import PromptClosed
from tabletop.game import Game
from tabletop.sealing import SEALED
from tests.auctions.saleroom import Saleroom


@pytest.mark.rule("TH1")
def test_a_throne_war_has_500_points_compulsory_pattern_and_no_selling_down():
    room = Saleroom()
    assert room["p1"].free == 500
    assert room.refusal("p1", {"pattern": 0}) == [("T2", "bids.pattern")]
    assert room.refusal("p1", {"logrus": 45}) == [("TH1", "bids.logrus")]
    assert room.until("extras").refusal("p1", verb="buy", sell=[{"attribute": "psyche", "to": "human"}])


@pytest.mark.rule("TH1")
def test_classic_auctions_attributes_and_sells_powers_at_fixed_prices():
    room = Saleroom(3, preset="classic")
    assert list(room.view("p1").places) == ["psyche", "strength", "endurance", "warfare"]
    room.round(p1={"psyche": 70}).until("extras")
    assert room.refusal("p1", verb="buy", sell=[{"attribute": "psyche", "to": "chaos"}]) == [
        ("TH1", "sell.0.attribute")
    ]
    assert room.refusal("p1", verb="buy", powers={"logrus": 45}) == [("TH1", "powers.logrus")]
    assert room.refusal("p1", verb="buy", powers={"pattern": 76}) == [("TH1", "powers.pattern")]
    assert room.refusal("p1", verb="buy", powers={"pattern": 75, "power-words": 10}) == [("T16", "")]
    sold = [{"attribute": "strength", "to": "human"}, {"attribute": "warfare", "to": "chaos"}]
    room.play("p1", "buy", powers={"pattern": 75}, sell=sold)
    room.play("p2", "buy", powers={"pattern": 75})
    room.until("war")
    assert [room.words("p1", key) for key in ("strength", "warfare", "stuff")] == [
        "Human rank",
        "Chaos rank",
        "10 Bad Stuff",
    ]
    assert room.words("p1", "pattern") == room.words("p2", "pattern") == "advanced"


@pytest.mark.rule("TH1")
def test_blank_needs_lots_and_then_runs_the_gms_own():
    options = Options(preset="blank")
    tables = RULES.default_tables(options)
    assert "Add a lot" in next(iter(RULES.setup_faults(options, tables, 3, True)))
    tables.lots = [
        Lot(key="charm", name="Charm", category="attribute"),
        Lot(key="vase", name="Vase", category="item", places={2: 1}, terms=[Term(lots=["charm"], divisor=2)]),
    ]
    assert not list(RULES.setup_faults(options, tables, 3, True))
    room = Saleroom(3, tables).round(p1={"charm": 19}).round(p1={"vase": 1}, p2={"vase": 10}).until("extras")
    assert room.holders("vase") == {"vase": "p1"}


@pytest.mark.rule("TH2")
def test_a_category_closes_on_a_round_with_no_raise_or_after_three_with():
    room = Saleroom().round().round()
    for amount in (1, 2, 3):
        assert room.state.category == "attribute"
        room.round(p1={"psyche": amount})
    assert room.state.category == "power"
    assert room.round().state.stage == "extras"


@pytest.mark.rule("TH2")
def test_a_bid_never_goes_down_or_past_the_budget():
    room = Saleroom()
    assert room.refusal("p1", {"psyche": 451}) == [("TH2", "bids")]
    room.round(p1={"psyche": 40}).round()
    assert room.refusal("p1", {"psyche": 39}) == [("TH2", "bids.psyche")]


@pytest.mark.rule("TH2")
def test_a_players_last_point_can_win_and_they_are_not_waited_for_again():
    room = Saleroom().round().round(p1={"jewel": 450}, p2={"jewel": 449})
    assert "p1" not in room.awaited()
    assert "p2" in room.awaited()
    assert room.until("extras").holders("jewel") == {"jewel": "p1"}


@pytest.mark.rule("TH3")
@pytest.mark.parametrize(
    ("disclosure", "seen", "told"),
    [
        ("names", [(1, "p2", 37), (2, "p1", 20)], ["Psyche: Player 2 at 37 (1st), Player 1 at 20 (2nd)"]),
        ("amounts", [(1, None, 37), (2, "p1", 20)], ["Psyche: 37, 20"]),
        ("rank", [(2, "p1", 20)], []),
    ],
)
def test_between_rounds_a_player_sees_what_the_gm_chose_of_the_category_on_sale(disclosure, seen, told):
    room = Saleroom(disclosure=disclosure).round(p1={"psyche": 20}, p2={"psyche": 37, "trump": 40})
    assert room.view("p1").ladders == {}
    ladders = room.round().view("p1").ladders
    assert [(rung.rank, rung.seat, rung.effective) for rung in ladders["psyche"].rungs] == seen
    assert room.told("p1", "T8")[0].working == told
    assert "trump" not in ladders


def limit_duel(ann=60, bob=45, **more):
    room = Saleroom(2)
    room.bid("p1", {"psyche": 20}, {"psyche": ann}, **more)
    room.bid("p2", {"psyche": 30}, {"psyche": bob})
    room.round().load(1)
    return room.round()


@pytest.mark.rule("TH4")
def test_ann_and_bob_end_45_to_44_and_both_pay():
    room = limit_duel()
    assert worst_case(room.view("p1"), room["p1"]) == 110
    room.until("power")
    assert room.amounts("psyche") == {"p1": 45, "p2": 44}
    assert [room["p1"].paid, room["p2"].paid] == [45, 44]


@pytest.mark.rule("TH4")
def test_limits_leave_the_points_kept_back():
    room = limit_duel(reserve=415)
    assert worst_case(room.view("p1"), room["p1"]) == 85
    assert room.round().amounts("psyche") == {"p1": 35, "p2": 36}


@pytest.mark.rule("TH4")
def test_a_limit_that_was_not_reached_stays_secret():
    low, high = limit_duel(60).until("war"), limit_duel(333).until("war")
    assert low.told("p2") == high.told("p2")
    assert low.view("p2") == high.view("p2")


@pytest.mark.rule("TH4")
def test_limits_are_served_in_order_of_priority_after_the_bids_made_by_hand():
    room = Saleroom(2).round().round()
    rows = [{"lot": "psyche", "up-to": 400, "priority": 2}, {"lot": "warfare", "up-to": 400, "priority": 1}]
    room.play("p1", "bid", limits=rows, reserve=200)
    room.round(p2={"psyche": 200, "warfare": 200})
    assert (room["p1"].held("warfare"), room["p1"].held("psyche")) == (201, 0)


@pytest.mark.rule("TH4")
def test_a_limit_stands_until_it_is_withdrawn():
    room = limit_duel()
    room.bid("p1", limits={"warfare": 5})
    room.play("p2", "bid", limits=[{"lot": "psyche"}, {"lot": "warfare"}])
    room.round()
    assert [limit.lot for limit in room["p1"].limits] == ["warfare", "psyche"]
    assert room.amounts("psyche") == {"p1": 31, "p2": 30}


@pytest.mark.rule("TH4")
def test_a_limit_bids_no_more_than_wins_a_place_outright():
    room = Saleroom().round(p1={"endurance": 30}, p2={"endurance": 30})
    room.bid("p3", limits={"admiral": 99})
    room.round(p1={"admiral": 40}, p2={"admiral": 5}).until("extras")
    assert room.amounts("admiral") == {"p1": 40, "p2": 5, "p3": 15}
    assert set(room.holders("admiral").values()) == {"p1", "p3"}


@pytest.mark.rule("TH4")
def test_final_limits_are_not_waited_for_but_may_be_taken_back():
    room = limit_duel(settled=True)
    assert room.awaited() == ["p2"]
    room.bid("p1", resume=True)
    assert room.round().awaited() == ["p1", "p2"]


@pytest.mark.rule("TH4")
def test_six_players_with_final_limits_reach_their_sheets_in_four_waits():
    room = Saleroom()
    for number, seat in enumerate(room.awaited()):
        room.bid(seat, {"psyche": 5}, {"psyche": 40 + number}, settled=True)
    room.round().round(p1={"marshal": 1, "jewel": 10}).close()
    assert room.awaited() == ["gm"]
    assert room.game.snapshot.waits == 4


@pytest.mark.rule("TH5")
def test_attributes_rank_by_rung_and_a_buy_up_ranks_half_a_step_below():
    bids = {f"p{number}": {"warfare": bid} for number, bid in enumerate([43, 42, 42, 40, 39, 21, 6, 5, 1], 1)}
    room = Saleroom(10).round(**bids).until("extras")
    words = [room.words(seat, "warfare") for seat in ("p2", "p3", "p4", "p8", "p10")]
    assert words == ["2nd rank", "2nd rank", "3rd rank", "7th rank", "Amber rank"]
    assert room.refusal("p8", verb="buy", **{"buy-up": {"warfare": 7}}) == [("TH5", "buy-up.warfare")]
    room.play("p8", "buy", **{"buy-up": {"warfare": 6}})
    room.until("war")
    assert (room.words("p8", "warfare"), room["p8"].paid) == ("rank 6.5", 56)


@pytest.mark.rule("TH6")
def test_extras_cost_their_listed_prices_and_the_rest_is_good_stuff():
    room = Saleroom(2).until("extras")
    assert room.refusal("p1", verb="buy", extras=[{"extra": "devotee", "points": 5}]) == [("TH6", "extras.0.points")]
    rows = [{"extra": key} for key in ("ally", "friend-at-court", "house-support", "devotee")]
    room.play("p1", "buy", extras=[*rows, {"extra": "devotee", "points": 6}, {"extra": "personal-shadow", "points": 4}])
    sheets = room.until("war").view("gm").sheets
    assert [each.points for each in sheets["p1"].extras] == [1, 2, 3, 4, 6, 4]
    assert [(sheet.stuff, sheet.stuff_rank) for sheet in sheets.values()] == [(430, 2), (450, 1)]


@pytest.mark.rule("TH6")
def test_a_sheet_sent_back_is_bought_afresh():
    room = Saleroom(2).until("extras")
    room.play("p1", "buy", extras=[{"extra": "artifact", "points": 450}])
    room.close()
    room.play("gm", "send-back", seats=["p1"], reason="No spikards.")
    assert room.awaited() == ["p1"]
    assert room.view("p1").own.sent_back == "No spikards."
    room.play("p1", "buy", extras=[{"extra": "artifact", "points": 400}])
    assert room.until("war")["p1"].free == 50


@pytest.mark.rule("TH7")
def test_the_gm_judges_a_turn_of_the_war_and_crowns_someone():
    room = Saleroom(3).round(p1={"warfare": 9}, p2={"warfare": 8}).round(p3={"jewel": 10}).until("war")
    room.play("p1", "orders", text="Storm the gate.")
    room.close()
    assert [each.orders for each in room.view("gm").characters.values()] == ["Storm the gate.", "", ""]
    room.play("gm", "contest", **{"in": "warfare", "between": ["p2", "p3"]})
    assert room.view("gm").contests[0].title == "Warfare: Player 2 prevails."
    room.play("gm", "move", what="jewel", to="p2")
    room.play("gm", "remove", who="p3")
    room.play("gm", "report", text="The gate falls.", private=[{"to": "p1", "text": "You are followed."}])
    seen = " ".join(event.text for event in room.told("p2"))
    assert [words in seen for words in ("The gate falls", "Storm", "followed", "prevails")] == [True] + [False] * 3
    assert (room.awaited(), room.holders("jewel")) == (["p1", "p2"], {"jewel": "p2"})
    room.close()
    room.play("gm", "crown", who="p2")
    assert room.game.outcome.winners == ["p2"]
    assert len(room.view("public").sheets) == 3


@pytest.mark.rule("TH7")
@pytest.mark.parametrize("moderated", [False, True])
def test_without_a_war_the_game_ends_at_sheets_that_stay_private(moderated):
    room = Saleroom(2, moderated=moderated, war=False).until("ended")
    assert room.game.outcome.winners == []
    assert list(room.view("p1").sheets) == ["p1"]


@pytest.mark.rule("TH7")
def test_a_war_that_nobody_can_judge_is_weighed_on_paper():
    room = Saleroom(2, moderated=False).round(p2={"psyche": 10}).until("weighed")
    assert room.game.outcome.text == "The auction is done. Strongest on paper: Player 2."
    assert room.told("p1", "TH7")[0].working == ["1st: Player 2, 8.9", "2nd: Player 1, 5.0"]
    assert list(room.view("p1").sheets) == ["p1", "p2"]


@pytest.mark.rule("TH4")
def test_a_limit_that_could_never_bid_is_refused():
    room, too_low = Saleroom(2), [("TH4", "limits.0")]
    assert room.refusal("p1", {"psyche": 20}, limits={"psyche": 20}) == too_low
    assert room.refusal("p1", limits={"pattern": 74}) == too_low
    room.round(p1={"psyche": 20}, p2={"psyche": 30}).round()
    assert room.refusal("p1", limits={"psyche": 30}) == too_low
    room.bid("p1", limits={"psyche": 31})
    assert room.round().amounts("psyche") == {"p1": 31, "p2": 30}


@pytest.mark.rule("TH4")
def test_a_limit_that_has_been_overtaken_may_stand_and_adds_nothing_to_the_worst_case():
    room = Saleroom(2)
    room.bid("p1", {"psyche": 20}, {"psyche": 25})
    room.round(p2={"psyche": 30}).round()
    assert worst_case(room.view("p1"), room["p1"]) == 70
    room.bid("p1", limits={"psyche": 25})


@pytest.mark.rule("TH8")
def test_a_blind_gm_reviews_nothing_and_sees_no_bid_while_another_is_missing():
    room = Saleroom(2, review="every")
    room.game = Game.start(room.game.setup, list(room.table.seats.values()), room.dice, blind=True)
    room.table, room.state = room.game.table, room.game.table.state
    before = room.view("gm")
    room.bid("p1", {"psyche": 77})
    room.close()
    assert (room.view("gm"), room.awaited()) == (before, ["p2"])
    told = [event for event in room.told("gm") if event.kind != SEALED]
    assert not any("review" in event.text or "77" in f"{event.text}{event.working}" for event in told)
    assert room.round().round().awaited() == ["p1", "p2"]


@pytest.mark.rule("TH8")
def test_the_gm_reviews_the_initial_bids_and_draws_wait_for_the_release():
    room = Saleroom(2, review=Options().review).round(p1={"psyche": 400})
    room.play("gm", "send-back", seat="p1", reason="Did you mean 40?")
    with pytest.raises(PromptClosed):
        room.bid("p2")
    room.round(p1={"psyche": 40}).play("gm", "release")
    room.round()
    assert (room.game.prompts()[0].hours, room.dice.count) == (24, 0)
    room.play("gm", "release")
    assert (room["p1"].held("psyche"), room.dice.count) == (40, 1)
    assert room.round().state.category == "power"


@pytest.mark.rule("TH8")
def test_every_round_can_be_reviewed_but_never_by_a_gm_who_plays():
    room = Saleroom(2, review="every")
    for _ in range(3):
        room.round().play("gm", "release")
    assert room.state.category == "power"
    assert Saleroom(2, review="every", moderated=False).round().state.stage == "prizes"


@pytest.mark.rule("TH8")
def test_missing_initial_bids_are_never_defaulted():
    room = Saleroom(2)
    room.bid("p1", {"psyche": 5})
    assert room.game.default(room.ask("p2").prompt) is None
    room.close()
    assert (room.state.stage, room.awaited()) == ("initial", ["p2"])
    assert (room.game.kept_order("p1"), room.game.kept_order("p2")) == (["Bids: Psyche 5, Pattern 50"], [])
    assert room.round()["p1"].committed == 55
    assert room.game.kept_order("p1") == []
