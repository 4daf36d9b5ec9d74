import pytest

from tabletop.battle_ways import Wishes


@pytest.mark.parametrize(
    ("usual", "one", "other", "way"),
    [
        ("quick", None, None, "quick"),
        ("plans", None, None, "plans"),
        ("quick", "table", None, "quick"),
        ("table", "quick", None, "quick"),
        ("quick", "table", "table", "table"),
        ("online", "online", None, "online"),
        ("online", "plans", None, "plans"),
        ("quick", "online", "table", "plans"),
        ("quick", "online", "any", "online"),
        ("table", "any", "any", "table"),
    ],
)
def test_a_slower_way_needs_both_sides(usual, one, other, way):
    wishes = Wishes(usual, {seat: wish for seat, wish in (("p1", one), ("p2", other)) if wish})
    assert wishes.between(["p1", "p2"]) == wishes.between(["p2", "p1"]) == way


def test_a_side_that_nobody_plays_goes_along_and_two_of_them_are_quick():
    wishes = Wishes("plans", {"p1": "table"})
    assert [wishes.between([seat, None]) for seat in ("p1", "p2", None)] == ["table", "plans", "quick"]


def test_a_bot_says_that_it_goes_along_only_once_that_matters():
    assert Wishes("quick", {"p1": "quick"}).bot_move("p2") is None
    assert Wishes("quick", {"p1": "online"}).bot_move("p2").args == {"by": "any"}
    assert Wishes("quick", {"p1": "online", "p2": "any"}).bot_move("p2") is None
