"""Which hexes of a sheet are land.

A hex is land if most of it is. That alone would close straits and cut isthmuses narrower than a hex, so two lands
are then kept from touching, and each coast is followed to join again whatever it truly joins.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from tabletop import hexes
from tabletop.earth.coasts import Land, coasts
from tabletop.earth.sheet import Sheet
from tabletop.hexes import Hex
from tabletop.maps import HexMap

_SAMPLES = [(0.0, 0.0)] + [
    (reach * math.cos(math.tau * (turn + twist) / 6), reach * math.sin(math.tau * (turn + twist) / 6))
    for reach, twist in ((0.45, 0.5), (0.76, 0))
    for turn in range(6)
]
SMALLEST_ISLAND = 0.15
"""The share of one hex that an island must cover to be given a hex."""
SMALLEST_MOVED_ISLAND = 0.3
"""The share that it must cover to be moved by a hex, where the straits leave it no room."""
LONGEST_ISTHMUS, LONGEST_STRAIT = 8, 40

Shore = tuple[int, list[Hex]]
"""The number of a land, and the hexes that a stretch of its coast runs through, in order."""


def ground(sheet: Sheet) -> HexMap:
    """Plains and sea."""
    survey = Survey(sheet)
    survey.raise_small_islands()
    survey.part_lands()
    shores = list(_shores(sheet))
    # Opening a strait can cut an isthmus, which is then joined by another way. Straits have the last word.
    for _ in range(2):
        survey.join_lands(shores)
        survey.join_seas(shores)
    survey.keep_islands()
    return HexMap.of({hex: "plains" if hex in survey.land else "sea" for hex in sheet.hexes})


class Survey:
    def __init__(self, sheet: Sheet) -> None:
        earth = Land(step=math.degrees(sheet.side) / 8)
        self.shares: dict[Hex, dict[int, float]] = {}
        self.land: dict[Hex, int] = {}
        self.straits: set[Hex] = set()
        for hex in sheet.hexes:
            found = Counter(earth.at(*sheet.middle(hex, aside)) for aside in _SAMPLES)
            shares = {mass: count / len(_SAMPLES) for mass, count in found.most_common() if mass is not None}
            self.shares[hex] = shares
            if sum(shares.values()) > 0.45:
                self.land[hex] = next(iter(shares))

    def strangers(self, hex: Hex, mass: int) -> list[Hex]:
        """The hexes beside this one that are another land's."""
        return [other for other in hexes.neighbours(hex) if self.land.get(other, mass) != mass]

    def missing_islands(self, smallest: float) -> list[tuple[int, dict[Hex, float]]]:
        """The lands that have no hex, each with its shares of those that it lies in. The largest is first."""
        shown = set(self.land.values())
        missing: dict[int, dict[Hex, float]] = defaultdict(dict)
        for hex, shares in self.shares.items():
            for mass in shares.keys() - shown:
                missing[mass][hex] = shares[mass]
        found = [(mass, parts) for mass, parts in missing.items() if sum(parts.values()) >= smallest]
        return sorted(found, key=lambda island: -sum(island[1].values()))

    def raise_small_islands(self) -> None:
        for mass, parts in self.missing_islands(SMALLEST_ISLAND):
            if free := [hex for hex in parts if hex not in self.land and not self.strangers(hex, mass)]:
                self.land[max(free, key=parts.__getitem__)] = mass

    def keep_islands(self) -> None:
        """One that was sunk for a strait comes back in the nearest open sea, where it can close none."""
        for mass, parts in self.missing_islands(SMALLEST_MOVED_ISLAND):
            near = hexes.ordered({other for hex in parts for other in hexes.within(hex, 1) if other in self.shares})
            remoteness = {
                hex: sum(share * hexes.distance(hex, part) for part, share in parts.items())
                for hex in near
                if hex not in self.land and not self.strangers(hex, mass)
            }
            if remoteness:
                self.land[min(remoteness, key=remoteness.__getitem__)] = mass

    def part_lands(self) -> None:
        """Sink the hexes where two lands touch, choosing those that lose least. A small land's count for more."""
        sizes = Counter(self.land.values())

        def loss(hex: Hex) -> float:
            mass = self.land[hex]
            return self.shares[hex][mass] * (1 + 4 / math.pow(sizes[mass], 1.5)) / len(self.strangers(hex, mass))

        touching = list(self.land)
        while touching := [hex for hex in touching if hex in self.land and self.strangers(hex, self.land[hex])]:
            sizes[self.land.pop(min(touching, key=loss))] -= 1

    def join_lands(self, shores: list[Shore]) -> None:
        for mass, shore in shores:
            ends = {hex for hex in shore if self.land.get(hex) == mass}
            for start, between, end in _gaps(shore, ends, LONGEST_ISTHMUS):
                usable = {hex for hex in between if hex not in self.straits and not self.strangers(hex, mass)}
                own = {hex for hex in hexes.within(start, LONGEST_ISTHMUS) if self.land.get(hex) == mass}
                for hex in self.missing_link(start, end, own, usable, sinking=False):
                    self.land.setdefault(hex, mass)

    def join_seas(self, shores: list[Shore]) -> None:
        sea = self.shares.keys() - self.land.keys()
        # A lone hex that is partly land is the head of an inlet, which isn't worth cutting the land for.
        ends = {hex for hex in sea if sum(self.shares[hex].values()) < 0.3 or not sea.isdisjoint(hexes.neighbours(hex))}
        for _, shore in shores:
            for start, between, end in _gaps(shore, ends, LONGEST_STRAIT):
                for hex in self.missing_link(start, end, sea, set(between), sinking=True):
                    self.land.pop(hex, None)
                    self.straits.add(hex)
                    sea.add(hex)

    def missing_link(self, start: Hex, end: Hex, own: set[Hex], usable: set[Hex], sinking: bool) -> list[Hex]:
        """The way from start to end that changes least, unless there is already one that isn't far round."""
        if hexes.path(start, end, hexes.over(own), limit=2 * len(usable) + 6) is not None:
            return []

        def cost(_: Hex, there: Hex) -> float | None:
            if there in own:
                return 0.2
            if there not in usable:
                return None
            dry = sum(self.shares[there].values())
            return 1 + (dry if sinking else 1 - dry)

        return hexes.path(start, end, cost, limit=2 * len(usable) + 2) or []


