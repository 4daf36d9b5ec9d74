"""axe finds nothing serious on any kind of page, in light or dark, and none is wider than the screen.

With SCREENSHOTS=FOLDER, each is photographed as axe saw it.
"""

from unittest.mock import Mock

import pytest
from django.db import OperationalError
from playwright.sync_api import expect

from accounts import links
from accounts.limits import Limited
from accounts.models import Server
from campaigns import games, storage
from campaigns.change import locked
from campaigns.draft import CLOCK
from campaigns.models import Job
from scenarios import keeping
from skirmish.rules.shipped import standard
from tabletop.game import Game
from tabletop.selfplay import Playout
from tests.battles.civilized import march, on_the_march
from tests.battles.scenes import Fight, listed
from tests.guards.routes import IN
from tests.guards.test_routes import RULES, Walker
from tests.guards.world import GM, OUT, OWNER, PLAYER
from tests.harness.party import Party, new_person
from tests.harness.programs import eventually
from tests.pages.auditor import Auditor
from tests.scenarios.mapping import kept_channel
from tests.skirmish.field import stony_field

# A route of tests/guards/routes.py is read without being named here, unless its GET gives neither a page nor a file.
NOT_READ = {
    "admin/": "Django's own pages, which are in nobody's normal path.",
    "api/": "JSON.",
    "games/<slug:key>/against-bots/": "It leads to the game, or to its how-to-play page.",
    "next/": "It leads to the next game that waits, or to the home page.",
    "account/start/": "It has a test of its own, on a server with no owner.",
    "account/signup/": "It has a test of its own, on an open server.",
    "invitations/": "It is read in tests/club, by someone who is invited.",
    "scenarios/<uuid:scenario_id>/map/earth/preview/": "A picture, in the page that chooses a piece of the Earth.",
    "scenarios/<uuid:scenario_id>/check/replay/": "It is read in tests/scenarios, after a trial.",
    "scenarios/listed/<slug:key>.json": "A download.",
    "C/battles/": "It leads to a battle, or to the fixtures.",
    "C/preview/": "A piece of the editor, and not a page.",
    "C/library/preview/": "A piece of the editor, and not a page.",
    "C/npcs/<str:key>/": "It is the form that makes an NPC, which is read in tests/auctions.",
    "C/new-gm/": "It is read in tests/desk, where the GM has gone.",
    "C/journal/chronicle.html": "A download, which is read in tests/archives.",
    "C/journal/export.zip": "A download.",
    "C/seat-by-mail/": "It takes a form of the lobby.",
    "account/webhook-hosts/": "It takes a form of the owner's Settings page.",
    "account/second-factor/": "It is read in tests/accounts, half-way through signing in.",
    "account/signing-in/": "They are read in tests/accounts, with a second factor.",
    "account/with/": "They are read in tests/accounts, with a provider.",
    "account/reauthenticate/code/": "Allauth's codes, which are turned off.",
    "account/login/code/": "Allauth's codes, which are turned off.",
}


@pytest.fixture
def auditor(browser, live):
    return Auditor(browser.open(path="about:blank"), live.url)


def is_page(response):
    return response.status_code == 200 and response["Content-Type"].startswith("text/html")


def pages_of_every_route():
    """As the first role that may see it, and as any other for whom it uses a template that hasn't been read."""
    walker, templates, wanted, shown = Walker(), set(), set(), set()
    for pattern, rule in RULES:
        if pattern.startswith(tuple(NOT_READ)):
            continue
        method, address, answered = rule.methods.split()[0], walker.address(pattern, rule), False
        for role in [role for role in (OUT, PLAYER, GM) if rule.who[role] == IN] or [OWNER]:
            response = walker.ask(role, method, address, rule.sends).response
            used = {template.name for template in response.templates}
            if is_page(response) and not (answered and used <= templates):
                templates |= used
                sends = rule.sends if method == "POST" else None
                yield f"{pattern} {rule.at} as {role}", walker.world.people.get(role), address, sends
            answered |= response.status_code == 200
        wanted |= {pattern} if method == "GET" else set()
        shown |= {pattern} if answered else set()
    assert wanted <= shown, "Nobody is shown these."


def test_the_page_of_every_route(transactional_db, office, request):
    pages = list(pages_of_every_route())  # Before Chromium, whose event loop would stop Django's own client.
    Job.objects.all().delete()
    auditor = request.getfixturevalue("auditor")
    for page in pages:
        auditor.visit(*page)
    assert auditor.faults == []


def put_in_place(party, game, events):
    with locked(party.id) as draft:
        draft.game = Game.load(game.setup, game.dump(), storage.dice_of(draft.campaign))
        draft.game.table.events += events
        draft.write(CLOCK)
    Job.objects.all().delete()  # The server's clock must leave the position as it is.


