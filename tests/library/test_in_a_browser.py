from playwright.sync_api import expect

from library.models import Page
from rulings.models import Petition
from tests.harness.live import look, press
from tests.harness.party import Party
from tests.library.shelf import write
from tests.pictures.files import drawn

TEXT = """He came down from [[Kolvir]] in the **third** winter, and has not been seen in [[Arden]] since.

## What is said of him

> He paints, and what he paints comes true.

| Attribute | Rank |
|---|--:|
| Psyche | 1 |
| Warfare | 4 |

He is in truth ||quite mad||.

"""
PASTE = """(box, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "map.png", { type: "image/png" }));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_a_gm_writes_a_page_with_the_editor_and_reveals_it(browser):
    party = Party("wager")
    write(party, "gm", "Kolvir", audience="*", kind="setting").unread.all().delete()
    write(party, "gm", "Arden", kind="setting")
    ann = browser.open(party.people["p1"], f"{party.url}library/")
    gm = browser.open(party.gm, f"{party.url}library/new/")
    box = gm.get_by_label("Text", exact=True)
    expect(gm.get_by_role("toolbar")).to_be_visible()
    gm.get_by_label("Title").fill("Brand")
    gm.get_by_label("Kind").select_option("NPC")
    box.fill(TEXT)
    gm.get_by_role("button", name="GM only").click()
    gm.keyboard.type("He hired the assassin.")
    gm.keyboard.press("Control+End")
    box.evaluate(PASTE, list(drawn("teal", (600, 200))))
    expect(gm.locator("editor-notes")).to_contain_text("map.png has been added")
    typed, context = box.input_value(), gm.context
    gm.close()

    gm = context.new_page()
    gm.goto(f"{party.url}library/new/")
    expect(gm.get_by_label("Text", exact=True)).to_have_value(typed)
    expect(gm.get_by_label("Title")).to_have_value("Brand")
    gm.get_by_role("button", name="Preview").click()
    expect(gm.locator(".editor-preview .gm-only")).to_contain_text("assassin")
    look(gm, "library-editor", axe=True)
    portrait = {"name": "brand.png", "mimeType": "image/png", "buffer": drawn("maroon", (300, 400))}
    gm.get_by_label("Portrait").set_input_files(portrait)
    gm.get_by_role("button", name="Save the page").click()
    look(gm, "library-page-gm", axe=True)
    gm.wait_for_function("localStorage.length === 0")
    gm.get_by_role("link", name="Reveal it").click()
    gm.get_by_label("You and those you choose").check()
    gm.get_by_label("Ann").check()
    look(gm, "library-readers")
    gm.get_by_role("button", name="Save its readers").click()
    expect(gm.locator("#flash")).to_contain_text("1 new reader has been told")

    expect(ann.locator(".tabs .count")).to_have_text("1 unread")
    look(ann, "library-shelves", axe=True)
    ann.get_by_role("link", name="Brand").click()
    expect(ann.locator(".prose a:not(:has(img))")).to_have_text(["Kolvir"])
    expect(ann.locator("main")).not_to_contain_text("assassin")
    expect(ann.locator(".prose img")).to_have_js_property("naturalWidth", 600)
    look(ann, "library-page")
    expect(ann.locator(".spoiler")).to_have_css("color", "rgba(0, 0, 0, 0)")
    ann.locator(".spoiler").click()
    expect(ann.locator(".spoiler")).not_to_have_css("color", "rgba(0, 0, 0, 0)")
    assert Page.objects.get(title="Brand").kind == "npc"


def test_a_draft_outlives_a_live_update_and_goes_when_sent_or_on_signing_out(browser):
    party = Party("wager")
    ann = browser.open(party.people["p1"], f"{party.url}rulings/")
    box = ann.get_by_label("Your petition")
    expect(ann.locator("editor-tools")).to_be_attached()
    write(party, "gm", "News", audience="*")
    expect(ann.locator(".tabs .count")).to_have_text("1 unread")
    box.fill("A loan")
    box.select_text()
    ann.get_by_role("button", name="Bold").click()
    ann.reload()
    expect(box).to_have_value("**A loan**")
    look(ann, "petition-editor")
    press(ann, ann.locator("form:has(editor-tools) button.primary"))
    expect(ann.locator(".petition strong")).to_have_text("A loan")
    ann.wait_for_function("localStorage.length === 0")
    expect(box).to_have_value("")
    assert Petition.objects.get().markdown

    box.fill("A secret")
    ann.wait_for_function("localStorage.length === 1")
    ann.goto("/account/", wait_until="networkidle")
    ann.get_by_role("button", name="Sign out").click()
    assert ann.evaluate("localStorage.length") == 0
