import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import hooks
from history.rewind import rewind
from history.undo import undo
from tests.harness.forms import form_values
from tests.harness.secrecy import assert_same_sight, comparable
from tests.history.scenes import play_round, stake, wager
from tests.talk.chat import say

pytestmark = pytest.mark.django_db


def entry(party, reader, seq, eyes=None, page=""):
    return party.browser(reader).get(f"{party.url}journal/{seq}/{page}", {"as": eyes} if eyes else {})


def journal_of(party, reader):
    return party.browser(reader).get(f"{party.url}journal/").text


def test_an_entry_shows_the_game_as_its_reader_saw_it_and_nothing_can_be_played():
    party = wager()
    gift = party.play("p1", "give", to="p2", coins=3)
    party.play("p1", "give", to="p2", coins=3)
    pages = [entry(party, "p1", seq).text for seq in (1, gift)]
    assert ("You have 10 coins" in pages[0], "You have 7 coins" in pages[1]) == (True, True)
    assert "Was to decide" in pages[1]
    assert not any("<form" in page for page in pages)


def test_steps_pass_over_hidden_entries_and_their_addresses_lead_to_the_last_one_seen():
    party = wager()
    hidden = stake(party, "p2", odd=4)
    own = stake(party, "p1")
    assert (entry(party, "p1", 1).context["next"], entry(party, "p1", own).context["previous"]) == (own, 1)
    assert entry(party, "p1", hidden).url == f"{party.url}journal/1/"
    assert [entry(party, "p1", seq).status_code for seq in (0, own + 1, 10**30)] == [404] * 3


@pytest.mark.parametrize("gm_plays", [False, True])
def test_only_a_gm_who_does_not_play_takes_other_eyes_until_the_game_ends(gm_plays):
    party = wager(rounds=1, gm_plays=gm_plays)
    party.add_spectator()
    sealed = stake(party, "p2", odd=4)
    say(party, "p2", "A private word", "p3")
    for reader in ("p3", "public", "gm"):
        allowed = reader == "gm" and not gm_plays
        assert [entry(party, reader, 1, eyes).status_code for eyes in ("p2", "gm")] == [200 if allowed else 404] * 2
        assert ("Odd 4" in journal_of(party, reader)) == allowed
    play_round(party)
    for reader in ["gm"] if gm_plays else ["public"]:
        everything = entry(party, reader, sealed, "gm")
        pages = [journal_of(party, reader), entry(party, reader, sealed, "p2").text, everything.text]
        assert all("Odd 4" in page and "A private word" not in page for page in pages)
        assert everything.context["view"].coins == {"p1": 10, "p2": 10, "p3": 10}
        assert "Odd 4" not in entry(party, reader, sealed, "p3").text


def history_seen(party, reader, eyes=(None,)):
    pages = {"play": party.browser(reader).get(party.url).text, "journal": journal_of(party, reader)}
    for seq in range(1, party.campaign.seq + 1):
        for page, each in [*(("", each) for each in eyes), *[("rewind/", None)] * party.visit(reader).is_gm]:
            answer = entry(party, reader, seq, each, page)
            pages[f"{seq} {page} {each}"] = answer.get("Location") or answer.text
    return {name: comparable(party, page) for name, page in pages.items()}


def test_a_blind_gm_reads_no_sealed_order_through_any_eyes():
    one = wager(blind=True)
    other = wager(blind=True, like=one)
    for party, odd in [(one, 4), (other, 5)]:
        stake(party, "p1", odd=odd)
        stake(party, "p2")
    assert_same_sight(*(history_seen(party, "gm", ["p1", "gm"]) for party in (one, other)), "gm")


