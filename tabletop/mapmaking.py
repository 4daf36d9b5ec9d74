"""Fair maps, made from the `random.Random` handed in. Seats are dealt their places at random."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from random import Random

from tabletop import hexes
from tabletop.hexes import Hex, Point
from tabletop.maps import HexMap, Terrain

TEMPERATE: Mapping[Terrain, float] = {"plains": 46, "forest": 25, "hills": 16, "mountains": 8, "marsh": 5}
SOUTHERN: Mapping[Terrain, float] = {"plains": 46, "forest": 14, "hills": 20, "mountains": 8, "desert": 12}
MOST_SEATS = 24

_MIDDLE = hexes.name(150, 150)
"""Land is shaped far from the grid's edges, and then moved to the corner."""


@dataclass(frozen=True)
class World:
    """A new map, with a start and a home for each seat from 0. A game stores `map`, and copies what else it needs.

    Homes don't overlap. Each is connected, lists its start first, and has the same size and mix of terrain as the
    others. All land is connected, and so is all sea. Every start is on plains.
    """

    map: HexMap
    starts: list[Hex]
    homes: list[list[Hex]]


def open_country(
    rng: Random, seats: int, *, spacing: int = 5, sea: bool = True, terrain: Mapping[Terrain, float] = TEMPERATE
) -> World:
    """Starts in a ring, each `spacing` or one more from the next, with land to spare between and around the homes."""
    _check(seats, terrain)
    if not 3 <= spacing <= 12:
        raise ValueError("Starts can be from 3 to 12 hexes apart.")
    radius, starts = _ring_of_starts(rng, seats, spacing)
    shore = _noise(rng, 9)
    middle = hexes.centre(_MIDDLE)
    land = {hex for start in starts for hex in hexes.within(start, 2)} | set(hexes.within(_MIDDLE, radius + 1))
    land.update(
        hex
        for hex in hexes.within(_MIDDLE, radius + 3)
        if math.dist(hexes.centre(hex), middle) / hexes.ROOT_3 < 0.93 * radius + 2 + 0.8 * shore(hex)
    )
    land = set(hexes.reach(_MIDDLE, hexes.over(land)))
    land |= _lakes(land)
    homes = _grow(starts, len(land), land, lambda seat, hex: hexes.distance(starts[seat], hex) + rng.random() / 2)
    return _finish(rng, land, homes, terrain, sea=sea)


def countries(rng: Random, seats: int, *, size: int = 15, terrain: Mapping[Terrain, float] = SOUTHERN) -> World:
    """A continent wholly divided into homes of `size` hexes, each with at least two on the coast."""
    _check(seats, terrain)
    if not 7 <= size <= 60:
        raise ValueError("A country can have from 7 to 60 hexes.")
    while True:
        homes = _try_countries(rng, seats, size)
        _drain_lakes(homes)
        land = {hex for home in homes for hex in home}
        coasts = [sum(not land.issuperset(hexes.neighbours(hex)) for hex in home) for home in homes]
        if len(land) == seats * size and min(coasts) >= 2 and len(hexes.regions(land)) == 1 and not _lakes(land):
            return _finish(rng, land, homes, terrain, sea=True)


def _check(seats: int, terrain: Mapping[Terrain, float]) -> None:
    if not 1 <= seats <= MOST_SEATS:
        raise ValueError(f"A map can have from 1 to {MOST_SEATS} seats.")
    if "sea" in terrain or sum(terrain.values()) <= 0 or min(terrain.values()) < 0:
        raise ValueError("Terrain weights are for land only. None may be negative, and one must be above 0.")


def _noise(rng: Random, wavelength: float) -> Callable[[Hex], float]:
    """A smooth random field, mostly between -1 and 1."""
    waves = []
    for _ in range(6):
        angle, rate = rng.uniform(0, math.tau), math.tau / wavelength * rng.uniform(0.6, 1.4)
        waves.append((rate * math.cos(angle), rate * math.sin(angle), rng.uniform(0, math.tau)))

    def height(hex: Hex) -> float:
        x, y = hexes.centre(hex)
        return sum(math.sin(x * a + y * b + phase) for a, b, phase in waves) / 2.5

    return height


