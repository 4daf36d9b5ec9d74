from collections.abc import Iterable, Mapping
from random import Random

from settlements.rules.goals import GOALS
from settlements.rules.numbers import RESOURCES
from settlements.rules.options import Options
from settlements.rules.picture import banners, holdings, scenario_map
from settlements.rules.scenario.checking import Check
from settlements.rules.scenario.filling import fill
from settlements.rules.scenario.generating import generate
from settlements.rules.scenario.model import CAPITAL, SETTLEMENT, RoyalScenario
from settlements.rules.tables import DATA, Tables
from settlements.rules.view import View
from tabletop.maps import LETTERS
from tabletop.scenario_maps import HexScenarioRules, ScenarioMap, Site
from tabletop.scenarios import Palette, Problem, SiteKind


class RoyalScenarios(HexScenarioRules[RoyalScenario]):
    model = RoyalScenario
    side_word, sides_word = "house", "houses"
    goals = GOALS
    folder = DATA / "scenarios"
    palette = Palette(
        terrains=list(LETTERS),
        sites=[
            SiteKind(CAPITAL, "Seat", "capital", help="Where the house that owns the land begins."),
            SiteKind(SETTLEMENT, "Settlement", "settlement", help="A vassal’s on a house’s land, or else a free town."),
            *(SiteKind(kind, kind.title(), "resource", named=False, help="Armies gather it.") for kind in RESOURCES),
        ],
    )

    def generate(self, rng: Random, options: Options, tables: Tables, players: int) -> RoyalScenario:
        return generate(rng, tables, players)

    def fill(self, scenario: RoyalScenario, rng: Random, options: Options, tables: Tables) -> RoyalScenario:
        return fill(scenario, rng, tables)

    def check(self, scenario: RoyalScenario, options: Options, tables: Tables) -> Iterable[Problem]:
        return Check(self, scenario, tables).problems()

    def picture(self, scenario: RoyalScenario, tables: Tables, backdrop: str = "") -> str:
        return scenario_map(scenario, backdrop)

    def map_in(self, view: View) -> tuple[ScenarioMap, Mapping[str, str]]:
        realm, towns = view.realm, banners(view)
        seats = {town.seat: town.key for town in reversed(towns) if town.seat}
        owners = holdings(realm, towns)
        sites = [
            Site(
                key=f"town-{number}",
                kind=CAPITAL if town.key in seats.values() else SETTLEMENT,
                hex=town.hex,
                name=town.name[:40],
            )
            for number, town in enumerate(towns, 1)
        ]
        sites += [Site(key=f"{kind}-{hex.lower()}", kind=kind, hex=hex) for hex, kind in realm.resources.items()]
        free = {town.hex for town in towns if not town.seat}
        map = ScenarioMap(
            grid=realm.map.grid,
            owners={hex: seat for hex, seat in owners.items() if hex not in free},
            sites=sites,
            roads=realm.roads,
            rivers=realm.rivers,
            backdrop=view.scenario.map.backdrop if view.scenario else None,
        )
        return map, {seat: realm.houses[seat].name for seat in realm.houses if seat in seats}