def test_history_undo_and_rewinding_tell_a_gm_who_plays_nothing_of_a_rivals_secret_moves():
    one = wager(gm_plays=True)
    other = wager(like=one)
    for party in (one, other):
        stake(party, "p1", odd=1)
    one.play("p2", "give", to="p3", coins=2)
    undo(one.id, one.people["p2"])
    other.play("p3", "give", to="p2", coins=5)
    other.play("p2", "give", to="p3", coins=1)
    assert_same_sight(history_seen(one, "p1"), history_seen(other, "p1"), "p1")
    assert [party.api("p1").get(f"{party.api_url}/undo").json()["seq"] for party in (one, other)] == [None, None]
    assert len({comparable(party, journal_of(party, "p3")) for party in (one, other)}) == 2


def test_the_undo_button_takes_a_move_back_and_costs_no_query(monkeypatch):
    party = wager()
    browser, seq = party.browser("p1"), stake(party, "p1", odd=1)
    assert f"undo-{seq}" in browser.get(party.url).text
    assert f"undo-{seq}" not in party.browser("gm").get(party.url).text
    with CaptureQueriesContext(connection) as with_it:
        browser.get(party.url)
    with monkeypatch.context() as patch, CaptureQueriesContext(connection) as without:
        patch.setitem(hooks.SECTIONS, "standing", [])
        assert f"undo-{seq}" not in browser.get(party.url).text
    assert len(with_it) == len(without)
    address = f"{party.url}journal/{seq}/undo/"
    assert browser.get(address).status_code == 405
    assert "Your move is taken back." in browser.post(address, follow=True).text
    assert party.ask("p1", "stake").order is None
    assert "Undone" in journal_of(party, "p1")


def test_undo_by_the_api():
    party = wager()
    api, url, seq = party.api("p1"), f"{party.api_url}/undo", stake(party, "p1", odd=1)
    assert api.get(url).json() == {"seq": seq, "text": "Ann sealed an order: Stakes."}
    assert party.api("p2").post(url, {"seq": seq}, "application/json").status_code == 409
    assert [api.post(url, {"seq": seq}, "application/json").json() for _ in range(2)] == [{"seq": seq + 1}] * 2
    assert api.post(url, {}, "application/json").status_code == 422
    assert wager().api("p1").post(url, {"seq": seq}, "application/json").status_code == 404


def test_the_gm_is_shown_what_was_exposed_and_to_whom():
    party = wager()
    party.play("p1", "give", to="p2", coins=1)
    play_round(party)
    stake(party, "p3", odd=2)
    page = entry(party, "gm", 1, page="rewind/")
    exposure = page.context["exposure"]
    assert [(seen.by, len(seen.events)) for seen in exposure.rolls] == [("everyone", 1)]
    assert [seen.by for seen in exposure.secrets] == ["Ann and Bob", "Ann", "Bob", "Cleo"]
    assert [(each.title, each.whose) for each in exposure.opened] == [("Stakes", "Ann, Bob and Cleo")]
    assert "The game has ended since" not in page.text
    assert entry(party, "p1", 1, page="rewind/").status_code == 403
    play_round(party)
    rewind(party.id, party.gm, 2, "Not over yet.")
    assert "The game has ended since" in entry(party, "gm", 1, page="rewind/").text
    ending = entry(party, "p1", party.campaign.seq - 2).text
    assert ('aria-label="The ending"' in ending, "<form" in ending) == (True, False)


def test_a_rewind_is_confirmed_again_if_the_game_has_moved_on_and_keeps_its_reason():
    party = wager()
    stake(party, "p1")
    browser, address = party.browser("gm"), f"{party.url}journal/1/rewind/"
    form = form_values(browser.get(address).text, "rewind")
    assert browser.post(address, form).status_code == 422
    stake(party, "p2")
    refused = browser.post(address, form | {"reason": "<b>Wrong</b> button"})
    assert (refused.status_code, "The game has moved on" in refused.text, party.campaign.seq) == (409, True, 3)
    form = form_values(refused.text, "rewind")
    assert [browser.post(address, form).status_code for _ in range(2)] == [302, 302]
    assert party.campaign.seq == 4
    assert "entry 1: &lt;b&gt;Wrong&lt;/b&gt; button" in journal_of(party, "p3")
