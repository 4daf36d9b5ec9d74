from playwright.sync_api import expect

from tests.harness.live import look
from tests.harness.party import Party
from tests.harness.tabs import open_tab
from tests.pictures.files import drawn


def test_a_player_sets_arms_after_a_slip_and_a_rival_sees_them(browser):
    party = Party("wager", 2)
    rival, page = (browser.open(party.people[seat], party.url) for seat in ("p2", "p1"))
    open_tab(page, "Settings")
    page.get_by_role("link", name="Change arms or a portrait").click()
    for name, data, said in (("arms.svg", b"<svg/>", "is an SVG drawing"), ("arms.png", drawn(), "now bears these")):
        page.get_by_label("The new arms").set_input_files({"name": name, "mimeType": "image/png", "buffer": data})
        page.get_by_role("button", name="Save the arms").click()
        expect(page.locator("#flash")).to_contain_text(said)
    look(page, "pictures", axe=True)
    expect(rival.locator('img.arms[src$="size=arms"]').first).to_have_js_property("naturalWidth", 100)
