"""What changes in a game. `Realm` is all public; the rest of `State` is secret."""

from typing import Any, Literal

from pydantic import Field

from settlements.rules.numbers import Resource
from settlements.rules.options import Options
from settlements.rules.scenario.model import Holding, Member, Person
from settlements.rules.tables import Goods, Tables
from tabletop.battle_ways import Preference
from tabletop.hexes import Hex
from tabletop.maps import HexMap
from tabletop.model import Model
from tabletop.names import Sex
from tabletop.table import Table

Phase = Literal["houses", "dynasty", "festivals", "campaign", "settlement"]
Festival = Literal["marriage", "celebration", "recruitment", "joust", "coronation"]
Stance = Literal["hold", "gather", "raid", "sack", "besiege"]


def _if_any(kind: type) -> Any:
    """A field that only some games use, and that is stored only when it is."""
    return Field(default_factory=kind, exclude_if=lambda value: not value)


class Kin(Model):
    """As much of a person as the family tree needs, which is all that is kept of the dead and the retired."""

    name: str
    sex: Sex
    born: int
    parents: list[str]


class Character(Kin):
    """`seat` controls them, `court` is where they live, and `captor` is the court that holds them."""

    key: str
    seat: str
    court: str
    faith: str
    constitution: int
    charisma: int
    prowess: int
    spouse: str | None = None
    title: str | None = None
    captor: str | None = None
    friends: list[str]
    enemies: list[str]
    cousins: list[str]


class Court(Model):
    """A ruler and those who live under them. It has its settlement's key, unless it is an outlaw band with a `camp`.

    `heir` is one whom the GM has named.
    """

    key: str
    name: str
    seat: str
    ruler: str
    members: list[str]
    heir: str | None = None
    camp: Hex | None = None
    liege: str | None = None
    festival: Festival | None = None
    stores: dict[Goods, int]
    debt: int = 0
    founding: int = 0
    hired: int = 0

    def gain(self, goods: Goods, amount: int) -> None:
        """A loss takes no more than there is."""
        self.stores[goods] = self.stores.get(goods, 0) + amount
        if self.stores[goods] <= 0:
            del self.stores[goods]


class Settlement(Model):
    """`upgrades` has what is paid on each, and `prices` what each cost when it was begun.

    `decided` counts the slots that are no longer new. `guard`, `held_by`, `lost`, `sacked` and `raided` are
    this round's campaign.
    """

    key: str
    name: str
    hex: Hex
    growth: int
    faith: str
    upgrades: dict[str, int]
    prices: dict[str, int] = {}
    decided: int = 0
    occupier: str | None = None
    colony: bool = False
    guard: int = 0
    held_by: str | None = None
    lost: int = 0
    sacked: int = 0
    raided: int = 0


class Army(Model):
    """A court's troops in the field. `siege` counts the turns that it has sat before the walls."""

    hex: Hex
    troops: int
    leader: str | None = None
    routed: bool = False
    siege: int = 0
    gathered: int = 0


class Aim(Model):
    """One of a house's goals (BH14). Its `kind` says whether it uses `town`, `seat` or `number`."""

    kind: str
    points: int
    town: str | None = None
    seat: str | None = None
    number: int = 0


class Pact(Model):
    """Peace or war between two houses, to the end of the round `until`."""

    kind: Literal["peace", "war"]
    seats: tuple[str, str]
    until: int


class House(Model):
    """A seat's dynasty. An `entering` player is being asked how to enter, or is waiting for the GM's leave."""

    name: str
    standing: Literal["playing", "out", "entering", "ready", "watching"] = "playing"
    founded: int = 0
    awarded: int = 0
    goals: list[Aim] = _if_any(list)


