"""An editor that was left open while its GM signed in again, which changes the CSRF token."""

from playwright.sync_api import expect

from scenarios.models import StoredScenario
from tests.scenarios.mapping import Editor, kept_channel


def change_token(page, letter):
    # Another Django site on the same host may have left a `csrftoken`.
    cookies = {"regnal_csrf": letter * 32, "csrftoken": "z" * 32}
    site = page.evaluate("location.origin")
    page.context.add_cookies([{"name": name, "value": value, "url": site} for name, value in cookies.items()])


def test_the_map_the_cast_and_the_story_go_on_saving(browser):
    editor = Editor.open(browser, kept_channel())
    page = editor.page
    change_token(page, "a")
    editor.choose("Terrain", "Forest")
    editor.tap("A1")
    assert editor.saved().map.grid.startswith("f")

    for tab, box, text, letter in [("Cast", "First year", "1066", "b"), ("Story", "Briefing", "A comet.", "c")]:
        page.get_by_role("link", name=tab, exact=True).click()
        page.wait_for_load_state()
        change_token(page, letter)
        with page.expect_response(lambda answer: answer.request.method == "POST") as saving:
            page.get_by_label(box, exact=True).fill(text)
        assert saving.value.status == 200
        expect(page.locator("#save-state")).to_have_text("All saved.")
    scenario = StoredScenario.objects.get().scenario
    assert (scenario.year, scenario.briefing) == (1066, "A comet.")
