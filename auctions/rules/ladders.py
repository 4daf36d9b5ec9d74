"""A lot's bids as one viewer may see them."""

from typing import Any

from auctions.rules.catalogue import Lot
from auctions.rules.ranking import ranks
from auctions.rules.state import AuctionTable, Fate, places_of
from auctions.rules.wording import effective_sum
from tabletop.model import Model
from tabletop.seats import GM
from tabletop.wording import ordinal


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
    auction, disclosure, key = table.state, table.options.disclosure, lot.key
    closed, ranked = lot.category in auction.closed, ranks(lot, auction)
    rungs: list[dict[str, Any]] = []
    for seat, character in auction.characters.items():
        if (bid := character.bids.get(key)) is None:
            continue
        round, amount = bid.totals[-1]
        rung = {"rank": ranked.get(seat), "seat": seat, "effective": amount + character.modifiers.get(key, 0)}
        if closed or viewer in (seat, GM):
            rungs.append(rung | {"amount": amount, "round": round, "initial": bid.initial, "fate": bid.fate})
        elif disclosure != "rank":
            # Not the actual bid, which would give away the modifier before the results.
            rungs.append(rung if disclosure == "names" else rung | {"seat": None})
    # Among level rungs the viewer's own comes first, since seat order would hint at who is on the nameless ones.
    rungs.sort(key=lambda rung: (rung["rank"] is None, rung["rank"], rung["seat"] is None))
    whole = closed or viewer == GM or disclosure != "rank"
    return Ladder.model_validate({"places": places_of(table, lot), "closed": closed, "whole": whole, "rungs": rungs})


def rung_words(lot: Lot, rung: Rung, name: str) -> str:
    shown = effective_sum(rung.amount, rung.effective - rung.amount) if lot.prize and rung.amount else rung.effective
    return f"{name} at {shown} ({ordinal(rung.rank) if rung.rank else 'basic'})" if name else str(shown)
