"""A battle from zones to an objective, through the pages and the table."""

import re

import pytest
from playwright.sync_api import expect

from postal.replies import receive
from skirmish.models import Battle, BattleTurn
from tests.campaigns.tabs import Tab, push
from tests.harness.live import look
from tests.harness.party import Party
from tests.harness.secrecy import assert_looks_the_same, comparable
from tests.postal.conftest import office  # noqa: F401
from tests.skirmish.field import stony_field
from tests.skirmish.tapping import Player

KEY = "regalia-raid"


@pytest.mark.slow
@pytest.mark.django_db
def test_neither_the_enemy_nor_a_spectator_can_tell_where_a_unit_is_hidden():
    one = Party(KEY, 2, scenario=stony_field())
    other = Party(KEY, 2, scenario=stony_field(), like=one)
    other.people["public"] = spectator = one.add_spectator()
    other.campaign.members.create(person=spectator)
    for party, place, order in ((one, "8/4", "hold"), (other, "40/3", "fire")):
        party.play("p2", "place", units=[{"unit": "archers", "at": place}])
        party.play("p1", "place")
        party.run_jobs()
        party.play("p2", "order", orders=[{"who": "archers", "do": order}])
        party.play("p1", "order")
        party.run_jobs()
    for seat in ("p1", "public"):
        assert_looks_the_same(one, other, seat)
    reels = [BattleTurn.objects.get(campaign=party.id).reel for party in (one, other)]
    assert reels[0] == reels[1]
    assert "archer-1" not in str(reels[0])
    assert "archer-1" in one.browser("p2").get(f"{one.url}report/1/").text


@pytest.mark.slow
def test_nor_can_they_from_a_pushed_frame_or_a_letter(office, monkeypatch):  # noqa: F811
    monkeypatch.setattr("postal.pictures.as_png", str.encode)  # What it is drawn from shows more, and sooner.

    def fought_by_reply(party, place, order):
        tabs, seen = {seat: Tab(party, seat) for seat in ("p1", "public")}, []
        letters, seats = office.letters(party), {party.people[seat].email: seat for seat in ("p1", "p2")}
        for texts in ({"p2": f"place archers {place}", "p1": "place"}, {"p2": f"order archers {order}", "p1": "order"}):
            for seat, text in texts.items():
                receive(letters[seat].reply(text))
            party.run_jobs()
            assert set(push(party, tabs).values()) <= {"main", "parts"}
            letters = {seats[each.to]: each for each in office.collect() if each.about != "answer" and each.to in seats}
            ours = letters["p1"]
            pictures = [part.get_content() for part in ours.mail.walk() if part.get_content_maintype() == "image"]
            words = [
                comparable(party, re.sub(r"http://[^\s\"]+|cid:[^\"]+", "", each)) for each in (ours.text, ours.html)
            ]
            seen += [*(tab.parts | {"home-link": "counts both campaigns"} for tab in tabs.values()), words, pictures]
        assert party.game.table.state.turn == 2
        return seen, party.game.table.state.members("archers", "up")[0].at

    one = Party(KEY, 2, scenario=stony_field())
    spectator = one.add_spectator()
    first, here = fought_by_reply(one, "8/4", "hold")
    other = Party(KEY, 2, scenario=stony_field(), like=one)
    other.people["public"] = spectator
    other.campaign.members.create(person=spectator)
    second, there = fought_by_reply(other, "40/3", "fire")
    assert here != there
    for mine, twins in zip(first, second, strict=True):
        assert mine == twins


def test_a_battle_is_deployed_by_tapping_and_decided_by_its_objective(browser):
    party = Party(KEY, 2, scenario=stony_field())
    baron, king = Player(browser, party, "p1"), Player(browser, party, "p2", touch=True, color_scheme="dark")

    king.button("Archers").click()
    king.tap((20, 20))
    expect(king.page.locator("#raid-hint")).to_contain_text("That is outside their zone")
    king.tap((42, 4))
    expect(king.page.locator(".preview")).to_contain_text("Archers: hidden, and not wholly in cover")
    look(king.page, "field-deploy")
    king.seal("Seal the deployment")

    baron.button("Knights").click()
    with baron.page.expect_response(lambda response: response.request.method == "POST"):
        baron.tap((12, 29.5))
    expect(baron.figures("knight")).to_have_count(5)
    look(baron.page, "field-deploy-wide")
    baron.seal("Seal the deployment")

    baron.reach("Orders for turn 1")
    expect(baron.figures("archer")).to_have_count(0)
    baron.button("Knights").click()
    baron.tap((22, 19))
    expect(baron.page.locator("#raid-hint")).to_contain_text("Ends at the market cross")
    look(baron.page, "field-orders")
    baron.seal()
    king.reach("Orders for turn 1")
    expect(king.figures("archer")).to_have_count(6)
    king.seal()

    king.reach("Orders for turn 2")
    expect(king.page.locator("#news")).to_contain_text("Their objective, “Seize the market cross”: held for 1 of 2")
    expect(king.page.locator("#raid-aims")).to_contain_text("Held for 1 of 2 turns")
    look(king.page, "field-turn-2")
    king.seal()
    baron.reach("Orders for turn 2")
    baron.seal()

    expect(baron.page.locator(".outcome")).to_contain_text("The Barons win: they hold the market cross.")
    baron.page.evaluate("document.getElementById('raid-skip').click()")
    look(baron.page, "field-ending")
    assert Battle.objects.get(campaign=party.id).way == "objectives"
    baron.page.get_by_role("link", name="Read the after-action report").click()
    expect(baron.page.locator("#raid-aims li[data-status=met]").first).to_contain_text("Seize the market cross")
    look(baron.page, "field-report")
