"""A player who enters in the dynasty phase takes part in it."""

import pytest

from settlements.rules.lives import bury
from settlements.rules.people import tie
from settlements.rules.rounds import Rounds
from tests.settlements.realm import Royale

pytestmark = pytest.mark.rule("B31")


@pytest.fixture
def beaten():
    """p2's house has died out, and a round has begun. p1's Steward is ready to rebel."""
    game = Royale()
    bury(game.table, game.realm.people_of("p2"))
    game.realm.houses["p2"].standing = "out"
    game.game.snapshot.stacks.clear()
    game.table.spawn(Rounds())
    game.game.snapshot.stacks[0].frames[0].at = "dynasty"
    game.game.settle()
    tie(game.steward, game.ruler, friends=False)
    return game


@pytest.mark.parametrize("others_first", [False, True])
def test_a_beaten_players_takeover_is_in_time_for_the_round_that_waited_for_it(beaten, others_first):
    game = beaten
    if others_first:
        game.resolve(1, 1, *[6] * 8)
    game.play("p2", "take-over", who=game.steward.key)
    game.play("gm", "refuse")
    game.play("p2", "take-over", who=game.steward.key)
    assert game.realm.phase == "dynasty"
    game.play("gm", "admit")
    game.play("p2", "band", chief=game.steward.key, host="recruitment")
    if not others_first:
        game.resolve(1, 1, *[6] * 8)
    (band,) = game.realm.courts_of("p2")
    assert (game.realm.round, game.realm.phase, band.festival) == (2, "festivals", "recruitment")


def test_adventurers_may_give_a_dynasty_order_but_are_not_waited_for(game):
    game.game.join("Cleo")
    game.play("p3", "adventurers", party=[{"age": 20, "sex": "male", "faith": "sun"}], host="marriage")
    assert (game.ask("p3").step, game.awaited()) == ("dynasty", ["p1", "p2"])
    game.resolve()
    assert game.realm.courts_of("p3")[0].festival == "marriage"


@pytest.mark.rule("B35")
def test_a_captive_courtier_cannot_be_taken_over_even_if_captured_after_the_choice(game):
    for who in (game.steward, game.marshal):
        tie(who, game.ruler, friends=False)
    game.steward.captor = game.rival.key
    game.game.join("Cleo")
    game.refuses("B35", game.play, "p3", "take-over", who=game.steward.key)
    game.play("p3", "take-over", who=game.marshal.key)
    game.marshal.captor = game.rival.key
    game.play("gm", "admit")
    assert [offer.verb for offer in game.ask("p3").offers] == ["adventurers", "watch"]
