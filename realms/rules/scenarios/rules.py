from collections.abc import Iterable
from pathlib import Path
from random import Random

from realms.rules.goals import GOALS
from realms.rules.options import Options
from realms.rules.picture import master_map
from realms.rules.scenarios.check import check
from realms.rules.scenarios.layout import lay_out
from realms.rules.scenarios.making import fill, generate
from realms.rules.scenarios.model import Scenario
from realms.rules.tables import Tables
from realms.rules.view import View
from tabletop.maps import LETTERS
from tabletop.scenario_maps import HexScenarioRules, ScenarioMap, Site
from tabletop.scenarios import Palette, Problem, SiteKind

CAPITAL = SiteKind("capital", "Capital", "capital", help="One for each country. Left out, it is chosen for you.")
CITY = SiteKind("city", "City", "city", help="A country’s land is shared among its nearest cities.")


class Scenarios(HexScenarioRules[Scenario]):
    model = Scenario
    side_word, sides_word = "country", "countries"
    automates = True
    palette = Palette(list(LETTERS), [CAPITAL, CITY])
    goals = GOALS
    folder = Path(__file__).parents[2] / "scenarios"

    def generate(self, rng: Random, options: Options, tables: Tables, players: int) -> Scenario:
        return generate(rng, options, tables, players)

    def fill(self, scenario: Scenario, rng: Random, options: Options, tables: Tables) -> Scenario:
        return fill(scenario, rng, options, tables)

    def check(self, scenario: Scenario, options: Options, tables: Tables) -> Iterable[Problem]:
        return check(scenario, options, tables, lambda key: self.called(scenario, key))

    def picture(self, scenario: Scenario, tables: Tables, backdrop: str = "") -> str:
        world = lay_out(scenario, Options(), tables)
        view = View(me=None, world=world, loyalty={}, foreseen={}, options=Options(), tables=tables)
        return master_map(view, backdrop)

    def map_in(self, view: View) -> tuple[ScenarioMap, dict[str, str]]:
        world = view.world
        keys = {key: f"country-{country.number + 1}" for key, country in world.countries.items()}
        drawn = ScenarioMap(
            grid=world.map.grid,
            owners={hex: keys[city.owner] for city in world.cities.values() for hex in city.lands},
            sites=[
                Site(key=f"city-{number}", kind="capital" if city.capital else "city", hex=city.hex, name=city.name)
                for number, city in enumerate(world.cities.values(), 1)
            ],
            roads=[run.split() for run in world.roads],
            rivers=[run.split() for run in world.rivers],
            backdrop=world.backdrop,
        )
        return drawn, {keys[key]: country.name for key, country in world.countries.items()}