@pytest.mark.parametrize("hosted", games.all_games(), ids=lambda game: game.key)
def test_every_kind_of_decision_that_bots_come_to_and_the_end_of_the_game(auditor, hosted):
    """Bots play in memory. The first position at each step is read with the suggested move filled in."""
    players, kinds, told = max(hosted.rules.usual_players, 2), set(), 0
    party = Party(hosted.key, players, secret=b"self-play 1".hex())  # The playout's dice, so that both start alike.

    def watch(game):
        nonlocal told
        told = told if playout.moves else len(playout.events)
        for prompt in [prompt for prompt in game.prompts() if prompt.awaited][:1]:
            if prompt.step not in kinds:
                kinds.add(prompt.step)
                put_in_place(party, game, playout.events[told:])
                told, ask = len(playout.events), game.ask(prompt.id)
                sends = {"_prompt": ask.prompt, "_verb": game.suggest(ask).verb, "_suggest": "1"}
                auditor.visit(f"{hosted.key} {ask.step}", party.people[ask.seat], party.url, sends)

    playout = Playout(hosted.rules, 1, players, checks=False, watch=watch)
    put_in_place(party, playout.play().game, playout.events[told:])
    auditor.visit(f"{hosted.key} finished", party.people["p1"], party.url)
    assert (party.campaign.status, len(auditor.seen) > 1, auditor.faults) == ("finished", True, [])


def test_a_battle_by_plans_from_its_plan_to_its_replay(auditor):
    party = on_the_march("plans")
    march(party)
    eventually(lambda: any(child for child, _ in listed(party)), "the battle to be set up")
    fight, ann = Fight(party), party.people["p1"]
    auditor.visit("battle plan", ann, fight.url)
    expect(auditor.page.get_by_role("button", name="Seal the plan").first).to_be_attached()
    fight.play_on()
    eventually(lambda: fight.campaign.status == "finished", "the battle to end")
    for path in ("", "watch/"):
        auditor.visit(f"battle over {path}", ann, fight.url + path)
    assert auditor.faults == []


def test_deploying_in_a_skirmish_with_zones_and_objectives(auditor):
    party = Party("regalia-raid", 2, scenario=stony_field())
    auditor.visit("deploying", party.people["p2"], party.url)
    assert (party.ask("p2").step, auditor.faults) == ("line-up", [])


def test_each_tool_of_both_editors(auditor):
    table = keeping.keep(games.hosted("regalia-raid"), standard("regalia-raid"), new_person("Gwen"))
    for stored, path in [(kept_channel(), "map/"), (table, "table/")]:
        auditor.visit(path, stored.owner, stored.get_absolute_url() + path)
        for tool in auditor.page.locator("[name=tool]:visible").all()[1:]:
            tool.check()
            auditor.read(path + tool.get_attribute("value"))
    assert (len(auditor.seen), auditor.faults) == (10, [])


def test_a_new_server(auditor, live):
    auditor.visit("no owner", None, "/")
    auditor.visit("first start", None, links.owner_link().removeprefix(live.url))
    auditor.visit("dead link", None, "/account/link/nothing/", status=410)
    auditor.visit("invite only", None, "/account/signup/", status=403)
    auditor.visit("no mail", None, "/account/link/")
    auditor.visit("empty home", new_person("Gwen", is_superuser=True), "/")
    Server.objects.update(open=True)
    auditor.visit("sign up", None, "/account/signup/", {"name": "Ann", "email": "ann", "password": "short"})
    assert auditor.faults == []


def test_refusals_and_errors(auditor, browser, monkeypatch):
    party = Party("wager")
    ann, stake = party.people["p1"], {"_prompt": party.ask("p1", "stake").prompt, "_verb": "stake", "on.odd": "7"}
    auditor.visit("illegal move", ann, party.url, stake, 422)
    auditor.visit("late move", ann, party.url, stake | {"_prompt": "closed"}, 409)
    auditor.visit("wrong password", None, "/account/login/", {"login": ann.email, "password": "wrong"})
    auditor.visit("400", ann, party.url, {"text": "x" * 4 * 2**20}, 400)
    auditor.visit("403", ann, f"{party.url}manage/", status=403)
    auditor.visit("403 stale", ann, party.url, {"csrfmiddlewaretoken": ""}, 403)
    auditor.visit("404", ann, "/nowhere/", status=404)
    for status, error in [(429, Limited("Slow down.", 60)), (500, KeyError()), (503, OperationalError())]:
        monkeypatch.setattr("campaigns.views.play.submit", Mock(side_effect=error))
        auditor.visit(str(status), ann, party.url, stake, status)
    monkeypatch.setattr("regnal.body_limit.LIMITS", {"/campaigns/": 10, "/": 2**20})
    auditor.visit("413", ann, party.url, stake, 413)
    assert ([error.split()[0] for error in browser.errors], auditor.faults) == (["500", "503"], [])
    browser.errors.clear()


def test_the_audit_finds_a_missing_name_a_colour_lost_in_dark_and_a_page_too_wide(auditor):
    auditor.page.evaluate("""() => {
      document.querySelector("main").append(document.createElement("button"));
      document.querySelector("h1").style.cssText = "color: #333; width: 500px";
    }""")
    auditor.read("spoilt")
    assert [fault.split(": ")[:2] for fault in auditor.faults] == [
        ["spoilt, in light at 360 px", "button-name"],
        ["spoilt, in light at 360 px", "wider than the screen"],
        ["spoilt, in dark at 1400 px", "color-contrast"],
    ]


def test_text_that_has_passed_is_measured_again_when_its_colours_change(auditor):
    restyle = "(element, style) => element.style.cssText = style"
    for selector, style in [("h1", "color: #ddd"), ("main", "background: #333"), ("main", "opacity: 0.1")]:
        assert auditor.page.evaluate("audit(true)") == []
        auditor.page.locator(selector).evaluate(restyle, style)
        assert [fault.split(":")[0] for fault in auditor.page.evaluate("audit(true)")] == ["color-contrast"], style
        auditor.page.locator(selector).evaluate(restyle, "")
