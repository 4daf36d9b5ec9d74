import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from auctions.rules.catalogue import Lot
from auctions.rules.facts import TieDrawn
from auctions.rules.state import AuctionTable
from tabletop.dice import Dice
from tabletop.events import Shown
from tabletop.wording import listed


@dataclass(frozen=True)
class NamesDrawn:
    why: str
    names: list[str]

    def shown(self) -> Shown:
        return Shown(why=self.why, kind="card", faces=[name[:3] for name in self.names])


def draw_limit_order(table: AuctionTable) -> None:
    why = "the order in which limits bid"
    table.state.order = table.shuffled(table.seats, why)
    names = [table.name(seat) for seat in table.state.order]
    table.tell(f"Secret limits will bid in this order: {listed(names)}.", rule="TH4", dice=[NamesDrawn(why, names)])


def draw_tie(table: AuctionTable, lot: Lot, tied: Sequence[str], decides_winner: bool) -> None:
    why = f"the tie for {lot.name}"
    order = _drawn_for_sheet(table, lot, tied) if table.tables.collected else table.shuffled(tied, why)
    for place, seat in enumerate(order, 1):
        table.state.characters[seat].bids[lot.key].drawn = place
    names = [table.name(seat) for seat in order]
    table.tell(
        f"{listed(map(table.name, tied))} are level on {lot.name} in every way, so a draw decides "
        f"{'who wins' if decides_winner else 'who picks first'}: {', then '.join(names)}.",
        rule="T10",
        dice=[NamesDrawn(why, names)],
        fact=TieDrawn(lot=lot.key, seats=order, decides_winner=decides_winner),
    )


def _drawn_for_sheet(table: AuctionTable, lot: Lot, tied: Sequence[str]) -> list[str]:
    """Drawn from the bids themselves, so that resolving a sheet again, or making a campaign of it, changes nothing."""
    bids = [sorted(bid.totals for bid in each.bids.values()) for each in table.state.characters.values()]
    secret = hashlib.sha256(repr((lot.key, bids)).encode()).digest()
    dice, left = Dice(secret), list(tied)
    return [left.pop(dice.below(len(left), lot.name)) for _ in tied]
