from playwright.sync_api import expect

from campaigns.models import Campaign
from club import agreeing
from tests.club.scenes import new_lobby, party_of
from tests.harness.live import look, press
from tests.harness.party import new_person
from tests.harness.programs import eventually
from tests.pictures.files import drawn


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def test_a_newcomer_joins_and_resigns_a_substitute_finishes_and_the_table_plays_again(browser):
    campaign = new_lobby(name="Friday’s wager")
    url, (nina, bob, sue) = campaign.get_absolute_url(), map(new_person, ("Nina", "Bob", "Sue"))
    gm = browser.open(campaign.gm, url)
    gm.get_by_text("Rate it for the ladder").click()
    click(gm, "Propose a rated game")
    gm.get_by_text("Find players among").click()
    click(gm, "List it among the open games", "link")
    gm.get_by_label("Pitch").fill("Two quick rounds.\nNewcomers are welcome.")
    gm.get_by_label("Players in all").select_option("2")
    gm.get_by_label("Start by itself when full").check()
    look(gm, "listing", axe=True)
    click(gm, "List it")
    click(gm, "Invite a member by name", "link")
    gm.get_by_label("The member’s name").fill("bob")
    click(gm, "Invite")
    look(gm, "lobby", axe=True)

    bobs = browser.open(bob)
    click(bobs, "Accept or decline", "link")
    look(bobs, "invitation", axe=True)
    click(bobs, "Accept")
    click(bobs, "Agree to a rated game")
    eventually(lambda: not agreeing.awaited(campaign, list(campaign.seats.all())), "Bob to agree")

    ninas = browser.open(nina, width=360)
    look(ninas, "newcomer")
    click(ninas, "See all open games", "link")
    ninas.get_by_label("Each turn").select_option("slow")
    click(ninas, "Filter")
    look(ninas, "open-games", axe=True)
    click(ninas, "Friday’s wager", "link")
    look(ninas, "open-game", axe=True)
    click(ninas, "Take a seat")
    expect(ninas.locator("#players")).to_contain_text("Bob")
    ninas.goto(f"{url}preferences/")
    look(ninas, "my-settings")
    click(ninas, "Resign my seat", "link")
    click(ninas, "Resign and leave")

    gm.goto(f"{url}manage/")
    click(gm, "Post the seat of Nina")
    ninas.reload()
    click(ninas, "Substitute wanted for Nina", "link")
    expect(ninas.locator("main")).to_contain_text("You have seen this game’s secrets")
    sues = browser.open(sue, width=360)
    click(sues, "Substitute wanted for Nina", "link")
    sues.get_by_label("A few words for the GM").fill("I can move every evening.")
    look(sues, "call", axe=True)
    click(sues, "Offer to take the seat")
    expect(gm.get_by_text("I can move every evening.")).to_be_visible()
    look(gm, "manage", axe=True)
    click(gm, "Accept Sue")

    sues.goto("/")
    click(sues, "Friday’s wager", "link")
    press(sues, sues.locator("form.offer button.primary").first)
    party = party_of(campaign)
    while not party.game.outcome:
        game = party.game
        if prompt := next((each for each in game.prompts() if each.awaited), None):
            party.submit(prompt.seat, prompt.id, game.suggest(game.ask(prompt.id)))
        eventually(lambda: party.game.outcome or party.campaign.prompts.filter(awaited=True).exists(), "a decision")

    expect(bobs.locator("#rating")).to_contain_text("Your rating moved by +")
    look(bobs, "ending", axe=True)
    click(bobs, "Play again")
    expect(bobs.get_by_role("heading", name="Friday’s wager (2)")).to_be_visible()
    sues.reload()
    expect(sues.locator(".outcome")).to_contain_text("Bob has set up a rematch.")
    click(sues, "Play again")
    expect(bobs.locator("#seats")).not_to_contain_text("Empty")
    click(bobs, "Start the campaign")
    expect(sues.locator("#players")).to_contain_text("Bob")
    assert Campaign.objects.get(name="Friday’s wager (2)").status == "running"

    bobs.goto("/account/profile/")
    bobs.get_by_label("A few words").fill("Evenings, and any game with a map.")
    bobs.get_by_label("Picture").set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": drawn("teal")})
    look(bobs, "profile-settings", axe=True)
    click(bobs, "Save")
    sues.goto("/people/")
    look(sues, "people", axe=True)
    sues.goto("/ladders/wager/")
    look(sues, "ladder", axe=True)
    click(sues, "Bob", "link")
    expect(sues.locator("#results")).to_contain_text("Friday’s wager")
    look(sues, "profile", axe=True)