def _ring_of_starts(rng: Random, seats: int, spacing: int) -> tuple[int, list[Hex]]:
    """The most even placing on the smallest ring that has room."""
    if seats == 1:
        return 1, [_MIDDLE]
    radius = 1
    while True:
        radius += 1
        circle = hexes.ring(_MIDDLE, radius)
        placings = []
        for turn in range(len(circle)):
            starts = [circle[(turn + seat * len(circle) // seats) % len(circle)] for seat in range(seats)]
            gaps = [hexes.distance(starts[seat - 1], starts[seat]) for seat in range(seats)]
            if min(gaps) >= spacing and max(gaps) <= spacing + 1:
                placings.append((max(gaps) - min(gaps), rng.random(), starts))
        if placings:
            return radius, min(placings)[2]


def _try_countries(rng: Random, seats: int, size: int) -> list[list[Hex]]:
    """Lay the countries out as a clump of big hexes, each with room for a coast, and grow each from its middle."""
    clump = [_MIDDLE]

    def inland(cell: Hex, cells: Collection[Hex]) -> int:
        return sum(other in cells for other in hexes.neighbours(cell))

    while len(clump) < seats:
        edge = dict.fromkeys(other for cell in clump for other in hexes.neighbours(cell) if other not in clump)
        fits = [new for new in edge if all(inland(cell, {*clump, new}) <= 4 for cell in (*clump, new))]
        clump.append(
            max(fits or edge, key=lambda new: inland(new, clump) - hexes.distance(new, _MIDDLE) / 2 + 2 * rng.random())
        )
    origin = complex(*hexes.centre(_MIDDLE))
    angle = rng.uniform(0, math.tau)
    stretch = 0.94 * math.sqrt(size) * complex(math.cos(angle), math.sin(angle))
    points = [origin + (complex(*hexes.centre(cell)) - origin) * stretch for cell in clump]
    starts = [_hex_at((point.real, point.imag)) for point in points]
    shore = _noise(rng, 6)

    def remoteness(seat: int, hex: Hex) -> float:
        return math.dist(hexes.centre(hex), hexes.centre(starts[seat])) + 1.1 * shore(hex)

    return _grow(starts, size, None, remoteness)


def _drain_lakes(homes: list[list[Hex]]) -> None:
    """Give each lake hex to a home beside it, which pays with its most exposed headland."""
    land = {hex for home in homes for hex in home}

    def shelter(hex: Hex) -> int:
        return sum(other in land for other in hexes.neighbours(hex))

    lakes = _lakes(land)
    land |= lakes
    for lake in hexes.ordered(lakes):
        for home in (home for home in homes if any(other in home for other in hexes.neighbours(lake))):
            spare = (hex for hex in sorted(home[1:], key=shelter) if len(hexes.regions({*home, lake} - {hex})) == 1)
            if (headland := next(spare, None)) and shelter(headland) < 6:
                home[home.index(headland)] = lake
                land.remove(headland)
                break


def _hex_at(point: Point) -> Hex:
    guess = hexes.name(round(point[0] / 1.5), round(point[1] / hexes.ROOT_3))
    return min(hexes.within(guess, 1), key=lambda hex: math.dist(hexes.centre(hex), point))


def _grow(
    starts: list[Hex], size: int, land: set[Hex] | None, remoteness: Callable[[int, Hex], float]
) -> list[list[Hex]]:
    """Homes take their least remote free neighbour in turn, until they reach `size` or one of them is shut in."""
    homes = [[start] for start in starts]
    claimed = set(starts)
    borders: list[dict[Hex, float]] = [{} for _ in starts]
    for held in range(1, size):
        for seat, (home, border) in enumerate(zip(homes, borders, strict=True)):
            for hex in hexes.neighbours(home[-1]):
                if hex not in border and (land is None or hex in land):
                    border[hex] = remoteness(seat, hex)
            free = [hex for hex in border if hex not in claimed]
            if not free:
                return [home[:held] for home in homes]
            home.append(min(free, key=border.__getitem__))
            claimed.add(home[-1])
    return homes


def _frame(land: Collection[Hex], margin: int) -> list[Hex]:
    columns, rows = zip(*map(hexes.position, land), strict=True)
    return [
        hexes.name(column, row)
        for column in range(min(columns) - margin, max(columns) + margin + 1)
        for row in range(min(rows) - margin, max(rows) + margin + 1)
    ]


def _lakes(land: set[Hex]) -> set[Hex]:
    _ocean, *lakes = hexes.regions(hex for hex in _frame(land, 1) if hex not in land)
    return {hex for lake in lakes for hex in lake}


def _finish(rng: Random, land: set[Hex], homes: list[list[Hex]], weights: Mapping[Terrain, float], sea: bool) -> World:
    rng.shuffle(homes)
    height, damp = _noise(rng, 11), _noise(rng, 9)
    wilds = hexes.ordered(land.difference(*homes))
    ground: dict[Hex, Terrain] = dict.fromkeys(land, "plains")
    # Each home gets the same shares, but from fields that span the map, so ranges and woods run across borders.
    lie: list[tuple[Terrain, Callable[[Hex], float], bool]] = [
        ("mountains", height, True),
        ("hills", height, True),
        ("marsh", height, False),
        ("forest", damp, True),
        ("desert", damp, False),
    ]
    for area in [*(home[1:] for home in homes), wilds]:
        left, share = list(area), 0.0
        for kind, field, highest in lie:
            share += weights.get(kind, 0) / sum(weights.values())
            count = round(share * len(area)) - (len(area) - len(left))
            left.sort(key=field, reverse=highest)
            ground.update(dict.fromkeys(left[:count], kind))
            del left[:count]
    moved = _to_corner(land, margin=int(sea))
    ground = {moved[hex]: kind for hex, kind in ground.items()}
    if sea:
        ground.update({hex: "sea" for hex in _frame(ground, 1) if hex not in ground})
    homes = [[moved[hex] for hex in home] for home in homes]
    return World(HexMap.of(ground), [home[0] for home in homes], homes)


def _to_corner(area: Collection[Hex], margin: int) -> dict[Hex, Hex]:
    """New names that start `margin` hexes in from column A and row 1, and keep every hex's neighbours."""
    places = {hex: hexes.position(hex) for hex in area}
    left = min(column for column, _ in places.values()) - margin
    # A move by an odd number of columns swaps the high columns with the low ones.
    shifted = {hex: (column - left, row + (left % 2) * (column % 2)) for hex, (column, row) in places.items()}
    top = min(row for _, row in shifted.values()) - margin
    return {hex: hexes.name(column, row - top) for hex, (column, row) in shifted.items()}
