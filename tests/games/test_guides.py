"""What a newcomer is told of each game."""

import re

import pytest

from campaigns import games
from tabletop.steps import Asking

GAMES = [game for game in games.all_games() if game.key != "wager"]
ONE_SCREEN = 230
ONLY_THE_GMS = {"approval", "judgement", "admission", "results", "battle-fought"}

pytestmark = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)


def test_every_kind_of_decision_that_a_player_makes_has_a_hint(game):
    asking = {name for name, step in game.rules.steps.items() if issubclass(step, Asking)}
    assert set(game.guide.hints) == asking - ONLY_THE_GMS


def test_how_to_play_fits_one_screen(game, client, db):
    page = client.get(f"/games/{game.key}/how-to-play/").text
    told = "".join(str(part.html) for part in [game.guide.page, *game.guide.page.parts])
    assert game.guide.page.html in page
    assert 120 < len(re.sub("<[^>]+>", "", told).split()) <= ONE_SCREEN
