"""Two worlds that differ only in someone else's secret push the same frames to a reader, in every game."""

import re
from dataclasses import replace
from random import Random

import pytest
from django.db import transaction
from django.utils import timezone

from campaigns import games
from campaigns.change import locked
from campaigns.draft import CLOCK
from tabletop.selfplay import random_move
from tests.campaigns.tabs import frames_for, tabs_at
from tests.harness.party import Party
from tests.talk.chat import say

every_game = pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)


@pytest.fixture(autouse=True)
def stopped_clock(db, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


def pushed_after(party, tabs, *changes):
    """The frames after each change, which is then rolled back. Those who know the secret are drawn for first."""
    watchers = {seat: replace(tab.watcher) for seat, tab in tabs.items()}
    sent = {seat: [] for seat in tabs}
    with transaction.atomic():
        for change in changes:
            change()
            frames = frames_for(party, list(watchers.values()))
            for seat, watcher in watchers.items():
                frame = frames[watcher]
                sent[seat].append(replace(frame, html=re.sub(r'name="_key" value="\w+"', "", frame.html)))
        transaction.set_rollback(True)
    return sent


def public_note(party):
    """It has everyone's middle drawn, with whatever the readers share."""
    with locked(party.id) as draft:
        draft.note(CLOCK, "The bells ring.")


@pytest.mark.slow
@every_game
def test_a_rivals_sealed_order_leaves_no_trace_in_what_is_pushed(game):
    party, compared, rng = Party(game.key, 2), set(), Random(1)
    tabs = tabs_at(party, "p2", "gm", "p1", "public")

    def after(prompt, move):
        return pushed_after(party, tabs, lambda: party.submit("p2", prompt.id, move), lambda: public_note(party))

    def compare():
        played = party.game
        for prompt in played.prompts():
            if prompt.window and prompt.seat == "p2" and (ask := played.ask(prompt.id)).step not in compared:
                moves = {move.model_dump_json(): move for move in (random_move(played, ask, rng) for _ in range(8))}
                if len(moves) > 1:
                    compared.add(ask.step)
                    for tab in tabs.values():
                        tab.fetch()
                    one, other = (after(prompt, move) for move in list(moves.values())[:2])
                    assert one["p2"] != other["p2"]
                    for reader in ("p1", "public"):
                        assert "The bells ring." in one[reader][1].html
                        assert one[reader] == other[reader], reader
        return len(compared) == 3 or party.campaign.seq > 20

    party.play_on(until=compare)
    assert compared


@pytest.mark.slow
@every_game
def test_a_roll_in_a_private_thread_is_pushed_to_others_as_any_unread_entry_is(game):
    """The GM sees all of the game, but not a thread that they aren't in."""
    party = Party(game.key, 2)
    tabs = tabs_at(party, "p1", "p2", "gm", "public")

    def entry_for_nobody():
        with locked(party.id) as draft:
            draft.write(CLOCK)

    rolled = pushed_after(party, tabs, lambda: say(party, "p1", "/roll d6 in secret", "p2"))
    unread = pushed_after(party, tabs, entry_for_nobody)
    assert "in secret" in rolled["p2"][0].html
    for reader in ("gm", "public"):
        assert rolled[reader][0].html
        assert rolled[reader] == unread[reader], reader
