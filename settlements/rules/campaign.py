"""The campaign phase: the muster, two windows of army orders, and the spoils (BH5)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from settlements.rules.affairs import settle_affairs
from settlements.rules.battle import controller
from settlements.rules.family import able
from settlements.rules.marching import Marching
from settlements.rules.numbers import RESOURCES, Resource
from settlements.rules.results import Results
from settlements.rules.sites import camp_sites, clear_ground
from settlements.rules.spoils import Spoils
from settlements.rules.state import Army, Court, March, Realm, RoyalTable, Settlement, Stance
from settlements.rules.tables import Tables
from settlements.rules.upgrades import effect
from settlements.rules.view import View
from settlements.rules.ways import ways_of
from tabletop import hexes
from tabletop.errors import Illegal
from tabletop.fields import Choice, Field, Group, Number, Option, Route
from tabletop.hexes import Hex
from tabletop.maps import HexMap
from tabletop.news import minor
from tabletop.offers import Move, Offer
from tabletop.steps import Flow, Step, Window, call
from tabletop.wording import always_signed, counted, listed

MERCENARIES = 1
STANCES: dict[Stance, str] = {
    "hold": "Starts no fight, but sallies from a friendly settlement against raiders.",
    "gather": "Takes a resource from each marked hex that it enters, one for each troop.",
    "raid": "Takes plunder from each hex beside a hostile settlement, and attacks armies that it meets.",
    "sack": "Storms the settlement where its route ends, walls and all, to burn and plunder.",
    "besiege": "Waits out the walls of the settlement where its route ends, then storms it to hold it.",
}


def yields(realm: Realm, tables: Tables, town: Settlement) -> dict[Resource, int]:
    """A colony is unproductive until it has a ruler (B20)."""
    own = tables.campaign.yields.get(realm.map.terrain[town.hex])
    amounts = {kind: effect(tables, town, kind) + (kind == own) for kind in RESOURCES}
    return {} if town.colony else {kind: amount for kind, amount in amounts.items() if amount > 0}


def muster(table: RoyalTable) -> None:
    realm, tables = table.state.realm, table.tables
    realm.turns, realm.stripped = 0, []
    for town in realm.settlements.values():
        garrison = [key for key in town.upgrades if "occupier" in tables.upgrades[key].comes_by]
        soldiers = (
            town.model_copy(update={"upgrades": {key: town.upgrades[key] for key in garrison}})
            if town.occupier
            else town
        )
        town.guard = max(0, effect(tables, soldiers, "guards"))
        if (master := realm.master(town)) and (goods := yields(realm, tables, town)):
            for kind, amount in goods.items():
                master.gain(kind, amount)
            text = f"{town.name} yields {listed(f'{amount} {kind}' for kind, amount in goods.items())}"
            table.tell(
                text + (f" to {master.name}." if town.occupier else "."),
                rule="B25" if town.occupier else "BH5",
                seat=master.seat,
            )
    for court in realm.courts.values():
        own = MERCENARIES if court.camp else max(0, effect(tables, realm.town(court), "troops"))
        realm.armies[court.key] = Army(hex=realm.place(court), troops=own + court.hired)
        table.state.marches[court.key] = March()
        working = [f"{own} {'mercenary' if court.camp else 'from upgrades'} + {court.hired} hired or armed"]
        text = f"{court.name} musters {counted(own + court.hired, 'troop')}."
        table.tell(
            text,
            rule="B29" if court.camp else "BH5",
            seat=court.seat,
            working=working,
            news=minor(topic=f"muster-{court.key}"),
        )
        court.hired = 0


class CampaignPhase(Step[RoyalTable], name="campaign"):
    def start(self, table: RoyalTable) -> Flow:
        muster(table)
        if table.state.realm.gm_campaigns:
            return call(Results(seat="gm"), Spoils(), then=self.disband)
        base, roll = table.tables.campaign.base_turns, table.d6("the campaign's length")
        table.state.length = base + roll
        working = [f"{base} + {roll} = {base + roll}"]
        table.tell(f"The campaign will last {base + roll} turns.", rule="BH5", to=[], working=working, dice=[roll])
        return call(Marches(second=False), Marches(second=True), Spoils(), then=self.disband)

    def disband(self, table: RoyalTable) -> None:
        state = table.state
        state.realm.armies, state.realm.stripped, state.marches, state.length = {}, [], {}, 0
        for town in state.realm.settlements.values():
            town.guard = 0
        settle_affairs(table)


@lru_cache(32)
def _stops(ground: HexMap, ships: bool, towns: tuple[tuple[Hex, str], ...]) -> Choice:
    """A settlement's hex goes by its name too."""
    names = dict(towns)
    return Choice(
        "hex", "Hex", [Option(hex, names.get(hex, hex)) for hex in (ground.terrain if ships else ground.land)]
    )


def _nearest_site(realm: Realm, court: Court, camp: Hex) -> Hex:
    """Outlaws who name no place take the nearest that is clear of every settlement (B29)."""
    return min(camp_sites(court, clear_ground(realm)), key=lambda hex: hexes.distance(camp, hex), default=camp)


