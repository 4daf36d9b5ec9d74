from playwright.sync_api import expect

from members.models import Note
from tests.harness.live import look
from tests.harness.party import Party
from tests.harness.programs import eventually


def test_notes_are_saved_as_typed_through_a_new_round_and_a_lost_connection_and_then_a_vote_and_resigning(browser):
    party = Party("wager", 3)
    ann = browser.open(party.people["p1"], party.url, width=360)
    ann.get_by_text("Your private notes").click()
    box = ann.locator("#notes-text")
    box.fill("Bob bluffs.")
    expect(ann.locator("#notes-state")).to_have_text("Your notes are saved.")
    prompt = party.ask("p1").prompt
    for seat in ("p1", "p2", "p3"):
        party.play(seat, "stake")
    expect(ann.locator(f"#{prompt}")).to_have_count(0)
    expect(box).to_have_value("Bob bluffs.")

    ann.route("**/notes/", lambda route: route.abort())
    box.fill("Bob bluffs. Cleo doesn't.")
    expect(ann.locator("#notes-state")).to_contain_text("Not saved yet")
    ann.unroute("**/notes/")
    ann.get_by_role("button", name="Save notes").click()
    eventually(lambda: Note.objects.get().text == "Bob bluffs. Cleo doesn't.", "the notes to be saved")

    own, site = ann.context.cookies(), ann.evaluate("location.origin")
    ann.context.add_cookies([{"name": "regnal_csrf", "value": "a" * 32, "url": site}])  # As a new sign-in does.
    box.fill("Bob bluffs. Cleo doesn't. Dai might.")
    expect(ann.locator("#notes-state")).to_contain_text("you were signed out")
    ann.context.add_cookies(own)
    ann.get_by_role("button", name="Save notes").click()
    expect(ann.locator("#notes-state")).to_have_text("Your notes are saved.")

    bob = browser.open(party.people["p2"], f"{party.url}preferences/", width=360)
    look(bob, "my-settings", axe=True)
    bob.get_by_text("Pause the game").click()
    bob.get_by_role("button", name="Call a vote to pause").click()
    expect(ann.locator("#vote")).to_contain_text("has 1 of the 2")
    expect(box).to_have_value("Bob bluffs. Cleo doesn't. Dai might.")
    look(ann, "notes-and-vote", axe=True)
    ann.get_by_role("button", name="Vote to pause").click()
    expect(bob.get_by_role("button", name="Call a vote to resume")).to_be_visible()
    expect(box).to_have_value("Bob bluffs. Cleo doesn't. Dai might.")

    bob.goto(f"{party.url}preferences/")
    bob.get_by_role("link", name="Resign my seat").click()
    look(bob, "resign", axe=True)
    bob.get_by_role("button", name="Resign and leave").click()
    expect(bob.locator("#flash")).to_contain_text("You have left The trial.")
    expect(ann.locator("#players")).to_contain_text("Bot")
