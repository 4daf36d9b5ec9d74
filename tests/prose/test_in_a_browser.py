from playwright.sync_api import expect

from tests.harness.live import look, press
from tests.harness.party import Party
from tests.harness.programs import eventually

ORDERS = "## The first night\nI ride for **Kolvir**, trusting to [[Psyche]]."


def test_orders_and_posts_are_written_in_the_editor_and_leave_no_draft(browser):
    party = Party("throne-war", 2)

    def at_war():
        return any(offer.verb == "orders" for ask in party.visit("p1").asks for offer in ask.offers)

    # The live server may be the one that closes a window, and then nobody is awaited for a moment.
    eventually(lambda: party.play_on(until=at_war) or at_war())
    ann = browser.open(party.people["p1"], party.url)
    form = ann.locator("form:has(input[name=_verb][value=orders])")
    form.get_by_role("button", name="Preview").click()
    form.locator("textarea").fill(ORDERS)
    expect(form.locator(".editor-preview a")).to_have_text("Psyche")
    ann.wait_for_function("localStorage.length === 1")
    press(ann, form.locator("button.primary, button.seal").first)
    expect(ann.locator(".sealed .prose strong").first).to_have_text("Kolvir")
    ann.wait_for_function("localStorage.length === 0")
    look(ann, "orders-sealed")

    ann.goto(f"{party.url}talk/")
    expect(ann.locator("editor-tools")).to_be_visible()
    box = ann.locator("textarea[data-editor]")
    box.fill("Well **met**")
    ann.reload()
    expect(box).to_have_value("Well **met**")
    press(ann, ann.locator("form:has(editor-tools) button.primary"))
    expect(ann.locator(".prose strong")).to_have_text("met")
    ann.wait_for_function("localStorage.length === 0")
    expect(box).to_have_value("")
    expect(ann.locator("editor-tools")).to_have_count(1)
    expect(ann.locator("editor-notes")).to_have_text("")
