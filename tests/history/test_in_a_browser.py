from playwright.sync_api import expect

from tests.harness.live import look, press
from tests.harness.tabs import open_tab
from tests.history.scenes import stake, wager


def test_a_player_undoes_and_steps_back_and_the_gm_rewinds(browser):
    party = wager(2)
    gift = party.play("p1", "give", to="p2", coins=3)
    ann = browser.open(party.people["p1"], party.url)
    stake(party, "p1", odd=2)
    expect(ann.get_by_text("Your last move: Ann sealed an order")).to_be_visible()
    look(ann, "undo")
    press(ann, ann.get_by_role("button", name="Undo"))
    expect(ann.get_by_text("Your last move: Ann gives 3.")).to_be_visible()
    expect(ann.get_by_text("Your order is sealed")).to_have_count(0)

    gm = browser.open(party.gm, f"{party.url}journal/")
    gm.get_by_role("link", name=f"Entry {gift}").click()
    gm.get_by_role("link", name="Ann", exact=True).click()
    expect(gm.get_by_text("You have 7 coins.")).to_be_visible()
    look(gm, "past")
    gm.get_by_role("link", name="Previous").click()
    expect(gm.get_by_text("You have 10 coins.")).to_be_visible()
    gm.get_by_role("link", name="Rewind to here").click()
    gm.get_by_label("Reason").fill("The gift was a slip.")
    party.play("p2", "give", to="p1", coins=1)
    expect(gm.get_by_text("2 secrets told to Ann and Bob")).to_be_visible()
    look(gm, "rewind")
    gm.get_by_role("button", name="Rewind to entry 1").click()

    expect(ann.locator("#news summary")).to_have_text("The GM rewound the game to entry 1: The gift was a slip.")
    expect(ann.get_by_text("You have 10 coins.")).to_be_visible()
    open_tab(ann, "History")
    expect(ann.get_by_text("Undone", exact=True)).to_have_count(4)
    look(ann, "journal")
