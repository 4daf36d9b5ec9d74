from playwright.sync_api import expect

from tests.harness.live import look, press
from tests.harness.party import Party
from tests.rulings.bench import coins


def watching(browser, party, seat, path=""):
    page = browser.open(party.people[seat], party.url + path)
    expect(page.locator("body[data-connected]")).to_be_attached()
    return page


def test_a_petition_is_heard_ruled_on_and_seen_and_the_gm_moves_for_a_seat(browser):
    party = Party("wager")
    ann, bob, gm = (watching(browser, party, seat, "rulings/") for seat in ("p1", "p2", "gm"))
    ann.get_by_label("Your petition").fill("The dealer short-changed me.\nMay I have five coins back?")
    look(ann, "rulings-petition")
    press(ann, ann.get_by_role("button", name="Send the petition"))
    expect(ann.get_by_label("Your petition")).to_have_value("")
    expect(gm.locator(".tabs .count")).to_contain_text("1")
    look(gm, "rulings-waiting")

    gm.get_by_role("link", name="Answer it").click()
    gm.get_by_role("button", name="Grant coins").click()
    gm.get_by_label("To", exact=True).select_option("p1")
    gm.get_by_role("textbox", name="Coins").fill("5")
    gm.get_by_label("Your reason").fill("The dealer can’t count.")
    gm.reload()
    expect(gm.get_by_role("textbox", name="Coins")).to_have_value("5")
    expect(gm.get_by_label("Your reason")).to_have_value("The dealer can’t count.")
    party.play("p1", "give", to="p3", coins=1)
    expect(gm.locator("#page")).to_have_attribute("data-revision", str(party.campaign.revision))
    gm.get_by_role("textbox", name="Coins").press("Enter")
    expect(gm.locator("#ruling-preview")).to_contain_text("Coins of p1: 9 → 14.")
    look(gm, "rulings-preview", axe=True)
    gm.get_by_role("button", name="Grant the petition").dblclick()
    expect(ann.locator("#past")).to_contain_text("The dealer can’t count.")
    expect(bob.locator("#past .event")).to_have_text(["Ruling The GM made a ruling."])
    assert coins(party) == [14, 10, 11]
    look(ann, "rulings-answered")

    gm.get_by_role("button", name="View as Bob").click()
    gm.get_by_label("Odd").fill("2")
    press(gm, gm.get_by_role("button", name="Stake", exact=True))
    expect(bob.locator("#past")).to_contain_text("The GM made a move for Bob: Stakes.")
    look(gm, "rulings-lens")
    gm.get_by_role("button", name="Back to the GM’s view").click()
    expect(gm.locator("#lens")).to_have_count(0)
