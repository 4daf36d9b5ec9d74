from fractions import Fraction
from itertools import product
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from tabletop.dice import Roll
from tabletop.model import Model
from tabletop.roll_tables import RollTable, find_cycle


class Coins(Model):
    do: Literal["coins"]
    amount: int


class Loaded:
    def __init__(self, *faces):
        self.faces = faces

    def roll(self, count, sides, why):
        return Roll(self.faces[:count], sides, why)


def table_of(*spans, dice="2d6"):
    rows = [{"low": low, "high": high, "label": f"Row {low}"} for low, high in spans]
    return RollTable[Coins].model_validate({"name": "Luck", "dice": dice, "rows": rows})


@pytest.mark.parametrize(
    ("spans", "fault"),
    [
        ([(2, 5), (8, 12)], "No row covers 6 to 7"),
        ([(3, 12)], "No row covers 2"),
        ([(2, 11)], "No row covers 12"),
        ([(2, 7), (7, 12)], "“Row 2” and “Row 7” both cover 7"),
        ([(2, 12), (13, 9)], "runs backwards"),
        ([], "no rows"),
    ],
)
def test_a_gap_or_an_overlap_is_refused_by_name(spans, fault):
    with pytest.raises(ValidationError, match=f"Luck: .*{fault}"):
        table_of(*spans)


@pytest.mark.parametrize("dice", ["", "6", "0d6", "2d1", "99d6", "2d6+1"])
def test_dice_that_cannot_be_rolled_are_refused(dice):
    with pytest.raises(ValidationError, match="like 2d6"):
        table_of((1, 600), dice=dice)


def test_effects_are_typed_and_survive_json():
    rows = [{"low": 2, "high": 6, "label": "Nothing"}, {"low": 1, "label": "Purse", "effects": [{"do": "coins"}]}]
    with pytest.raises(ValidationError, match="amount"):
        RollTable[Coins].model_validate({"name": "Luck", "dice": "D6", "rows": rows})
    rows[1]["effects"][0]["amount"] = 3
    table = RollTable[Coins].model_validate({"name": "Luck", "dice": "D6", "rows": rows})
    assert table.row(1).effects == [Coins(do="coins", amount=3)]
    assert RollTable[Coins].model_validate_json(table.model_dump_json()) == table


def test_a_modified_roll_is_clamped_and_shows_its_working():
    table = table_of((2, 6), (7, 11), (12, 12))
    assert table.roll(Loaded(6, 5), 3).working == "Rolled 11 + 3 = 14, which counts as 12: Row 12"
    assert table.roll(Loaded(1, 1), -3).working == "Rolled 2 − 3 = −1, which counts as 2: Row 2"
    assert table.roll(Loaded(3, 4)).working == "Rolled 7: Row 7"


@given(st.sets(st.integers(3, 14)), st.integers(-15, 15))
def test_the_odds_are_those_of_rolling_every_pair_of_faces(cuts, modifier):
    lows = [2, *sorted(cuts)]
    table = table_of(*zip(lows, [*(low - 1 for low in lows[1:]), 14], strict=True))
    rolled = [table.roll(Loaded(*faces), modifier).row for faces in product(range(1, 7), repeat=2)]
    assert table.odds(modifier) == [Fraction(rolled.count(row), 36) for row in table.rows]
    assert table.mean(lambda row: row.low, modifier) == pytest.approx(sum(row.low for row in rolled) / 36)


def test_tables_that_call_each_other_are_found():
    assert find_cycle({"a": ["b"], "b": ["c"], "c": []}) == []
    assert find_cycle({"a": ["b"], "b": ["c"], "c": ["a"]}) == ["a", "b", "c", "a"]
