"""New settlements (B18 to B20, B30)."""

from settlements.rules.courts import install
from settlements.rules.facts import tell
from settlements.rules.ledger import LOWEST_GROWTH
from settlements.rules.market import founding_cost
from settlements.rules.start import new_settlement
from settlements.rules.state import Court, RoyalTable
from settlements.rules.upgrades import pay_towards
from tabletop import hexes, names
from tabletop.hexes import Hex
from tabletop.news import bad, triumph


def found(table: RoyalTable, court: Court, site: Hex, name: str) -> None:
    """If the roll or a quicker neighbour prevents it, the income stays paid for another round."""
    realm, tables = table.state.realm, table.tables
    home, ruler, cost = realm.town(court), realm.ruler(court), tables.building.founding_growth
    if rival := next((town for town in realm.settlements.values() if hexes.distance(town.hex, site) < 2), None):
        text = f"The settlers of {court.name} find {rival.name} too near {site}, and come home."
        return tell(table, text, "B19", seat=court.seat, towns=[home], loss=True, news=bad())
    if home and home.growth - cost < LOWEST_GROWTH:
        text = f"{home.name} can't spare {cost} growth, so its settlers wait."
        return tell(table, text, "B18", towns=[home], loss=True, news=bad())
    if court.founding < (price := founding_cost(realm, tables, court)):
        text = f"The house has just founded another settlement, so {court.name}'s now costs {price}, and must wait."
        return tell(table, text, "BH6", seat=court.seat, towns=[home], loss=True, news=bad())
    if not name or any(town.name.casefold() == name.casefold() for town in realm.settlements.values()):
        name = f"New {name}" if name else names.place(table.generator("a name"), realm.settlements)
    town = new_settlement(realm, name, site, cost, home.faith if home else ruler.faith)
    pay_towards(tables, town, tables.start.seat)
    court.founding = 0
    if home is None:
        install(table, ruler, town, None, f"{ruler.name}'s outlaws found {town.name} at {site}, and rule it.", "B30")
        return
    home.growth -= cost
    realm.houses[court.seat].founded += 1
    town.occupier, town.colony = court.key, True
    text = f"{home.name} gives up {cost} growth to found {town.name} at {site}."
    tell(
        table,
        text,
        "B18",
        towns=[home, town],
        loss=True,
        news=triumph(f"You found {town.name}, at a cost of {cost} growth", f"founding-{court.key}"),
    )
    tell(
        table,
        f"{town.name} counts as occupied, and yields nothing, until it is granted to a vassal.",
        "B20",
        towns=[town],
    )
