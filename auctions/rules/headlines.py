"""What the sale means to each bidder, for their news."""

from collections.abc import Sequence

from auctions.rules.catalogue import Lot
from auctions.rules.facts import ClosedBid
from auctions.rules.ranking import ranks
from auctions.rules.state import AuctionTable, places_of
from tabletop.news import Mark, bad, good, minor, notable, triumph
from tabletop.wording import listed, ordinal

Places = dict[str, dict[str, int]]  # By lot, then by seat.


def closing_mark(lot: Lot, bid: ClosedBid) -> Mark:
    amount, rank = bid.totals[-1][1], ordinal(bid.rank or 0)
    marks = {
        "ranked": (good if bid.rank == 1 else notable)(f"You rank {rank} in {lot.name}, for {amount}"),
        "basic": minor(f"You have {'basic ' if lot.contested else ''}{lot.name}"),
        "partial": notable(f"You have a partial {lot.name}, {rank} in rank, for {amount}"),
        "advanced": triumph(f"You won advanced {lot.name}, for {amount}"),
        "won": triumph(f"You won {lot.name}, for {amount}"),
        "refunded": bad(f"You lost {lot.name}, and got your {amount} back"),
        "forfeited": notable(f"You gave up {lot.name} for another position"),
        "attuned": bad(f"You lost {lot.name}, and paid {bid.paid} to be attuned"),
    }
    return marks[bid.fate].model_copy(update={"topic": f"lot-{lot.key}"})


def places_on(table: AuctionTable, lots: Sequence[Lot]) -> Places:
    return {lot.key: ranks(lot, table.state) for lot in lots}


def tell_places(table: AuctionTable, lots: Sequence[Lot], before: Places | None = None) -> None:
    """Tell each bidder their own ranks. That much is shown under every setting of TH3."""
    now = places_on(table, lots)
    for seat in table.players:
        ranked = [(lot, now[lot.key][seat]) for lot in lots if seat in now[lot.key]]
        if not ranked:
            continue
        was = {lot.key: before[lot.key].get(seat) if before else None for lot, _ in ranked}
        still = "still " if all(was[lot.key] == rank for lot, rank in ranked) else ""
        standing = still + listed(f"{ordinal(rank)} on {lot.name}" for lot, rank in ranked)
        lost = [lot.name for lot, rank in ranked if (was[lot.key] or rank) <= places_of(table, lot) < rank]
        topic = lots[0].category
        news = bad(f"You were outbid on {listed(lost)}", topic) if lost else notable(f"You are {standing}", topic)
        table.whisper(f"{table.name(seat)} is {standing}.", seat, rule="TH3", news=news)
