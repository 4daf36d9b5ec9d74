"""What a running game can't bear to have changed in its tables. It is all worked out from the public realm."""

from collections.abc import Iterator

from settlements.rules.state import Realm
from settlements.rules.tables import Tables
from settlements.rules.titles import unlocked
from settlements.rules.upgrades import in_slots, plurality, slots
from tabletop.wording import counted, listed

BY_A_RULING = "Change that by a ruling first."


def table_faults(realm: Realm, before: Tables, tables: Tables) -> list[str]:
    return list(_still_in_use(realm, before, tables)) or list(_upsets(realm, before, tables))


def _still_in_use(realm: Realm, before: Tables, tables: Tables) -> Iterator[str]:
    towns, people = realm.settlements.values(), realm.characters.values()
    for key, upgrade in before.upgrades.items():
        if key not in tables.upgrades and (names := [town.name for town in towns if key in town.upgrades]):
            yield f"{upgrade.name} can’t be removed while it is built or begun in {listed(names)}. {BY_A_RULING}"
    for key, title in before.titles.items():
        if key not in tables.titles and (names := [who.name for who in people if who.title == key]):
            yield f"The title of {title.name} can’t be removed while it is held by {listed(names)}. {BY_A_RULING}"
    for key, faith in before.faiths.items():
        names = [town.name for town in towns if town.faith == key] + [who.name for who in people if who.faith == key]
        if key not in tables.faiths and names:
            yield f"The {faith.name} can’t be removed while it is followed by {listed(names)}. {BY_A_RULING}"


def _upsets(realm: Realm, before: Tables, tables: Tables) -> Iterator[str]:
    for town in realm.settlements.values():
        if (standing := len(in_slots(tables, town))) > slots(town.growth):
            room = counted(slots(town.growth), "slot")
            yield f"{town.name} would have {counted(standing, 'development')} in {room}. {BY_A_RULING}"
        if (faith := plurality(tables, town)) != town.faith:
            yield f"The upgrades of {town.name} would turn it to the {tables.faiths[faith].name}. {BY_A_RULING}"
    for who in realm.characters.values():
        court = realm.courts[who.court]
        if who.title and who.title not in unlocked(realm, tables, court):
            title = tables.titles[who.title]
            needs = tables.upgrades[title.needs].name
            yield f"{who.name} is {title.name} of {court.name}, which has no finished {needs}. {BY_A_RULING}"
    if realm.armies and not realm.turns and tables.campaign.second_orders_after != before.campaign.second_orders_after:
        yield "The turn of the second orders can’t change until this campaign’s first orders have been carried out."
