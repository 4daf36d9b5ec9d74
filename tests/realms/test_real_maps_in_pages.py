import pytest
from playwright.sync_api import expect

from benchmarks.realms_maps import large_world
from realms.models import Country
from realms.rules import RULES
from tabletop.scenario_files import shipped
from tests.harness.live import look, press
from tests.harness.maps import tap_hex
from tests.harness.party import Party


def play_until(party, phase):
    """A live server may be in the middle of a job, so that nobody is awaited for a moment."""
    while not party.game.table.phase.startswith(phase):
        party.play_on(until=lambda: party.game.table.phase.startswith(phase))


def summer(party):
    for seat in party.people.keys() - {"gm"}:
        party.play(seat, "govern", muster=True)
    play_until(party, "Summer")


@pytest.mark.slow
def test_the_play_page_of_a_60_by_60_map_is_under_400_kb(db):
    party = Party("civilized", 8, bots=7, scenario=large_world())
    spring = party.browser("p1").get(party.url).content
    summer(party)
    marching = party.browser("p1").get(party.url).content
    assert b'name="by-sea"' in marching
    assert max(len(spring), len(marching)) < 400_000


def test_pyrrhus_sails_home_by_a_tap_and_the_gm_renames_a_city_by_another(browser):
    party = Party("civilized", 8, bots=5, scenario=shipped(RULES)["mediterranean"].scenario)
    seat = next(seat.key for seat in party.game.table.seats.values() if seat.side == "epirus")
    page = browser.open(party.people[seat], party.url)
    expect(page.locator("#own-country")).to_contain_text("280 BC, year 1 of")
    summer(party)
    page.reload()
    tap_hex(page, party.game.table.state.world.cities["ambracia"].hex)
    expect(page.locator("[name=march]")).to_have_value("ambracia")
    page.get_by_label("By sea").check()
    expect(page.locator("main")).to_contain_text("lands the army of Epirus at Ambracia")
    look(page, "mediterranean-summer")
    press(page, page.get_by_role("button", name="Give marching orders", exact=True))
    page.close()
    play_until(party, "Spring, 279 BC")
    for path, text in (
        ("annals/", "Pyrrhus lands the army of Epirus at Ambracia"),
        ("countries/", "Storm Pella"),
        ("treaties/", "280 BC"),
        ("world/", "Capital of Greece"),
        ("countries/egypt/maps/", "The Pharos"),
    ):
        assert text in party.browser(seat).get(party.url + path).text

    page = browser.open(party.gm, party.url + "rulings/new/")
    page.get_by_role("button", name="Rename anything").click()
    page.get_by_role("button", name="On the map").click()
    tap_hex(page, party.game.table.state.world.cities["rome"].hex)
    expect(page.get_by_label("What", exact=True)).to_have_value("city-rome")
    page.get_by_label("New name").fill("Roma Aeterna")
    page.get_by_label("Your reason").fill("The Senate insists.")
    look(page, "mediterranean-renaming")
    page.get_by_label("New name").press("Enter")
    press(page, page.get_by_role("button", name="Make the ruling"))
    assert Country.objects.get(name="Rome").capital == "Roma Aeterna"
