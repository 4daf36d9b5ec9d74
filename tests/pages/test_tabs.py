import re

import pytest
from playwright.sync_api import expect

from club import profiles
from rulings.petitions import petition
from tests.harness.live import look
from tests.harness.party import Party
from tests.harness.tabs import open_tab
from tests.talk.chat import say

ROW = ["Play", "World", "Talk", "History", "Rules", "Settings"]
# The game's own pages under World, History and Rules.
OWN = {
    "throne-war": (["Lots", "Results", "Sheets"], [], []),
    "fandonia": (["Houses"], ["Fortunes"], ["Odds"]),
    "blood-royale": (["Settlements", "Families"], ["Replays"], ["Catalogue"]),
    "civilized": (["Map", "Countries", "Treaties"], ["Chronicle"], []),
    "regalia-raid": (["Briefing"], ["Report"], []),
}


def in_sight(page, row):
    return page.locator(f"{row} a:visible").all_text_contents()


@pytest.mark.parametrize("game", OWN)
def test_everyone_has_the_same_six_tabs_and_each_page_is_under_one(db, game):
    party, (world, history, rules) = Party(game, 2), OWN[game]
    party.add_spectator()
    for reader in ("p1", "gm", "public"):
        tabs = party.browser(reader).get(f"{party.url}search/").context["tabs"]
        assert [tab.label for tab in tabs] == ROW
        assert [[page.label for page in tab.pages] for tab in tabs[1:]] == [
            [*world, "Library"],
            ["Talk"],
            ["Journal", "Letters", *history],
            ["Rules and tables", "Rulings", *rules],
            ["Manage", "My settings"] if reader == "gm" else ["My settings"],
        ]


def test_a_page_of_the_games_own_that_has_no_tab_is_under_world(db):
    party = Party("fandonia", 2)
    player = party.browser("p1")
    noble = re.search(r'href="([^"]+/nobles/[^"]+)"', player.get(f"{party.url}court/houses/").text)[1]
    assert [tab.label for tab in player.get(noble).context["tabs"] if tab.current] == ["World"]


def test_a_phone_has_one_row_of_tabs_and_their_pages_are_reached_with_no_script(browser):
    party = Party("blood-royale", 2, gm_plays=True)
    petition(party.id, party.people["p2"], "Please")
    say(party, "p2", "Hello")
    page = browser.open(party.gm, party.url, width=360, java_script_enabled=False)
    assert in_sight(page, ".tabs") == ["Play", "World", "Talk 1 unread", "History", "Rules 1 unread", "Settings"]
    assert page.locator(".tabs").bounding_box()["height"] < 50
    look(page, "tabs")
    open_tab(page, "World", "Families")
    assert in_sight(page, ".inner-tabs") == ["Settlements", "Families", "Library"]
    expect(page.locator(".banner [aria-current]")).to_have_text(["World", "Families"])
    look(page, "inner-tabs")
    page.get_by_role("link", name="Search").click()
    expect(page.get_by_label("Search this campaign")).to_be_visible()


def test_a_tab_counts_what_is_unread_under_it_and_leads_there(browser):
    party = Party("wager", 2)
    page = browser.open(party.gm, party.url, width=360)
    petition(party.id, party.people["p1"], "Please")
    expect(page.locator(".tabs a", has_text="Rules")).to_have_text("Rules 1 unread")
    open_tab(page, "Rules")
    expect(page.locator(".inner-tabs [aria-current]")).to_have_text("Rulings 1 unread")
    look(page, "unread-tab", axe=True)


def test_all_of_the_sites_links_fit_one_row_on_a_phone(browser):
    party = Party("wager", 2, gm_plays=True)
    profiles.of(party.gm)
    page = browser.open(party.gm, width=360)
    assert in_sight(page, ".masthead nav") == ["Home 1 to decide", "Desk", "Club", "Games", "Account", "Help"]
    assert page.locator(".masthead").bounding_box()["height"] < 60
    page.goto(party.url)
    assert "Club" in in_sight(page, ".masthead nav")
