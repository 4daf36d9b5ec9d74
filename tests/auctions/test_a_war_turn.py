"""One turn of a throne war, as a group plays it. Ann has a phone, Bob and the GM have desks, and Cleo has only mail."""

import email
import email.policy
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from accounts.models import Person
from postal.replies import receive
from tests.auctions.test_in_a_browser import button, tab
from tests.harness.live import look, press
from tests.harness.party import Party, new_person
from tests.harness.programs import eventually
from tests.pictures.files import drawn
from tests.postal.conftest import office  # noqa: F401

ORDERS = "## The first night\n\nI wait for Bob on **Kolvir**, with the [[Jewel of Judgement]] in mind."
REPORT = "## The first night\n\nA storm breaks over **Kolvir**, and [[Dworkin]] is seen on the stair."


@pytest.fixture
def party(transactional_db, office):  # noqa: F811
    cleo = Person.objects.create_user("cleo@example.org", "Cleo", None)
    party = Party(
        "throne-war", like=SimpleNamespace(sitters=[new_person("Ann"), new_person("Bob"), cleo], gm=new_person("Gwen"))
    )
    for seat, warfare in {"p1": 40, "p2": 45, "p3": 10}.items():
        party.play(seat, "bid", bids={"warfare": warfare, "pattern": 50}, settled=True)
    party.run_jobs()
    for seat, lot in {"p1": "pattern-sword", "p2": "command", "p3": "rebma"}.items():
        party.play(seat, "bid", bids={lot: 5})
    party.run_jobs()
    for seat in ("p1", "p2", "p3"):
        party.play(seat, "buy")
    party.play_on(lambda: party.campaign.phase.startswith("The war"))
    return party


class Cleo:
    def __init__(self, post_office):
        self.office = post_office

    def letter(self, words):
        def find():
            return next(
                (each for each in self.office.received if each.to == "cleo@example.org" and words in each.prose), None
            )

        return eventually(find)

    def reply(self, words, text, picture=None):
        reply = email.message_from_bytes(self.letter(words).reply(text), policy=email.policy.default)
        if picture:
            reply.add_attachment(picture, maintype="image", subtype="jpeg", filename="IMG_0042.jpg")
        receive(reply.as_bytes())

    def has_read(self, words):
        return any(each.to == "cleo@example.org" and words in each.prose for each in self.office.received)


def unfold(page, title):
    page.locator("summary", has_text=title).click()


