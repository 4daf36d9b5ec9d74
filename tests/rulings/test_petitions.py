import pytest

from accounts.limits import Limited
from campaigns import hooks
from campaigns.lobby import Refused
from rulings import petitions
from rulings.models import Petition
from tabletop.errors import Illegal
from tests.harness.forms import form_values
from tests.harness.party import Party
from tests.rulings.bench import Screen, add_co_gm, coins, decree, grant, petition, told, words


def send(party, seat, text, **more):
    browser, url = party.browser(seat), f"{party.url}rulings/"
    values = form_values(browser.get(url).text, "petition") | {"text": text, **more}
    return lambda: browser.post(url, values)


def heard(party):
    return {seat: hooks.heard(party.id, person.pk) for seat, person in party.people.items()}


def test_a_petition_is_private_unless_opened_and_a_double_click_makes_one(party):
    add_co_gm(party)
    party.add_spectator()
    revision, click = party.campaign.revision, send(party, "p1", "May I <b>borrow</b>?")
    assert [click().status_code, click().status_code] == [302, 302]
    (made,) = petitions.waiting([party.id])
    assert party.campaign.revision == revision
    assert heard(party) == {"p1": 1, "p2": 0, "p3": 0, "gm": 1, "co": 1, "public": 0}
    for seat, news in heard(party).items():
        browser = party.browser(seat)
        assert ("May I &lt;b&gt;borrow" in browser.get(f"{party.url}rulings/").text) == bool(news)
        assert browser.get(made.get_absolute_url()).status_code == (200 if news else 404)
    send(party, "p2", "More coins for all!", readers="everyone")()
    assert "More coins for all!" in party.browser("public").get(f"{party.url}rulings/").text
    assert "Rules 2" in words(party.browser("co").get(party.url))
    assert "Rules 2" not in words(party.browser("p1").get(party.url))


@pytest.mark.parametrize(("text", "fault"), [(" \0 ", "can't be empty"), ("x" * 5001, "the limit is 5,000")])
def test_a_bad_petition_comes_back_with_its_words(party, text, fault):
    page = send(party, "p1", text, readers="everyone")()
    assert (page.status_code, fault in words(page), Petition.objects.count()) == (422, True, 0)
    assert {name: form_values(page.text, "petition")[name] for name in ("text", "readers")} == {
        "text": [text],
        "readers": ["everyone"],
    }


def test_only_a_player_in_a_running_game_can_petition_and_not_without_end(party):
    party.add_spectator()
    for outsider in ("public", "gm"):
        with pytest.raises(Refused, match="Only a player"):
            petition(party, outsider)
    for _ in range(petitions.MOST_A_DAY):
        petition(party)
    with pytest.raises(Limited, match="20 petitions a day"):
        petition(party)
    party.play_on()
    with pytest.raises(Refused, match="being played"):
        petition(party, "p2")
    assert not petitions.waiting([party.id])
    assert "Never answered" in party.browser("p1").get(f"{party.url}rulings/").text


def test_a_gm_who_plays_can_petition_only_another_gm(db):
    party = Party("wager", 2, gm_plays=True)
    with pytest.raises(Refused, match="no other GM"):
        petition(party)
    add_co_gm(party)
    assert petition(party).waits


def test_only_its_seat_withdraws_a_petition_and_then_it_cannot_be_answered(party):
    made = petition(party, private=False)
    screen = Screen(party, made)
    screen.preview_grant("p1", 3)
    for seat, state in [("p2", "waiting"), ("gm", "waiting"), ("p1", "withdrawn")]:
        party.browser(seat).post(f"{made.get_absolute_url()}withdraw/")
        assert Petition.objects.get().state == state
    assert heard(party)["gm"] == 2
    assert screen.press("_confirm") == 422
    assert "has been withdrawn" in screen.words
    assert (screen.values["reason"], coins(party)) == (["A miscount."], [10, 10, 10])


def test_an_answer_that_loses_a_race_with_a_withdrawal_is_undone_whole(party, monkeypatch):
    made = petition(party)
    monkeypatch.setattr("campaigns.clock.go_on_if_able", lambda *_: petitions.withdraw(made, party.people["p1"]))
    with pytest.raises(Refused, match="withdrawn"):
        decree(party, grant("p1", 3), petition=made)
    assert (coins(party), party.campaign.seq, Petition.objects.get().state) == ([10, 10, 10], 1, "withdrawn")


@pytest.mark.parametrize(("answer", "state"), [("yes", "granted"), ("no", "declined")])
def test_a_private_petition_is_answered_in_private_but_everyone_sees_a_ruling(party, answer, state):
    made = petition(party)
    screen = Screen(party, made)
    screen.press("_check", typed={"granted": answer, "reason": "As we agreed."})
    assert screen.press("_confirm") == 302
    assert told(party, "p1") == [
        "The GM made a ruling.",
        f"The petition of Ann was {state}.",
        "The GM’s reason: As we agreed.",
    ]
    assert told(party, "p2") == ["The GM made a ruling."]
    assert heard(party) == {"p1": 2, "p2": 0, "p3": 0, "gm": 2}
    page = words(party.browser("p1").get(made.get_absolute_url()))
    assert state.title() in page
    assert "As we agreed." in page
    with pytest.raises(Refused, match="already answered"):
        petitions.withdraw(made, party.people["p1"])


def test_an_answer_needs_a_reason_and_a_refusal_changes_nothing(party):
    made = petition(party)
    with pytest.raises(Illegal, match="Your reason can't be empty"):
        decree(party, reason=" ", petition=made, granted=False)
    with pytest.raises(Illegal, match="makes no changes"):
        decree(party, grant("p1", 1), petition=made, granted=False)
    assert Petition.objects.get().waits


def test_a_petition_outlives_its_author(party):
    made = petition(party)
    party.people["p1"].delete()
    decree(party, petition=made)
    assert "May I borrow?" in party.browser("gm").get(made.get_absolute_url()).text
