"""Each check that self-play makes is shown to fail on a game that deserves it."""

import pytest

from tabletop.errors import Fault, Illegal
from tabletop.selfplay import Playout, SelfPlayFailed, play_many
from tests.tabletop.wager import WAGER, Options, Rounds, Stakes


def test_the_same_seed_gives_the_same_games():
    result = play_many(WAGER, 22, 5, None, random=True)
    assert result == play_many(WAGER, 22, 5, None, random=True) != play_many(WAGER, 22, 6, None, random=True)
    assert (result["finished"], sum(result["wins"].values())) == (22, 22)
    assert "p12" in result["wins"]


def test_random_games_get_through_the_gms_review():
    events = Playout(WAGER, 1, 3, random=True, options=Options(review=True, rounds=8)).play().events
    assert any("sent an order back" in event.text for event in events)


def mint(step, table, orders):
    table.state.bank += 1


def refuse(step, view, move):
    raise Illegal([Fault("Never.", "W1")])


@pytest.mark.parametrize(
    ("step", "method", "bug", "words"),
    [
        (Stakes, "resolve", mint, "Coins were made or lost"),
        (Rounds, "start", lambda step, table: None, "nobody can act"),
        (Stakes, "check", refuse, "can't be played"),
    ],
)
def test_a_broken_game_is_caught(monkeypatch, step, method, bug, words):
    monkeypatch.setattr(step, method, bug)
    with pytest.raises(SelfPlayFailed, match=words):
        Playout(WAGER, 2, 2, random=True).play()


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
def test_state_that_json_would_change_is_caught(monkeypatch):
    monkeypatch.setattr(Stakes, "resolve", lambda step, table, orders: setattr(table.state, "always_tip", ("p1",)))
    with pytest.raises(SelfPlayFailed, match="JSON"):
        Playout(WAGER, 2, 2).play()
