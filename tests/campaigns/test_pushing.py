"""What a play page is sent must leave it as a fresh copy would be."""

import gzip
import json
import weakref

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from campaigns import games, storage
from campaigns.change import locked
from campaigns.live import drawing_queue, rooms, updates
from campaigns.live.updates import MOST_NEW_ENTRIES, Shown
from campaigns.models import Campaign, Member
from tests.campaigns.tabs import frames_for, push, tabs_at
from tests.harness.forms import form_values
from tests.harness.live import TRANSFERRED, open_socket, press
from tests.harness.party import Party
from tests.harness.programs import eventually


def play_one(party, tabs, by_form):
    game = party.game
    prompt = next(prompt for prompt in game.prompts() if prompt.awaited)
    move = game.suggest(game.ask(prompt.id))
    if not (by_form and prompt.seat in tabs):
        return party.submit(prompt.seat, prompt.id, move)
    tab = tabs[prompt.seat]
    filled = tab.client.post(party.url, {"_prompt": prompt.id, "_verb": move.verb, "_suggest": "1"})
    answer = tab.post(form_values(filled.text, f"{prompt.id}-{move.verb}"))
    assert "Regnal-Revision" in answer or party.game.outcome


def assert_as_if_fresh(tab):
    pushed = tab.parts
    tab.fetch()
    assert pushed == tab.parts


@pytest.mark.slow
@pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)
def test_a_page_that_is_only_pushed_to_and_answered_stays_the_same_as_a_fresh_one(db, game):
    party = Party(game.key, max(game.rules.players[0], 2))
    tabs, sent = tabs_at(party, "p1", "p2", "gm", "public"), set()
    for number in range(6):
        if party.game.outcome:
            break
        play_one(party, tabs, by_form=number % 3)
        sent.update(push(party, tabs).values())
        assert_as_if_fresh(tabs["p1"])
        party.run_jobs()
        sent.update(push(party, tabs).values())
        assert_as_if_fresh(tabs["p2"])
    for tab in tabs.values():
        assert_as_if_fresh(tab)
    assert sent >= {"main", "parts", "nothing"}


def test_a_sealed_order_redraws_its_givers_page_and_only_small_parts_of_the_others(db):
    party = Party("wager")
    tabs = tabs_at(party)
    party.play("p1", "stake", on={"odd": 3})
    assert push(party, tabs) == {"p1": "main", "p2": "parts", "p3": "parts", "gm": "parts", "public": "parts"}


def test_a_readers_visit_is_freed_without_the_garbage_collector(db):
    visit = Party("wager").visit("p1")
    updates.draw(updates.Update(visit, Shown.to(visit, {}), middle=False, latest=True, own_orders=False), owed=0)
    left = weakref.ref(visit)
    del visit
    assert left() is None


def test_an_entry_that_a_page_has_is_sent_again_only_when_it_would_look_different(db):
    party = Party("wager")
    tabs = tabs_at(party, "gm")
    for seat in ("p1", "p2"):
        party.play(seat, "stake")
        [frame] = frames_for(party, [tabs["gm"].watcher]).values()
        tabs["gm"].show(frame.html, frame.revision)
        assert frame.html.count("sealed an order") == 1
    with locked(party.id) as draft:
        draft.seat("p1").name = "Anna"
    assert push(party, tabs) == {"gm": "main"}
    assert_as_if_fresh(tabs["gm"])


def test_a_page_that_is_far_behind_is_sent_its_whole_middle_whatever_it_did_meanwhile(db):
    party = Party("wager")
    tabs = tabs_at(party)
    play_one(party, tabs, by_form=True)
    for amount in range(MOST_NEW_ENTRIES):
        party.play("p2", "stake", on={"odd": amount % 2 + 1})
    assert set(push(party, tabs).values()) == {"main"}
    for tab in tabs.values():
        assert_as_if_fresh(tab)


@pytest.mark.parametrize("way_out", ["signs out", "changes their password", "is put out"])
def test_nothing_is_pushed_to_someone_who(db, way_out):
    party = Party("wager")
    tab = tabs_at(party, "public")["public"]
    if way_out == "signs out":
        tab.client.logout()
    elif way_out == "changes their password":
        tab.person.set_password("another long password")
        tab.person.save()
    else:
        Member.objects.filter(person=tab.person).delete()
    party.play("p1", "stake")
    assert [each.html for each in frames_for(party, [tab.watcher]).values()] == [""]


