from functools import partial

from playwright.sync_api import expect

from battles import starting
from campaigns.models import Campaign
from tests.battles.civilized import countries, elements, on_the_march
from tests.battles.scenes import Fight
from tests.harness.live import look, press
from tests.harness.party import SECRET


def test_two_armies_go_from_the_map_to_a_battle_by_plans_and_come_back_with_their_losses(browser, monkeypatch):
    monkeypatch.setattr(starting, "Campaign", partial(Campaign, secret=SECRET))
    party = on_the_march("plans")
    # With motion, the page would play the whole battle before it showed the ending.
    ann, bob = (browser.open(party.people[seat], party.url, reduced_motion="reduce") for seat in ("p1", "p2"))
    ann.locator("[name=march]").select_option(countries(party.game)[1].key)
    for page in (ann, bob):
        press(page, page.get_by_role("button", name="Give marching orders", exact=True))
    expect(ann.locator(".battle-waiting")).to_contain_text(
        " against ".join(each.name for each in countries(party.game))
    )
    look(ann, "battle-waiting", axe=True)

    gm = browser.open(party.gm, f"{party.url}fixtures/")
    expect(gm.get_by_role("link", name="Watch it")).to_be_visible()
    gm.get_by_role("button", name="Extend").click()
    expect(gm.locator("#flash")).to_contain_text("7 days more")
    look(gm, "fixtures", axe=True)

    for page in (ann, bob):
        page.get_by_role("link", name="Go to the battle").click()
        expect(page.locator("#whose-battle")).to_contain_text("The trial")
    for page in (ann, bob):
        press(page, page.get_by_role("button", name="Seal the plan").first)
    expect(ann.get_by_role("link", name="Back to the campaign")).to_be_visible()
    look(ann, "battle-over")
    ann.get_by_role("link", name="Back to the campaign").click()
    expect(ann.get_by_role("heading", name="Autumn orders")).to_be_visible()

    tolls = Fight(party).game.table.state.tolls
    lost = [sum(sum(kinds.values()) for kinds in tolls[side].losses.values()) for side in ("attackers", "defenders")]
    assert (elements(party), sum(lost) > 0) == ([7 - lost[0], 6 - lost[1]], True)
    for country in countries(party.game):
        row = ann.locator("section", has_text="The countries").locator("tr", has_text=country.name)
        expect(row.locator("td").first).to_have_text(str(country.elements))
    expect(ann.locator("#news")).not_to_contain_text("The campaign waits")
    ann.get_by_role("link", name="Watch the replay").first.click()
    expect(ann.locator("#raid-account")).to_be_visible()
