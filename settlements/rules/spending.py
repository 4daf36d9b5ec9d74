"""One court's income, from its sum to what is left unspent (B3 to B5)."""

from collections.abc import Mapping
from typing import Any

from settlements.rules.facts import tell
from settlements.rules.growth import raze
from settlements.rules.ledger import DEBT, Purse, income_terms, pay_upkeep, upkeep_due
from settlements.rules.market import Purchase, founding_cost, market, needs_room
from settlements.rules.state import Court, RoyalTable, Settlement
from settlements.rules.tables import FOUND
from settlements.rules.upgrades import in_slots, outdone_by, outside_slots, pay_towards, price, slotless_limit, slots
from tabletop.news import Mark, bad, good, minor, notable
from tabletop.sums import total
from tabletop.wording import counted, listed


class Treasury:
    """Making one takes the income and consumes the stores."""

    def __init__(self, table: RoyalTable, court: Court, order: Mapping[str, Any], occupied: list[Settlement]) -> None:
        realm, tables = table.state.realm, table.tables
        self.table, self.court, self.order, self.occupied = table, court, order, occupied
        self.town = realm.town(court)
        terms = income_terms(realm, tables, court)
        self.purse = Purse.of(terms)
        self._note(
            f"{court.name} has an income of {total(terms)}.",
            "B30" if court.camp else "B3",
            [*map(str, terms), f"= {total(terms)}"],
            total(terms),
        )
        court.debt += sum(term.amount for term in terms if term.label == DEBT)
        iron = court.stores.get("iron", 0)
        if armed := min(iron // tables.building.iron_per_troop, tables.building.most_iron_troops):
            court.hired += armed
            self._note(
                f"{court.name} uses {iron} iron to arm {counted(armed, 'troop')} for the next campaign.",
                "B4",
                news=minor(),
            )
        court.stores = {}

    def _note(
        self,
        text: str,
        rule: str,
        working: list[str] | None = None,
        income: int | None = None,
        news: Mark | None = None,
    ) -> None:
        tell(
            self.table,
            text,
            rule,
            seat=self.court.seat,
            towns=[self.town],
            working=working or [],
            income=income,
            news=news,
        )

    def _lose(self, text: str, rule: str, news: Mark | None = None) -> None:
        tell(self.table, text, rule, seat=self.court.seat, towns=[self.town], loss=True, news=news or bad())

    def clear_ground(self) -> None:
        if town := self.town:
            for key in self.order.get("raze", []):
                raze(self.table, town, key, "B8")
            for key in self.order.get("unbuild", []):
                del town.upgrades[key]
                self._lose(f"{town.name} does away with its {self.table.tables.upgrades[key].name}.", "B15", notable())

    def keep_up(self) -> None:
        """Unpaid, a technology falls back to half built and an institution lapses."""
        if not (town := self.town):
            return
        tables, due = self.table.tables, upkeep_due(self.table.tables, town)
        for key in pay_upkeep(tables, town, self.purse, self.order.get("neglect", [])):
            upgrade = tables.upgrades[key]
            del due[key]
            if upgrade.kind == "institution":
                del town.upgrades[key]
                self._lose(f"Without upkeep, the {upgrade.name} of {town.name} lapses.", "B15")
            else:
                cost = price(tables, town, key)
                town.upgrades[key] = cost // 2
                self._lose(f"Without upkeep, {upgrade.name} in {town.name} decays to {cost // 2} of {cost}.", "B14")
        if due:
            kept = listed(tables.upgrades[key].name for key in due)
            self._note(f"{town.name} pays {sum(due.values())} to keep up {kept}.", "B14")

    def pay_for_founding(self) -> None:
        self._found(self.order.get("spend", {}).get(FOUND, 0))

    def _found(self, amount: int) -> None:
        if amount and self.purse.spend(None, amount):
            self.court.founding += amount
            paid = f"{self.court.founding} of {founding_cost(self.table.state.realm, self.table.tables, self.court)}"
            text = f"{self.court.name} puts {amount} towards a new settlement: {paid}."
            self._note(text, "B30" if self.court.camp else "B18", news=notable(topic=f"founding-{self.court.key}"))

    def spend(self) -> None:
        """Where the roll leaves too few slots, the largest payment has the first of them."""
        realm, tables = self.table.state.realm, self.table.tables
        wanted = sorted(self.order.get("spend", {}).items(), key=lambda each: -each[1])
        purchases, _ = market(realm, tables, self.court, self.occupied)
        for key, amount in wanted:
            if key != FOUND and key in purchases:
                self._pay(purchases[key], amount)
        if self.order.get("rest") and self.purse.left:
            rest = market(realm, tables, self.court, self.occupied)[0].get(self.order["rest"])
            if rest and (amount := min(rest.due, self.purse.available(rest.branch))):
                self._pay(rest, amount)
        if self.purse.left:
            self._lose(
                f"{self.court.name} leaves {self.purse.left} unspent, and can't save it.",
                "B5",
                notable(topic=f"unspent-{self.court.key}"),
            )
        if not self.order.get("site"):
            self._found_nothing()

    def _found_nothing(self) -> None:
        court, tables = self.court, self.table.tables
        if court.founding and court.founding >= founding_cost(self.table.state.realm, tables, court):
            text = f"{court.name} has paid for a new settlement, but names no site, so nothing is founded yet."
            if self.town:
                text += f" Founding it will also take {tables.building.founding_growth} growth."
            news = bad(f"{court.name} founds nothing: it has paid, but names no site", f"founding-{court.key}")
            self._lose(text, "B18" if self.town else "B30", news)
        elif name := self.order.get("name"):
            self._lose(f"{court.name} founds nothing this round, so the name {name} isn't kept.", "B18")

    def _has_room(self, key: str, town: Settlement) -> bool:
        tables = self.table.tables
        if tables.upgrades[key].slotless:
            return len(outside_slots(tables, town)) < slotless_limit(tables, town)
        return len(in_slots(tables, town)) < slots(town.growth)

    def _pay(self, purchase: Purchase, amount: int) -> None:
        table, key, town = self.table, purchase.upgrade, purchase.town
        if key is None or town is None:
            return self._found(amount)
        upgrade, abroad = table.tables.upgrades[key], town is not self.town
        if needs_room(table.tables, purchase) and not self._has_room(key, town):
            return self._lose(f"{town.name} has no room for the {upgrade.name}.", "B10" if upgrade.slotless else "B1")
        if better := outdone_by(table.tables, town).get(key):
            return self._lose(f"With its {better}, {town.name} has no use for the {upgrade.name}.", "B15")
        if not self.purse.spend(purchase.branch, amount):
            return
        pay_towards(table.tables, town, key, amount)
        paid, cost = town.upgrades[key], town.prices[key]
        where = f" in {town.name}" if abroad else ""
        if paid < cost:
            text = f"{self.court.name} pays {amount} towards {upgrade.name}{where}: {paid} of {cost}."
        else:
            text = f"{self.court.name} pays {amount}, and completes {upgrade.name}{where}."
        news = (notable if paid < cost else good)(topic=f"{key}-{town.key}")
        tell(table, text, "B23" if abroad else "B5", seat=self.court.seat, towns=[town], news=news)
        if paid >= cost and upgrade.replaces and town.upgrades.pop(upgrade.replaces, None) is not None:
            tell(
                table,
                f"In {town.name}, {upgrade.name} replaces {table.tables.upgrades[upgrade.replaces].name}.",
                "B15",
                towns=[town],
                loss=True,
            )
