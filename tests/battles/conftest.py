from dataclasses import replace

import pytest
from django.urls import reverse

from campaigns import games
from tests.battles.feud import FEUD, WagerField
from tests.clock.conftest import time  # noqa: F401
from tests.postal.conftest import office  # noqa: F401


@pytest.fixture
def feud(db, monkeypatch):
    """Only Feud and Wager are on this server, and Wager is its battlefield."""
    reverse("home")  # The routes are made once, from the games that are there at the time.
    wager = games.hosted("wager")
    hosted = {"wager": replace(wager, battlefield=WagerField()), "feud": replace(wager, rules=FEUD)}
    monkeypatch.setattr(games, "_games", hosted)
