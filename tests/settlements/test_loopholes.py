"""Legal orders that no bot gives."""

import pytest

from settlements.rules.odds import throw


@pytest.mark.rule("BH5")
def test_the_odds_count_the_loss_of_every_troop_as_a_defeat():
    # Three dice against one. With one troop, any hit by the defender loses: 2/3 × 19/27 against 1/3.
    won, lost, _ = throw(3, 1, 5, troops=1)
    assert won / (won + lost) == pytest.approx(38 / 65)


@pytest.mark.rule("B15")
def test_an_institution_is_not_bought_beside_its_replacement(game):
    game.ruler.charisma = 12
    game.settle(spend={"retinue": game.tables.upgrades["retinue"].cost, "levy": game.tables.upgrades["levy"].cost})
    assert [key for key in ("retinue", "levy") if key in game.home.upgrades] == ["retinue"]


@pytest.mark.rule("B29")
def test_adventurers_who_enter_during_the_dynasty_phase_can_hold_a_recruitment(game):
    seat = game.game.join("Cleo").key
    game.play(seat, "adventurers", party=[{"age": 30, "sex": "female", "faith": "sun"}], host="recruitment")
    game.close()
    assert [court.festival for court in game.realm.courts_of(seat)] == ["recruitment"]
