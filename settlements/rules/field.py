"""The armies in the field, and the log of what they have done since their last orders (BH5)."""

from typing import Literal, NamedTuple

from settlements.rules.battle import Side, controller, fight
from settlements.rules.facts import Turn
from settlements.rules.landing import roll_landing
from settlements.rules.state import Court, Realm, RoyalTable
from settlements.rules.ways import ways_of
from tabletop.hexes import Hex
from tabletop.model import Model
from tabletop.steps import Step

AGGRESSIVE = ("raid", "sack", "besiege")


class Deed(NamedTuple):
    """Something that an army does. A `loss` is something that it wastes or gives up."""

    turn: int
    text: str
    loss: bool = False


class Task(NamedTuple):
    """One thing to settle in a turn: what the army of `court` does at `hex`, or what that of `other` does to it."""

    kind: Literal["oppose", "clash", "act", "sally", "plunder"]
    court: str
    hex: Hex
    other: str = ""
    town: str = ""


class Encounter(Model):
    """A battle between the armies of courts, or an assault on a `town` and on any `defenders` in it.

    One that waits keeps its courts' `rulers`, since a court that is outlawed gets a new key.
    """

    attacker: str
    defenders: list[str]
    hex: Hex
    town: str = ""
    besieging: bool = False
    rulers: dict[str, str] = {}


class Log(Model):
    """It is stored while battles wait, and has secrets. Courts and settlements are named by key.

    `order` is who acts first. `taken` is by court and goods, and `raids` by raider and victim, with a space between.
    """

    first_turn: int
    order: list[str]
    turns: list[Turn] = []
    deeds: dict[str, list[Deed]] = {}
    taken: dict[str, dict[str, int]] = {}
    raids: dict[str, int] = {}
    left_behind: list[tuple[str, Hex]] = []
    # The rest is of the turn that is being played.
    news: list[str] = []
    battles: list[Hex] = []
    replays: dict[str, str] = {}
    landing: list[str] = []
    waiting: list[Encounter] = []
    put_off: list[Task] = []


def place_name(realm: Realm, hex: Hex) -> str:
    return next((f"{town.name} ({hex})" for town in realm.settlements.values() if town.hex == hex), hex)


class Field:
    """A preview overrides `throw` and `weather`, which draw, and lets no battle wait."""

    battles_wait = True

    def __init__(self, table: RoyalTable, log: Log | None = None) -> None:
        self.table, self.tables, self.realm = table, table.tables, table.state.realm
        self.marches, armies = table.state.marches, self.realm.armies
        self.towns = {town.hex: town for town in self.realm.settlements.values()}
        self.ways = ways_of(self.realm, self.tables)
        self.log = log or Log(first_turn=self.realm.turns + 1, order=table.shuffled(armies, "who acts first"))
        # While a battle waited, a ruling may have made or ended a court.
        self.courts = [self.realm.courts[key] for key in dict.fromkeys([*self.log.order, *armies]) if key in armies]
        # The steps of the battles in `log.waiting`, and the hexes where nothing can be settled until they end.
        self.steps: list[Step[RoyalTable]] = []
        self.undecided: set[Hex] = set()

    def deeds(self, court: Court) -> list[Deed]:
        return self.log.deeds.setdefault(court.key, [])

    def confide(self, court: Court, text: str, loss: bool = False) -> None:
        """For its player only. In the replay, it would give the route or the stance away."""
        self.deeds(court).append(Deed(self.realm.turns, text, loss))

    def note(self, court: Court, text: str, loss: bool = False) -> None:
        self.log.news.append(text)
        self.confide(court, text, loss)

    def active(self, court: Court) -> bool:
        army = self.realm.armies[court.key]
        return army.troops > 0 and not army.routed

    def at_odds(self, one: Court, other: Court) -> bool:
        keen = self.marches[one.key].stance in AGGRESSIVE or self.marches[other.key].stance in AGGRESSIVE
        return keen and self.active(one) and self.active(other) and self.realm.hostile(one, other)

    def sheltered(self, court: Court) -> bool:
        town = self.towns.get(self.realm.armies[court.key].hex)
        return town is not None and not self.realm.hostile(court, controller(self.realm, town))

    def throw(self, attack: Side, defence: Side, opening: str) -> int:
        """Gives the attacker's margin."""
        margin, text = fight(self.table, attack, defence, opening)
        self.log.news.append(text)
        return margin

    def weather(self, court: Court) -> None:
        if roll_landing(self.table, court, place_name(self.realm, self.realm.armies[court.key].hex)):
            self.note(court, f"{court.name} loses a troop to the sea.", loss=True)
