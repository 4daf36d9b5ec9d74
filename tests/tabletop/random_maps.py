"""Maps such as no generator would make: islands, lakes, holes, unequal countries and unclaimed land."""

from tabletop import hexes
from tabletop.maps import HexMap
from tabletop.scenario_maps import ScenarioMap, Site

LAND = ["plains", "plains", "plains", "forest", "hills", "mountains", "marsh", "desert"]


def random_map(rng, side_keys, site_kinds, *, longest=14, shortest=3, first_kind=None):
    """Most sides have land, and most of those a site of `first_kind`. Now and then a site is badly placed."""
    wide, high = rng.randint(shortest, longest), rng.randint(shortest, longest)
    terrain = {hexes.name(column, row): rng.choice(LAND) for column in range(wide) for row in range(high)}
    everywhere = list(terrain)
    for _ in range(round(len(everywhere) * rng.choice([0, 0.05, 0.1, 0.25]))):
        for hex in hexes.within(rng.choice(everywhere), rng.choice([0, 0, 1, 1, 2])):
            if hex in terrain:
                terrain[hex] = "sea"
    for hex in rng.sample(everywhere, rng.choice([0, 0, 3])):
        del terrain[hex]
    ground = HexMap.of(terrain)
    land, owners = list(ground.land), {}
    starts = dict(zip(side_keys, rng.sample(land, min(len(land), len(side_keys))), strict=False))
    for key, start in starts.items():
        owners |= {hex: key for hex in hexes.within(start, rng.choice([0, 1, 2, longest // 2])) if hex in ground.land}
    owners |= {start: key for key, start in starts.items()}
    sites = {start: first_kind for start in starts.values() if first_kind and rng.random() < 0.8}
    for hex in rng.sample(list(owners), min(len(owners), rng.randint(0, 3 * len(side_keys)))):
        sites.setdefault(hex, rng.choice(site_kinds))
    if rng.random() < 0.1:
        sites[rng.choice(list(terrain))] = rng.choice(site_kinds)
    return ScenarioMap(
        grid=ground.grid,
        owners=owners,
        sites=[Site(key=f"site-{number}", kind=kind, hex=hex) for number, (hex, kind) in enumerate(sites.items())],
        roads=_runs(rng, ground.land),
        rivers=_runs(rng, ground.land),
    )


def _runs(rng, land):
    runs = []
    for start in rng.sample(list(land), min(len(land), rng.randint(0, 4))):
        run = [start]
        for _ in range(rng.randint(1, 8)):
            if onward := [hex for hex in hexes.neighbours(run[-1]) if hex in land and hex not in run]:
                run.append(rng.choice(onward))
        if len(run) > 1:
            runs.append(run)
    return runs
