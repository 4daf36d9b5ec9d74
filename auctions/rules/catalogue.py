"""What is for sale: the tables that a campaign copies, and that its GM can edit."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from typing import Any, Literal

from pydantic import Field

from tabletop.model import Model

Category = Literal["attribute", "power", "position", "item"]
CATEGORIES: tuple[Category, ...] = ("attribute", "power", "position", "item")
MOST_POINTS = 10_000
MOST_LOTS = 60


@lru_cache(maxsize=1024)
def slug(name: str) -> str:
    """A name as it is typed in a mail."""
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", plain).casefold()))


class Term(Model):
    """The sum of the initial bids on `lots`, divided and rounded to the nearest whole number."""

    lots: list[str]
    divisor: int = Field(3, ge=1)
    penalty: bool = False


class Lot(Model):
    """`places` maps a number of players to the winners from that number up. `shrinks` lowers them as T18 says."""

    key: str
    name: str
    category: Category
    aliases: list[str] = []
    basic: int = 0
    advanced: int | None = None
    compulsory: bool = False
    needs: str | None = None
    least: int = Field(1, ge=1)
    attunement: int = Field(0, ge=0)
    places: dict[int, int] = {}
    shrinks: bool = False
    picks: list[str] = []
    terms: list[Term] = []

    @property
    def prize(self) -> bool:
        """A position or an item: it has a modifier, and a losing bid comes back."""
        return self.category in ("position", "item")

    @property
    def contested(self) -> bool:
        return self.category != "power" or self.advanced is not None

    def places_for(self, players: int) -> int:
        if not self.prize:
            return 1
        return self.places.get(max((count for count in self.places if count <= players), default=0), 0)


class Named(Model):
    name: str

    @property
    def key(self) -> str:
        return slug(self.name)


class Extra(Named):
    """With no `prices`, it takes any number of points."""

    prices: list[int] = []


class SellDown(Named):
    points: int = Field(ge=1)


class CollectedBid(Model):
    player: int
    round: int
    lot: str
    amount: int


class Collected(Model):
    """Bids that the GM gathered elsewhere. Player n of `names` would keep the position `keeps[n]`."""

    names: list[str]
    bids: list[CollectedBid]
    keeps: list[str | None]


class Catalogue(Model):
    """`points` is the budget unless the options set one. With `fixed_powers`, powers are bought as extras."""

    points: int = Field(ge=1, le=MOST_POINTS)
    lots: list[Lot]
    extras: list[Extra] = []
    buy_ups: bool = True
    fixed_powers: bool = False
    most_debt: int = Field(0, ge=0)
    sell_downs: list[SellDown] = []
    collected: Collected | None = None

    def lot(self, key: str) -> Lot:
        return next(lot for lot in self.lots if lot.key == key)

    def of(self, *categories: str) -> list[Lot]:
        return [lot for lot in self.lots if lot.category in categories]

    def auctioned(self, players: int) -> list[Lot]:
        lots = [lot for category in CATEGORIES for lot in self.of(category) if lot.places_for(players)]
        return [lot for lot in lots if not (self.fixed_powers and lot.category == "power")]

    def faults(self, points: int) -> Iterator[str]:
        """What a GM's editing has left that can't be played."""
        names = {"lots": [lot.key for lot in self.lots], "extras": [extra.key for extra in self.extras]}
        names["ranks to sell down to"] = [each.key for each in self.sell_downs]
        for kind, keys in names.items():
            yield from (f"Two {kind} are called “{key}”." for key, count in Counter(keys).items() if count > 1)
            if "" in keys:
                yield f"One of the {kind} has no letter or digit in its name."
        if len(self.lots) > MOST_LOTS:
            yield f"An auction has at most {MOST_LOTS} lots."
        for lot in self.lots:
            yield from (f"{lot.name}: {fault}" for fault in self.lot_faults(lot))
        yield from (f"{extra.name}: a price is at least 1." for extra in self.extras if min([1, *extra.prices]) < 1)
        if (cost := sum(lot.basic for lot in self.of("power") if lot.compulsory)) > points:
            yield f"The compulsory powers cost {cost}, but each player has only {points} points."

    def lot_faults(self, lot: Lot) -> Iterator[str]:
        powers = {power.key: power for power in self.of("power")}
        if lot.category == "power":
            if lot.basic < 1:
                yield "a power needs a basic price of at least 1."
            if lot.advanced is not None and lot.advanced <= lot.basic:
                yield "the advanced price includes the basic one, so it must be higher."
            if lot.compulsory and self.fixed_powers:
                yield "a power that is bought after the auction can't be compulsory, for the points may be gone."
            if lot.needs and lot.needs not in powers:
                yield f"it needs “{lot.needs}”, which is not a power."
            elif lot.needs and lot.compulsory and not powers[lot.needs].compulsory:
                yield f"it is compulsory, so {powers[lot.needs].name}, which it needs, must be too."
        if lot.attunement > lot.least:
            yield "the least bid must cover what a loser pays."
        if lot.picks and len(lot.picks) < max(lot.places.values(), default=0):
            yield "there are more winners than things to pick from."
        if len({slug(pick) for pick in lot.picks} - {""}) < len(lot.picks):
            yield "each thing to pick needs a name of its own."
        sources = {each.key for each in self.of("attribute", "power")}
        for key in (key for term in lot.terms for key in term.lots if key not in sources):
            yield f"its modifier counts “{key}”, which is not an attribute or a power."


def preset(name: str) -> Catalogue:
    data = _read("extras") | _read(name)
    if "lots" not in data:
        lots = [lot for lot in _read("throne-war")["lots"] if lot["category"] in ("attribute", "power")]
        data["lots"] = [lot | {"compulsory": False} for lot in lots]
    return Catalogue.model_validate(data)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files("auctions") / "data" / f"{name}.toml").read_text("utf-8"))
