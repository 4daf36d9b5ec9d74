import pytest
from playwright.sync_api import expect

from courts.rules.justice import Hearing
from courts.rules.results import befall
from courts.rules.state import Standing, StandingBribe
from courts.rules.usurpation import Rising
from tabletop.dice import Dice
from tests.harness.live import look, press
from tests.harness.party import Party
from tests.harness.programs import eventually
from tests.harness.tabs import open_tab


def seal(page, verb):
    press(page, page.locator(f"form[data-verb={verb}] [data-plays]"))


def asked(page, title):
    expect(page.locator(".ask.awaited h2")).to_have_text(title)
    return page


def play_until(party, reached):
    """The live server's ticker may be holding a job, so playing on can stop short."""

    def there():
        return reached(party.game.table.state.court)

    eventually(lambda: party.play_on(there) or there(), "the game to get that far")


@pytest.fixture
def load(monkeypatch):
    """Sets the next dice that are rolled for a purpose. All others fall as they will."""
    loaded, below = {}, Dice.below

    def rigged(dice, bound, why):
        value = below(dice, bound, why)
        return loaded[why].pop(0) - 1 if loaded.get(why) else value

    monkeypatch.setattr(Dice, "below", rigged)
    return loaded.update


def test_three_people_play_two_turns_through_a_bribe_that_ends_in_a_trial(browser, load):
    load({"Crown Events": [4, 5, 4, 5], "a new problem": [2, 2], "Pirates": [2, 2], "Banking Crisis": [6]})
    party = Party("fandonia", 3)
    ann, bob, cleo = pages = [browser.open(party.people[seat], party.url) for seat in ("p1", "p2", "p3")]
    look(ann, "arrival")
    for page, sex, name in zip(
        pages, ("A lady", "A lord", "A lady"), ("Anne Grey", "Rupert <Hale>", "Cléo Marsh"), strict=True
    ):
        page.get_by_label(sex).check()
        page.get_by_label("Name", exact=True).fill(name)
        seal(page, "present")

    for page, office, who in ((ann, "Finance", "anne"), (bob, "Justice", "rupert"), (cleo, "War", "cleo")):
        asked(page, "The council").get_by_label(f"Nominee for Minister of {office}", exact=True).select_option(who)
        page.get_by_label(f"IP behind your nominee for Minister of {office}").fill("2")
    ann.locator("summary", has_text="Offer a bribe").click()
    look(ann, "council")
    bob.locator("summary", has_text="Set standing answers").click()
    bob.get_by_label("A trial, when I hold Justice").select_option("ask")
    look(bob, "standing-answers")
    seal(bob, "answers")
    for page in pages:
        seal(page, "council")

    for page in pages:
        asked(page, "Your plans").locator("summary", has_text="Every other activity").click()
    ann.get_by_label("1st: Scholarship").check()
    ann.get_by_label("2nd: Scholarship").check()
    ann.get_by_label("Solicit a bribe").select_option("4")
    seal(ann, "plan")
    expect(ann.locator("[data-faults]")).to_contain_text("Scholarship can be rolled on only once a turn. FH4")
    ann.get_by_label("2nd: Art Collecting").check()
    ann.locator("summary", has_text="Art Collecting").click()
    ann.locator("summary", has_text="Travel").click()
    expect(ann.locator(".preview")).to_contain_text("Art Collecting")
    look(ann, "plans")
    assert party.ask("p1").order is None
    seal(ann, "plan")
    expect(ann.locator(".sealed")).to_contain_text("Solicit a bribe: 4")
    load(
        {"soliciting a bribe": [3], "wrongdoing": [5], "Hearing": [5, 5], "Trial": [2, 3], "Privateering": [5, 5, 3, 3]}
    )
    asked(cleo, "Your plans").get_by_label("1st: Privateering with a hired captain").check()
    seal(cleo, "plan")
    seal(asked(bob, "Your plans"), "plan")

    expect(asked(bob, "Lean on a trial").locator(".so-far")).to_contain_text("Hearing: Sent for Trial")
    bob.locator("[name=by][value='2']").check()
    look(bob, "lean")
    seal(bob, "lean")

    for page in pages:
        seal(asked(page, "The council"), "council")
    expect(asked(cleo, "Your plans").locator("#court")).to_contain_text("Pirates")
    press(cleo, cleo.get_by_role("button", name="Suggest a move"))
    cleo.emulate_media(color_scheme="dark")
    look(cleo, "plans-dark")
    for page in pages:
        seal(asked(page, "Your plans"), "plan")
    expect(ann.locator(".banner")).to_contain_text("Turn 3: the council")

    ann.locator("#house-p1").get_by_role("link", name="Anne Grey").click()
    for line in ("is denounced for it", "accused of corruption", "Rupert <Hale> has a word with", "Trial: Fined"):
        expect(ann.locator("main")).to_contain_text(line)


