"""Each player names a house and picks its faith, unless a scenario has (BH1)."""

from collections.abc import Mapping, Sequence

from settlements.rules.affairs import settle_affairs
from settlements.rules.facts import tell
from settlements.rules.households import found_house
from settlements.rules.keys import fresh_key
from settlements.rules.pacts import proclaim
from settlements.rules.scenario.filling import usual_court
from settlements.rules.scenario.model import Person, RoyalScenario
from settlements.rules.state import Founding, Realm, RoyalTable, Settlement
from settlements.rules.tables import Tables
from settlements.rules.view import View
from tabletop.fields import Choice, Field, Option, Text
from tabletop.hexes import Hex
from tabletop.news import notable
from tabletop.offers import Move, Offer
from tabletop.seats import Seat
from tabletop.steps import Flow, Window

LONGEST_NAME = 24


def new_settlement(realm: Realm, name: str, hex: Hex, growth: int, faith: str) -> Settlement:
    key = fresh_key(name, realm.settlements, realm.courts)
    town = realm.settlements[key] = Settlement(key=key, name=name, hex=hex, growth=growth, faith=faith, upgrades={})
    return town


def home_of(realm: Realm, seat: str) -> Settlement:
    """Where a house will start."""
    return list(realm.settlements.values())[list(realm.houses).index(seat)]


def faith_options(tables: Tables) -> list[Option]:
    return [Option(key, faith.name, faith.about) for key, faith in tables.faiths.items()]


def house_field(view: View) -> Text:
    help = f"Left blank, it is {view.realm.houses[view.me].name}."
    return Text("name", "Name of your house", longest=LONGEST_NAME, optional=True, help=help)


def name_house(realm: Realm, seat: str, name: str, place: str) -> None:
    name = name.removeprefix("House ") or realm.houses[seat].name
    taken = any(house.name.casefold() == name.casefold() for key, house in realm.houses.items() if key != seat)
    realm.houses[seat].name = f"{name} of {place}" if taken else name


def _given(scenario: RoyalScenario | None, tables: Tables, seat: Seat) -> tuple[str, str]:
    """The name and the faith that a scenario gives a house. Its player chooses whichever is blank."""
    house = scenario.side(seat.side) if scenario else None
    return (house.name, house.faith if house.faith in tables.faiths else "") if house else ("", "")


class Houses(Window[RoyalTable, View], name="houses"):
    named: bool = False

    def start(self, table: RoyalTable) -> Flow:
        self.named = bool(table.scenario and any(house.name for house in table.scenario.sides))
        if self.awaited(table):
            return self.ask()
        self.resolve(table, {})
        return None

    def title(self) -> str:
        return "Found your house" if self.named else "Name your house"

    def _founders(self, table: RoyalTable) -> list[str]:
        return [seat for seat, house in table.state.realm.houses.items() if house.standing == "playing"]

    def awaited(self, table: RoyalTable) -> Sequence[str]:
        return [
            seat for seat in self._founders(table) if not all(_given(table.scenario, table.tables, table.seats[seat]))
        ]

    def offers(self, view: View) -> Sequence[Offer]:
        name, faith = _given(view.scenario, view.tables, view.seats[view.me])
        fields: list[Field] = [] if name else [house_field(view)]
        if not faith:
            help = "It decides what you may build."
            fields.append(Choice("faith", "Faith", faith_options(view.tables), help=help, rule="B11"))
        return [Offer("house", "Found your house", fields, rule="BH1")]

    def default(self, view: View) -> Move:
        faiths = list(view.tables.faiths)
        _, given = _given(view.scenario, view.tables, view.seats[view.me])
        faith = faiths[list(view.realm.houses).index(view.me) % len(faiths)]
        return Move(verb="house", args={} if given else {"faith": faith})

    def resolve(self, table: RoyalTable, orders: Mapping[str, Move]) -> None:
        realm, tables, foundings = table.state.realm, table.tables, table.state.foundings
        usual = Founding(ruler=Person(age=tables.start.ruler_age), family=usual_court(tables))
        for seat in self._founders(table):
            order, town = orders[seat].args if seat in orders else {}, home_of(realm, seat)
            name_house(realm, seat, order.get("name", ""), town.name)
            faith = order.get("faith") or _given(table.scenario, tables, table.seats[seat])[1]
            found_house(table, seat, town, faith or next(iter(tables.faiths)), foundings.get(seat, usual))
        for seat, founding in foundings.items():
            if founding.liege:
                _kneel(table, home_of(realm, seat), home_of(realm, founding.liege))
        table.state.foundings = {}
        for town in realm.settlements.values():
            if not realm.master(town):
                tell(table, f"{town.name} is a free town at {town.hex}.", "BH1", towns=[town])
        proclaim(table)
        settle_affairs(table)


def _kneel(table: RoyalTable, town: Settlement, lieges_town: Settlement) -> None:
    realm = table.state.realm
    court, liege = realm.courts[town.key], realm.courts[lieges_town.key]
    court.liege = liege.key
    text = f"{realm.ruler(court).name} holds {town.name} as a vassal of {liege.name}."
    tell(table, text, "BH13", towns=[town], news={court.seat: notable(), liege.seat: notable()})
