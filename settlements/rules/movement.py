"""Every army's step along its route, by land or by sea (BH5, BH11, BH12)."""

from collections import defaultdict

from settlements.rules.field import Field, place_name
from settlements.rules.state import Court
from tabletop.hexes import Hex


def step_armies(field: Field) -> None:
    armies, sea = field.realm.armies, field.realm.map.sea
    steps: dict[tuple[Hex, Hex], list[Court]] = defaultdict(list)
    for court in field.courts:
        if field.active(court) and (route := field.marches[court.key].route) and _is_ready(field, court, route[0]):
            here = armies[court.key].hex
            # Enemies on land can't slip past each other: the later one stands, and they meet.
            oncoming = [] if here in sea or route[0] in sea else steps.get((route[0], here), [])
            if not any(field.at_odds(court, other) for other in oncoming):
                steps[here, route[0]].append(court)
    for movers in steps.values():
        for court in movers:
            _step(field, court)


def _is_ready(field: Field, court: Court, there: Hex) -> bool:
    """Before it takes ship or fords a river, an army spends a turn where it stands."""
    army, order = field.realm.armies[court.key], field.marches[court.key]
    embarks = field.ways.embarks(army.hex, there)
    if order.readied or not (embarks or field.ways.fords(army.hex, there)):
        return True
    order.readied = True
    task = f"gathers ships at {place_name(field.realm, army.hex)}" if embarks else f"seeks a ford at {there}"
    field.confide(court, f"{court.name} {task}.")
    return False


def _step(field: Field, court: Court) -> None:
    realm, sea = field.realm, field.realm.map.sea
    army, order = realm.armies[court.key], field.marches[court.key]
    if army.siege and army.hex in field.towns and not field.sheltered(court):
        field.note(court, f"{court.name} breaks off its siege of {field.towns[army.hex].name}.", loss=True)
    left, army.hex, army.siege = army.hex, order.route.pop(0), 0
    order.readied = False
    if army.hex in sea:
        _sail(field, court, left)
    elif left in sea:
        field.log.landing.append(court.key)
        field.note(court, f"{court.name} lands at {place_name(realm, army.hex)}.")
        return field.weather(court)
    if not order.route:
        field.note(court, f"{court.name} reaches {place_name(realm, army.hex)}.")


def _sail(field: Field, court: Court, left: Hex) -> None:
    army, route, sea = field.realm.armies[court.key], field.marches[court.key].route, field.realm.map.sea
    if left not in sea:
        field.note(court, f"{court.name} puts to sea from {place_name(field.realm, left)}.")
    for _ in range(field.ways.sailing - 1):
        if route and route[0] in sea:
            army.hex = route.pop(0)
