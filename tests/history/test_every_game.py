from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from campaigns import games, record, story
from campaigns.lobby import Refused
from history.rewind import rewind
from history.undo import undo
from tabletop.selfplay import random_move
from tests.harness.party import Party
from tests.history.scenes import bodies, play_on, record_of

pytestmark = pytest.mark.django_db


def ids_of(game):
    return {*(each.id for each in [*game.prompts(), *game.windows()]), *game.snapshot.standing.values()}


def sight(game):
    return [game.view(viewer).model_dump() for viewer in [*game.table.seats, "gm"]]


def slip(party, rng):
    """Any move that is on offer to anyone, and then an undo, which restores every view or is refused."""
    game = party.game
    if asks := [ask for seat in game.table.players for ask in game.asks(seat)]:
        ask, before = rng.choice(asks), sight(game)
        party.submit(ask.seat, ask.prompt, random_move(game, ask, rng))
        yield
        with suppress(Refused):
            undo(party.id, party.people[ask.seat])
            assert sight(party.game) == before
            assert party.campaign.draws == game.table.dice.count


def mix(party, deeds, rng):
    was_open, closed = set(), set()

    def look():
        now = ids_of(party.game)
        assert not now & closed, "An id came back."
        closed.update(was_open - now)
        was_open.update(now)

    for deed in deeds:
        look()
        if deed == "play":
            play_on(party, rng.randint(3, 6))
        elif deed == "slip":
            for _ in slip(party, rng):
                look()
        else:
            target, used = rng.randrange(1, party.campaign.seq), set(was_open)
            rewind(party.id, party.gm, target, "Again.")
            assert not ids_of(party.game) & used
            assert target not in story.undone(party.campaign)
        game = party.game
        assert list(game.rules.broken(game.table)) == []
    look()
    assert [draw.number for body in bodies(party) for draw in body.draws] == list(range(party.campaign.draws))
    written = record_of(party)
    record.rebuild(party.campaign)
    assert record_of(party) == written


@pytest.mark.slow
@settings(max_examples=5, phases=[Phase.generate])
@given(st.permutations(["play", "play", "slip", "slip", "slip", "rewind", "rewind"]), st.integers(0, 99))
def test_any_mix_of_moves_undo_and_rewind_leaves_a_game_that_can_be_finished(deeds, seed):
    with transaction.atomic():
        mix(party := Party("wager"), ["play", *deeds], Random(seed))
        play_on(party)
        assert party.campaign.status == "finished"
        transaction.set_rollback(True)


@pytest.mark.slow
@pytest.mark.parametrize("key", [game.key for game in games.all_games() if game.key != "wager"])
def test_each_game_and_its_record_go_back_and_forth_and_its_past_opens(key):
    party = Party(key, 2)
    party.add_spectator()
    first = record_of(party)
    play_on(party, 12)
    last, later = party.campaign.seq, record_of(party)
    assert later != first
    rewind(party.id, party.gm, 1, "From the start.")
    assert record_of(party) == first
    for reader, seq in [("p1", 1), ("public", last), ("gm", last // 2)]:
        page = party.browser(reader).get(f"{party.url}journal/{seq}/", follow=True)
        assert ("Looking back" in page.text, "<form" in page.text) == (True, False)
    assert party.browser("gm").get(f"{party.url}journal/2/rewind/").status_code == 200
    rewind(party.id, party.gm, last, "As you were.")
    assert record_of(party) == later
    mix(party, ["slip", "play", "slip", "rewind", "slip", "play"], Random(1))
