from playwright.sync_api import expect

from accounts import links
from tests.harness.live import look, press
from tests.harness.party import PASSWORD, Party


def fill_account(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Email address").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)


def stake(page, **amounts):
    for side, amount in amounts.items():
        page.locator(f"[name='on.{side}']").fill(str(amount))
    press(page, page.get_by_role("button", name="Stake", exact=True))


def connected(page):
    expect(page.locator("body[data-connected]")).to_be_attached()
    return page


def test_from_the_first_start_to_a_sealed_order(browser):
    look(browser.open(), "front")
    gm = browser.open(path=links.owner_link(), timezone_id="Europe/Paris")
    fill_account(gm, "Gwen")
    expect(gm.get_by_label("Time zone")).to_have_value("Europe/Paris")
    look(gm, "first-start")
    gm.get_by_role("button", name="Make my account").click()
    look(gm, "welcome")
    gm.get_by_role("link", name="New campaign of Wager").click()
    look(gm, "new-campaign")
    gm.get_by_role("button", name="Create the campaign").click()
    ann = browser.open(path=gm.get_by_label("Link for players").input_value())
    fill_account(ann, "Ann")
    look(ann, "join")
    ann.get_by_role("button", name="Take a seat").click()
    expect(gm.locator("#seats")).to_contain_text("Ann")
    bob = browser.open(path=gm.get_by_label("Link for players").input_value())
    fill_account(bob, "Bob")
    bob.get_by_role("button", name="Take a seat").click()
    gm.get_by_role("button", name="Add a bot").click()
    look(gm, "lobby")
    gm.get_by_role("button", name="Start the campaign").click()
    expect(ann).to_have_title("(1) Gwen’s Wager")
    stake(ann, odd=7)
    expect(ann.locator(".share .fault")).to_contain_text("Seven on odd is unlucky. W1")
    expect(ann.locator("[name='on.odd']")).to_have_value("7")
    look(ann, "refused")
    stake(ann, odd=6)
    expect(ann.locator(".sealed")).to_contain_text("Odd 6")
    expect(ann).to_have_title("Gwen’s Wager")
    look(ann, "sealed", axe=True)
    for page, path in [(bob, "/"), (ann, ann.url + "journal/"), (gm, gm.url + "manage/"), (gm, "/account/")]:
        page.goto(path)
        look(page, path.strip("/").rpartition("/")[2] or "home")


def test_a_half_filled_form_survives_a_rivals_move_a_changed_offer_and_a_reload(browser):
    party = Party("wager")
    ann = connected(browser.open(party.people["p1"], party.url))
    odd = ann.locator("[name='on.odd']")
    odd.fill("4")
    party.play("p2", "stake", on={"odd": 1})
    expect(ann.locator("#players")).to_contain_text("Sealed")
    expect(odd).to_have_value("4")
    expect(odd).to_be_focused()
    party.play("p2", "give", to="p1", coins=5)
    expect(ann.locator(".budget")).to_have_text("11 of 15 points left")
    expect(odd).to_have_value("4")
    ann.reload()
    expect(odd).to_have_value("4")


def test_a_page_shows_a_lost_connection_and_catches_up_when_it_is_back(browser, live):
    party = Party("wager")
    ann = connected(browser.open(party.people["p1"], party.url))
    live.stop()
    expect(ann.locator("#connection")).to_contain_text("The connection is lost")
    party.play("p2", "give", to="p1", coins=3)
    ann.locator("[name='on.odd']").fill("2")
    ann.get_by_role("button", name="Stake", exact=True).click()
    expect(ann.locator("#connection")).to_contain_text("may not have been saved")
    live.start()
    expect(ann.locator("#latest")).to_contain_text("Bob gives 3.")
    stake(ann)
    expect(ann.locator(".sealed")).to_contain_text("Odd 2")
    expect(ann.locator("#connection")).to_be_hidden()


def test_a_move_can_be_made_without_javascript(browser):
    party = Party("wager")
    ann = browser.open(party.people["p1"], party.url, java_script_enabled=False)
    ann.locator("[name='on.even']").fill("3")
    ann.locator("[name='on.even']").press("Enter")
    expect(ann.locator(".sealed")).to_contain_text("Even 3")


def test_a_double_click_makes_one_move(browser):
    party = Party("wager")
    ann = connected(browser.open(party.people["p1"], party.url))
    sent = []
    ann.on("request", lambda request: request.method == "POST" and sent.append(request))
    ann.locator("[name='on.odd']").fill("2")
    ann.get_by_role("button", name="Stake", exact=True).evaluate("button => { button.click(); button.click(); }")
    expect(ann.locator(".sealed")).to_contain_text("Odd 2")
    party.play("p2", "give", to="p1", coins=1)
    expect(ann.locator("#latest")).to_contain_text("Bob gives 1.")
    assert len(sent) == 1
