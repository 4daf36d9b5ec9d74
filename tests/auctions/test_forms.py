"""What a player empties, types or has sealed on the page is what counts, and stays in sight."""

import re

import pytest

from auctions.charts import spending_chart
from auctions.rules.options import Options
from auctions.rules.picture import ladder_picture
from pictures.references import address
from tabletop.commands import read_commands
from tests.auctions.saleroom import Saleroom
from tests.auctions.test_pages import post_move, text
from tests.harness.party import Party
from tests.pictures.files import uploaded

STANDING = {"keep": ["rebma"], "picks": ["captain", "werewindle"], "reserve": 40}


def with_standing_choices():
    party = Party("throne-war", 2)
    for seat in ("p1", "p2"):
        party.play(seat, "bid", bids={"pattern": 50})
    party.run_jobs()
    party.play("p1", "bid", bids={"command": 20, "rebma": 5, "pattern-sword": 5}, **STANDING)
    party.play("p2", "bid")
    party.run_jobs()
    return party


def test_emptying_the_position_to_keep_a_pick_or_the_reserve_clears_it(db):
    party = with_standing_choices()
    hidden = re.findall('type="hidden" name="picks" value="(.*?)"', text(party.browser("p1").get(party.url)))
    post_move(party, "p1", "bid", {"keep": ["", ""], "picks": ["", "werewindle", *hidden], "reserve": ""})
    party.play("p2", "pass")
    party.run_jobs()
    own = party.visit("p1").view.own
    assert (own.keeps, own.picks, own.reserve) == ([], ["werewindle"], 0)


def test_a_form_shows_what_stands_though_a_mailed_order_left_it_out(db):
    party = with_standing_choices()
    party.play("p1", "bid", bids={"psyche": 3})
    page = text(party.browser("p1").get(party.url, headers={"Regnal-Unfold": "1"}))
    assert re.findall('<option value="([a-z]+)" selected', page) == ["rebma", "captain", "werewindle"]
    assert 'name="reserve" value="40"' in page


def test_none_by_mail_clears_and_leaving_out_keeps():
    room = Saleroom(2).round()
    room.bid("p1", {"command": 20, "rebma": 5, "pattern-sword": 5}, {"jewel": 50}, **STANDING)
    room.round().round(p1={"psyche": 1})
    assert (room["p1"].keeps, room["p1"].reserve) == (["rebma"], 40)
    letter = "bid psyche 2, keep none, picks none, reserve none, limits none"
    (command,) = read_commands(letter, room.ask("p1").offers).commands
    room.play("p1", "bid", **command.move.args)
    room.close()
    assert (room["p1"].keeps, room["p1"].picks, room["p1"].reserve, room["p1"].limits) == ([], [], 0, [])
    assert room.until("extras").holders("command") == {"marshal": "p1"}


def test_no_raise_keeps_a_typed_limit(db):
    party = with_standing_choices()
    button = f'<button form="{party.ask("p1").prompt}-bid" name="bids" value="none">No raise'
    assert button in text(party.browser("p1").get(party.url))
    post_move(
        party, "p1", "bid", {"bids": "none", "bids.psyche": "9", "limits.0.lot": "warfare", "limits.0.up-to": "60"}
    )
    order = party.ask("p1").order.move
    assert (order["bids"], order["limits"][0]["up-to"]) == ({}, 60)


def test_bids_stay_on_their_players_page_during_the_review(db):
    party = Party("throne-war", 2, options=Options(review="initial"))
    party.play("p1", "bid", bids={"psyche": 37, "pattern": 50})
    party.play("p2", "bid", bids={"pattern": 50})
    party.run_jobs()
    panels = [text(party.browser(seat).get(party.url)).split('id="locked"')[1][:700] for seat in ("p1", "p2")]
    assert ["Psyche 37" in panel for panel in panels] == [True, False]


@pytest.mark.parametrize("name", ["Bartholomew Featherstonehaugh", "Wilhelmina " * 5 + "III", "W" * 60])
def test_a_ladder_shows_a_whole_name(name):
    room = Saleroom(2).round(p1={"psyche": 5}).until("attribute")
    room.table.seats["p1"].name = name
    view = room.view("p2")
    drawn = re.findall('<text x="58"[^>]*>(.*?)</text>', ladder_picture(view, view.catalogue.lot("psyche")))
    assert "".join(drawn).replace(" ", "") == name.replace(" ", "")


def test_the_gm_makes_and_edits_an_npc_on_its_page_and_the_ending_has_a_chart(db):
    party = Party("throne-war", 2)
    gm, sent = party.browser("gm"), {"_prompt": party.ask("gm", "npc").prompt, "_verb": "npc"}
    assert "Name can't be empty" in text(gm.post(f"{party.url}new-npc/", sent))
    gm.post(f"{party.url}new-npc/", sent | {"name": "<i>Dara</i>", "ranks.psyche": "1st", "history": "Of **Chaos**"})
    (key,) = party.visit("gm").view.npcs
    assert '<option value="1st" selected>1st rank' in text(gm.get(f"{party.url}npcs/{key}/"))
    sheets = gm.get(f"{party.url}character-sheets/").text
    assert "Of <strong>Chaos</strong>" in sheets
    assert "&lt;i&gt;Dara" in sheets
    assert "Dara" not in party.browser("p1").get(f"{party.url}character-sheets/").text
    party.play_on()
    assert "Points spent at the auction" in spending_chart(party.visit("p1"))
    assert "Dara" not in party.browser("p1").get(f"{party.url}character-sheets/").text


def test_what_was_written_as_plain_text_stays_plain(db):
    party = Party("throne-war", 2)
    party.play_on(lambda: party.campaign.phase.startswith("The war"))

    def as_stored_before(game):
        game.table.state.report = "**2 * 3**"

    party.edit(as_stored_before)
    assert "**2 * 3**" in party.browser("p1").get(party.url).text


def test_a_picture_in_orders_or_a_private_report_is_for_their_readers_alone(db):
    party = Party("throne-war", 2)
    party.play_on(lambda: party.campaign.phase.startswith("The war"))
    plan, token = uploaded(party, "p1"), uploaded(party, "gm", "blue")
    party.play("p1", "orders", text=f"![The plan](picture:{plan.key})")
    party.play("p2", "pass")
    party.run_jobs()
    assert f'src="{address(party.id, plan.key)}"' in party.browser("gm").get(party.url).text
    party.play("gm", "report", text="Quiet.", private=[{"to": "p2", "text": f"![A token](picture:{token.key})"}])
    seen = {
        seat: [party.browser(seat).get(address(party.id, each.key)).status_code for each in (plan, token)]
        for seat in ("p1", "p2", "gm")
    }
    assert seen == {"p1": [200, 404], "p2": [404, 200], "gm": [200, 200]}