class Marches(Window[RoyalTable, View], name="marches"):
    second: bool

    def title(self) -> str:
        return "Second army orders" if self.second else "Army orders"

    def about(self) -> Mapping[str, Any]:
        return {"second": self.second}

    def awaited(self, table: RoyalTable) -> Sequence[str]:
        realm = table.state.realm
        seats = {realm.courts[key].seat for key, army in realm.armies.items() if army.troops}
        return [seat for seat in table.players if seat in seats]

    def offers(self, view: View) -> Sequence[Offer]:
        courts = [court for court in view.realm.courts_of(view.me) if view.realm.armies[court.key].troops]
        groups = [Group(court.key, court.name, self._fields(view, court), optional=True) for court in courts]
        help = "Whatever you leave out stays as it was." if self.second else "An army without orders holds."
        return [Offer("march", "Give your armies their orders", groups, help=help, rule="BH5")]

    def _fields(self, view: View, court: Court) -> list[Field]:
        realm = view.realm
        stances = [
            Option(key, key.title(), about, "outlaws get no resources." * bool(court.camp and key == "gather"), "B29")
            for key, about in STANCES.items()
        ]
        how = "quickest way over land or sea" if realm.ships else "shortest way"
        fields: list[Field] = [
            Choice("stance", "Stance", stances, optional=True),
            Route(
                "route",
                "Route",
                _stops(realm.map, realm.ships, tuple((town.hex, town.name) for town in realm.settlements.values())),
                help=f"Hexes or settlements to pass through, by the {how}. Its own hex alone halts it.",
                none=[realm.armies[court.key].hex] if view.marches[court.key].route else [],
            ),
        ]
        if self.second:
            return fields
        people = [who for who in realm.members(court) if able(realm, view.tables, who)]
        leaders = [Option(who.key, who.name, f"Prowess {always_signed(who.prowess)}") for who in people]
        fields.append(Choice("leader", "Leader", leaders, optional=True, help="Adds Prowess, and risks capture."))
        if court.camp:
            sites = [Option(hex, hex) for hex in camp_sites(court, clear_ground(realm))]
            return [*fields, Choice("start", "Start at", sites, optional=True, rule="B29")]
        return [*fields, Number("guard", "Troops left on guard", 0, realm.armies[court.key].troops, optional=True)]

    def _setting_out(self, realm: Realm, key: str, order: Mapping[str, Any]) -> Hex:
        camp = None if self.second else realm.courts[key].camp
        return (order.get("start") or _nearest_site(realm, realm.courts[key], camp)) if camp else realm.armies[key].hex

    def _stance(self, start: Hex, order: Mapping[str, Any], before: March) -> Stance:
        halts = bool(before.route) and set(order.get("route") or []) == {start}
        kept = "hold" if halts and before.stance in ("sack", "besiege") else before.stance
        return order.get("stance") or kept

    def plan(self, table: RoyalTable, key: str, order: Mapping[str, Any]) -> tuple[Hex, March]:
        realm, before = table.state.realm, table.state.marches[key]
        start = self._setting_out(realm, key, order)
        route = ways_of(realm, table.tables).route(start, order["route"]) if order.get("route") else before.route
        readied = before.readied and route[:1] == before.route[:1]
        return start, March(route=route, stance=self._stance(start, order, before), readied=readied)

    def check(self, view: View, move: Move) -> None:
        realm, ways = view.realm, ways_of(view.realm, view.tables)
        for key, order in move.args.items():
            if not order:
                continue
            start, before = self._setting_out(realm, key, order), view.marches[key]
            for stop in order["route"]:
                if not ways.joined(start, stop):
                    raise Illegal.by("BH5", f"There is no way from {start} to {stop}.", key, "route")
            if (stance := self._stance(start, order, before)) in ("sack", "besiege"):
                end = [start, *(order["route"] or before.route)][-1]
                town = next((town for town in realm.settlements.values() if town.hex == end), None)
                if town is None or not realm.hostile(realm.courts[key], controller(realm, town)):
                    message = f"To {stance}, the route must end at a hostile settlement, and {end} isn't one."
                    raise Illegal.by("BH5", message, key, "stance" if order["stance"] else "route")

    def default(self, view: View) -> Move:
        return Move(verb="march")

    def deploy(self, table: RoyalTable, orders: Mapping[str, Move]) -> None:
        state, realm = table.state, table.state.realm
        for key, army in realm.armies.items():
            court = realm.courts[key]
            order = (orders[court.seat].args.get(key) if court.seat in orders else None) or {}
            army.hex, state.marches[key] = self.plan(table, key, order)
            army.routed, army.leader = False, order.get("leader", army.leader)
            if guard := order.get("guard"):
                army.troops -= guard
                realm.settlements[key].guard += guard

    def resolve(self, table: RoyalTable, orders: Mapping[str, Move]) -> Flow:
        self.deploy(table, orders)
        return call(Marching(until=None if self.second else table.tables.campaign.second_orders_after))
