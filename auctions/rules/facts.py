from auctions.rules.catalogue import Category
from auctions.rules.state import Fate
from tabletop.events import Fact
from tabletop.model import Model


class ClosedBid(Model):
    seat: str
    name: str
    totals: list[tuple[int, int]]
    modifier: int
    rank: int | None
    fate: Fate
    paid: int


class LotClosed(Fact, name="lot-closed"):
    lot: str
    name: str
    category: Category
    bids: list[ClosedBid]


class TieDrawn(Fact, name="tie-drawn"):
    lot: str
    seats: list[str]
    decides_winner: bool
