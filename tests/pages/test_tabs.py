from playwright.sync_api import expect

from rulings.petitions import petition
from tests.harness.live import look
from tests.harness.party import Party
from tests.harness.tabs import open_tab


def in_sight(page):
    return page.locator(".tabs a:visible").all_text_contents()


def test_a_phone_has_one_row_of_tabs_and_the_rest_are_reached_by_keyboard_with_no_script(browser):
    party = Party("blood-royale", 2, gm_plays=True)
    own = [tab.label for tab in party.campaign.hosted.tabs]
    page = browser.open(party.gm, party.url, java_script_enabled=False)
    assert in_sight(page) == ["Play", *own, "Talk", "Library", "Rules", "Journal"]
    page.set_viewport_size({"width": 360, "height": 800})
    assert in_sight(page) == ["Play", own[0], "Talk", "Rules"]
    assert page.locator(".tabs").bounding_box()["height"] < 50
    page.locator(".tabs summary").press("Enter")
    look(page, "more-tabs")
    assert sorted(in_sight(page)) == sorted(
        ["Play", *own, "Talk", "Library", "Journal", "Search", "Letters", "Rulings", "Rules", "My settings", "Manage"]
    )
    page.get_by_role("link", name="Manage").press("Enter")
    expect(page.locator(".tabs [aria-current]:visible")).to_have_text("Manage")


def test_a_tab_with_news_comes_into_the_row_and_the_menu_stays_open_meanwhile(browser):
    party = Party("wager", 2)
    page = browser.open(party.gm, party.url, width=360)
    page.locator(".tabs summary").click()
    petition(party.id, party.people["p1"], "Please")
    expect(page.locator(".tabs > a:visible", has_text="Rulings")).to_have_text("Rulings 1 unread")
    expect(page.get_by_role("link", name="Letters")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Letters")).to_be_hidden()
    open_tab(page, "Letters")
    expect(page.locator(".tabs [aria-current]")).to_have_text("Letters")
