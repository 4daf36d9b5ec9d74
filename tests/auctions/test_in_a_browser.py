from playwright.sync_api import expect

from auctions.rules.options import Options
from campaigns.models import Campaign
from tests.auctions.test_bid_sheets import CLEAN
from tests.harness.live import look, press
from tests.harness.party import PASSWORD, Party, new_person
from tests.harness.programs import eventually
from tests.harness.tabs import open_tab


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def join(browser, link, name):
    page = browser.open(path=link)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Email address").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Take a seat").click()
    expect(page.locator("body[data-connected]")).to_be_attached()
    return page


def fill(page, title, cells):
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
    for label, amount in cells.items():
        page.get_by_label(label, exact=True).fill(str(amount))


def seal(page, title, cells, label="Seal my bids"):
    fill(page, title, cells)
    press(page, button(page, label))


def tab(page, *way):
    open_tab(page, *way)
    expect(page.locator(".banner [aria-current]")).to_have_text(list(way))


def test_a_gm_and_three_players_go_from_invitation_to_results_and_a_crowning(browser):
    gm = browser.open(new_person("Gwen"), "/games/throne-war/new/")
    button(gm, "Create the campaign").click()
    link = gm.get_by_label("Link for players").input_value()
    Campaign.objects.update(grace_minutes=0)
    ann, bob, cleo = (join(browser, link, name) for name in ("Ann", "Bob", "Cleo"))
    tab(gm, "World", "Lots")
    look(gm, "lots-editor")
    gm.get_by_role("link", name="Edit Trump Deck").click()
    gm.get_by_label("Winners pick from").fill("Dworkin's Deck\nThe Spare Deck\nThe Burnt Deck")
    look(gm, "edit-lot")
    button(gm, "Save").click()
    tab(gm, "Lobby")
    button(gm, "Start the campaign").click()

    fill(ann, "Initial bids", {"Bid on Psyche": 20, "Limit on Psyche": 60, "Bid on Sorcery": 20})
    seal(bob, "Initial bids", {"Bid on Psyche": 30, "Limit on Psyche": 45, "Bid on Warfare": 100})
    expect(ann.locator("#players")).to_contain_text("Sealed")
    expect(ann.get_by_label("Limit on Psyche")).to_have_value("60")
    expect(ann.get_by_label("Bid on Sorcery")).to_be_focused()
    expect(ann.locator(".budget")).to_have_text("410 of 500 points left")
    press(ann, button(ann, "Seal my bids"))
    expect(ann.locator(".bid-line .fault")).to_have_text("Sorcery must be 15, or 25 or more, not 20. T2")
    look(ann, "bid-refused", axe=True)
    fill(ann, "Initial bids", {"Bid on Sorcery": 25})
    expect(ann.locator(".preview")).to_contain_text("Worst-case bill135")
    press(ann, button(ann, "Seal my bids"))
    seal(cleo, "Initial bids", {"Bid on Strength": 80, "Bid on Pattern": 75})
    expect(button(gm, "Release the orders")).to_be_visible()
    expect(ann.locator("#locked")).to_contain_text("Sorcery 25")
    look(ann, "locked")
    look(gm, "review")
    press(gm, button(gm, "Release the orders"))

    prizes = "Initial bids on positions and items"
    fill(ann, prizes, {"Bid on Jewel of Judgement": 30, "Bid on Trump Deck": 8})
    expect(ann.locator(".bid-line", has_text="Jewel").first).to_contain_text("Modifier +23, effective 53")
    ann.get_by_text("If I win").click()
    ann.get_by_label("Trump Deck, choice 1").select_option("The Spare Deck")
    look(ann, "prize-bids")
    press(ann, button(ann, "Seal my bids"))
    for page, cells in [(bob, {"Bid on Command": 5, "Bid on Jewel of Judgement": 12}), (cleo, {"Bid on Command": 20})]:
        fill(page, prizes, cells)
        page.get_by_label("Leave the raises to my limits").check()
        press(page, button(page, "Seal my bids"))
    press(gm, button(gm, "Release the orders"))

    fill(ann, "Attributes, round 2", {"Bid on Endurance": 7})
    ann.get_by_label("Leave the raises to my limits").check()
    expect(ann.locator(".preview")).to_contain_text("Psyche: 1st at 31, raised by your limit")
    look(ann, "raises")
    look(gm, "gm-raises")
    ann.get_by_label("Limit on Endurance").fill("9")
    press(ann, button(ann, "No raise"))

    fill(ann, "Extras", {})
    expect(ann.get_by_role("img", name="Endurance: Ann at 1 (1st)")).to_be_visible()
    ann.get_by_label("Strength", exact=True).select_option("80")
    ann.get_by_label("Extra", exact=True).first.select_option("ally")
    ann.get_by_label("Who or what").first.fill("<b>Vialle</b>")
    expect(ann.locator(".preview")).to_contain_text("costs 81")
    look(ann, "extras")
    for page in (ann, bob, cleo):
        press(page, button(page, "Seal my sheet"))
    expect(button(gm, "Approve every sheet")).to_be_visible()
    look(gm, "approval")
    press(gm, button(gm, "Approve every sheet"))
    tab(cleo, "World", "Results")
    expect(cleo.locator(".holdings")).to_contain_text("Trump Deck (The Spare Deck)Ann")
    expect(cleo.locator("main")).to_contain_text("Bob: 5 + 50 = 55, wins")
    look(cleo, "results")
    tab(cleo, "Play")
    tab(ann, "World", "Sheets")
    expect(ann.locator(".character")).to_contain_text("Ally <b>Vialle</b>")
    expect(ann.locator(".character")).to_contain_text("Rank 1.5")
    look(ann, "character-sheet")
    tab(ann, "Play")

    seal(ann, "Orders for turn 1", {"Orders": "Call a storm down on Bob."}, "Seal my orders")
    for page in (bob, cleo):
        press(page, button(page, "Wait and watch"))
    expect(gm.locator("#orders")).to_contain_text("Call a storm down on Bob.")
    gm.get_by_label("Public report").fill("It rains on Kolvir.")
    gm.get_by_label("For Ann").fill("The Jewel tires you.")
    press(gm, button(gm, "Strength"))
    expect(gm.locator(".verdict")).to_contain_text("Strength: Cleo prevails.")
    expect(gm.get_by_label("Public report")).to_have_value("It rains on Kolvir.")
    look(gm, "judgement", axe=True)
    press(gm, button(gm, "Send the reports"))
    expect(ann.locator("#report")).to_contain_text("The Jewel tires you.")
    look(ann, "war")
    for page in (ann, bob, cleo):
        fill(page, "Orders for turn 2", {})
        press(page, button(page, "Wait and watch"))
    gm.locator("summary", has_text="Crown a monarch").click()
    gm.locator("[data-verb=crown]").get_by_label("Ann").check()
    press(gm, button(gm, "Crown a monarch"))
    expect(bob.locator(".outcome")).to_contain_text("Ann is crowned")
    look(bob, "crowned")


