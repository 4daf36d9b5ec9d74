"""The game that requests share must be the stored one, whatever is played, refused or rolled back."""

from random import Random

import pytest
from django.db import transaction

from campaigns import game_cache, games, storage
from campaigns.models import Campaign
from tabletop.seats import GM, PUBLIC
from tests.harness.party import Party

pytestmark = pytest.mark.django_db


def as_seen(game):
    return game.dump(), [game.view(viewer).model_dump_json() for viewer in [*game.table.seats, GM, PUBLIC]]


@pytest.mark.slow
@pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)
def test_the_cached_game_is_the_stored_one_and_later_moves_leave_it_alone(game):
    party, rng, earlier = Party(game.key, 2), Random(1), []
    for _ in range(14):
        party.run_jobs()
        cached = game_cache.game_of(party.campaign)
        earlier.append((cached, as_seen(party.game)))
        if awaited := [prompt for prompt in cached.prompts() if prompt.awaited and prompt.seat in party.people]:
            prompt = rng.choice(awaited)
            party.submit(prompt.seat, prompt.id, cached.suggest(cached.ask(prompt.id)))
    assert len({stored[0] for _, stored in earlier}) > 3
    for cached, stored in earlier:
        assert as_seen(cached) == stored


def test_a_sealed_order_and_the_page_after_it_load_no_game(monkeypatch):
    party = Party("wager")
    party.browser("p1").get(party.url)
    monkeypatch.setattr(storage, "load_game", lambda campaign: pytest.fail("The game was loaded again."))
    party.play("p1", "stake", on={"odd": 2})
    assert party.ask("p1").order.receipt in party.browser("p1").get(party.url).text


def test_a_move_that_is_rolled_back_leaves_no_trace():
    party = Party("wager")
    with transaction.atomic():
        party.play("p1", "give", to="p2", coins=3)
        transaction.set_rollback(True)
    assert party.visit("p1").view == party.game.view("p1")


def test_only_so_many_games_are_kept(monkeypatch):
    monkeypatch.setattr(game_cache, "MOST_GAMES", 1)
    first, second = (Campaign.objects.get(pk=Party("wager").id) for _ in range(2))
    kept = game_cache.game_of(first)
    assert game_cache.game_of(first) is kept
    game_cache.game_of(second)
    assert game_cache.game_of(first) is not kept
