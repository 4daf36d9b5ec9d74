import pytest

from campaigns import games


@pytest.fixture(params=games.all_games(), ids=lambda game: game.key)
def game(request):
    return request.param
