"""What Civilized Campaigns costs on 60 by 60 hexes with eight countries, beside a generated map of eight."""

import argparse
from collections import defaultdict
from collections.abc import Callable
from random import Random
from statistics import mean

from benchmarks.timing import cpu_ms
from realms.rules import RULES, marching_orders, ways
from realms.rules.options import Options
from realms.rules.scenarios.model import Quarrel, Realm, Scenario
from tabletop import earth, hexes
from tabletop.dice import Dice
from tabletop.game import Game
from tabletop.maps import HexMap, Terrain
from tabletop.offers import Ask, Move
from tabletop.scenario_maps import ScenarioMap
from tabletop.selfplay import Playout

SIDE, COUNTRIES = 60, 8


def large_world() -> Scenario:
    """Europe, with rough ground at random, all its land shared among eight countries, and two wars."""
    rng, europe = Random(1), earth.ground(earth.Sheet.over(-10, 31, 28, 63, SIDE)).terrain
    kinds: tuple[Terrain, ...] = ("plains", "plains", "plains", "forest", "hills", "mountains")
    square = [hexes.name(column, row) for column in range(SIDE) for row in range(SIDE)]
    ground = HexMap.of({hex: "sea" if europe.get(hex) == "sea" else rng.choice(kinds) for hex in square})
    middles = {f"side-{n}": hexes.name(8 + n % 4 * 15, 18 + n // 4 * 25) for n in range(COUNTRIES)}
    owners = {hex: min(middles, key=lambda key: hexes.distance(middles[key], hex)) for hex in ground.land}
    rivers = [ground.by_land(rng.choice(list(ground.land)), rng.choice(list(ground.coast))) for _ in range(20)]
    return Scenario(
        map=ScenarioMap(grid=ground.grid, owners=owners, rivers=[run[-15:] for run in rivers if run and len(run) > 1]),
        sides=[Realm(key=key) for key in middles],
        wars=[Quarrel(one="side-1", other="side-2"), Quarrel(one="side-5", other="side-6")],
    )


def costs(scenario: Scenario | None, games: int) -> dict[str, float]:
    """Mean milliseconds, with loading and storing the game, as a request or a job does it."""
    found: dict[str, list[float]] = defaultdict(list)

    class Timed(Playout):
        def _play(self, ask: Ask, move: Move) -> None:
            if ask.step in ("spring", "marching"):
                self._time(f"A move, {ask.step}", lambda game: game.play(ask.prompt, move))
            super()._play(ask, move)

        def _advance(self) -> None:
            if window := next((window for window in self.game.windows() if window.complete), None):
                season = "spring" if self.game.table.state.world.season == "spring" else "marching"
                self._time(f"A resolution, {season}", lambda game: game.close(window.id))
            super()._advance()

        def _time(self, what: str, act: Callable[[Game], object]) -> None:
            """No search is kept from before, as in a process that hasn't yet seen this turn."""
            stored = self.game.dump()
            for search in (ways.overland, ways.oversea, ways._sailing, marching_orders._hexes_in_reach):
                search.cache_clear()

            def work() -> None:
                game = Game.load(self.game.setup, stored, Dice(b"timing"))
                act(game)
                game.dump()

            found[what].append(cpu_ms(work))

    for seed in range(games):
        Timed(RULES, seed, COUNTRIES, options=Options(countries=COUNTRIES), checks=False, scenario=scenario).play()
    return {what: mean(times) for what, times in sorted(found.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2)
    games = parser.parse_args().games
    small, large = costs(None, games), costs(large_world(), games)
    for what, cost in small.items():
        print(f"{what}: {cost:.1f} ms generated, {large[what]:.1f} ms on 60 by 60 ({large[what] / cost:.1f} times)")


if __name__ == "__main__":
    main()
