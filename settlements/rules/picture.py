"""The realm as a map, for a page or a letter."""

from collections.abc import Iterable, Sequence

from settlements.rules.battle import controller
from settlements.rules.facts import Banner, Turn
from settlements.rules.scenario.model import TOWNS, RoyalScenario
from settlements.rules.state import Realm
from settlements.rules.view import View
from tabletop import hexes
from tabletop.drawing.arms import Arms
from tabletop.drawing.hexmap import Marker, Route, hexmap
from tabletop.drawing.svg import Svg
from tabletop.hexes import Hex

CITY = 40


def arms_of(view: View, seat: str | None) -> Arms | None:
    return Arms(view.seats[seat].arms_seed, view.seats[seat].number) if seat else None


def holdings(realm: Realm, towns: Sequence[Banner]) -> dict[Hex, str]:
    """The seat that each hex is coloured for. A settlement has its shire, and any other land beside it."""
    held = [(town, town.seat) for town in sorted(towns, key=lambda town: town.size) if town.seat]
    land = realm.map.land
    seats = {hex: seat for town, seat in held for hex in hexes.within(town.hex, 1) if hex in land}
    seats |= {hex: seat for town, seat in held for hex in realm.shires.get(town.key, [])}
    return seats | {town.hex: seat for town, seat in held}


def _draw(
    view: View, title: str, towns: Sequence[Banner], markers: Iterable[Marker], routes: Iterable[Route], backdrop: str
) -> Svg:
    realm = view.realm
    arms = {seat: Arms(each.arms_seed, each.number) for seat, each in view.seats.items()}
    places = [
        Marker(town.hex, "city" if town.size >= CITY else "settlement", arms_of(view, town.seat), town.name, town.size)
        for town in towns
    ]
    return hexmap(
        realm.map,
        title,
        owners={hex: arms[seat] for hex, seat in holdings(realm, towns).items()},
        markers=[*places, *markers],
        roads=realm.roads,
        rivers=realm.rivers,
        routes=routes,
        houses={house.name: arms[seat] for seat, house in realm.houses.items() if house.standing == "playing"},
        backdrop=view.scenario.map.backdrop if view.scenario else None,
        backdrop_url=backdrop,
    )


def _force(realm: Realm, hex: Hex, arms: Arms | None, troops: int) -> Marker:
    return Marker(hex, "fleet" if hex in realm.map.sea else "army", arms, badge=troops)


def _resources(view: View, stripped: Sequence[str]) -> list[Marker]:
    return [Marker(hex, "resource", label=kind) for hex, kind in view.realm.resources.items() if hex not in stripped]


def banners(view: View) -> list[Banner]:
    """Every settlement, with the seat that has it or is about to be founded there."""
    realm = view.realm
    founding = [seat for seat, house in realm.houses.items() if house.standing == "playing" and not realm.round]
    founders = dict(zip(realm.settlements, founding, strict=False))
    if view.scenario and founding:
        seats = {seat.side: key for key, seat in view.seats.items()}
        sides = ((key, view.scenario.map.owners.get(realm.settlements[key].hex)) for key in realm.shires)
        founders |= {key: seats[side] for key, side in sides if side}
    towns = []
    for town in realm.settlements.values():
        holder = controller(realm, town)
        seat = holder.seat if holder else founders.get(town.key)
        towns.append(Banner(key=town.key, name=town.name, seat=seat, hex=town.hex, size=town.growth))
    return towns


def realm_map(view: View, backdrop: str = "") -> Svg:
    """Dashed arrows are the viewer's own routes. `backdrop` is the address of the scenario's picture of the map."""
    realm = view.realm
    arms = {key: arms_of(view, court.seat) for key, court in realm.courts.items()}
    markers = [_force(realm, army.hex, arms[key], army.troops) for key, army in realm.armies.items() if army.troops]
    markers += [
        Marker(court.camp, "camp", arms[key], court.name)
        for key, court in realm.courts.items()
        if court.camp and not realm.armies
    ]
    routes = [
        Route([realm.armies[key].hex, *march.route], arms[key], dashed=True)
        for key, march in view.marches.items()
        if march.route
    ]
    markers += _resources(view, realm.stripped)
    return _draw(view, f"The realm in {realm.year}", banners(view), markers, routes, backdrop)


def scenario_map(scenario: RoyalScenario, backdrop: str) -> Svg:
    """For the lobby, of a scenario that has been filled in."""
    map = scenario.map
    arms = {house.key: Arms(house.arms_seed, scenario.numbers[house.key]) for house in scenario.sides}
    seats = [scenario.seat_of(key) for key in arms]
    free = scenario.free_sites()
    markers = []
    for site in map.sites:
        if site.kind in TOWNS:
            holder = None if site.key in free else arms.get(map.owners.get(site.hex, ""))
            markers.append(Marker(site.hex, "capital" if site in seats else "settlement", holder, site.name))
        else:
            markers.append(Marker(site.hex, "resource", label=site.kind))
    return hexmap(
        map.ground,
        scenario.name or f"The realm in {scenario.year}",
        owners={hex: arms[key] for hex, key in map.owners.items()},
        markers=markers,
        roads=map.roads,
        rivers=map.rivers,
        backdrop=map.backdrop,
        backdrop_url=backdrop,
        houses={house.name: arms[house.key] for house in scenario.sides},
    )


def turn_map(view: View, year: int, turns: Sequence[Turn], backdrop: str = "") -> Svg:
    """The last of `turns`, with the way by which each army came there."""
    turn, routes = turns[-1], []
    for army in turn.armies:
        trail = [army.hex]
        for earlier in reversed(turns):
            hex = next((each.hex for each in earlier.armies if each.key == army.key), None)
            afloat = trail[0] in view.realm.map.sea
            if hex is None or hexes.distance(hex, trail[0]) > (view.tables.campaign.sailing if afloat else 1):
                break
            trail[:0] = [hex] * (hex != trail[0])
        routes += [Route(trail, arms_of(view, army.seat))] * (len(trail) > 1)
    markers = [_force(view.realm, army.hex, arms_of(view, army.seat), army.size) for army in turn.armies]
    markers += [Marker(hex, "battle") for hex in turn.battles]
    markers += _resources(view, [])
    return _draw(
        view,
        f"The campaign of {year}, {f'turn {turn.number}' if turn.number else 'the muster'}",
        turn.towns,
        markers,
        routes,
        backdrop,
    )
