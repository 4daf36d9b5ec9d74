"""What holds for the rules of every registered game."""

import re
from pathlib import Path

import jsonschema
import pytest

from campaigns.games import all_games
from campaigns.rulebook import rulebook_of
from tabletop.selfplay import Playout
from tabletop.setup import Setup


@pytest.mark.slow
@pytest.mark.parametrize("size", [0, -1], ids=["fewest", "most"])
def test_a_game_of_random_moves_finishes_and_cites_only_rules_in_its_rulebook(game, size):
    playout = Playout(game.rules, seed=1, players=game.rules.players[size], random=True).play()
    cited = {event.rule for event in playout.events if event.rule}
    assert cited
    assert cited <= rulebook_of(game.rulebook_path).rule_ids


@pytest.mark.parametrize("game", [game for game in all_games() if game.key != "wager"], ids=lambda game: game.key)
def test_every_rule_in_the_rulebook_has_a_marked_test(game):
    source = "".join(path.read_text() for path in (Path(__file__).parents[1] / game.app).rglob("*.py"))
    marked = set(re.findall(r"[A-Z]H?\d+", " ".join(re.findall(r"mark\.rule\(([^)]*)\)", source))))
    assert rulebook_of(game.rulebook_path).rule_ids - marked == set()


@pytest.mark.slow
def test_the_bots_moves_fit_the_published_schemas(game):
    checked = set()

    def check(played):
        for prompt in played.prompts():
            if prompt.awaited and (ask := played.ask(prompt.id)).step not in checked:
                checked.add(ask.step)
                move = played.check(ask.prompt, played.suggest(ask))
                jsonschema.validate(move.args, ask.offer(move.verb).schema())

    Playout(game.rules, seed=2, players=game.rules.usual_players, checks=False, watch=check).play()
    assert checked


def test_options_and_tables_survive_being_stored(game):
    setup = Setup.new(game.rules)
    assert Setup.load(game.rules, setup.dump()) == setup
