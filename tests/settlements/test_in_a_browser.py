import re

from playwright.sync_api import expect

from campaigns.models import Invitation
from settlements.models import Character, Settlement
from settlements.rules.options import Options
from tests.harness.live import look, press
from tests.harness.party import Party, new_person
from tests.harness.tabs import open_tab


def send(page, label):
    press(page, page.get_by_role("button", name=label, exact=True))


def awaits(page, title):
    expect(page.locator(".ask.awaited h2")).to_have_text(title)


def test_two_people_play_a_round_and_a_newcomer_joins_as_adventurers(browser):
    party = Party("blood-royale", 2, options=Options())
    ann, bob = pages = [browser.open(party.people[seat], party.url) for seat in ("p1", "p2")]
    look(ann, "royale-house")
    for page, name, faith in ((ann, "Valmont", "Sun Church"), (bob, "Thorne", "Old Grove")):
        page.get_by_label("Name of your house").fill(name)
        page.get_by_label(faith).check()
        send(page, "Found your house")

    awaits(ann, "Dynasty orders")
    realm = party.game.table.state.realm
    home, rival = (realm.town(court) for court in realm.courts.values())
    ann.get_by_label("Recruitment").check()
    look(ann, "royale-dynasty")
    send(ann, "Announce your festivals")
    awaits(bob, "Dynasty orders")
    send(bob, "Announce your festivals")

    awaits(ann, "Festival orders")
    ann.locator("[name='guests.0.who']").select_option(index=1)
    ann.locator("[name='guests.0.at']").select_option(rival.key)
    look(ann, "royale-festivals")
    send(ann, "Send your guests")
    awaits(bob, "Festival orders")
    send(bob, "Send your guests")

    awaits(ann, "Army orders")
    route = ann.locator(f"[name='{home.key}.route']")
    route.fill(rival.name)
    route.blur()
    expect(route).to_have_value(rival.hex)
    route.fill("")
    for halted in (home.hex, ""):
        ann.locator(f"[data-hex='{home.hex}']").click()
        expect(route).to_have_value(halted)
    timber = min(
        (hex for hex, kind in realm.resources.items() if kind == "timber"),
        key=lambda hex: len(realm.map.by_land(home.hex, hex)),
    )
    ann.locator(f"[data-hex='{timber}']").click()
    expect(ann.locator(f"[name='{home.key}.route']")).to_have_value(re.compile(f"{timber}$"))
    ann.get_by_label("Gather").check()
    expect(ann.locator(".preview")).to_contain_text("gathers timber")
    look(ann, "royale-march", axe=True)
    for title in ("Army orders", "Second army orders"):
        for page in pages:
            awaits(page, title)
            send(page, "Give your armies their orders")

    awaits(ann, "Settlement orders")
    low, high = map(int, ann.locator("form [data-forecast]").inner_text().split(" to "))
    expect(ann.locator("form .sum", has_text="Income")).to_contain_text("Timber")
    ann.locator("summary", has_text="Developments").click()
    ann.locator(f"[name='{home.key}.spend.barracks']").fill("2")
    expect(ann.locator(".preview")).to_contain_text("pays 2 towards Barracks: 2 of 7")
    expect(ann.locator(".preview .caution")).to_contain_text("unspent")
    look(ann, "royale-build")
    send(ann, "Spend your income")
    expect(ann.locator(".sealed .caution").first).to_be_visible()
    awaits(bob, "Settlement orders")
    bob.locator("summary", has_text="Technologies").click()
    for upgrade in ("Herblore", "Crossbows", "Masonry"):
        bob.get_by_role("button", name=f"Pay as much as you can on {upgrade}").click()
    expect(bob.locator("[data-left]")).to_have_text("0")
    send(bob, "Spend your income")

    awaits(ann, "Dynasty orders")
    assert low <= Settlement.objects.get(key=home.key).growth <= high
    ann.locator("#estates").get_by_role("link", name=home.name).click()
    expect(ann.locator(".slots .unfinished")).to_have_text(re.compile(r"Barracks.*2 of 7", re.DOTALL))
    look(ann, "royale-settlement")

    invitation = Invitation.objects.get(campaign=party.id, plays=True, seat=None)
    cleo = browser.open(new_person("Cleo"), invitation.get_absolute_url())
    cleo.get_by_role("button", name="Take a seat").click()
    awaits(cleo, "Enter the game")
    for row, (name, age, sex) in enumerate([("Robin", "25", "male"), ("Marian", "20", "female")]):
        cleo.locator(f"[name='party.{row}.name']").fill(name)
        cleo.locator(f"[name='party.{row}.age']").fill(age)
        cleo.locator(f"[name='party.{row}.sex']").select_option(sex)
        cleo.locator(f"[name='party.{row}.faith']").select_option("grove")
    cleo.get_by_text("Spouses, children, friends and enemies").click()
    cleo.locator("[name='ties.0.who']").fill("2")
    cleo.locator("[name='ties.0.is']").select_option("spouse")
    cleo.locator("[name='ties.0.of']").fill("1")
    look(cleo, "royale-entry")
    send(cleo, "Enter as adventurers")
    expect(cleo.locator("#estates")).to_contain_text("Robin's band")
    expect(bob.locator("#board")).to_contain_text("Robin's band")
    assert Character.objects.get(key="marian").spouse == "robin"


def test_the_pages_of_a_realm_in_its_fifth_round(browser):
    party = Party("blood-royale", 4, bots=3)

    def in_round_five():
        return party.game.table.state.realm.round >= 5

    # The live server's own ticker may have the bots' job in hand, so that `play_on` finds nothing to do yet.
    while not in_round_five():
        party.play_on(until=in_round_five)
    ann = browser.open(party.people["p1"], party.url, color_scheme="dark")
    look(ann, "royale-later")
    for main, tab in (("World", "Settlements"), ("World", "Families"), ("Rules", "Catalogue"), ("History", "Replays")):
        open_tab(ann, main, tab)
        look(ann, f"royale-{tab.lower()}", axe=tab == "Families")
    ann.get_by_role("link", name="2", exact=True).click()
    expect(ann.locator("#turn-title")).to_contain_text("Turn 2,")
    ann.get_by_role("button", name="Play").click()
    expect(ann.locator("#turn-title")).not_to_contain_text("Turn 2,")
    open_tab(ann, "World", "Families")
    ann.locator(".family-tree a text").first.click()
    expect(ann.locator("#annals-title")).to_be_visible()
    look(ann, "royale-character")
