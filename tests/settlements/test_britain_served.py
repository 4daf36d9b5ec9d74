"""A scenario's game through its pages and by mail."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.settlements_maps import large_world
from settlements.rules import RULES
from settlements.rules.courts import outlaw
from settlements.rules.options import Options
from tabletop.scenario_files import shipped
from tests.battles.sitting import mail
from tests.harness.live import look, press
from tests.harness.maps import tap_hex
from tests.harness.party import Party
from tests.harness.programs import eventually
from tests.settlements.worlds import World, channel


def britain(players):
    return Party("blood-royale", players, options=Options(rounds=4), scenario=shipped(RULES)["britain-1066"].scenario)


def awaited(party, step):
    return lambda: any(prompt.step == step for prompt in party.game.prompts())


def play_until(party, done, but=()):
    """A live server moves the bots in its own time."""
    eventually(lambda: party.play_on(done, but) or done(), "the game to get there")


def test_william_taps_the_english_coast_and_lands_there(browser):
    party = britain(2)
    play_until(party, awaited(party, "marches"))
    page = browser.open(party.people["p2"], party.url)
    expect(page.locator("#goals")).to_contain_text("Rule or occupy London")
    hastings = party.game.table.state.realm.settlements["hastings"].hex
    tap_hex(page, hastings)
    expect(page.locator("[name='caen.route']")).to_have_value(hastings)
    page.locator("[name='caen.stance'][value=besiege]").check()
    expect(page.locator(".preview")).to_contain_text("Turn 5: Caen lands at Hastings")
    look(page, "britain-march", axe=True)
    press(page, page.get_by_role("button", name="Give your armies their orders", exact=True))
    play_until(party, lambda: party.game.table.state.realm.turns, but=["p2"])
    expect(page.locator("#armies tr", has_text="Caen")).to_contain_text("at sea")
    expect(page.locator("#armies tr", has_text="Caen").locator("img")).to_have_attribute("src", re.compile("Normandy$"))
    look(page, "britain-at-sea")
    press(page, page.get_by_role("button", name="Give your armies their orders", exact=True))
    play_until(party, awaited(party, "settlement"))
    page.goto(party.url + "replays/?turn=5")
    expect(page.locator("#replay")).to_contain_text("Caen lands at Hastings")
    look(page, "britain-replay")
    page.goto(party.url + "families/p2/")
    look(page, "britain-family")
    page.get_by_role("link", name="Odo of Bayeux").first.click()
    expect(page.locator("main")).to_contain_text("is the brother of William")


def test_a_voyage_is_ordered_by_mail_with_a_stop_at_sea():
    world = World(channel()).open_campaign()
    order = mail(world, "p2", "march calais: route f5 then Dover, stance besiege")["calais"]
    assert (order["route"], order["stance"]) == (["F5", "C2"], "besiege")


@pytest.mark.slow
def test_the_play_page_of_a_map_of_60_by_60_is_under_400_kb(db):
    party = Party("blood-royale", 8, options=Options(rounds=2), scenario=large_world())
    sizes = {}
    for step in ("marches", "settlement"):
        party.play_on(until=awaited(party, step))
        sizes[step] = len(party.browser("p1").get(party.url).content)
    assert max(sizes.values()) < 400_000


def test_so_is_that_of_a_gm_who_must_say_where_outlaws_ended(db):
    party = Party("blood-royale", 2, options=Options(rounds=2, campaigns="entered"), scenario=large_world())
    party.play_on(until=awaited(party, "dynasty"))
    party.edit(lambda game: outlaw(game.table, game.table.state.realm.courts_of("p1")[0]))
    party.play_on(until=awaited(party, "results"))
    page = party.browser("gm").get(party.url).content
    assert b"camps.0.hex" in page
    assert len(page) < 400_000
