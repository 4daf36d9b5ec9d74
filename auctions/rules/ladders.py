"""A lot's bids as one viewer may see them."""

from auctions.rules.catalogue import Lot
from auctions.rules.ranking import ranks
from auctions.rules.state import AuctionTable, Fate
from auctions.rules.wording import effective_sum, ordinal
from tabletop.model import Model
from tabletop.seats import GM


class Rung(Model):
    """What the viewer may not know is None. A basic power has no rank."""

    rank: int | None
    seat: str | None
    effective: int
    amount: int | None = None
    round: int | None = None
    initial: int | None = None
    fate: Fate = "open"


class Ladder(Model):
    """`whole` is false where the viewer sees only their own rung."""

    places: int
    closed: bool
    whole: bool
    rungs: list[Rung]


def ladder(table: AuctionTable, lot: Lot, viewer: str) -> Ladder:
    auction, disclosure = table.state, table.options.disclosure
    closed = lot.category in auction.closed
    ranked, bids = ranks(lot, auction), auction.bids_on(lot.key)
    rungs = []
    for seat in dict.fromkeys([*ranked, *bids]):
        bid, rank = bids[seat], ranked.get(seat)
        effective = bid.amount + auction.characters[seat].modifiers.get(lot.key, 0)
        if closed or viewer in (seat, GM):
            known = {"amount": bid.amount, "round": bid.round, "initial": bid.initial, "fate": bid.fate}
            rungs.append(Rung.model_validate({"rank": rank, "seat": seat, "effective": effective, **known}))
        elif disclosure != "rank":
            # The actual bid would give away the modifier, which is private until the results.
            rungs.append(Rung(rank=rank, seat=seat if disclosure == "names" else None, effective=effective))
    whole = closed or viewer == GM or disclosure != "rank"
    if not closed and disclosure == "amounts":
        # Level rungs are in seat order, which would hint at who is on them.
        rungs.sort(key=lambda rung: (rung.rank is None, rung.rank, rung.seat is None))
    return Ladder(places=auction.places[lot.key], closed=closed, whole=whole, rungs=rungs)


def rung_words(lot: Lot, rung: Rung, name: str) -> str:
    shown = effective_sum(rung.amount, rung.effective - rung.amount) if lot.prize and rung.amount else rung.effective
    return f"{name} at {shown} ({ordinal(rung.rank) if rung.rank else 'basic'})" if name else str(shown)
