"""What a form would cost as it stands."""

from collections.abc import Iterator, Sequence
from typing import Any

from auctions.rules.advancement import advancement_faults, gains
from auctions.rules.awards import positions_liked
from auctions.rules.bid_offers import take_order
from auctions.rules.extras import purchases_of, to_spend
from auctions.rules.limits import worst_case
from auctions.rules.outlook import Prospect, prospects
from auctions.rules.state import Character
from auctions.rules.view import View
from auctions.rules.wording import stuff_words
from tabletop.model import copy_of
from tabletop.offers import Caution, Move


def bid_bill(view: View, move: Move) -> dict[str, Any]:
    after = copy_of(view.own)
    take_order(after, move, view.round, view.catalogue)
    worst = worst_case(view, after)
    bill, ahead = after.points - after.free, prospects(view, move)
    warnings = list(_warnings(view, after, ahead))
    for each in ahead:
        after.commit(each.lot.key, each.total, view.round)
    positions = [lot for lot in view.live("position") if after.held(lot.key) and "position" not in view.closed]
    return {
        "after": after,
        "bill": bill,
        "worst": worst,
        "left_at_worst": after.points - worst,
        "prospects": ahead,
        "keeps": positions_liked(positions, after) if len(positions) > 1 else [],
        "warnings": warnings,
    }


def _warnings(view: View, after: Character, ahead: Sequence[Prospect]) -> Iterator[Caution]:
    """What the order would waste or give up."""
    for each in ahead:
        more = each.total - view.own.held(each.lot.key)
        if more and each.sure and not each.lot.prize and each.rank == each.rank_now and each.rank != 1:
            yield Caution(f"{each.lot.name} costs you {more} more for good, and your rank stays as it is.", "T12")
    for limit in view.own.limits:
        if all(kept.lot != limit.lot for kept in after.limits):
            name = view.catalogue.lot(limit.lot).name
            yield Caution(f"This withdraws your limit of {limit.amount} on {name}.", "TH4")
    if after.limits and after.free <= after.reserve:
        yield Caution("Your limits can't bid until you have free points beyond those kept back.", "TH4")
    for lot in view.live("position", "item"):
        if lot.attunement and after.held(lot.key) and not view.own.held(lot.key):
            yield Caution(f"If you lose {lot.name} you still pay {lot.attunement}, and are attuned to it.", "T13")


def extras_bill(view: View, move: Move) -> dict[str, Any]:
    bought = purchases_of(move.args, view.own, view.catalogue)
    return {
        "cost": bought.cost,
        "stuff": stuff_words(to_spend(view.own) - bought.cost),
        "over": max(0, bought.cost - bought.purse),
    }


def advancement_bill(view: View, move: Move) -> dict[str, Any]:
    bought = gains(view, move.args)
    left = view.own.advancement.unspent - sum(gain.cost for gain in bought)
    return {"gains": bought, "left": left, "refusals": list(advancement_faults(view, move.args))}
