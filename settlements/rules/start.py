"""The map, the free towns and each player's house (BH1)."""

from collections.abc import Mapping, Sequence

from settlements.rules.affairs import settle_affairs
from settlements.rules.courts import crown, new_court
from settlements.rules.facts import tell
from settlements.rules.keys import fresh_key
from settlements.rules.people import create, introduce
from settlements.rules.state import House, Realm, RoyalTable, Settlement, State
from settlements.rules.tables import Tables
from settlements.rules.upgrades import pay_towards, public_table, slots
from settlements.rules.view import View
from tabletop import mapmaking, names
from tabletop.fields import Choice, Option, Text
from tabletop.hexes import Hex
from tabletop.news import notable
from tabletop.offers import Move, Offer
from tabletop.sites import fair_sites, scatter
from tabletop.steps import Window

LONGEST_NAME = 24


def new_settlement(realm: Realm, name: str, hex: Hex, growth: int, faith: str) -> Settlement:
    key = fresh_key(name, realm.settlements, realm.courts)
    town = realm.settlements[key] = Settlement(key=key, name=name, hex=hex, growth=growth, faith=faith, upgrades={})
    return town


def first_state(table: RoyalTable) -> State:
    """The players' settlements come first, in seat order."""
    tables, start, rng = table.tables, table.tables.start, table.generator("the map")
    world = mapmaking.open_country(rng, len(table.players), spacing=start.spacing)
    free = fair_sites(rng, world, near=2, far=3)
    resources = scatter(rng, world, start.resources, taken=free)
    realm = Realm.model_validate({"map": world.map, "resources": resources, "year": start.year})
    realm.gm_campaigns = table.options.campaigns == "entered"
    for seat, hex in zip(table.players, world.starts, strict=True):
        realm.houses[seat] = House(name=names.house(rng, (house.name for house in realm.houses.values())))
        town = new_settlement(realm, names.place(rng, realm.settlements), hex, start.growth, next(iter(tables.faiths)))
        pay_towards(tables, town, start.seat)
    for hex in free:
        faith = rng.choice(list(tables.faiths))
        town = new_settlement(realm, names.place(rng, realm.settlements), hex, start.free_town_growth, faith)
        town.decided = slots(town.growth)
        choices = public_table(tables, town)
        for key in rng.sample(choices, min(town.decided, len(choices))):
            pay_towards(tables, town, key)
    return State(realm=realm)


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


class Houses(Window[RoyalTable, View], name="houses"):
    def title(self) -> str:
        return "Name your house"

    def awaited(self, table: RoyalTable) -> Sequence[str]:
        return [seat for seat, house in table.state.realm.houses.items() if house.standing == "playing"]

    def offers(self, view: View) -> Sequence[Offer]:
        faith = Choice("faith", "Faith", faith_options(view.tables), help="It decides what you may build.", rule="B11")
        return [Offer("house", "Found your house", [house_field(view), faith], rule="BH1")]

    def default(self, view: View) -> Move:
        faiths = list(view.tables.faiths)
        return Move(verb="house", args={"faith": faiths[list(view.realm.houses).index(view.me) % len(faiths)]})

    def resolve(self, table: RoyalTable, orders: Mapping[str, Move]) -> None:
        realm = table.state.realm
        for seat in self.awaited(table):
            order = orders[seat].args if seat in orders else {"name": "", "faith": next(iter(table.tables.faiths))}
            town = home_of(realm, seat)
            name_house(realm, seat, order["name"], town.name)
            _found_house(table, seat, town, order["faith"])
        for town in realm.settlements.values():
            if not realm.master(town):
                tell(table, f"{town.name} is a free town at {town.hex}.", "BH1", towns=[town])
        settle_affairs(table)


def _found_house(table: RoyalTable, seat: str, town: Settlement, faith: str) -> None:
    realm, start = table.state.realm, table.tables.start
    town.faith = faith
    court = new_court(realm, town.key, town.name, seat)
    text = f"House {realm.houses[seat].name}, of the {table.tables.faiths[faith].name}, holds {town.name}."
    tell(table, text, "BH1", towns=[town], news={seat: notable(f"Your house holds {town.name}")})
    ruler, rolls = create(table, court, age=start.ruler_age, faith=faith)
    crown(court, ruler)
    introduce(
        table, ruler, rolls, f"{ruler.name} rules {town.name}.", "BH2", news=notable(f"{ruler.name} is your ruler")
    )
    spouse, rolls = create(
        table, court, age=start.spouse_age, faith=faith, sex="male" if ruler.sex == "female" else "female"
    )
    ruler.spouse, spouse.spouse = spouse.key, ruler.key
    introduce(table, spouse, rolls, f"{spouse.name} is married to {ruler.name}.", "BH2", ruler)
    child, rolls = create(table, court, age=start.child_age, faith=faith, parents=[ruler.key, spouse.key])
    introduce(table, child, rolls, f"{child.name} is the child of {ruler.name} and {spouse.name}.", "BH2")
    for title in start.titles:
        who, rolls = create(table, court, age=start.courtier_age, faith=faith)
        who.title = title
        introduce(table, who, rolls, f"{who.name} is {table.tables.titles[title].name} of {town.name}.", "BH2")
