"""What an order would do, worked out as its form is filled in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from settlements.estate import Estate
from settlements.rules.battle import field_side, odds, town_side
from settlements.rules.building import order_faults, room_after
from settlements.rules.campaign import Marches
from settlements.rules.ledger import Purse, pay_upkeep
from settlements.rules.market import needs_room
from settlements.rules.state import Court, March
from settlements.rules.upgrades import effect
from settlements.rules.view import View
from tabletop.errors import Fault, Illegal
from tabletop.hexes import Hex
from tabletop.offers import Move
from tabletop.wording import counted, listed


@dataclass
class Outlay:
    """`chances` says what depends on the roll. `unspent` supposes that the roll is kind."""

    name: str
    bought: list[str]
    unspent: int
    chances: list[str]
    faults: list[Fault]


def outlay(estate: Estate, order: Mapping[str, Any]) -> Outlay:
    tables, (purchases, _) = estate.tables, estate.market
    purse = Purse.of(estate.income_terms)
    pay_upkeep(
        tables, estate.town, purse, [key for part in ("neglect", "raze", "unbuild") for key in order.get(part, [])]
    )
    paid = {
        key: amount
        for key, amount in order.get("spend", {}).items()
        if key in purchases and purse.spend(purchases[key].branch, amount)
    }
    if rest := purchases.get(key := order.get("rest") or ""):
        more = min(rest.due - paid.get(key, 0), purse.available(rest.branch))
        purse.spend(rest.branch, more)
        paid[key] = paid.get(key, 0) + more
    bought = []
    for key in filter(paid.get, paid):
        left = purchases[key].due - paid[key]
        bought.append(f"{purchases[key].label} {paid[key]} ({f'{left} still to pay' if left else 'finished'})")
    chances = []
    if estate.town and order:
        at_home = [key for key in paid if purchases[key].town is estate.town]
        needed = sum(needs_room(tables, purchases[key]) and tables.upgrades[key].takes_slot for key in at_home)
        rolls = sum(room_after(estate.realm, tables, estate.town, order, die) >= needed for die in range(1, 7))
        if needed and 0 < rolls < 6:
            chances.append(f"There is a slot for every new development only if the die shows {rolls} or less.")
        elif not needed and rolls < 6:
            chances.append(f"A development is lost with its slot if the die shows {rolls + 1} or more.")
    faults = list(order_faults(estate.view, estate.court, purchases, order)) if estate.court and order else []
    return Outlay(estate.name, bought, purse.left, chances, faults)


def preview_building(view: View, move: Move) -> dict[str, Any]:
    courts = view.realm.courts_of(view.me)
    return {"outlays": [outlay(Estate(view, court.key), move.args.get(court.key, {})) for court in courts]}


def preview_marches(view: View, move: Move) -> dict[str, Any]:
    step = Marches(second=view.realm.turns > 0)
    plans = []
    for key, order in move.args.items():
        start, march = step.plan(view.realm, key, order or {}, view.marches[key])
        plans.append((view.realm.courts[key].name, _describe(view, view.realm.courts[key], start, march, order or {})))
    try:
        step.check(view, move)
    except Illegal as illegal:
        return {"plans": plans, "refusals": illegal.faults}
    return {"plans": plans}


def _describe(view: View, court: Court, start: Hex, march: March, order: Mapping[str, Any]) -> str:
    realm, tables = view.realm, view.tables
    end, arrival = [start, *march.route][-1], realm.turns + len(march.route)
    town = next((each for each in realm.settlements.values() if each.hex == end), None)
    place = f"{town.name} ({end})" if town else end
    text = f"Reaches {place} on turn {arrival}." if march.route else f"Stays at {place}."
    if arrival > tables.campaign.base_turns + 1:
        text += " The campaign may end before then."
    if march.stance == "gather":
        passed = dict.fromkeys(march.route or [start])
        goods = (realm.resources[hex] for hex in passed if hex in realm.resources and hex not in realm.stripped)
        text += f" It passes {listed(goods) or 'nothing'} to gather."
    if town and march.stance in ("sack", "besiege"):
        leader = realm.characters[order["leader"]].prowess if order.get("leader") else 0
        army, guard = field_side(realm, tables, court), order.get("guard") or 0
        dice, troops = max(0, army.strength + leader - guard), army.dice["troops"] - guard
        defence = town_side(realm, tables, town, walls=march.stance == "sack").strength
        wait = (
            effect(tables, town, "walls") - effect(tables, realm.town(court), "siege")
            if march.stance == "besiege"
            else 0
        )
        text += f" After {counted(wait, 'turn')} of siege it storms" if wait > 0 else " It storms"
        text += f" with {counted(dice, 'die', 'dice')} against {defence}, if the defenders stay as they are:"
        text += f" about {odds(dice, defence, tables.campaign.hit, troops):.0%} to win."
    return text
