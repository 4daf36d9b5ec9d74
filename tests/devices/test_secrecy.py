"""Twin campaigns that differ only in a secret give a player the same pushes."""

import re

import pytest

from campaigns import games
from campaigns.news import news_of
from tabletop.news import grave
from tests.devices.service import Phone, send_notices
from tests.harness.party import Party
from tests.harness.secrecy import comparable

pytestmark = pytest.mark.django_db


def twins_push(service, seat, one, other, **details):
    first = Party("wager", **details)
    phone, pushed = Phone(service).add_by(first.api(seat)), []
    for act in (one, other):
        party = Party("wager", like=first) if pushed else first
        act(party)
        send_notices()
        texts = ["\n".join(push.values()) for push in phone.take()]
        pushed.append([re.sub(r", by .*", "", comparable(party, text)) for text in texts])
    return pushed


@pytest.mark.parametrize("gm_plays", [False, True])
def test_neither_a_rivals_secrets_nor_ones_own_reach_the_lock_screen(service, gm_plays):
    def secretly(coins):
        def act(party):
            party.play("p2", "give", to="p3", coins=coins)
            party.play("p2", "stake", on={"odd": coins})
            for seat in ("p1", "p2"):
                news = {seat: grave(f"You hid {coins}")}
                party.edit(lambda game: game.table.whisper("A hoard.", seat, rule="W2", news=news))  # noqa: B023
            party.edit(lambda game: game.table.tell("A comet.", rule="W2", news={"p1": grave("You saw a comet")}))
            assert f"You hid {coins}." in [line.text for line in news_of(party.visit("p1")).lines]

        return act

    first, second = twins_push(service, "p1", secretly(1), secretly(5), gm_plays=gm_plays)
    assert first == second
    assert "You saw a comet." in first[0]


def bob_and_cleo_stake(bob, cleo):
    """One of them wins, and is then asked in secret for a tip."""

    def act(party):
        party.play("p1", "stake")
        party.play("p2", "stake", on={bob: 1})
        party.play("p3", "stake", on={cleo: 1})
        party.run_jobs()

    return act


def test_a_secret_decision_buzzes_only_its_own_player_and_is_not_named(service):
    acts = bob_and_cleo_stake("odd", "even"), bob_and_cleo_stake("even", "odd")
    assert twins_push(service, "p1", *acts) == [[], []]
    first, second = twins_push(service, "p2", *acts)
    (push,) = first + second
    assert push.startswith("The trial: there is something new\n")
    assert not re.search("tip|turn|decide", push, re.IGNORECASE)


@pytest.mark.slow
@pytest.mark.parametrize("hosted", games.all_games(), ids=lambda hosted: hosted.key)
def test_in_every_game_a_push_holds_only_what_a_spectator_may_read(service, hosted):
    party = Party(hosted.key, max(2, hosted.rules.players[0]))
    party.add_spectator()
    start = party.campaign.seq
    party.play_on(until=lambda: party.campaign.seq > start + 5)
    seat = party.visit("gm").waiting_on[0]
    phone = Phone(service).add_by(party.api(seat))
    send_notices()
    (push,) = phone.take()
    spectator = party.visit("public")
    events = [event for passage in spectator.journal(after=0)[0] for event in passage.events]
    public = [event.text for event in events] + [mark.headline for event in events for mark in event.news.values()]
    for line in push["body"].splitlines():
        if line.startswith("To decide"):
            assert seat in spectator.waiting_on
        else:
            assert any(line.rstrip(".…") in text for text in public), line
    assert ("your turn" in push["title"]) == (seat in spectator.waiting_on)
