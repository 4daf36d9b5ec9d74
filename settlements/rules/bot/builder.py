"""The bot's spending: the most worth for each point of income, and a colony whenever someone could rule it."""

from random import Random
from typing import Any

from settlements.rules.catalogue import Effect
from settlements.rules.ledger import Purse, grown, growth_terms, income_terms, pay_upkeep
from settlements.rules.market import Purchase, founding_cost, market, needs_room
from settlements.rules.proposals import may_take_settlement
from settlements.rules.state import Court, Settlement
from settlements.rules.tables import FOUND
from settlements.rules.titles import courtiers
from settlements.rules.upgrades import finished, in_slots, outside_slots, slotless_limit, slots
from settlements.rules.view import View
from tabletop import hexes
from tabletop.hexes import Hex
from tabletop.offers import Ask, Move

WORTH: dict[Effect, float] = {
    "troops": 0.9, "guards": 0.5, "walls": 0.6, "battle": 0.9, "siege": 0.6, "healing": 0.4, "plunder": 0.3,
    "gathering": 0.3, "grain": 0.3, "timber": 0.6, "iron": 0.4, "growth": 1.2, "income": 1, "leadership": 1,
    "births": 0.4, "survival": 0.6, "revels": 0.2, "jousts": 0.2, "slotless": 0.4, "reach": 0.1, "revolt": 0,
}  # fmt: skip
"""Points of score in each round that is left."""


def build(view: View, ask: Ask, rng: Random) -> Move:
    sites: list[Hex] = []
    args = {}
    for group in ask.offers[0].fields:
        options = next(field for field in ask.offers[0][group.name].fields if field.name == "site").open_keys
        free = [hex for hex in options if all(hexes.distance(hex, other) > 1 for other in sites)]
        args[group.name] = order = _order(view, view.realm.courts[group.name], free, len(sites), rng)
        sites += [order["site"]] if order.get("site") else []
    return Move(verb="build", args=args)


def _rounds_left(view: View) -> int:
    return min(6, view.options.rounds - view.realm.round) if view.options.rounds else 6


def _worth(view: View, court: Court, purchase: Purchase) -> float:
    realm, tables, key, town = view.realm, view.tables, purchase.upgrade, purchase.town
    if key is None or town is None:
        return 0
    upgrade = tables.upgrades[key]
    if town.occupier:
        return 0 if town.colony else 1 + town.growth / 6
    each_round = sum(WORTH.get(name, 0) * amount for name, amount in upgrade.effects.items()) - 0.7 * upgrade.upkeep
    if any(not who.title for who in courtiers(realm, tables, court)):
        each_round += sum(title.leadership * 0.7 for title in tables.titles.values() if title.needs == key)
    if upgrade.replaces and upgrade.replaces in town.upgrades:
        each_round -= sum(
            WORTH.get(name, 0) * amount for name, amount in tables.upgrades[upgrade.replaces].effects.items()
        )
    # A slot that the ruler leaves is filled by the public for nothing.
    fills_a_slot = upgrade.takes_slot and key not in town.upgrades
    return tables.score.upgrade * (not fills_a_slot) + each_round * _rounds_left(view)


def _site(view: View, court: Court, sites: list[Hex], rng: Random) -> Hex:
    realm, home = view.realm, view.realm.place(court)
    rivals = [
        town.hex for town in realm.settlements.values() if (master := realm.master(town)) and master.seat != view.me
    ]
    return max(
        sites,
        key=lambda hex: (
            min((hexes.distance(hex, each) for each in rivals), default=0)
            - hexes.distance(hex, home) * 0.8
            + rng.random()
        ),
    )


def _wants_colony(view: View, court: Court, town: Settlement, worst: int, planned: int) -> bool:
    realm, tables = view.realm, view.tables
    after = worst - tables.building.founding_growth
    waiting = planned + sum(len(realm.occupied_by(each)) for each in realm.courts_of(view.me))
    rulers = sum(may_take_settlement(realm, tables, who) and not who.title for who in realm.people_of(view.me))
    settled = [each for each in realm.courts_of(view.me) if not each.camp]
    saver = max(settled, key=lambda each: (each.founding, realm.settlements[each.key].growth))
    in_time = _rounds_left(view) > (founding_cost(realm, tables, court) - court.founding) // 8
    roomy = after >= 20 and slots(after) >= len(in_slots(tables, town)) - 1
    return saver is court and in_time and roomy and rulers > waiting


def _order(view: View, court: Court, sites: list[Hex], planned: int, rng: Random) -> dict[str, Any]:
    realm, tables = view.realm, view.tables
    town, purse = realm.town(court), Purse.of(income_terms(realm, tables, court))
    purchases, _ = market(realm, tables, court, realm.occupied_by(court))
    pay_upkeep(tables, town, purse, [])
    spend: dict[str, int] = {}
    order: dict[str, Any] = {"spend": spend}
    likely = grown(town, growth_terms(realm, tables, town, realm.turns), 4) if town else 0
    if sites and (town is None or _wants_colony(view, court, town, likely, planned)):
        due = purchases[FOUND].due if FOUND in purchases else 0
        if amount := min(due, purse.available(None)):
            purse.spend(None, amount)
            spend[FOUND] = amount
        if amount == due:
            order["site"] = _site(view, court, sites, rng)
            likely -= tables.building.founding_growth
    if town is None:
        return order
    room, outside = (
        slots(likely) - len(in_slots(tables, town)),
        slotless_limit(tables, town) - len(outside_slots(tables, town)),
    )
    ranked = sorted(
        purchases, key=lambda key: -_worth(view, court, purchases[key]) / purchases[key].due * rng.uniform(0.6, 1.4)
    )
    for key in ranked:
        purchase = purchases[key]
        amount = min(purchase.due, purse.available(purchase.branch))
        if not amount or _worth(view, court, purchase) <= 0 or (amount < purchase.due and not _rounds_left(view)):
            continue
        if purchase.town is town and needs_room(tables, purchase):
            slotless = tables.upgrades[key].slotless
            if (outside if slotless else room) < 1:
                continue
            room, outside = room - (not slotless), outside - slotless
        purse.spend(purchase.branch, amount)
        spend[key] = amount
    rest = [key for key in ranked if key not in spend and key != FOUND and not needs_room(tables, purchases[key])]
    if rest:
        order["rest"] = rest[0]
    if standing := in_slots(tables, town):
        harmless = [
            key for key in standing if key not in finished(tables, town) or tables.upgrades[key].razing_growth < 2
        ]
        order["shed"] = sorted(harmless, key=lambda key: _worth(view, court, Purchase("", "", 1, None, key, town)))[:2]
    return order
