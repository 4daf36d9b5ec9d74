from itertools import combinations
from math import inf
from random import Random

import numpy as np
import pytest

from skirmish.rules.graph import Graph, two_links_apart

POINTS = 12


def random_links(seed):
    rng = Random(seed)
    return {pair: float(rng.randint(1, 9)) for pair in rng.sample([*combinations(range(POINTS), 2)], 2 * seed)}


def pairs_of(links):
    return np.array([*links], dtype=int).reshape(-1, 2)


@pytest.mark.parametrize("seed", range(0, 16, 3))
def test_each_point_has_the_quickest_time_to_the_goal_and_a_way_that_takes_it(seed):
    links = random_links(seed)
    graph = Graph(POINTS, pairs_of(links), np.array([*links.values()]))
    links |= {(end, start): time for (start, end), time in links.items()}
    quickest = [0, *[inf] * (POINTS - 1)]
    for (start, end), time in [*links.items()] * POINTS:
        quickest[start] = min(quickest[start], time + quickest[end])

    times = graph.times_to(0)

    assert times.tolist() == quickest
    for point, following in enumerate(graph.next_points(times).tolist()):
        if quickest[point] in (0, inf):
            assert following == -1
        else:
            assert quickest[point] == links[point, following] + quickest[following]


def test_points_are_two_links_apart_only_if_they_are_not_neighbours():
    triangle_with_a_tail = pairs_of([(0, 1), (0, 2), (1, 2), (2, 3), (3, 4)])
    assert two_links_apart(6, triangle_with_a_tail).tolist() == [[0, 3], [1, 3], [2, 4]]
    assert two_links_apart(0, pairs_of([])).tolist() == []
