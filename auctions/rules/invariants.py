from collections.abc import Iterator

from auctions.rules.ranking import least_bid
from auctions.rules.state import BEFORE_RESULTS, AuctionTable, budget, places_of, price_paid


def broken(table: AuctionTable) -> Iterator[str]:
    auction, catalogue = table.state, table.tables
    lots = {lot.key: lot for lot in catalogue.lots}
    won = dict.fromkeys(lots, 0)
    for seat, character in auction.characters.items():
        if character.points != budget(table) + character.granted + character.granted_later:
            yield f"{seat}'s free, committed and paid points don't add up to the budget and the GM's grants"
        overbid = character.free < 0 and auction.stage in BEFORE_RESULTS
        if overbid or character.purchases.cost > character.purchases.purse:
            yield f"{seat} has spent more than the budget"
        if character.advancement.unspent < 0:
            yield f"{seat} has spent more on advancement than was awarded"
        bill, positions = character.purchases.cost, 0
        for key, bid in character.bids.items():
            lot, amount = lots[key], bid.amount
            basic = lot.category == "power" and amount == lot.basic
            if amount < least_bid(lot, character) and not basic and not bid.ruled:
                yield f"{seat}'s bid on {key} is too low"
            if len(bid.totals) > 1 and amount <= bid.totals[-2][1]:
                yield f"{seat}'s bid on {key} went down"
            if (bid.fate == "open") == (lot.category in auction.closed) or not places_of(table, lot):
                yield f"{seat}'s bid on {key} is out of step with its lot"
            if lot.category == "power" and not bid.initial:
                yield f"{seat} added {key} after the initial bids"
            bill += 0 if bid.fate == "open" else price_paid(lot, amount, bid.fate)
            won[key] += bid.fate in ("won", "advanced")
            positions += bid.fate == "won" and lot.category == "position"
        if bill != character.paid:
            yield f"{seat} has paid {character.paid} for things that cost {bill}"
        if positions > 1:
            yield f"{seat} won {positions} positions"
    yield from (f"{key} has too many winners" for key, lot in lots.items() if won[key] > places_of(table, lot))
