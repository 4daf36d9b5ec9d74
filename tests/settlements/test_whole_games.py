import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from pydantic import ValidationError

from campaigns.rulebook import rulebook_of
from settlements.rules import RULES
from settlements.rules.catalogue import EFFECTS
from settlements.rules.options import Options
from settlements.rules.tables import Tables, read_tables
from tabletop.selfplay import Playout, random_move
from tests.settlements.realm import Royale

APP = Path(__file__).parents[2] / "settlements"
IDS = {f"B{number}" for number in range(1, 37)} | {f"BH{number}" for number in range(1, 15)}


def test_every_rule_is_in_the_rulebook_and_has_a_test_and_no_other_is_named():
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*.py"))
    code = "".join(path.read_text() for path in APP.rglob("*.py"))
    assert rulebook_of(APP / "rulebook.md").rule_ids == IDS
    assert set(re.findall(r'mark\.rule\("(\w+)"\)', tests)) == IDS
    assert set(re.findall(r'"(BH?\d+)"', code)) <= IDS


@pytest.mark.rule("BH6")
def test_the_catalogue_is_whole_and_every_entry_does_something():
    tables = read_tables()
    assert Counter(each.kind for each in tables.upgrades.values()) >= Counter(
        development=24, technology=8, institution=8
    )
    assert (len(tables.titles) >= 6, len(tables.faiths)) == (True, 3)
    assert {each.faith for each in tables.upgrades.values()} == {None, *tables.faiths}
    assert all(tables.benefits.values())
    assert all(tables.sources[name] for name in EFFECTS)


@pytest.mark.rule("BH6")
def test_healing_leadership_and_guards_have_their_effects(game):
    game.give("almshouse", "academy", "watchtower")
    game.open_campaign()
    assert game.home.guard == 1
    game.march()
    game.march()
    game.home.lost = 2
    game.settle()
    assert game.home.growth == 22 + 7 - 2 + 1 - 6
    assert game.said(f"{game.home.name} has an income of 9")


def test_tables_that_name_what_they_lack_are_refused():
    stored = read_tables().model_dump()
    del stored["upgrades"]["cathedral"]
    with pytest.raises(ValidationError, match="the upgrade “cathedral”"):
        Tables.model_validate(stored)


@pytest.mark.rule("BH7")
@pytest.mark.parametrize("score", [True, False])
def test_the_gm_ends_an_open_game_with_or_without_a_score(game, score):
    game.vassal(game.steward)
    game.play("gm", "end", score=score)
    assert game.game.outcome.winners == ["p1"] * score
    assert len(game.said(f"scores {22 + 14 + 3 + 5}.")) == score


@pytest.mark.rule("BH7")
def test_a_round_limit_ends_the_game():
    game = Royale(rounds=2)
    while not game.game.outcome:
        game.close()
    assert (game.realm.round, game.realm.year, game.game.snapshot.waits) == (2, 1305, 1 + 2 * 5)


@pytest.mark.parametrize("players", [2, 3, 5, 8])
def test_random_moves_keep_the_invariants(players):
    assert Playout(RULES, players, players, random=True, options=Options(rounds=3)).play().game.outcome


def test_bots_keep_the_invariants_and_beat_random_play():
    def at_random(view, ask, rng):
        return None if ask.free else random_move(playout.game, ask, Random(ask.prompt))

    for seed in range(3):
        playout = Playout(RULES, seed, 2, options=Options(rounds=6), bots={"p1": at_random})
        assert playout.play().game.outcome.winners == ["p2"]
