"""The settlement phase's orders: what to buy, raze and found, given before the growth roll."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from settlements.rules.ledger import LOWEST_GROWTH, Purse, grown, growth_terms, income_terms, pay_upkeep, upkeep_due
from settlements.rules.market import Purchase, market, needs_room
from settlements.rules.reckoning import reckon
from settlements.rules.sites import camp_sites, clear_ground, founding_sites, hex_options
from settlements.rules.start import LONGEST_NAME
from settlements.rules.state import Court, Realm, RoyalTable, Settlement
from settlements.rules.tables import FOUND, Tables
from settlements.rules.upgrades import finished, in_slots, outside_slots, repercussions, slotless_limit, slots
from settlements.rules.view import View
from tabletop.errors import Fault, Illegal
from tabletop.fields import Allocation, Choice, Field, Group, Number, Option, Share, Subset, Text
from tabletop.offers import Move, Offer
from tabletop.steps import Window
from tabletop.sums import total
from tabletop.wording import counted


def occupations(realm: Realm) -> dict[str | None, list[Settlement]]:
    by_occupier = defaultdict(list)
    for town in realm.settlements.values():
        by_occupier[town.occupier].append(town)
    return by_occupier


def _town_fields(view: View, town: Settlement, purchases: dict[str, Purchase]) -> list[Field]:
    tables = view.tables
    raze, unbuild, shed = [], [], []
    for key in town.upgrades:
        upgrade = tables.upgrades[key]
        if upgrade.kind == "development":
            raze.append(Option(key, upgrade.name, repercussions(upgrade)))
            shed += [raze[-1]] * upgrade.takes_slot
        elif upgrade.kind == "technology":
            unbuild.append(Option(key, upgrade.name, barred="a technology can't be destroyed.", rule="B14"))
        else:
            unbuild.append(
                Option(key, upgrade.name, barred="it can only be replaced." * ("unrest" in upgrade.comes_by))
            )
    dues = [Option(key, tables.upgrades[key].name, f"saves {due}") for key, due in upkeep_due(tables, town).items()]
    rest = [Option(key, each.label) for key, each in purchases.items() if not needs_room(tables, each)]
    new = slots(grown(town, growth_terms(view.realm, tables, town, view.realm.turns), 1)) - town.decided
    lists: list[Choice | Subset] = [
        Choice("rest", "Put anything left into", rest, optional=True, rule="B5"),
        Subset("neglect", "Pay no upkeep on", dues, help="It decays.", rule="B14"),
        Subset("raze", "Raze", raze, rule="B8"),
        Subset("unbuild", "Unbuild", unbuild, rule="B15"),
        Subset(
            "shed", "If a slot is lost, destroy", shed, ordered=True, help="Otherwise it goes at random.", rule="B9"
        ),
    ]
    keep = Number(
        "reserve", "New slots to keep empty", 0, new, optional=True, help="The others go to the public.", rule="B7"
    )
    return [*([keep] if new > 0 else []), *(field for field in lists if field.options)]


class SettlementPhase(Window[RoyalTable, View], name="settlement"):
    def title(self) -> str:
        return "Settlement orders"

    def awaited(self, table: RoyalTable) -> Sequence[str]:
        seats = {court.seat for court in table.state.realm.courts.values()}
        return [seat for seat in table.players if seat in seats]

    def offers(self, view: View) -> Sequence[Offer]:
        realm, tables = view.realm, view.tables
        courts, clear, occupied = realm.courts_of(view.me), clear_ground(realm), occupations(realm)
        near = hex_options(realm, tables, founding_sites(realm, tables, courts, clear))
        groups = []
        for court in courts:
            purchases, bars = market(realm, tables, court, occupied[court.key])
            shares = [Share(key, each.label, most=each.due, note=each.note) for key, each in purchases.items()]
            income = total(income_terms(realm, tables, court))
            help = "What you pay on each this round. Upkeep is taken first, and what is left is lost."
            fields: list[Field] = [
                Allocation("spend", "Spend", shares, income, unit="income", help=help, rule="B5", barred=bars)
            ]
            if town := realm.town(court):
                fields += _town_fields(view, town, purchases)
            sites = hex_options(realm, tables, camp_sites(court, clear)) if court.camp else near
            fields += [
                Choice("site", "Site of a new settlement", sites, optional=True, rule="B30" if court.camp else "B19"),
                Text("name", "Its name", longest=LONGEST_NAME, optional=True, rule="B18"),
            ]
            groups.append(Group(court.key, court.name, fields))
        return [Offer("build", "Spend your income", groups, rule="B5")]

    def check(self, view: View, move: Move) -> None:
        realm, occupied, faults = view.realm, occupations(view.realm), []
        for key, order in move.args.items():
            purchases, _ = market(realm, view.tables, realm.courts[key], occupied[key])
            faults += Illegal(order_faults(view, realm.courts[key], purchases, order)).under(key)
        if faults:
            raise Illegal(faults)

    def default(self, view: View) -> Move:
        """Work goes on where it was begun."""
        realm = view.realm
        args: dict[str, Any] = {}
        for court in realm.courts_of(view.me):
            purchases, _ = market(realm, view.tables, court, [])
            if town := realm.town(court):
                args[court.key] = {"rest": next((key for key in town.upgrades if key in purchases), None)}
            elif FOUND in purchases:
                args[court.key] = {
                    "spend": {FOUND: min(purchases[FOUND].due, total(income_terms(realm, view.tables, court)))}
                }
        return Move(verb="build", args=args)

    def resolve(self, table: RoyalTable, orders: Mapping[str, Move]) -> None:
        by_court = {key: order for move in orders.values() for key, order in move.args.items()}
        realm = table.state.realm
        reckon(table, by_court, occupations(realm), list(realm.courts.values()), list(realm.settlements.values()))


def order_faults(view: View, court: Court, purchases: dict[str, Purchase], order: Mapping[str, Any]) -> Iterator[Fault]:
    realm, tables = view.realm, view.tables
    town, removed = realm.town(court), [*order.get("raze", []), *order.get("unbuild", [])]
    purse = Purse.of(income_terms(realm, tables, court))
    pay_upkeep(tables, town, purse, [*removed, *order.get("neglect", [])])
    for key, amount in order["spend"].items():
        purchase = purchases[key]
        if key in removed:
            yield Fault(f"{purchase.label} can't be paid for and pulled down in one order.", "B8", ("spend", key))
        elif not purse.spend(purchase.branch, amount):
            most = purse.available(purchase.branch)
            message = f"After upkeep and your other spending, only {most} can go to {purchase.label}."
            if limited := [
                f"{left} for {branch}" for branch, left in purse.limited.items() if left and branch != purchase.branch
            ]:
                message += f" The rest is limited: {', '.join(limited)}."
            yield Fault(message, "B16" if limited else "B5", ("spend", key))
    if order["site"] and FOUND in purchases and order["spend"].get(FOUND, 0) < purchases[FOUND].due:
        message = f"A new settlement needs {purchases[FOUND].due} more income before it can be placed."
        yield Fault(message, "B30" if court.camp else "B18", ("site",))
    if town:
        yield from _room_faults(realm, tables, town, order)


def _growth_after(realm: Realm, tables: Tables, town: Settlement, order: Mapping[str, Any], die: int) -> int:
    rolled = grown(town, growth_terms(realm, tables, town, realm.turns), die)
    razing = sum(each.razing_growth for key, each in finished(tables, town).items() if key in order.get("raze", []))
    return max(LOWEST_GROWTH, rolled - razing) - (tables.building.founding_growth if order["site"] else 0)


def _room_after(realm: Realm, tables: Tables, town: Settlement, order: Mapping[str, Any], die: int) -> int:
    """The empty slots after this roll, and the order's razing and founding. Below 0, developments are lost."""
    kept = sum(key not in order.get("raze", []) for key in in_slots(tables, town))
    return slots(_growth_after(realm, tables, town, order, die)) - kept


def _room_faults(realm: Realm, tables: Tables, town: Settlement, order: Mapping[str, Any]) -> Iterator[Fault]:
    """An order may count on the best roll."""
    razed, best = order.get("raze", []), _growth_after(realm, tables, town, order, 1)
    if best < LOWEST_GROWTH:
        message = f"{town.name} can't spare {tables.building.founding_growth} growth, whatever it rolls."
        yield Fault(message, "B18", ("site",))
    room = _room_after(realm, tables, town, order, 1)
    outside = slotless_limit(tables, town) - sum(key not in razed for key in outside_slots(tables, town))
    for key in order["spend"]:
        if key in tables.upgrades and key not in town.upgrades:
            upgrade = tables.upgrades[key]
            room, outside = room - upgrade.takes_slot, outside - upgrade.slotless
            if upgrade.takes_slot and room < 0:
                message = f"At best {town.name} has {counted(slots(best), 'slot')}, and none is for the {upgrade.name}."
                yield Fault(message, "B1", ("spend", key))
            elif upgrade.slotless and outside < 0:
                message = f"{town.name} may have only {slotless_limit(tables, town)} developments that take no slot."
                yield Fault(message, "B10", ("spend", key))