def _gaps(shore: list[Hex], ends: Collection[Hex], longest: int) -> list[tuple[Hex, list[Hex], Hex]]:
    """Each stretch of the shore from one of `ends` to another that isn't beside it, with the shortest first."""
    stops = [index for index, hex in enumerate(shore) if hex in ends]
    found = [
        (shore[first], shore[first + 1 : last], shore[last])
        for first, last in pairwise(stops)
        if 1 < hexes.distance(shore[first], shore[last]) <= longest
    ]
    return sorted(found, key=lambda gap: len(set(gap[1])))


def _shores(sheet: Sheet) -> Iterator[Shore]:
    right, bottom = 1.5 * sheet.columns, hexes.ROOT_3 * sheet.rows
    for mass, points in coasts():
        shore: list[Hex] = []
        flat = [sheet.flatten(*point) for point in points]
        # The first points come again, so that no gap is missed where the ring closes.
        for (x, y), (to_x, to_y) in pairwise(flat + flat[1:200]):
            near = min(x, to_x) < right and max(x, to_x) > -1 and min(y, to_y) < bottom and max(y, to_y) > -1
            length = math.hypot(to_x - x, to_y - y)
            steps = math.ceil(length * 3) if near and length < right / 2 + 20 else 0
            along = [(x + (to_x - x) * step / steps, y + (to_y - y) * step / steps) for step in range(steps)]
            for hex in [sheet.hex_under(*point) for point in along] or [None]:
                if hex is None and shore:
                    yield mass, shore
                    shore = []
                elif hex is not None and shore[-1:] != [hex]:
                    shore.append(hex)
        if shore:
            yield mass, shore
