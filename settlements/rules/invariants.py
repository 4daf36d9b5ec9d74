"""What must hold whenever the game is at rest."""

from collections.abc import Iterator
from functools import partial

from settlements.rules.proposals import possible
from settlements.rules.state import Realm, RoyalTable
from settlements.rules.tables import Tables
from settlements.rules.titles import unlocked
from settlements.rules.upgrades import in_slots, plurality, price, slots
from tabletop import hexes


def broken(table: RoyalTable) -> Iterator[str]:
    state, realm = table.state, table.state.realm
    yield from _settlements(realm, table.tables)
    yield from _courts(realm, table.tables)
    yield from _characters(realm)
    if realm.armies and realm.armies.keys() != realm.courts.keys():
        yield "A court has no army, or an army no court."
    if state.marches.keys() != realm.armies.keys() or any(army.troops < 0 for army in realm.armies.values()):
        yield "The armies and their orders don't match."
    if any(realm.place(court) not in realm.map.land for court in realm.courts.values()):
        yield "A court is in the sea."
    if not realm.ships and any(army.hex not in realm.map.land for army in realm.armies.values()):
        yield "An army is at sea in a world without ships."
    if state.proposals and not all(map(partial(possible, realm, _ageless(table.tables)), state.proposals)):
        yield "An offer stands that can't be kept."


def _ageless(tables: Tables) -> Tables:
    """An offer may be older than the age of majority. It is checked against that when it is due to be kept."""
    return tables.model_copy(update={"dynasty": tables.dynasty.model_copy(update={"adult": 0})})


def _settlements(realm: Realm, tables: Tables) -> Iterator[str]:
    places = {town.hex for town in realm.settlements.values()}
    for town in realm.settlements.values():
        if town.growth < 1 or len(in_slots(tables, town)) > slots(town.growth):
            yield f"{town.name} has more developments than its growth allows."
        if any(not 0 <= paid <= price(tables, town, key) for key, paid in town.upgrades.items()):
            yield f"{town.name} has overpaid for an upgrade."
        if town.faith != plurality(tables, town):
            yield f"{town.name} doesn't follow the plurality of its upgrades."
        if not places.isdisjoint(hexes.neighbours(town.hex)):
            yield f"{town.name} touches another settlement."
        if town.occupier and (town.key in realm.courts or realm.courts[town.occupier].camp):
            yield f"{town.name} is occupied, but has a ruler or is occupied by outlaws."


def _courts(realm: Realm, tables: Tables) -> Iterator[str]:
    for key, court in realm.courts.items():
        titles = [who.title for who in realm.members(court) if who.title]
        if court.ruler not in court.members or realm.ruler(court).seat != court.seat or realm.ruler(court).title:
            yield f"{court.name} has no proper ruler."
        if len(set(titles)) < len(titles) or (titles and not set(titles) <= set(unlocked(realm, tables, court))):
            yield f"{court.name} has a title twice, or one without its prerequisite."
        if bool(court.camp) == (key in realm.settlements) or (
            court.liege and (court.camp or realm.courts[court.liege].camp)
        ):
            yield f"{court.name} is both settled and outlawed."
        if court.debt < 0 or court.founding < 0 or min(court.stores.values(), default=1) < 1:
            yield f"The accounts of {court.name} are out of range."


def _characters(realm: Realm) -> Iterator[str]:
    homes = [(member, key) for key, court in realm.courts.items() for member in court.members]
    if sorted(homes) != sorted((key, who.court) for key, who in realm.characters.items()):
        yield "Someone lives in two courts, or in none."
    people = realm.characters
    for key, who in people.items():
        if who.spouse and people[who.spouse].spouse != key:
            yield f"{who.name}'s marriage is one-sided."
        if any(key not in people[other].friends for other in who.friends) or any(
            key not in people[other].enemies for other in who.enemies
        ):
            yield f"{who.name} has a one-sided tie."
        if who.captor and not realm.hostile(realm.courts[who.captor], realm.courts[who.court]):
            yield f"{who.name} is held by their own side."
        if realm.houses[who.seat].standing != "playing":
            yield f"{who.name} belongs to a house that isn't playing."
