from typing import Literal

from pydantic import Field

from auctions.rules.catalogue import Catalogue, Category, Lot
from auctions.rules.options import Options
from tabletop.model import Model
from tabletop.table import Table

INITIAL = 1
Stage = Literal[
    "initial", "prizes", "raises", "picks", "extras", "war", "judgement", "ended", "shown", "weighed", "crowned"
]
BEFORE_RESULTS = ("initial", "prizes", "raises")
AT_WAR = ("war", "judgement")
SHEETS_SHOWN = ("shown", "weighed", "crowned")
Fate = Literal["open", "ranked", "basic", "partial", "advanced", "won", "refunded", "forfeited", "attuned"]


class Bid(Model):
    """`totals` pairs each round that raised the bid with its new total. `drawn` is its place in a draw, if any.

    One that is `ruled`, or whose modifier is, need not have an effective bid of 1.
    """

    totals: list[tuple[int, int]]
    drawn: int = 0
    fate: Fate = "open"
    ruled: bool = False

    @property
    def amount(self) -> int:
        return self.totals[-1][1]

    @property
    def round(self) -> int:
        return self.totals[-1][0]

    @property
    def initial(self) -> int:
        return self.totals[0][1] if self.totals[0][0] == INITIAL else 0


class Limit(Model):
    lot: str
    amount: int


class Bought(Model):
    extra: str
    points: int
    name: str = ""


class Purchases(Model):
    """What a player did in secret after the auction. `cost` is net of selling down, and was within `purse`.

    Here and below, a `markdown` flag is false for what 1.0.0 stored, which is plain text.
    """

    extras: list[Bought] = []
    buy_ups: dict[str, int] = {}
    powers: dict[str, int] = {}
    sold: dict[str, str] = {}
    story: str = ""
    markdown: bool = False
    cost: int = 0
    purse: int = 0


class Decree(Model):
    """A true rank or a form of a power that the GM has ruled. With no `standing`, the power is taken away."""

    words: str
    standing: float | None


class Advancement(Model):
    """Points that the GM has awarded in the war, and the new `totals` that some have bought (TH11)."""

    awarded: int = 0
    spent: int = 0
    totals: dict[str, int] = {}

    @property
    def unspent(self) -> int:
        return self.awarded - self.spent


class Character(Model):
    """All that one player knows of themselves. `settled`: their limits are final. `sent_back`: why, of their sheet.

    The GM's rulings are booked apart. Points `granted` are published with the results, and those `granted_later` not.
    """

    free: int
    paid: int = 0
    bids: dict[str, Bid] = {}
    modifiers: dict[str, int] = {}
    limits: list[Limit] = []
    reserve: int = 0
    settled: bool = False
    keeps: list[str] = []
    picks: list[str] = []
    purchases: Purchases = Field(default_factory=Purchases)
    sent_back: str = ""
    orders: str = ""
    orders_markdown: bool = False
    reports: list[str] = []
    granted: int = 0
    granted_later: int = 0
    decrees: dict[str, Decree] = {}
    attunements: dict[str, bool] = {}
    gifts: list[Bought] = []
    called: str = ""
    advancement: Advancement = Field(default_factory=Advancement)

    @property
    def points(self) -> int:
        return self.free + self.committed + self.paid

    @property
    def committed(self) -> int:
        return sum(bid.amount for bid in self.bids.values() if bid.fate == "open")

    def held(self, lot: str) -> int:
        return self.bids[lot].amount if lot in self.bids else 0

    def commit(self, lot: str, amount: int, round: int) -> None:
        self.free -= amount - self.held(lot)
        bid = self.bids.setdefault(lot, Bid(totals=[]))
        bid.totals = [*(total for total in bid.totals if total[0] != round), (round, amount)]

    def strike(self, lot: Lot) -> None:
        """Give back all that the bid has cost, as if it had never been made."""
        if bid := self.bids.pop(lot.key, None):
            price = price_paid(lot, bid.amount, bid.fate)
            self.free += price
            self.paid -= 0 if bid.fate == "open" else price

    def settle(self, lot: Lot, fate: Fate) -> None:
        bid = self.bids[lot.key]
        bid.fate = fate
        price = price_paid(lot, bid.amount, fate)
        self.paid += price
        self.free += bid.amount - price


def price_paid(lot: Lot, amount: int, fate: Fate) -> int:
    return lot.attunement if fate in ("refunded", "forfeited", "attuned") else amount


class Holding(Model):
    """One position or item. With no seat an NPC has it, who is nameless unless `npc` is set.

    With no lot, the GM made it.
    """

    key: str
    lot: str
    name: str
    seat: str | None
    npc: str | None = None


NpcStatus = Literal["secret", "known", "gone"]


class Npc(Model):
    """`ranks` has a key of `decrees.npc_ranks` or `decrees.FORMS` for each lot that isn't at Amber rank or none."""

    name: str
    status: NpcStatus = "secret"
    impartial: bool = False
    ranks: dict[str, str] = {}
    stuff: int = 0
    story: str = ""


class Draft(Model):
    """The reports that the GM is still writing. `private` is by seat."""

    text: str = ""
    private: dict[str, str] = {}


class Contest(Model):
    title: str
    lines: list[str]


class Auction(Model):
    """`caps` has the lots whose places have fallen, with 0 for one that has left. Limits bid in `order`."""

    characters: dict[str, Character]
    caps: dict[str, int] = {}
    stage: Stage = "initial"
    category: Category | None = None
    round: int = INITIAL
    last_round: int = INITIAL
    extras_bought: bool = False
    closed: list[Category] = []
    order: list[str] = []
    holdings: list[Holding] = []
    turn: int = 0
    report: str = ""
    report_markdown: bool = False
    draft: Draft = Field(default_factory=Draft)
    contests: list[Contest] = []
    ticked: list[str] = []
    npcs: dict[str, Npc] = {}
    monarch: str | None = None

    def bids_on(self, lot: str) -> dict[str, Bid]:
        return {seat: character.bids[lot] for seat, character in self.characters.items() if lot in character.bids}


AuctionTable = Table[Auction, Options, Catalogue]


def budget(table: AuctionTable) -> int:
    return table.options.points or table.tables.points


def new_auction(table: AuctionTable) -> Auction:
    return Auction(characters={seat: Character(free=budget(table)) for seat in table.seats})


def places_of(table: AuctionTable, lot: Lot) -> int:
    places = 0 if table.tables.fixed_powers and lot.category == "power" else lot.places_for(len(table.seats))
    return min(places, table.state.caps.get(lot.key, places))


def live_lots(table: AuctionTable, *categories: str) -> list[Lot]:
    return [lot for lot in table.tables.of(*categories) if places_of(table, lot)]
