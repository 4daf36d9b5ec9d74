"""What the manual tells people to type is read as it says."""

import re

import pytest

from manual.pages import DOCS
from tabletop.notation.reading import read_formula
from tabletop.table_import import read_pasted_tables

WAYS = (DOCS / "players/dice.md").read_text("utf-8").partition("## Ways to write dice")[2].partition("| Repeat")[0]


@pytest.mark.parametrize("dice", re.findall(r"`(.+?)`", WAYS))
def test_each_way_to_write_dice_is_read_to_its_end(dice):
    assert read_formula(dice)[1].strip() == ""


def test_the_simplest_roll_table_is_read_whole():
    (table,) = read_pasted_tables((DOCS / "gms/roll-tables.md").read_text("utf-8").split("```")[1])
    assert [(row.low, row.high) for row in table.rows] == [(1, 2), (3, 4), (5, 6)]
