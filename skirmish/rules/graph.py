"""The quickest times through a graph, found with whole arrays at each step."""

from math import inf

import numpy as np

from skirmish.rules.shape import Floats, Numbers


def _rows(count: int, pairs: Numbers) -> tuple[Numbers, Numbers]:
    """A row for each point, with its neighbours and then itself to fill up. Also which pair each of them came from."""
    starts, ends = np.concatenate([pairs, pairs[:, ::-1]]).T
    order = np.lexsort((ends, starts))
    starts, degrees = starts[order], np.bincount(starts, minlength=count)
    columns = np.arange(len(starts)) - (degrees.cumsum() - degrees)[starts]
    neighbours = np.arange(count).repeat(degrees.max(initial=1)).reshape(count, degrees.max(initial=1))
    pair_of = np.full(neighbours.shape, len(pairs))
    neighbours[starts, columns], pair_of[starts, columns] = ends[order], np.tile(np.arange(len(pairs)), 2)[order]
    return neighbours, pair_of


def two_links_apart(count: int, pairs: Numbers) -> Numbers:
    """The pairs of points that share a neighbour, and aren't neighbours themselves. Each pair has its lower first."""
    neighbours, _ = _rows(count, pairs)
    starts, middles = np.concatenate([pairs, pairs[:, ::-1]]).T
    ends = neighbours[middles]
    keys = (starts[:, None] * count + ends)[starts[:, None] < ends]
    return np.stack(np.divmod(np.setdiff1d(keys, pairs @ (count, 1)), count), axis=1)


class Graph:
    """Points that are numbered from 0, and links between pairs of them, which take the same time either way."""

    def __init__(self, count: int, pairs: Numbers, times: Floats) -> None:
        self.neighbours, pair_of = _rows(count, pairs)
        self.times = np.append(times, inf)[pair_of]

    def times_to(self, goal: int) -> Floats:
        """From every point. Each round passes the times that have just improved on to the neighbours."""
        best = np.full(len(self.times), inf)
        best[goal], improved = 0, np.array([goal])
        while len(improved):
            before = best.copy()
            onward = self.times.take(improved, axis=0) + best.take(improved)[:, None]
            np.minimum.at(best, self.neighbours.take(improved, axis=0).ravel(), onward.ravel())
            improved = (best < before).nonzero()[0]
        return best

    def next_points(self, best: Floats) -> Numbers:
        """Where each point's quickest way goes first, given `times_to`. It is -1 at the goal, and with no way.

        Of ways that are as quick, it takes the one with the longest first link.
        """
        left = best.take(self.neighbours)
        left[left + self.times != best[:, None]] = inf
        following = self.neighbours[np.arange(len(best)), left.argmin(axis=1)]
        return np.where((best > 0) & (best < inf), following, -1)
