import json

from playwright.sync_api import expect

from tabletop.characters import Character
from talk.posting import post
from tests.harness.live import look, press
from tests.harness.party import Party
from tests.pictures.files import uploaded
from tests.talk.chat import say

OPENING = """## The first night

The stair climbs **Kolvir** in a thousand turns, and the wind has had all day to sharpen itself on them. Far below, \
the lamps of the harbour go out one by one.

Somebody has left the Jewel on the top step, and it is still warm. What do you do?"""


def listening(browser, party, seat, path):
    """The page, and the frames that its socket has had."""
    page, frames = browser.open(party.people[seat]), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(json.loads(frame))))
    page.goto(party.url + path)
    expect(page.locator("body[data-connected]")).to_be_attached()
    return page, frames


def send(page, text):
    page.get_by_label("Your message").fill(text)
    press(page, page.get_by_role("button", name="Send"))


def test_talk_is_live_for_its_readers_and_silent_for_the_rest(browser):
    party = Party("wager")
    ann, _ = listening(browser, party, "p1", "talk/")
    bob, _ = listening(browser, party, "p2", "")
    cleo, frames = listening(browser, party, "p3", "talk/")
    look(ann, "talk-empty")
    ann.get_by_role("link", name="Start a thread").click()
    ann.get_by_label("Bob").check()
    ann.get_by_label("Your message").fill("Shall we **both** back odd?")
    look(ann, "talk-new")
    ann.get_by_role("button", name="Send").click()
    expect(bob.locator(".tabs .count")).to_have_text("1 unread")
    revision = party.campaign.revision
    say(party, "gm", "Welcome, all.")
    expect(cleo.locator("#posts")).to_contain_text("Welcome, all.")
    assert {frame.pop("revision") for frame in frames} == {revision}
    assert {frame.get("heard", 0) for frame in frames} == {0, 1}

    bob.goto("/")
    look(bob, "talk-home")
    bob.get_by_role("link", name="With Ann").click()
    ann.get_by_label("Your message").fill("Half a thought")
    send(bob, "/roll 2d6 / 2")
    expect(bob.locator(".fault")).to_contain_text("can’t be divided")
    expect(bob.get_by_label("Your message")).to_have_value("/roll 2d6 / 2")
    send(bob, "> both back odd\n\nLet the dice say.\n/roll 2d6+1 to trust Ann")
    expect(bob.get_by_label("Your message")).to_have_value("")
    expect(ann.locator(".roll")).to_contain_text("to trust Ann")
    expect(ann.get_by_label("Your message")).to_have_value("Half a thought")
    ann.reload()
    expect(ann.get_by_label("Your message")).to_have_value("Half a thought")
    send(ann, "Done.")
    expect(ann.get_by_label("Your message")).to_have_value("")
    expect(bob.locator("#posts")).to_contain_text("Done.")
    look(ann, "talk-thread", axe=True)
    expect(cleo.locator("#threads li")).to_have_count(1)


def test_a_post_made_while_the_socket_was_down_arrives_afterwards(browser, live):
    party = Party("wager")
    bob, _ = listening(browser, party, "p2", "talk/")
    live.stop()
    say(party, "p1", "Anyone there?")
    live.start()
    expect(bob.locator("#posts")).to_contain_text("Anyone there?")


def test_a_post_can_be_made_without_javascript(browser):
    party = Party("wager")
    ann = browser.open(party.people["p1"], party.url + "talk/", java_script_enabled=False)
    ann.get_by_label("Your message").fill("Hello")
    ann.get_by_role("button", name="Send").click()
    expect(ann.locator("#posts")).to_contain_text("Hello")


def test_a_scene_is_played_and_run_through_its_pages(browser, monkeypatch):
    party = Party("wager")
    characters = {"p1": [Character("c", "Corwin")], "gm": [Character("d", "Dworkin")]}
    monkeypatch.setattr(party.campaign.hosted.rules, "characters", lambda view, seat: characters.get(seat, []))
    thread = say(party, "gm", OPENING, "p1", "p2", title="The stair of Kolvir").thread
    dworkin = Character("d", "Dworkin", uploaded(party, "gm", "teal").key)
    post(
        thread,
        party.gm,
        "“You are late,” says a voice. “The Pattern does not care for [[lateness]].”",
        None,
        voice=dworkin,
    )
    post(thread, party.people["p2"], "I draw, and go up the steps two at a time.\n/roll 2d6+1 to keep my feet", None)
    post(thread, party.people["p2"], "Away until Monday: go on without me.", None, ooc=True)
    ann, _ = listening(browser, party, "p1", f"talk/{thread.slug}/")
    gm, _ = listening(browser, party, "gm", f"talk/{thread.slug}/")

    ann.get_by_label("Write as").select_option("Corwin")
    ann.get_by_text("Add a whisper").click()
    ann.get_by_label("Words of whisper 1").fill("I palm the *Jewel* as I pass.")
    send(ann, "I bow to the old man, and keep one hand on Greyswandir.")
    expect(ann.locator(".fault")).to_contain_text("Choose who hears")
    look(ann, "scene-refused")
    ann.get_by_role("group", name="Who hears whisper 1").get_by_label("The GM").check()
    press(ann, ann.get_by_role("button", name="Send"))
    expect(gm.locator(".whisper")).to_contain_text("palm the Jewel")
    expect(ann.get_by_label("Words of whisper 1")).to_have_value("")
    expect(ann.get_by_label("Words of whisper 1")).to_be_hidden()
    expect(ann.locator("#whispers :checked")).to_have_count(0)
    expect(ann.get_by_label("Write as")).to_have_value("c")

    ann.get_by_role("link", name="Change post 5").click()
    ann.get_by_label("Your message").fill("I bow to the old man, and keep one hand on Grayswandir.")
    ann.get_by_role("button", name="Save").click()
    gm.get_by_role("link", name="Edited").click()
    expect(gm.locator(".earlier")).to_contain_text("Greyswandir")
    look(gm, "scene-post", axe=True)
    gm.go_back()
    gm.get_by_role("link", name="Run this scene").first.click()
    look(gm, "scene-run", axe=True)
    gm.get_by_label("Who comes in").select_option("Cleo")
    gm.get_by_role("button", name="Bring in").click()
    expect(ann.locator("#posts")).to_contain_text("Cleo joins the scene")
    gm.get_by_label("Or as another NPC").fill("The ferryman")
    send(gm, "“Room for one more,” he calls from the dark water below.")
    expect(gm.get_by_label("Or as another NPC")).to_have_value("")
    expect(ann.locator(".speaker").last).to_have_text("The ferryman")
    look(ann, "scene", axe=True)
    ann.goto(f"{party.url}search/")
    ann.get_by_label("Search this campaign").fill("jewel")
    ann.keyboard.press("Enter")
    expect(ann.locator(".hits mark")).to_have_count(2)
    look(ann, "search", axe=True)


def test_a_whisper_is_kept_with_its_posts_draft(browser):
    party = Party("wager")
    page = browser.open(party.people["p1"], f"{party.url}talk/")
    page.get_by_label("Your message").fill("I bow.")
    page.locator("summary", has_text="Add a whisper").click()
    page.get_by_label("Words of whisper 1").fill("And palm the ring.")
    later = page.context.new_page()
    later.goto(page.url)
    expect(later.get_by_label("Words of whisper 1")).to_have_value("And palm the ring.")
    expect(later.get_by_label("Words of whisper 1")).to_be_visible()
