"""Blood Royale on 60 by 60 hexes, against a generated map: `python -m benchmarks.settlements_maps`."""

from collections import defaultdict
from functools import partial
from itertools import pairwise
from random import Random
from statistics import mean

from benchmarks.settlements import close_window
from benchmarks.timing import cpu_ms, move_ms
from settlements.rules import RULES, ways
from settlements.rules.options import Options
from settlements.rules.scenario.model import House, RoyalScenario
from tabletop import hexes
from tabletop.game import Game
from tabletop.maps import HexMap, Terrain
from tabletop.scenario_maps import ScenarioMap, Site
from tabletop.selfplay import Playout

SIDE = 60
ROUNDS = 3
SEEDS = (1, 2)


def large_world() -> RoyalScenario:
    """Eight countries either side of a strait, with all the land owned, and the towns that a generated map has."""
    rng = Random(1)
    kinds: list[Terrain] = ["plains", "plains", "forest", "hills", "mountains", "marsh"]
    terrain: dict[str, Terrain] = {}
    for column in range(SIDE):
        for row in range(SIDE):
            wet = 27 <= column <= 32 or min(column, row) < 2 or max(column, row) >= SIDE - 2
            terrain[hexes.name(column, row)] = "sea" if wet else rng.choice(kinds)
    ground = HexMap.of(terrain)
    places = [(column, row) for column in (25, 34) for row in (12, 24, 36, 48)]
    seats = {f"house-{number}": hexes.name(*place) for number, place in enumerate(places)}
    owners = {hex: min(seats, key=lambda key: hexes.distance(seats[key], hex)) for hex in ground.land}
    rivers = [
        [hexes.name(column, row) for column in range(left, left + 24)] for left in (3, 33) for row in (14, 30, 46)
    ]
    roads = [ground.by_land(one, other) for one, other in pairwise(seats.values())]
    sites = [Site(key=key, kind="capital", hex=hex) for key, hex in seats.items()]
    map = ScenarioMap(grid=ground.grid, owners=owners, sites=sites, rivers=rivers, roads=list(filter(None, roads)))
    return RoyalScenario(sides=[House(key=key) for key in seats], map=map)


def costs(scenario: RoyalScenario | None, seed: int, found: dict[str, list[float]]) -> None:
    def measure(game: Game) -> None:
        if prompt := next((prompt for prompt in game.prompts() if prompt.awaited), None):
            found["a bot's thinking"].append(cpu_ms(lambda: game.suggest(game.ask(prompt.id))))
            found["a move"].append(move_ms(game, prompt.id))
        elif game.windows():
            # A worker that resolves a window may not have found any of its routes before.
            ways._leg.cache_clear()
            cost = cpu_ms(partial(close_window, game, game.dump(), 0))
            found["resolving a window"].append(cost)
            if game.table.state.realm.phase == "campaign":
                found["resolving army orders"].append(cost)

    Playout(RULES, seed, 8, options=Options(rounds=ROUNDS), checks=False, watch=measure, scenario=scenario).play()


if __name__ == "__main__":
    small: dict[str, list[float]] = defaultdict(list)
    large: dict[str, list[float]] = defaultdict(list)
    for seed in SEEDS:
        costs(None, seed, small)
        costs(large_world(), seed, large)
    for name in small:
        usual, here = mean(small[name]), mean(large[name])
        print(f"{name}: {usual:.1f} ms on a generated map, {here:.1f} ms on 60 by 60, {here / usual:.1f} times")