def test_the_record_and_the_tables_can_be_read_late_in_a_game(browser):
    party = Party("fandonia", 4, bots=3)
    play_until(party, lambda court: court.turn >= 5)
    page = browser.open(party.people["p1"], party.url)
    look(page, "court")
    for way in (["World"], ["Rules", "Odds"], ["History", "Fortunes"]):
        open_tab(page, *way)
        look(page, way[-1].lower())
    page.get_by_role("link", name="High Minister").click()
    look(page, "office")
    page.locator(".roster .person a").first.click()
    expect(page.locator("main")).to_contain_text("becomes High Minister")
    look(page, "noble")


def rising(state):
    state.court.people[state.court.pretender].house = "p2"
    return Rising(usurper="p2", claimant=state.court.pretender)


@pytest.mark.parametrize(
    ("step", "title", "verb", "then"),
    [
        (lambda state: Hearing(who=state.court.noble("p1").key), "Summoned to a hearing", "flee", "flees to"),
        (lambda state: befall(state.court.noble("p1"), "duel", "F1"), "A challenge to a duel", "pay", "apology"),
        (
            lambda state: befall(state.court.noble("p1"), "intrigue", "F2"),
            "A free activity: steal a card",
            "decline",
            "pass",
        ),
        (lambda state: befall(state.court.noble("p1"), "trial", "F2"), "Buy a pardon", "pass", "to the fortress"),
        (rising, "A rising: take a side", "back", "proves to have backed"),
    ],
    ids=["summons", "challenge", "free-activity", "buy-pardon", "rising"],
)
def test_each_question_in_mid_turn_can_be_answered_without_javascript(browser, load, step, title, verb, then):
    party = Party("fandonia", 2, bots=1)
    play_until(party, lambda court: court.stage == "plans")

    def interrupt(game):
        secrets = game.table.state.secrets["p1"]
        secrets.standing, secrets.bribe = Standing(free="ask", duel="ask", hearing="ask"), StandingBribe(to="ask")
        game.table.state.court.houses["p1"].ip = 9
        game.snapshot.stacks.clear()
        game.run(step(game.table.state))

    load({"Trial": [6, 5]})
    party.edit(interrupt)
    page = asked(browser.open(party.people["p1"], party.url, java_script_enabled=False), title)
    look(page, verb)
    if verb == "back":
        page.locator("[name=side][value=crown]").check()
    page.locator(f"form[data-verb={verb}] [data-plays]").click()
    eventually(lambda: any(then in passage.text for passage in party.visit("p1").journal(most=1)[0]), then)


def test_a_noble_who_was_tried_and_banished_learns_it_on_the_first_screen_of_a_phone(browser, load):
    party = Party("fandonia", 3, bots=2)
    play_until(party, lambda court: court.stage == "plans")
    party.edit(lambda game: setattr(game.table.state.court.noble("p1"), "counselor", True))
    load({"soliciting a bribe": [1], "wrongdoing": [6], "Hearing": [6, 6], "Trial": [4, 5]})
    party.edit(lambda game: setattr(game.table.state.court.holders()["justice"], "office", None))
    party.play("p1", "plan", solicit=6)
    eventually(lambda: party.game.table.state.court.turn == 2 and party.visit("p1").waiting_on == ["p1"], "turn 2")
    page = browser.open(party.people["p1"], party.url, width=360)
    page.set_viewport_size({"width": 360, "height": 720})
    for line in (page.locator("#news li").get_by_text("You were tried, and sentenced"), page.locator("#to-decision")):
        expect(line).to_be_in_viewport(ratio=1)
    expect(page.locator(".ask.awaited")).to_contain_text("your noble is banished through turn 3")
    look(page, "banished", axe=True)
