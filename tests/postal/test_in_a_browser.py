import base64

from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.harness.live import look, press
from tests.harness.party import Party, new_person
from tests.harness.programs import eventually
from tests.postal.test_whole_game import lobby_of


def letter_to(office, address, about):
    return eventually(
        lambda: next((each for each in office.received if (each.to, each.about) == (address, about)), None)
    )


def as_shown(letter):
    """The HTML with its picture in place, as a mail program shows it."""
    html = letter.html
    for part in letter.mail.walk():
        if part["Content-ID"]:
            picture = base64.b64encode(part.get_content()).decode()
            html = html.replace(f"cid:{part['Content-ID'][1:-1]}", f"data:image/png;base64,{picture}")
    return html


def test_a_letter_fits_a_phone_and_its_link_plays_the_decision(office, browser):
    party = Party("throne-war", 3)
    ann = party.people["p1"]
    letter = letter_to(office, ann.email, "turn")
    page = browser.open(path="about:blank", width=360)
    page.set_content(as_shown(letter))
    look(page, "letter", axe=True)
    page.get_by_role("link", name="Decide on the web").click()
    press(page, page.get_by_role("button", name="Suggest a move"))
    look(page, "letter-link")
    press(page, page.locator("[data-plays]").first)
    expect(page.get_by_text("Your order is sealed")).to_be_visible()
    assert party.ask("p1").order

    page.goto(letter.paths[-1])
    look(page, "unsubscribe")
    page = browser.open(ann, f"{party.url}letters/")
    look(page, "letters")
    page.goto(f"{party.url}preferences/")
    page.get_by_role("button", name="Stop all of them").click()
    expect(page.get_by_text("letters are stopped")).to_be_visible()


def test_the_owner_sends_a_test_and_a_gm_seats_a_player_by_mail(office, browser):
    page = browser.open(new_person("Olga", is_superuser=True), "/server/")
    page.get_by_role("link", name="Set up the address and mail").click()
    page.get_by_role("button", name="send me a test letter").click()
    expect(page.get_by_text("The mail server took a test letter")).to_be_visible()
    look(page, "mail-setup")

    campaign, _, url = lobby_of("wager")
    office.refusals["mo@example.org"] = "550 5.1.1 No such user"
    page = browser.open(campaign.gm, url)
    page.get_by_text("Seat a player who only uses mail").click()
    page.get_by_label("Their name").fill("Mo")
    page.get_by_label("Their email address").fill("mo@example.org")
    page.get_by_role("button", name="Give them a seat").click()
    expect(page.locator("#seats")).to_contain_text("Mo")
    look(page, "seat-by-mail")
    letter_to(office, campaign.gm.email, "bounce")
    page.goto(f"{url}manage/")
    expect(page.get_by_text("Mail to Mo bounced")).to_be_visible()
    look(page, "bounce")
    assert Campaign.objects.get().seats.get().person.email == "mo@example.org"
