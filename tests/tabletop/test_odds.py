from itertools import product

import pytest

from tabletop.odds import chance_to_beat, chance_to_reach


def test_seven_or_more_comes_21_times_in_36():
    assert [chance_to_reach(target) for target in (2, 7, 12, 13)] == [1, 21 / 36, 1 / 36, 0]


@pytest.mark.parametrize("lead", [-10, -1, 0, 3, 11])
def test_the_chance_to_beat_is_the_share_of_all_throws_that_do(lead):
    wins = sum(a + b + lead > c + d for a, b, c, d in product(range(1, 7), repeat=4))
    assert chance_to_beat(lead, 2) == wins / 6**4
