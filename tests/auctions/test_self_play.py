import re
from importlib.resources import files
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auctions.rules import RULES
from auctions.rules.catalogue import Catalogue, Extra, Lot, SellDown, Term
from auctions.rules.options import Options
from auctions.rules.ruleset import ThroneWar
from tabletop.selfplay import Playout


def test_the_rulebook_has_every_rule():
    headings = re.findall(r"^### (\w+) ", (files("auctions") / "rulebook.md").read_text("utf-8"), re.MULTILINE)
    assert headings == [f"T{number}" for number in range(1, 20)] + [f"TH{number}" for number in range(1, 12)]


def test_six_bots_reach_a_crowning_within_sixteen_waits():
    game = Playout(RULES, seed=1, players=6).play().game
    assert len(game.outcome.winners) == 1
    assert game.snapshot.waits <= 16


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_points_are_conserved_through_random_bids_raises_and_refunds(seed):
    def count(game):
        for each in game.table.state.characters.values():
            assert each.free + each.committed + each.paid == game.view("gm").points

    assert Playout(RULES, seed, 2 + seed, random=True, moderated=seed != 3, watch=count).play().game.outcome


def random_catalogue(rng):
    sources = [
        Lot(key=f"a{number}", name=f"A{number}", category="attribute", least=rng.choice([1, 5]))
        for number in range(rng.randint(0, 2))
    ] + [
        Lot(key=f"w{n}", name=f"W{n}", category="power", basic=4, advanced=rng.choice([None, 9]), compulsory=n == 1)
        for n in range(rng.randint(0, 2))
    ]
    prizes = [
        Lot(
            key=f"z{number}",
            name=f"Z{number}",
            category=rng.choice(["position", "item"]),
            places={2: rng.randint(1, 3)},
            least=3,
            attunement=rng.choice([0, 2]),
            shrinks=rng.random() < 0.3,
            picks=rng.choice([[], ["Red", "Green", "Blue"]]),
            terms=[Term(lots=[lot.key], divisor=rng.randint(1, 4), penalty=rng.random() < 0.5) for lot in sources],
        )
        for number in range(rng.randint(0 if sources else 1, 4))
    ]
    return Catalogue(
        points=rng.choice([4, 20, 300]),
        lots=rng.sample(sources + prizes, len(sources + prizes)),
        extras=rng.choice([[], [Extra(name="Horse", prices=[30]), Extra(name="Gold")]]),
        buy_ups=rng.random() < 0.5,
        fixed_powers=rng.random() < 0.4 and not any(lot.compulsory for lot in sources),
        most_debt=rng.choice([0, 5]),
        sell_downs=rng.choice([[], [SellDown(name="Feeble", points=3)]]),
    )


@pytest.mark.slow
@settings(max_examples=30)
@given(st.integers(0, 10**6), st.booleans())
def test_any_lots_that_a_gm_might_set_can_be_played_to_the_end(seed, at_random):
    catalogue = random_catalogue(Random(seed))

    class Edited(ThroneWar):
        def default_tables(self, options):
            return catalogue

    assert not list(catalogue.faults(catalogue.points))
    assert Playout(Edited(), seed, 3, random=at_random, options=Options(preset="blank")).play().game.outcome
