"""A refresh never beats typing, an error or a redirect. Each test decides the order of the race itself."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from auctions.rules import RULES
from campaigns import lobby
from campaigns.change import locked
from campaigns.models import Member
from tabletop.setup import Setup
from tests.harness.live import look
from tests.harness.party import Party, new_person
from tests.harness.programs import eventually

# Resolves when a refresh that was asked for after the call has been answered and dealt with.
REFRESH = """async () => {
  const { refresh } = await import("/static/regnal/live.js");
  await new Promise((done) => {
    const asking = setInterval(refresh, 20);
    document.addEventListener("htmx:beforeSend", ({ detail }) => {
      clearInterval(asking);
      detail.xhr.addEventListener("loadend", () => setTimeout(done));
    }, { once: true });
  });
}"""
IN_VIEW = {"ratio": 1, "timeout": 5000}


@pytest.fixture
def campaign(browser):
    return lobby.create_campaign(new_person("Gwen"), Setup.new(RULES), "Amber")


def opened(browser, campaign, path, person=None):
    page = browser.open(person or campaign.gm, campaign.get_absolute_url() + path, width=360)
    page.locator("body[data-connected]").wait_for()
    return page


def test_a_refused_editor_keeps_its_error_and_its_typing(browser, campaign):
    page = opened(browser, campaign, "")
    for path, label, typed, error in [
        ("lots/psyche/edit/", "Name", "Strength", "Two lots are called"),
        ("extras/", "Extras", "Ally: 1\nAlly: 2", "Two extras are called"),
    ]:
        page.goto(campaign.get_absolute_url() + path)
        page.get_by_label(label, exact=True).fill(typed)
        page.get_by_role("button", name="Save").click()
        page.evaluate(REFRESH)
        assert page.get_by_label(label, exact=True).input_value() == typed
        expect(page.get_by_text(error)).to_be_in_viewport(**IN_VIEW)


def renaming_a_lot(page):
    page.goto(f"{page.url}lots/rebma/edit/")
    page.get_by_label("Name", exact=True).fill("Atlantis")
    return page.get_by_role("button", name="Save")


def removing_a_lot(page):
    page.goto(f"{page.url}lots/rebma/edit/")
    return page.get_by_role("button", name="Remove")


def removing_an_entry(page):
    page.goto(f"{page.url}rules/read/lots/rebma/")
    return page.locator("form[action$='/remove/'] button")


def deleting_a_table(page):
    page.goto(f"{page.url}rules/import/")
    page.locator("#import textarea").fill("Weather\n1-3 Rain\n4-6 Sun")
    page.locator("#import button.primary").click()
    page.locator("#keep button").first.click()
    return page.locator("form[action$='/delete/'] button")


@pytest.mark.parametrize("prepare", [renaming_a_lot, removing_a_lot, removing_an_entry, deleting_a_table])
def test_a_refresh_that_finds_the_page_gone_does_not_beat_the_redirect(browser, campaign, prepare):
    """The server does what the form asks, but its answer is held back until the page has been refused a refresh."""
    page = opened(browser, campaign, "")
    button = prepare(page)
    page.locator("body[data-connected]").wait_for()
    loads, answers, start = [], [], page.url
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request.method))

    def hold_back(route):
        if route.request.method == "POST":
            answers.append((route, route.fetch(max_redirects=0)))
        else:
            route.continue_()

    page.route("**/campaigns/**", hold_back)
    page.evaluate("""() => document.addEventListener("htmx:afterRequest", ({ detail }) => {
      if (detail.xhr.status === 404) setTimeout(() => console.log("gone"), 50);
    })""")
    with page.expect_console_message(lambda line: line.text == "gone", timeout=15_000):
        button.evaluate("(button) => button.click()", timeout=5000)
    eventually(lambda: page.wait_for_timeout(0) or answers, "the answer")  # Routes run only during a call.
    assert loads == ["POST"]
    route, answer = answers[0]
    route.fulfill(response=answer)
    page.wait_for_url(lambda url: url != start)
    expect(page.locator("#flash .success")).to_be_visible()


def test_typing_outlasts_the_removal_of_its_page(browser, campaign):
    typist, other = (opened(browser, campaign, "lots/rebma/edit/") for _ in range(2))
    typist.get_by_label("Name", exact=True).fill("Rebma below")
    other.get_by_role("button", name="Remove").click()
    expect(typist.locator("#connection")).to_contain_text("What you typed is still here", timeout=10_000)
    assert typist.get_by_label("Name", exact=True).input_value() == "Rebma below"
    look(typist, "page-gone", axe=True)


def test_typing_outlasts_the_removal_of_its_form_and_other_pages_go_on(browser, campaign):
    ann = new_person("Ann")
    with locked(campaign.pk) as draft:
        Member.objects.create(campaign=campaign, person=ann)
        lobby.add_seat(draft, "Ann", ann)
    typist, watcher = opened(browser, campaign, "", ann), opened(browser, campaign, "")
    typist.get_by_label("Your name in this game").fill("Annabel")
    with locked(campaign.pk) as draft:
        for name in ("Brand", "Caine", "Deirdre"):
            lobby.add_seat(draft, name, bot=True)
    expect(typist.locator("#seats")).to_contain_text("Deirdre")
    watcher.get_by_role("button", name="Start the campaign").click()
    expect(typist.locator("#connection")).to_contain_text("What you typed is still here", timeout=10_000)
    assert typist.get_by_label("Your name in this game").input_value() == "Annabel"
    typist.get_by_role("link", name="Show it as it is now").click()
    expect(typist.locator("form.offer").first).to_be_visible()


@pytest.mark.parametrize(("path", "field"), [("talk/", "#text"), ("", "[name='on.even']")])
def test_typing_outlasts_the_end_of_a_session(browser, path, field):
    party = Party("wager")
    page = opened(browser, party.campaign, path, party.people["p1"])
    page.locator(field).fill("3")
    page.context.clear_cookies()
    page.evaluate(REFRESH)
    assert page.locator(field).input_value(timeout=1000) == "3"


@pytest.mark.parametrize("moving", [False, True])
def test_a_page_whose_reader_has_been_signed_out_goes_to_the_sign_in_page(browser, moving):
    party = Party("wager")
    page = opened(browser, party.campaign, "", party.people["p1"])
    Session.objects.all().delete()
    page.evaluate("document.querySelector('form.offer').requestSubmit()" if moving else f"void ({REFRESH})()")
    page.wait_for_url(f"**/account/login/?next={party.url}")


def test_what_was_typed_before_the_scripts_came_is_kept(browser, campaign):
    page, scripts = browser.open(campaign.gm, "/healthz"), []
    page.route("**/regnal.js", lambda route: scripts.append(route))
    page.goto(f"{campaign.get_absolute_url()}lots/psyche/edit/", wait_until="commit")
    page.get_by_label("Name", exact=True).fill("Mind")
    scripts[0].continue_()
    page.locator("body[data-connected]").wait_for()
    page.evaluate(REFRESH)
    assert page.get_by_label("Name", exact=True).input_value() == "Mind"


def test_prose_for_a_decision_that_has_closed_is_shown_again(browser):
    party = Party("wager")
    page = opened(browser, party.campaign, "", party.people["p1"])
    page.locator("form.offer").first.evaluate("(form) => form.append(document.createElement('textarea'))")
    page.locator("form.offer textarea").fill("<b>A long speech</b>")
    party.play_on()
    expect(page.locator("#flash")).to_contain_text("<b>A long speech</b>", timeout=10_000)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_refused_new_campaign_shows_its_error_on_a_phone(browser, scripts):
    page = browser.open(new_person("Gwen"), "/games/throne-war/new/", width=360, java_script_enabled=scripts)
    page.get_by_label("At a fixed hour").check()
    for day in page.locator("[name=due_days]").all():
        day.uncheck()
    page.get_by_role("button", name="Create the campaign").click()
    if scripts:
        expect(page.get_by_text("Choose at least one day.")).to_be_in_viewport(**IN_VIEW)
    else:
        page.locator("#id_due_days_error:focus").wait_for(timeout=5000)


def test_a_wrong_field_is_never_folded_or_hidden_away(browser):
    page = browser.open(new_person("Gwen"), "/games/throne-war/new/", width=360)
    fold, holiday, hours = page.locator("#more-clock summary"), page.locator("#id_holiday_days"), "#id_turn_hours"
    fold.click()
    holiday.fill("999")
    fold.click()
    page.get_by_role("button", name="Create the campaign").click()
    expect(holiday).to_be_in_viewport(timeout=5000)
    page.locator(hours).fill("0")
    page.get_by_label("At a fixed hour").check()
    expect(page.locator(hours)).to_be_visible(timeout=5000)


def test_an_error_far_down_any_page_is_brought_into_view(browser, campaign):
    page = opened(browser, campaign, "lots/rebma/edit/")
    page.set_viewport_size({"width": 360, "height": 500})
    page.locator(".places input").last.fill("-1")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".fault")).to_be_in_viewport(**IN_VIEW)


@pytest.mark.parametrize(
    "coming_back",
    [
        "document.dispatchEvent(new Event('visibilitychange'))",
        "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
    ],
    ids=["from sleep", "from the browser's history"],
)
def test_a_page_whose_socket_has_died_unnoticed_catches_up_soon_after_it_comes_back(browser, coming_back):
    party, sockets = Party("wager"), []
    page = browser.open(party.people["p1"], "/healthz")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.route_web_socket("**/socket", lambda socket: socket.connect_to_server() if sockets else sockets.append(socket))
    page.goto(party.url)
    eventually(lambda: page.evaluate("true") and sockets)
    sockets[0].send("{}")
    expect(page.locator("body[data-connected]")).to_be_attached()
    party.play("p2", "give", to="p1", coins=3)
    page.evaluate(coming_back)
    page.clock.run_for(4000)
    expect(page.locator("#latest")).to_contain_text("Bob gives 3.")
