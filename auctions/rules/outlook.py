"""Where an order would leave its player if no rival moved. It runs the round's own code, on what the view shows."""

from dataclasses import dataclass

from auctions.rules.bid_offers import take_order
from auctions.rules.catalogue import MOST_POINTS, Lot
from auctions.rules.limits import bid_to_limits
from auctions.rules.ranking import ranks
from auctions.rules.state import Auction, Bid, Character
from auctions.rules.view import View
from tabletop.model import copy_of
from tabletop.offers import Move


@dataclass(frozen=True)
class Prospect:
    """`sure` is false where a tie would be broken by something that the player can't see (T10)."""

    lot: Lot
    total: int
    by_limit: bool
    rank: int | None
    rank_now: int | None
    sure: bool


def prospects(view: View, move: Move) -> list[Prospect]:
    """For each lot on sale that the player would have a bid on. None are known while rivals' bids are hidden."""
    lots = view.live(view.category)
    if view.disclosure == "rank" or not lots:
        return []
    worst, best = _round(view, move, wins_ties=False), _round(view, move, wins_ties=True)
    own = worst.characters[view.me]
    limits_agree = own.bids == best.characters[view.me].bids
    found = []
    for lot in lots:
        if not (total := own.held(lot.key)):
            continue
        rank = ranks(lot, worst).get(view.me)
        by_hand = move["bids"].get(lot.key, view.own.held(lot.key))
        rank_now = next((rung.rank for rung in view.ladders[lot.key].rungs if rung.seat == view.me), None)
        limited = any(limit.lot == lot.key for limit in own.limits)
        sure = rank == ranks(lot, best).get(view.me) and (limits_agree or not limited)
        found.append(Prospect(lot, total, total > by_hand, rank, rank_now, sure))
    return found


def _round(view: View, move: Move, wins_ties: bool) -> Auction:
    """Each rung stands for a rival, whose actual bid and its round are secret and so are taken at their extremes."""
    lots, own = view.live(view.category), copy_of(view.own)
    auction = Auction(characters={view.me: own}, order=[view.me], round=view.round)
    nobody = Character(free=0)
    for lot in lots:
        rivals = [rung for rung in view.ladders[lot.key].rungs if rung.seat != view.me]
        for number, rung in enumerate(rivals):
            amount = rung.effective
            if lot.prize:
                amount = 1 if wins_ties else 2 * MOST_POINTS
            bid = Bid(totals=[(view.round - 1 if wins_ties else 0, amount)], drawn=1)
            rival = nobody.model_copy(update={"bids": {lot.key: bid}, "modifiers": {lot.key: rung.effective - amount}})
            auction.characters[f"{lot.key} {number}"] = rival
    take_order(own, move, view.round, view.catalogue)
    bid_to_limits(lots, auction, view.places)
    return auction