@pytest.mark.browser
def test_a_gm_and_three_players_play_a_turn_and_one_of_them_by_mail_alone(party, office, request):  # noqa: F811
    browser, cleo = request.getfixturevalue("browser"), Cleo(office)
    ann = browser.open(party.people["p1"], party.url, width=360)
    bob, gm = (browser.open(party.people[seat], party.url) for seat in ("p2", "gm"))

    unfold(ann, "Name and history")
    ann.get_by_label("Name optional").fill("Corwin")
    ann.get_by_role("textbox", name="History").fill("He woke in *Greenwood*, and remembered nothing.")
    press(ann, button(ann, "Save my name and history"))
    ann.get_by_role("textbox", name="Orders").fill(ORDERS)
    look(ann, "war-orders", axe=True)
    press(ann, button(ann, "Seal my orders"))
    press(bob, button(bob, "Wait and watch"))
    cleo.reply("Orders for turn 1", "portrait", drawn("teal", (600, 800), "JPEG"))
    cleo.reply("Orders for turn 1", 'sheet name "Fiona"\n\norders: I watch the stair by Trump.')

    gm.get_by_role("link", name="Make an NPC").click()
    gm.get_by_label("Name", exact=True).fill("Dworkin")
    gm.get_by_role("radio", name="Known").check()
    gm.get_by_label("Warfare").select_option(label="Rank 1.5")
    look(gm, "npc-form", axe=True)
    button(gm, "Save the NPC").click()
    expect(gm.locator("#sheet-p3 img.likeness")).to_have_js_property("naturalWidth", 600)
    look(gm, "sheets", axe=True)

    tab(gm, "Play")
    expect(gm.locator("#orders strong")).to_have_text("Kolvir")
    for name in ("Ann", "Dworkin"):
        gm.locator("#contests").get_by_label(name).check()
    press(gm, button(gm, "Warfare"))
    expect(gm.locator(".verdict")).to_contain_text("Warfare: Dworkin prevails.")
    gm.get_by_role("textbox", name="Public report").fill(REPORT)
    gm.get_by_role("textbox", name="For Cleo").fill("The Trump goes *cold*.")
    gm.get_by_role("textbox", name="For Bob").fill("It was Caine.")
    press(gm, button(gm, "Save as a draft"))
    expect(gm.get_by_text("A draft is saved.")).to_be_visible()
    look(gm, "judging", axe=True)

    gm.locator("#orders").get_by_role("link", name="Open a scene with Ann and Bob").click()
    gm.get_by_label("Write as").select_option(label="Dworkin")
    gm.get_by_role("textbox", name="Your message").fill("“Who climbs *my* stair at this hour?”")
    expect(gm.get_by_label("Title")).not_to_have_value(re.compile(" and "))
    look(gm, "new-scene")
    button(gm, "Send").click()
    scene = gm.url
    ann.goto(scene)
    expect(ann.locator(".post .speaker")).to_have_text("Dworkin")
    expect(ann.get_by_label("Write as").locator("option:checked")).to_have_text("Corwin")
    ann.get_by_role("textbox", name="Your message").fill("“Only a prodigal, grandfather.”")
    unfold(ann, "Add a whisper")
    ann.get_by_role("group", name="Who hears whisper 1").get_by_label("GM").check()
    ann.get_by_label("Words of whisper 1").fill("I loosen Grayswandir.")
    press(ann, button(ann, "Send"))
    expect(gm.locator(".whisper")).to_contain_text("I loosen Grayswandir.")

    gm.get_by_role("link", name="Run this scene").click()
    gm.get_by_label("Who comes in").select_option("p3")
    gm.get_by_label("What went before, too").check()
    button(gm, "Bring in").click()
    cleo.reply("Only a prodigal", "say as Fiona: “And a sister, who has been listening.”")
    bob.goto(scene)
    expect(bob.locator(".post .speaker")).to_have_text(["Dworkin", "Corwin", "Fiona"])
    expect(bob.locator(".post img.sitter")).to_have_js_property("naturalHeight", 256)
    assert "Grayswandir" not in bob.locator("#thread").inner_html()
    look(ann, "scene", axe=True)

    tab(gm, "World", "Library")
    gm.get_by_role("link", name="Write a page").click()
    gm.get_by_label("Title").fill("Oberon's letter")
    gm.get_by_label("Kind").select_option(label="Handout")
    gm.get_by_role("textbox", name="Text").fill("Trust **no one** in green.\n\n:::gm\nIt is forged.\n:::")
    button(gm, "Save the page").click()
    gm.get_by_role("link", name="Reveal it").click()
    gm.get_by_label("Everyone in the campaign").check()
    button(gm, "Save its readers").click()
    assert "<strong>no one</strong>" in cleo.letter("in green").html
    ann.goto("/")
    ann.get_by_role("link", name="Oberon's letter").click()
    expect(ann.locator(".leaf .prose")).to_have_text("Trust no one in green.")
    look(ann, "handout")

    gm = browser.open(party.people["gm"], party.url)
    expect(gm.locator("#contests").get_by_label("Dworkin")).to_be_checked()
    gm.get_by_role("textbox", name="For Bob").fill("It was Caine, on the stair.")
    unfold(gm, "Award points")
    gm.locator("[data-verb=award]").get_by_label("Ann").check()
    gm.locator("[data-verb=award]").get_by_label("Points").fill("8")
    press(gm, button(gm, "Award points"))
    unfold(gm, "Remove a character")
    gm.locator("[data-verb=remove]").get_by_label("Bob").check()
    press(gm, button(gm, "Remove a character"))
    press(gm, button(gm, "Send the reports"))
    assert "<em>cold</em>" in cleo.letter("The Trump goes").html
    bob.goto(party.url)
    expect(bob.locator("#news")).to_contain_text("Your character is out of the war")
    expect(bob.locator("#report")).to_contain_text("It was Caine, on the stair.")
    ann.goto(party.url)
    expect(ann.locator("#report").get_by_role("link", name="Dworkin")).to_be_visible()
    unfold(ann, "Choose what to buy")
    ann.locator("#advancement").get_by_label("Warfare").fill("45")
    expect(ann.locator("#advancement .preview")).to_contain_text("Warfare: from 2nd rank to rank 1.5, for 5")
    look(ann, "advancement", axe=True)
    press(ann, button(ann, "Spend my points"))
    expect(ann.locator(".character")).to_contain_text("Rank 1.5")
    assert not any(map(cleo.has_read, ["loosen Grayswandir", "forged", "It was Caine"]))
    assert Person.objects.get(name="Cleo").last_login is None
