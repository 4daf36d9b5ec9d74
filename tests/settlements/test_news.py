"""Whom each event concerns, and how much."""

import pytest

from settlements.rules import RULES
from settlements.rules.facts import Scored
from settlements.rules.options import Options
from tabletop.testing import Sitting
from tests.settlements.test_campaign import army, at_the_gates


def marked(game, seat, weight):
    events = [event for event in game.told(seat) if seat in event.news and event.news[seat].weight == weight]
    return {event.news[seat].headline or event.text: event for event in events}


def test_a_rulers_death_is_grave_and_opens_to_its_roll(game):
    game.realm.round = 2
    game.dynasty(1, 1, 1, 1, 1, 1, *[6] * 14)
    ((headline, event),) = marked(game, "p1", "grave").items()
    assert headline == f"{game.ruler.name}, your ruler of {game.home.name}, dies, aged 25"
    assert (event.dice[0].faces, event.working) == (["1", "1"], ["2, needing 4"])
    assert marked(game, "p2", "grave") == {}


def test_a_rout_is_grave_for_the_beaten_and_good_for_the_victor(game):
    at_the_gates(game, game.rival)
    game.march(1, 1, 1, 6, *[1] * 5, stance="sack", route=[game.rival.hex])
    rout = marked(game, "p1", "grave")[f"Your army from {game.home.name} is routed at the walls of {game.rival.name}"]
    assert rout.dice
    assert list(marked(game, "p2", "good").values()) == [rout]


def test_a_town_lost_is_grave_and_a_town_taken_a_triumph(game):
    at_the_gates(game, game.rival)
    army(game, game.rival_court).troops, game.rival.upgrades = 0, {}
    game.march(6, 6, 6, 1, 1, stance="besiege", route=[game.rival.hex])
    game.resolve()
    assert f"You have lost {game.rival.name}, and {game.rival_ruler.name} is an outlaw" in marked(game, "p2", "grave")
    assert f"You occupy {game.rival.name}" in marked(game, "p1", "triumph")


def test_only_its_own_player_is_told_that_an_army_found_nothing(game):
    game.open_campaign()
    game.march(stance="raid")
    assert any("finds nothing to raid" in headline for headline in marked(game, "p1", "notable"))
    assert not any("raid" in event.model_dump_json() for event in game.told("p2"))


@pytest.mark.parametrize("seed", range(2))
def test_every_sealed_order_brings_its_player_news_and_the_standings_name_the_winner(seed):
    game = Sitting(RULES, 3, Options(rounds=5), seed=seed).game
    while not game.outcome:
        for prompt in [prompt for prompt in game.prompts() if prompt.awaited]:
            game.play(prompt.id, game.suggest(game.ask(prompt.id)))
        for window in [window for window in game.windows() if window.complete]:
            seats = {prompt.seat for prompt in game.prompts() if prompt.window == window.id}
            game.take_events()
            game.close(window.id)
            marks = {seat for event in game.table.events for seat in event.news}
            assert seats <= marks or "public" in marks, game.table.phase
    placed = RULES.standings(game.view("p1")).placed()
    assert [score.seats[0] for place, score in placed if place == 1] == game.outcome.winners
    last = next(filter(None, map(Scored.of, game.table.events)))
    assert last.scores == {score.seats[0]: score.points for _, score in placed}
