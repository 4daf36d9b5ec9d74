"""A game keeps its views and offers from move to move. They must be those that a fresh load would give."""

from random import Random

import pytest

from campaigns.games import all_games
from tabletop.dice import Dice
from tabletop.game import Game
from tabletop.seats import GM
from tabletop.selfplay import random_move
from tabletop.testing import Sitting
from tests.tabletop.wager import Stakes, Wager


def shown(game):
    return {seat: (game.view(seat).model_dump_json(), game.asks(seat)) for seat in [*game.table.seats, GM]}


def play_one(game, rng):
    if window := next((window for window in game.windows() if window.complete), None):
        return game.close(window.id)
    seat = rng.choice([prompt.seat for prompt in game.prompts() if prompt.awaited])
    ask = rng.choice(game.asks(seat))
    game.play(ask.prompt, random_move(game, ask, rng))


@pytest.mark.slow
@pytest.mark.parametrize("hosted", all_games(), ids=lambda hosted: hosted.key)
def test_a_fork_shows_what_a_fresh_load_does_and_leaves_its_parent_alone(hosted):
    game, rng = Sitting(hosted.rules, 3).game, Random(1)
    for _ in range(40):
        parent, stored = game, game.dump()
        game = parent.fork(Dice(parent.table.dice.secret, parent.table.dice.count))
        play_one(game, rng)
        assert shown(game) == shown(Game.load(game.setup, game.dump(), game.table.dice))
        assert parent.dump() == stored
        if game.outcome:
            break


def test_a_windows_offers_are_made_once_for_each_seat(monkeypatch):
    made, offers = [], Stakes.offers
    monkeypatch.setattr(Stakes, "offers", lambda step, view: made.append(view.me) or offers(step, view))
    game = Sitting(Wager(), 3).game
    (window,) = game.windows()
    for prompt in game.prompts():
        shown(game)
        game = game.fork(game.table.dice)
        game.play(prompt.id, game.default(prompt.id))
    game.fork(game.table.dice).close(window.id)
    assert made == ["p1", "p2", "p3"]
