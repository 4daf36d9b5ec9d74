from collections.abc import Sequence

from auctions.models import Bid
from auctions.rules.facts import LotClosed
from campaigns.models import Campaign
from tabletop.events import Event


def record(campaign: Campaign, seq: int, events: Sequence[Event]) -> None:
    """A lot is announced again when a ruling changes it, and the last word stands."""
    rows, lots = [], {closed.lot: closed for closed in filter(None, map(LotClosed.of, events))}
    if not lots:
        return
    Bid.objects.filter(campaign=campaign, lot__in=lots).delete()
    for closed in lots.values():
        for bid in closed.bids:
            shared = {"lot": closed.lot, "seat": bid.seat, "bidder": bid.name, "modifier": bid.modifier}
            rows += [Bid(campaign=campaign, round=round, amount=amount, **shared) for round, amount in bid.totals]
            rows[-1].rank, rows[-1].fate, rows[-1].paid = bid.rank, bid.fate, bid.paid
    Bid.objects.bulk_create(rows)