def test_a_sheet_of_bids_becomes_a_campaign_without_javascript(browser):
    page = browser.open(new_person("Gwen"), "/games/throne-war/sheet/", java_script_enabled=False)
    page.get_by_label("Or paste the cells").fill(CLEAN.replace("7,50", "7,60"))
    button(page, "Resolve the auction").click()
    expect(page.get_by_role("alert")).to_contain_text("Row 4, column F (Wen, Pattern)")
    look(page, "sheet-refused")
    page.get_by_label("A file").set_input_files({"name": "bids.csv", "mimeType": "text/csv", "buffer": CLEAN.encode()})
    button(page, "Resolve the auction").click()
    expect(page.locator("main")).to_contain_text("Zoë: 255 + 38 = 293, wins")
    look(page, "sheet-result")
    button(page, "Make a campaign of it").click()
    expect(page.get_by_label("Link for the seat of Íñigo")).to_be_visible()
    assert [seat.name for seat in Campaign.objects.get().seats.all()] == ["Zoë", "Íñigo", "Wen"]


def test_twelve_players_fit_a_phone(transactional_db, request):
    party = Party("throne-war", 12, bots=11)
    party.play_on(lambda: party.game.table.state.category == "position")
    # The live server starts only now, so that its ticker doesn't run the bots above.
    page = request.getfixturevalue("browser").open(party.people["p1"], party.url, color_scheme="dark")
    expect(page.locator("#ladders .ladder")).to_have_count(4)
    look(page, "twelve-dark")
    page.goto(f"{party.url}lots/psyche/")
    look(page, "lot")


def test_a_classic_character_buys_powers_and_sells_down_without_javascript(transactional_db, request):
    party = Party("throne-war", 2, bots=1, options=Options(preset="classic"), gm_plays=True)
    party.play("p1", "bid", bids={"psyche": 70}, settled=True)
    party.play_on(lambda: party.campaign.phase == "Extras")
    page = request.getfixturevalue("browser").open(party.people["p1"], party.url, java_script_enabled=False)
    page.get_by_label("Pattern").select_option("75")
    page.get_by_label("Attribute", exact=True).first.select_option("strength")
    page.get_by_label("Down to").first.select_option("human")
    page.locator("noscript button").click()
    expect(page.locator(".preview")).to_contain_text("leaves you with 20 Bad Stuff")
    look(page, "classic-extras")
    button(page, "Seal my sheet").click()
    eventually(lambda: party.game.outcome)
    page.reload()
    expect(page.locator(".character")).to_contain_text("Human rank")
    look(page, "ended")
