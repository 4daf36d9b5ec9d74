"""The maps, for pages and letters."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from realms.rules.economy import population
from realms.rules.state import Country
from realms.rules.view import View
from tabletop import hexes
from tabletop.drawing.arms import Arms
from tabletop.drawing.hexmap import Marker, hexmap
from tabletop.drawing.svg import Svg
from tabletop.hexes import Hex
from tabletop.maps import HexMap


def arms_of(country: Country) -> Arms:
    return Arms(country.arms or country.name, country.number)


def master_map(view: View, backdrop_url: str = "") -> Svg:
    return _draw(view, f"The known world in {view.world.date(view.world.year)}", view.world.map, (), backdrop_url)


def close_up(view: View, title: str, area: Collection[Hex], highlight: Collection[Hex] = ()) -> Svg:
    """An area and one hex around it."""
    terrain = view.world.map.terrain
    shown = {hex: terrain[hex] for middle in area for hex in hexes.within(middle, 1) if hex in terrain}
    return _draw(view, title, HexMap.of(shown), highlight)


def _draw(view: View, title: str, ground: HexMap, highlight: Collection[Hex], backdrop_url: str = "") -> Svg:
    world = view.world
    arms = {key: arms_of(country) for key, country in world.countries.items()}
    owners = {hex: arms[city.owner] for city in world.cities.values() for hex in city.lands if hex in ground}
    markers = [
        Marker(city.hex, "capital" if city.capital else "city", arms[city.owner], city.name, population(view, city))
        for city in world.cities.values()
    ]
    berthed: list[Hex] = []
    for key, country in world.countries.items():
        if country.army:
            markers.append(Marker(country.camp, "army", arms[key], badge=country.elements))
        if (ships := country.transports + country.warships) and (anchorage := _anchorage(view, country, berthed)):
            berthed.append(anchorage)
            markers.append(Marker(anchorage, "fleet", arms[key], badge=ships))
    roads = [run.split() for run in world.roads]
    for treaty in world.treaties:
        for builder in treaty.built:
            way = treaty.road if builder == treaty.sender else treaty.road[::-1]
            finished = len(treaty.built) == sum(map(bool, treaty.sections.values()))
            roads.append(way if finished else way[: treaty.sections[builder] * (world.scale or 1) + 1])
    return hexmap(
        ground,
        title,
        owners=owners,
        markers=[marker for marker in markers if marker.hex in ground],
        roads=runs_within(roads, ground.terrain),
        rivers=runs_within(map(str.split, world.rivers), ground.terrain),
        unclaimed=True,
        backdrop=world.backdrop,
        backdrop_url=backdrop_url,
        highlight=highlight,
        houses={view.name(key): shield for key, shield in arms.items() if shield in owners.values()},
    )


def runs_within(runs: Iterable[Sequence[Hex]], area: Collection[Hex]) -> list[list[Hex]]:
    """The parts of roads or rivers that lie in an area."""
    parts = [list(part) for run in runs for inside, part in groupby(run, area.__contains__) if inside]
    return [part for part in parts if len(part) > 1]


def _anchorage(view: View, country: Country, taken: Collection[Hex]) -> Hex | None:
    """Fleets have no place in the rules, so each is drawn off its own coast."""
    ground, capital = view.world.map, view.world.cities[country.capital].hex
    shore = [hex for city in view.world.cities_of(country.key) for hex in city.lands]
    seas = ground.sea
    waters = [sea for hex in shore for sea in hexes.neighbours(hex) if sea in seas and sea not in taken]
    return min(waters, key=lambda hex: hexes.distance(hex, capital), default=None)
