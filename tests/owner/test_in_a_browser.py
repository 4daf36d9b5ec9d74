from playwright.sync_api import expect

from tests.accounts.test_ways_in_in_a_browser import click
from tests.harness.live import look
from tests.harness.party import Party, new_person
from tests.pictures.files import uploaded
from tests.talk.chat import say


def test_a_post_is_reported_and_its_writer_is_muted_and_then_suspended(browser, settings, tmp_path):
    settings.REGNAL_BACKUPS = tmp_path
    party, owner = Party("wager"), new_person("Olga", is_superuser=True)
    say(party, "p1", f"You are all cheats.\n\n{uploaded(party, 'p1').markdown}")
    page = browser.open(party.people["p2"], f"{party.url}talk/", width=360)
    look(page, "thread-with-report")
    for reader in ("The GM: Gwen", "The server’s owner: Olga"):
        click(page, "Report post 1", "link")
        page.get_by_label("What is wrong").fill("He does this every week.")
        page.get_by_label(reader).check()
        look(page, "report")
        click(page, "Report it")

    page = browser.open(party.gm, "/desk/")
    page.locator(f'a[href="{party.url}order/"]').click()
    click(page, "Mute Ann")
    look(page, "order", axe=True)
    ann = browser.open(party.people["p1"], f"{party.url}talk/")
    expect(ann.get_by_text("The GM has muted you")).to_be_visible()

    page = browser.open(owner, "/server/")
    click(page, "Back up now")
    click(page, "Reports", "link")
    look(page, "owner-reports", axe=True)
    click(page, "Open the account of Ann", "link")
    click(page, "Make a sign-in link")
    page.get_by_text("Suspend them").click()
    look(page, "owner-person", axe=True)
    click(page, "Suspend Ann")
    ann.reload()
    expect(ann.get_by_role("button", name="Sign in")).to_be_visible()
    for name in ("People", "Storage", "Settings", "Health", "Log"):
        click(page, name, "link")
        look(page, f"owner-{name.lower()}")
    expect(page.get_by_text("Olga suspended Ann.")).to_be_visible()
