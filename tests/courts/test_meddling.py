"""Fandonia under house rules, and under a GM who changes everything."""

import pytest
from pydantic import ValidationError

from courts.rules import RULES
from courts.rules.council import Council
from courts.rules.options import Options
from courts.rules.problems import Tackle
from courts.rules.tables import Tables, default_tables
from courts.rules.turns import Morning, Turn
from tabletop.errors import Illegal
from tabletop.overruling import with_tables
from tests.courts.salon import Salon
from tests.harness.every_ruling import never_made
from tests.harness.hard_use import AtTheLimits, Blind, unlabelled


def edited(edit):
    data = default_tables().model_dump()
    edit(data)
    return Tables.model_validate(data)


def amend(salon, edit):
    salon.game = with_tables(salon.game, edited(edit))
    salon.table = salon.game.table


@pytest.mark.slow
def test_meddled_games_end_and_every_ruling_is_made():
    assert never_made(RULES, 3, Options(turns=5)) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_game_ends_with_numbers_at_their_bounds(seed):
    assert AtTheLimits(RULES, seed, 3, random=seed % 2 == 0, options=Options(turns=4)).play().game.outcome


def test_a_blind_gm_is_shown_no_sealed_order_and_reviews_none():
    assert Blind(RULES, 1, 3, random=True, options=Options(turns=4)).play().sealed >= 12


def test_every_field_has_a_title_and_every_number_has_bounds():
    assert unlabelled(Tables) == []


def test_a_changed_row_is_used_by_the_next_roll_and_a_lower_limit_spares_what_was_earned():
    salon = Salon()
    salon.house.modifiers["art"] = 3

    def edit(data):
        data["printed"]["most_modifier"] = 1
        data["pastimes"]["art"]["rows"][-1]["effects"] = [{"do": "pp", "amount": 50}]

    amend(salon, edit)
    salon.do("art", 5, 4)
    assert (salon.house.pp, salon.house.modifiers) == (70, {"art": 1})


def test_the_numbers_of_a_turn_come_from_the_tables():
    salon = Salon(edited(lambda data: data["house"].update(cards_a_turn=3, counters_a_turn=2, problems_a_turn=2)))
    salon["ann"].counselor = True
    salon.run(Morning(seat="p1"))
    salon.run(Turn())
    assert (len(salon.secrets.hand), len(salon.secrets.counters), len(salon.court.problems)) == (3, 2, 2)


def test_storms_scapegoats_and_judges_come_from_the_tables():
    def edit(data):
        data["printed"]["storm_percent"], data["house"]["blame_on"] = 25, 3
        data["offices"]["war"]["judges"] = True

    salon = Salon(edited(edit))
    salon.put_to_sea(cargo=10)
    salon.befall("ann", "storm", 6)
    salon.appoint("dan", "navy")
    salon.run(Tackle(problem="pirates", leans={}), [3])
    salon.appoint("bob", "war")
    salon.befall("ann", "trial", 1, 1)
    assert (salon.house.voyage.cargo, salon["dan"].office, salon.said("Bob has a word")) == (7, None, True)


def without_tarsia(data):
    del data["countries"]["tarsia"]
    data["offices"]["tarsia"]["country"] = "velmark"


def without_state(data):
    del data["offices"]["state"]
    for problem in data["problems"].values():
        problem["offices"] = [key for key in problem["offices"] if key != "state"]


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (without_state, "Dan is Minister of State. Vacate the office by a ruling before you remove it."),
        (lambda data: data["offices"]["state"].update(country="tarsia"), "before you move it"),
        (without_tarsia, "Claimant the Pretender is in Tarsia"),
        (lambda data: data["problems"].pop("pirates"), "Pirates is an open problem"),
        (lambda data: data["problems"]["pirates"].update(privateers=False), "A privateer is at sea"),
    ],
)
def test_what_is_in_use_cannot_be_taken_out_of_the_tables(edit, complaint):
    salon = Salon()
    salon.appoint("dan", "state")
    salon.put_to_sea()
    salon.run(Council())
    with pytest.raises(Illegal, match=complaint):
        amend(salon, edit)


def test_an_activity_can_be_removed_only_between_orders():
    salon = Salon()
    with pytest.raises(Illegal, match="may name Art Collecting"):
        amend(salon, lambda data: data["pastimes"].pop("art"))
    salon.run(Council())
    amend(salon, lambda data: data["pastimes"].pop("art"))
    assert "art" not in salon.view("p1").tables.pastimes


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (lambda data: data["trial"]["rows"][0].update(effects=[{"do": "hearing"}]), "Hearing leads to Trial leads to"),
        (lambda data: data["trial"]["rows"][0].update(effects=[{"do": "card"}] * 7), "more than 6 effects"),
        (lambda data: data["trial"]["rows"][0].update(effects=[{"do": "fine", "amount": 101}]), "at most 100%"),
        (lambda data: data["crown"]["rows"][0].update(effects=[{"do": "largesse"}]), "needs an amount"),
        (lambda data: data["cast"]["ability"].update(low=6), "The lowest, 6, is above the highest, 5."),
        (lambda data: data["problems"]["riots"].update(offices=["war", "war"]), "an office twice"),
    ],
)
def test_tables_that_make_no_sense_are_refused_in_words(edit, complaint):
    with pytest.raises(ValidationError, match=complaint):
        edited(edit)