class Realm(Model):
    """`turns` is how far the campaign has run, and `stripped` the hexes that it has emptied.

    `forgotten` counts the dead and the retired whom only the public record has now (BH10). They may still be named
    among someone's `parents`. `shires` has the land that the map colours with each settlement, and
    `battle_ways` the seats' preferences.
    """

    map: HexMap
    resources: dict[Hex, Resource]
    year: int
    round: int = 0
    phase: Phase = "houses"
    gm_campaigns: bool = False
    turns: int = 0
    stripped: list[Hex] = []
    houses: dict[str, House] = {}
    characters: dict[str, Character] = {}
    dead: dict[str, Kin] = {}
    retired: dict[str, Kin] = {}
    forgotten: int = 0
    courts: dict[str, Court] = {}
    settlements: dict[str, Settlement] = {}
    armies: dict[str, Army] = {}
    ships: bool = _if_any(bool)
    rivers: list[list[Hex]] = _if_any(list)
    roads: list[list[Hex]] = _if_any(list)
    shires: dict[str, list[Hex]] = _if_any(dict)
    pacts: list[Pact] = _if_any(list)
    battle_ways: dict[str, Preference] = _if_any(dict)

    def age(self, who: Kin) -> int:
        return self.year - who.born

    def everyone(self) -> dict[str, Kin]:
        return {**self.dead, **self.retired, **self.characters}

    def members(self, court: Court) -> list[Character]:
        return [self.characters[key] for key in court.members]

    def ruler(self, court: Court) -> Character:
        return self.characters[court.ruler]

    def rules(self, who: Character) -> bool:
        return self.courts[who.court].ruler == who.key

    def town(self, court: Court) -> Settlement | None:
        return None if court.camp else self.settlements[court.key]

    def place(self, court: Court) -> Hex:
        return court.camp or self.settlements[court.key].hex

    def master(self, town: Settlement) -> Court | None:
        """The court that rules or occupies it. A free town has none."""
        return self.courts.get(town.occupier or town.key)

    def courts_of(self, seat: str) -> list[Court]:
        return [court for court in self.courts.values() if court.seat == seat]

    def people_of(self, seat: str) -> list[Character]:
        return [who for who in self.characters.values() if who.seat == seat]

    def occupied_by(self, court: Court) -> list[Settlement]:
        return [town for town in self.settlements.values() if town.occupier == court.key]

    def lieges(self, court: Court) -> list[Court]:
        """The court's liege, that liege's liege, and so on."""
        chain = []
        while court.liege:
            court = self.courts[court.liege]
            chain.append(court)
        return chain

    def pact(self, one: str, other: str) -> str | None:
        return next((pact.kind for pact in self.pacts if {one, other} == set(pact.seats)), None)

    def hostile(self, one: Court, other: Court | None) -> bool:
        """Courts are at peace when one player has both, or the highest liege of both, or by a treaty."""
        if other is None:
            return True
        if self.pacts and self.pact(one.seat, other.seat) == "peace":
            return False
        return one.seat != other.seat and [one, *self.lieges(one)][-1].seat != [other, *self.lieges(other)][-1].seat


class March(Model):
    """The hexes that an army has yet to enter, and what it means to do.

    It is `readied` once it has spent a turn on the ships or the ford for its next step.
    """

    route: list[Hex] = []
    stance: Stance = "hold"
    readied: bool = _if_any(bool)


class Proposal(Model):
    """From the seat `by` to the seat `to`, about the character `who`.

    A marriage names the other party in `partner`; a kneeling names the `liege` court and perhaps a `settlement`.
    """

    kind: Literal["marriage", "kneeling", "ransom"]
    by: str
    to: str
    who: str
    partner: str | None = None
    liege: str | None = None
    settlement: str | None = None
    price: int = 0
    answer: Literal["open", "agreed", "declined"] = "open"

    @property
    def key(self) -> str:
        """It carries the terms, so that an acceptance can't land on an offer that has been changed."""
        terms = self.partner or self.settlement or self.liege or self.price
        return f"{self.kind}-{self.who}-{terms}"


class Arrival(Model):
    """How a player will enter at the start of the round: the verb and the cleaned values of their move."""

    verb: str
    args: dict[str, Any]


class Founding(Model):
    """How a house will begin, once every player has chosen a faith. It names settlements and its `liege` by key."""

    ruler: Person
    family: list[Member]
    treasury: int = 0
    troops: int = 0
    settlements: list[Holding] = []
    liege: str | None = None


class State(Model):
    """`length` is how many turns the present campaign will last."""

    realm: Realm
    length: int = 0
    marches: dict[str, March] = {}
    proposals: list[Proposal] = []
    arrivals: dict[str, Arrival] = {}
    foundings: dict[str, Founding] = _if_any(dict)


RoyalTable = Table[State, Options, Tables]
