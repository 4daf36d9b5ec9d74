"""The realm as a map, for a page or a letter."""

from collections.abc import Iterable, Sequence

from settlements.rules.battle import controller
from settlements.rules.facts import Banner, Turn
from settlements.rules.view import View
from tabletop import hexes
from tabletop.drawing.arms import Arms
from tabletop.drawing.hexmap import Marker, Route, hexmap
from tabletop.drawing.svg import Svg

CITY = 40


def arms_of(view: View, seat: str | None) -> Arms | None:
    return Arms(view.seats[seat].name, view.seats[seat].number) if seat else None


def _draw(view: View, title: str, towns: Sequence[Banner], markers: Iterable[Marker], routes: Iterable[Route]) -> Svg:
    realm = view.realm
    arms = {seat: Arms(each.name, each.number) for seat, each in view.seats.items()}
    owners = {
        hex: arms[town.seat]
        for town in sorted(towns, key=lambda town: town.size)
        for hex in hexes.within(town.hex, 1)
        if town.seat and hex in realm.map.land
    }
    places = [
        Marker(town.hex, "city" if town.size >= CITY else "settlement", arms_of(view, town.seat), town.name, town.size)
        for town in towns
    ]
    houses = {house.name: arms[seat] for seat, house in realm.houses.items() if house.standing == "playing"}
    return hexmap(realm.map, title, owners=owners, markers=[*places, *markers], routes=routes, houses=houses)


def _resources(view: View, stripped: Sequence[str]) -> list[Marker]:
    return [Marker(hex, "resource", label=kind) for hex, kind in view.realm.resources.items() if hex not in stripped]


def realm_map(view: View) -> Svg:
    """Dashed arrows are the viewer's own routes."""
    realm = view.realm
    founding = [seat for seat, house in realm.houses.items() if house.standing == "playing" and not realm.round]
    founders = dict(zip(realm.settlements, founding, strict=False))
    towns = []
    for town in realm.settlements.values():
        holder = controller(realm, town)
        seat = holder.seat if holder else founders.get(town.key)
        towns.append(Banner(key=town.key, name=town.name, seat=seat, hex=town.hex, size=town.growth))
    arms = {key: arms_of(view, court.seat) for key, court in realm.courts.items()}
    markers = [
        Marker(army.hex, "army", arms[key], badge=army.troops) for key, army in realm.armies.items() if army.troops
    ]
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
    return _draw(view, f"The realm in {realm.year}", towns, markers + _resources(view, realm.stripped), routes)


def turn_map(view: View, year: int, turns: Sequence[Turn]) -> Svg:
    """The last of `turns`, with the way by which each army came there."""
    turn, routes = turns[-1], []
    for army in turn.armies:
        trail = [army.hex]
        for earlier in reversed(turns):
            hex = next((each.hex for each in earlier.armies if each.key == army.key), None)
            if hex is None or hexes.distance(hex, trail[0]) > 1:
                break
            trail[:0] = [hex] * (hex != trail[0])
        routes += [Route(trail, arms_of(view, army.seat))] * (len(trail) > 1)
    markers = [Marker(army.hex, "army", arms_of(view, army.seat), badge=army.size) for army in turn.armies]
    markers += [Marker(hex, "battle") for hex in turn.battles]
    markers += _resources(view, [])
    return _draw(
        view,
        f"The campaign of {year}, {f'turn {turn.number}' if turn.number else 'the muster'}",
        turn.towns,
        markers,
        routes,
    )
