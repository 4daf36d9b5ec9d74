"""Places towns and resources on a new map, so that no seat's home has the better of them."""

from collections.abc import Iterable, Sequence
from random import Random

from tabletop import hexes
from tabletop.hexes import Hex
from tabletop.mapmaking import World


def fair_sites(
    rng: Random,
    world: World,
    *,
    near: int = 2,
    far: int = 3,
    gap: int = 2,
    taken: Iterable[Hex] = (),
    coastal: bool = False,
) -> list[Hex]:
    """One more site (a free town, a city) in each seat's home, in seat order, and never on a start or a taken hex.

    Sites lie `near` to `far` from their own start, all at the same distance, and `gap` or more from each other,
    the starts and `taken`. Where a home is too cramped for all that, its site is the closest fit: equal distance
    gives way first, then the range, then the gap. `coastal` gives way only if the home has no free coast.
    """
    used = {*world.starts, *taken}
    coast = world.map.coast

    def attempt(wanted: int) -> tuple[int, list[Hex]]:
        sites: list[Hex] = []
        crowding = {hex: 0 for home in world.homes for hex in home}

        def crowd(site: Hex) -> None:
            for hex in hexes.within(site, gap - 1):
                crowding[hex] = max(crowding.get(hex, 0), gap - hexes.distance(site, hex))

        def misfit(start: Hex, hex: Hex) -> int:
            away = hexes.distance(start, hex)
            inland = coastal and hex not in coast
            return 10**6 * inland + 10**4 * crowding[hex] + 100 * (not near <= away <= far) + abs(away - wanted)

        for site in used:
            crowd(site)
        total = 0
        for start, home in zip(world.starts, world.homes, strict=True):
            free = [(misfit(start, hex), rng.random(), hex) for hex in home if hex not in used]
            if not free:
                raise ValueError(f"There is no room for another site around {start}.")
            fit, _, site = min(free)
            total += fit
            sites.append(site)
            crowd(site)
        return total, sites

    distances = list(range(near, far + 1))
    rng.shuffle(distances)
    tried = []
    for wanted in distances * 6:
        tried.append(attempt(wanted))
        if tried[-1][0] == 0:
            break
    return min(tried, key=lambda result: result[0])[1]


def scatter(
    rng: Random, world: World, kinds: Sequence[str], *, near: int = 1, far: int = 3, taken: Iterable[Hex] = ()
) -> dict[Hex, str]:
    """One of each of `kinds` (resources, say) in every home, placed as by `fair_sites`. Repeat a kind to get more."""
    used = list(taken)
    placed: dict[Hex, str] = {}
    for kind in kinds:
        sites = fair_sites(rng, world, near=near, far=far, gap=1, taken=[*used, *placed])
        placed.update(dict.fromkeys(sites, kind))
    return {hex: placed[hex] for hex in hexes.ordered(placed)}
