import pytest

from tabletop.wording import always_signed, counted, listed, ordinal, plus_or_minus, signed


@pytest.mark.parametrize(("things", "words"), [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c")])
def test_a_list_ends_in_and(things, words):
    assert listed(iter(things)) == words


def test_only_one_is_singular():
    assert [counted(number, "slot") for number in range(3)] == ["0 slots", "1 slot", "2 slots"]
    assert counted(2, "man", "men") == "2 men"


def test_ordinals_know_the_teens_and_half_ranks():
    ranks = [1, 2.0, 2.5, 3, 4, 11, 13, 21, 112]
    assert " ".join(map(ordinal, ranks)) == "1st 2nd 2.5 3rd 4th 11th 13th 21st 112th"


def test_a_minus_sign_is_a_real_one():
    assert [signed(number) for number in (-1, 0, 2)] == ["−1", "0", "+2"]
    assert [always_signed(number) for number in (-1, 0, 2)] == ["−1", "+0", "+2"]
    assert [plus_or_minus(number) for number in (-1, 0, 2)] == ["− 1", "+ 0", "+ 2"]
