import threading
from urllib.parse import urlsplit

from playwright.sync_api import expect

from accounts.models import Person
from archives import checking
from auctions.rules.options import Options
from tests.archives.files import exported, regnal, say
from tests.campaigns.test_long_journals import tell
from tests.harness.live import look
from tests.harness.party import PASSWORD, Party
from tests.harness.programs import eventually
from tests.harness.tabs import open_tab


def test_from_a_receipt_to_the_chronicle_and_a_deleted_account(browser, tmp_path):
    party = Party("wager", 2, blind=True)
    party.play("p1", "stake", on={"odd": 2})
    page = browser.open(party.people["p1"], f"{party.url}journal/")
    page.get_by_role("link", name="Check the dice and your receipts").click()
    page.get_by_label("A receipt, commitment").fill(party.ask("p1").order.receipt)
    say(party, "p2", "Good luck.\n/roll 1d6")
    expect(page.locator("#chain")).to_contain_text("at entry 3")
    page.get_by_role("button", name="Check it").click()
    expect(page.locator("#check")).to_contain_text("That is the receipt for your order in entry 2.")
    look(page, "trust-running")

    link = regnal("import", exported(party, tmp_path), "--json")["gm"]["link"]
    newcomer = browser.open(path=urlsplit(link).path)
    look(newcomer, "claim")
    for label, value in (("Your name", "Gwen"), ("Email address", "gwen@example.org"), ("Password", PASSWORD)):
        newcomer.get_by_label(label).fill(value)
    newcomer.get_by_role("button", name="Take my place").click()
    open_tab(newcomer, "Settings")
    expect(newcomer.get_by_label("Link for Bob")).to_be_visible()
    look(newcomer, "claims")

    page.goto(party.url)
    eventually(lambda: party.play_on() or party.campaign.status == "finished", "the game to end")
    expect(page.locator("#keepsakes")).to_be_visible()
    look(page, "ending")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the chronicle").click()
    download.value.save_as(tmp_path / "chronicle.html")
    page.get_by_role("link", name="Check every roll").click()
    page.get_by_text("Work out one draw by hand").click()
    page.get_by_text("Every draw", exact=True).click()
    look(page, "trust-ended")
    page.goto((tmp_path / "chronicle.html").as_uri())
    look(page, "chronicle", axe=True)

    newcomer.goto("/account/")
    newcomer.get_by_role("link", name="Delete your account").click()
    look(newcomer, "delete")
    newcomer.get_by_label("Type your email address").fill("gwen@example.org")
    newcomer.get_by_role("button", name="Delete my account").click()
    expect(newcomer.locator("#flash")).to_contain_text("Your account has been deleted.")
    assert not Person.objects.filter(email="gwen@example.org").exists()


def test_the_gm_shows_the_sheets_and_a_players_page_follows(browser):
    party = Party("throne-war", 2, options=Options(review="none", raises=1, war=False))
    eventually(lambda: party.play_on() or party.campaign.status == "finished", "the game to end")
    player, gm = browser.open(party.people["p1"], party.url), browser.open(party.gm, party.url)
    expect(player.locator("#still-secret")).to_contain_text("stay secret until the GM shows them")
    expect(player.locator("#true-ranks")).to_have_count(0)
    gm.get_by_text("Show the character sheets to everyone").click()
    look(gm, "sheets-still-secret")
    gm.get_by_role("button", name="Show them now").click()
    expect(player.locator("#true-ranks")).to_contain_text("Bob")
    expect(player.locator("#still-secret")).to_have_count(0)


def test_a_long_journal_is_read_by_pages_and_its_check_ends_without_a_reload(browser, monkeypatch):
    party, may_start, links_of = Party("wager"), threading.Event(), checking.links_of
    tell(party, *[1] * checking.SHORT_JOURNAL, 205)
    eventually(lambda: party.play_on() or party.campaign.status == "finished")
    monkeypatch.setattr(checking, "links_of", lambda campaign: may_start.wait(60) and links_of(campaign))
    page = browser.open(party.people["p1"], f"{party.url}journal/?after={checking.SHORT_JOURNAL + 1}")
    page.get_by_role("link", name="Read the other 5 events of this entry").click()
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()
    look(page, "journal-long-entry")
    page.get_by_role("link", name="Check the dice and your receipts").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    look(page, "trust-checking", axe=True)
    may_start.set()
    expect(page.get_by_role("heading", name="Every check passes")).to_be_visible()
    expect(page.locator("#checking")).to_have_count(0)
