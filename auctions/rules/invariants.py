from collections.abc import Iterator

from auctions.rules.ranking import least_bid
from auctions.rules.state import AuctionTable, budget, price_paid


def broken(table: AuctionTable) -> Iterator[str]:
    auction, catalogue = table.state, table.tables
    lots = {lot.key: lot for lot in catalogue.lots}
    won = dict.fromkeys(lots, 0)
    for seat, character in auction.characters.items():
        if character.free + character.committed + character.paid != budget(table):
            yield f"{seat}'s free, committed and paid points don't add up to the budget"
        if character.free < -catalogue.most_debt * (character.purchases.cost > 0):
            yield f"{seat} has spent more than the budget"
        bill, positions = character.purchases.cost, 0
        for key, bid in character.bids.items():
            lot, amount = lots[key], bid.amount
            if amount < least_bid(lot, character) and not (lot.category == "power" and amount == lot.basic):
                yield f"{seat}'s bid on {key} is too low"
            if len(bid.totals) > 1 and amount <= bid.totals[-2][1]:
                yield f"{seat}'s bid on {key} went down"
            if (bid.fate == "open") == (lot.category in auction.closed) or not auction.places[key]:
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
    yield from (f"{key} has too many winners" for key, places in auction.places.items() if won[key] > places)
