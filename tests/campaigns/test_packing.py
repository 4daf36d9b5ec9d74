"""A sealed order or a note neither packs nor stores the state again, and every entry still has a whole game."""

import json
import zlib
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns import entry_columns, games, packing
from campaigns.change import locked
from campaigns.models import Campaign
from history.rewind import rewind
from history.undo import undo
from tabletop.rules import Upgrade
from tests.archives.files import Arrived, exported, say
from tests.harness.party import Party
from tests.history.scenes import bodies, pause, play_on, stake, wager


@given(st.binary(max_size=300), st.integers(1, 400), st.binary(max_size=300), st.integers(1, 400))
def test_a_tail_can_be_taken_off_a_checksum(head, heads, tail, tails):
    head, tail = head * heads, tail * tails
    assert packing._checksum_without(zlib.adler32(head + tail), tail) == zlib.adler32(head)


@pytest.mark.parametrize("key", [game.key for game in games.all_games()])
def test_a_sealed_order_and_a_roll_in_talk_neither_pack_nor_store_the_state_again(db, key, monkeypatch):
    party = Party(key, 2, grace_minutes=10)
    play_on(party, until=lambda game: any(each.window and each.awaited for each in game.prompts()))
    game, head, seq = party.game, packing.head_of(party.campaign.snapshot), party.campaign.seq
    prompt = next(each for each in game.prompts() if each.window and each.awaited)
    move = game.suggest(game.ask(prompt.id))
    with monkeypatch.context() as patch:
        patch.setattr(packing.zlib, "compressobj", Mock(side_effect=AssertionError("The state was packed again.")))
        party.submit(prompt.seat, prompt.id, move)
        say(party, prompt.seat, "/roll 2d6")
    game.play(prompt.id, move)
    assert json.loads(zlib.decompress(party.campaign.snapshot)) == json.loads(game.dump())
    entries = list(party.campaign.entries.filter(seq__gt=seq))
    assert len(entries) == 2
    assert all(head + entry.state == party.campaign.snapshot for entry in entries)


def test_each_entry_gives_back_the_whole_game_that_was_hashed_here_and_after_an_import(db, tmp_path):
    party = wager()
    snapshots = [party.campaign.snapshot]
    for act in (
        lambda: stake(party, "p1", odd=1),
        lambda: stake(party, "p2", odd=2),
        lambda: undo(party.id, party.people["p2"]),
        lambda: play_on(party, 1),
        lambda: rewind(party.id, party.gm, 3, "Again."),
        lambda: pause(party),
    ):
        act()
        snapshots.append(party.campaign.snapshot)
    entries = list(party.campaign.entries.order_by("seq"))
    assert [entry.shared is None for entry in entries] == [True] + [False] * 6
    assert [entry_columns.state_of(entry) for entry in entries] == snapshots
    assert [state for _, state, _ in entry_columns.as_hashed(party.campaign)] == snapshots
    copy = Arrived(exported(party, tmp_path)).campaign.entries.order_by("seq")[:7]
    assert [(entry.shared, entry.state) for entry in copy] == [(entry.shared, entry.state) for entry in entries]


def test_a_game_that_was_packed_in_one_part_still_has_notes_and_takes_orders(db):
    party = wager()
    whole = zlib.compress(party.game.dump(), 3)
    Campaign.objects.update(snapshot=whole)
    party.campaign.entries.update(state=whole)
    say(party, "p1", "/roll 2d6")
    assert (bodies(party)[-1].note, party.campaign.snapshot) == (True, whole)
    stake(party, "p1", odd=1)
    assert [state for _, state, _ in entry_columns.as_hashed(party.campaign)] == [whole, whole, party.campaign.snapshot]
    assert party.ask("p1", "stake").order


def test_a_state_that_was_upgraded_on_reading_is_packed_again(db, monkeypatch):
    party = wager()

    def doubled(stored):
        stored["state"]["coins"] = {seat: 2 * coins for seat, coins in stored["state"]["coins"].items()}
        return stored

    monkeypatch.setattr(type(party.game.rules), "upgrades", [Upgrade(snapshot=doubled)])
    with locked(party.id) as draft:
        fork = draft.game.fork(draft.game.table.dice)
        stored = json.loads(zlib.decompress(packing.pack(fork, draft.campaign.snapshot)))
    assert (stored["version"], stored["state"]["coins"]["p1"]) == (2, 20)
