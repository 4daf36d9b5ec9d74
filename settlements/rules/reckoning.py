"""The end of the settlement phase, in order: growth, income, razing, founding, slots, spending and unrest."""

from collections.abc import Mapping
from typing import Any

from settlements.rules import growth
from settlements.rules.affairs import reckon_faith, settle_affairs
from settlements.rules.founding import found
from settlements.rules.occupation import stir
from settlements.rules.spending import Treasury
from settlements.rules.state import Court, RoyalTable, Settlement


def reckon(
    table: RoyalTable,
    orders: Mapping[str, Mapping[str, Any]],
    occupied: Mapping[str | None, list[Settlement]],
    courts: list[Court],
    towns: list[Settlement],
) -> None:
    """The phase is for every court and settlement. A preview gives only one player's."""
    for town in towns:
        growth.roll_growth(table, town)
    treasuries = [Treasury(table, court, orders.get(court.key, {}), occupied.get(court.key, [])) for court in courts]
    for treasury in treasuries:
        treasury.clear_ground()
        treasury.keep_up()
        treasury.pay_for_founding()
    founders = [treasury for treasury in treasuries if treasury.order.get("site")]
    for treasury in table.shuffled(founders, "who founds first"):
        found(table, treasury.court, treasury.order["site"], treasury.order["name"])
    for town in towns:
        growth.lose_slots(table, town, orders.get(town.key, {}).get("shed", []))
    for treasury in treasuries:
        treasury.spend()
    for town in towns:
        reckon_faith(table, town)
        growth.open_slots(table, town, orders.get(town.key, {}).get("reserve") or 0)
        if town.occupier:
            stir(table, town)
        town.lost = town.sacked = town.raided = 0
    settle_affairs(table)