def test_the_game_is_loaded_once_and_more_pages_cost_no_more_queries(db, monkeypatch):
    party, loads, counts = Party("wager", 8), [], []
    tabs = tabs_at(party, *(f"p{number}" for number in range(2, 9)))
    load = storage.load_game
    for watching in (list(tabs.values())[:1], list(tabs.values())[1:]):
        party.play("p1", "stake")
        with CaptureQueriesContext(connection) as queries, monkeypatch.context() as patch:
            patch.setattr(storage, "load_game", lambda campaign: loads.append(campaign) or load(campaign))
            assert len(frames_for(party, [tab.watcher for tab in watching])) == len(watching)
        counts.append(len(queries))
    assert (len(loads), counts) == (0, [5, 5])


def test_a_watching_socket_gets_content_and_one_that_is_away_only_numbers(live):
    party = Party("wager")
    client = party.browser("p2")
    client.get(party.url)
    with open_socket(live, party, party.people["p2"], client=client) as socket:
        first = json.loads(socket.recv(60))["revision"]
        socket.send(f"showing {first}")
        socket.send(".")
        assert socket.recv(60) == "{}"
        drawing_queue.THREAD.submit(lambda: None).result()
        party.play("p1", "stake")
        frame = json.loads(data if isinstance(data := socket.recv(60), str) else gzip.decompress(data))
        assert (frame["after"], frame["revision"], "Sealed" in frame["html"]) == (first, first + 1, True)
        socket.send("away")
        socket.recv(60)
        party.play("p1", "stake", on={"odd": 1})
        assert json.loads(socket.recv(60)) == {"revision": first + 2}


def test_a_change_whose_hint_was_lost_reaches_a_page_that_never_asks(live, monkeypatch):
    monkeypatch.setattr(rooms, "PATROL_SECONDS", 0.05)
    party = Party("wager")
    with open_socket(live, party, party.people["p1"]) as socket:
        socket.recv(60)
        Campaign.objects.update(revision=99)
        assert json.loads(socket.recv(60)) == {"revision": 99}


def test_a_browser_follows_without_fetching_keeps_its_typing_and_can_play_a_pushed_form(browser, monkeypatch):
    party, watched, shown_to = Party("wager", 2), [], Shown.to
    monkeypatch.setattr(Shown, "to", lambda *given, **more: watched.append(given) or shown_to(*given, **more))
    page, fetched = browser.open(party.people["p2"], party.url), []
    page.on("request", lambda request: request.url.endswith(party.url) and fetched.append(request.method))
    page.get_by_label("Odd").fill("2")
    eventually(lambda: watched, "the page to be watched")
    party.play("p1", "stake", on={"even": 1})
    expect(page.locator("#players")).to_contain_text("Sealed")
    expect(page.get_by_label("Odd")).to_have_value("2")
    party.play("p2", "stake")
    expect(page.locator("#latest")).to_contain_text("The die shows")
    assert fetched == []
    if "p1" in [prompt.seat for prompt in party.game.prompts() if prompt.discreet]:
        party.play("p1", "tip", coins=0)
    expect(page.locator("#eyebrow")).to_contain_text("Round 2")
    press(page, page.get_by_role("button", name="Stake", exact=True))
    expect(page.get_by_text("Your order is sealed")).to_be_visible()
    party.play("p1", "give", to="p2", coins=1)
    expect(page.locator(f"#entry-{party.campaign.seq}")).to_be_visible()
    assert fetched == ["POST"]


def test_an_order_that_came_by_another_way_can_be_opened_and_changed(browser):
    party = Party("wager")
    page = browser.open(party.people["p1"], party.url)
    expect(page.locator("body[data-connected]")).to_be_attached()
    party.play("p1", "stake", on={"even": 4})
    page.get_by_text("Change my order").click()
    expect(page.get_by_label("Even")).to_have_value("4")


def test_the_heaviest_first_page_is_within_its_limit(browser):
    party = Party("regalia-raid", 2)
    page = browser.open(party.people["p1"], party.url)
    page.wait_for_load_state("networkidle")
    assert 50_000 < sum(page.evaluate(TRANSFERRED)) < 250_000
