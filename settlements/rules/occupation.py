"""Unrest in an occupied settlement (B24)."""

from settlements.rules.facts import seat_of, tell
from settlements.rules.state import RoyalTable, Settlement
from settlements.rules.upgrades import effect, outdone_by, pay_towards
from tabletop.news import bad, grave, minor
from tabletop.sums import plus


def stir(table: RoyalTable, town: Settlement) -> None:
    """Rebels who are already there may rise. If they don't, the town may gain a dangerous institution."""
    tables, order = table.tables, effect(table.tables, town, "order")
    if effect(tables, town, "revolt") > 0:
        roll, target = table.d6(f"revolt in {town.name}"), tables.building.revolt_on
        working = [f"{roll}{plus(order, 'order')}, and they rise on {target} or less"]
        if roll + order <= target:
            master = seat_of(table.state.realm.master(town))
            town.occupier, town.colony = None, False
            town.upgrades = {key: paid for key, paid in town.upgrades.items() if not tables.upgrades[key].passing}
            return tell(
                table,
                f"The rebels of {town.name} rise, and make it a free town.",
                "B24",
                towns=[town],
                working=working,
                dice=[roll],
                news={master: grave(f"Rebels rise in {town.name}, and you lose it")},
            )
        tell(
            table,
            f"The rebels of {town.name} bide their time.",
            "B24",
            towns=[town],
            working=working,
            dice=[roll],
            news=minor(),
        )
    present = {*town.upgrades, *outdone_by(tables, town)}
    if dangers := [key for key, each in tables.upgrades.items() if "unrest" in each.comes_by and key not in present]:
        roll, target = table.d6(f"unrest in {town.name}"), tables.building.unrest_on
        text = f"{town.name} bears its occupation quietly."
        if roll + order <= target:
            key = table.pick(dangers, "what unrest brings")
            pay_towards(tables, town, key)
            text = f"Occupied {town.name} gains a dangerous institution: {tables.upgrades[key].name}."
        tell(
            table,
            text,
            "B24",
            towns=[town],
            working=[f"{roll}{plus(order, 'order')}, and trouble comes on {target} or less"],
            dice=[roll],
            news=bad() if roll + order <= target else None,
        )
