"""The chart at the end of a game, from the public record."""

from itertools import accumulate

from auctions.models import Bid
from auctions.rules.catalogue import CATEGORIES
from campaigns.visit import Visit
from tabletop.drawing.arms import Arms
from tabletop.drawing.chart import Series, chart
from tabletop.drawing.svg import Svg


def spending_chart(visit: Visit) -> Svg:
    """Each player's points on the table, round by round. A category's refunds come with its last round."""
    categories = {lot.key: CATEGORIES.index(lot.category) for lot in visit.view.catalogue.lots}
    bids = [bid for bid in Bid.objects.filter(campaign=visit.campaign) if bid.lot in categories]
    rounds = sorted({(categories[bid.lot], bid.round) for bid in bids})
    last_of = {category: place for place, (category, _) in enumerate(rounds, 1)}
    changes = {seat: [0] * (len(rounds) + 1) for seat in visit.view.names}
    held: dict[tuple[str, str], int] = {}
    for bid in bids:
        category = categories[bid.lot]
        changes[bid.seat][rounds.index((category, bid.round)) + 1] += bid.amount - held.get((bid.seat, bid.lot), 0)
        held[bid.seat, bid.lot] = bid.amount
        if bid.fate:
            changes[bid.seat][last_of[category]] -= bid.amount - bid.paid
    series = [
        Series(name, list(enumerate(accumulate(changes[seat]))), Arms(name, number))
        for number, (seat, name) in enumerate(visit.view.names.items())
    ]
    return chart("Points spent at the auction", series, x_label="Round of bidding", y_label="Points spent")
