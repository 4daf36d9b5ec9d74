"""Secret limits, which bid for a player while they are away."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any

from auctions.rules.catalogue import Lot
from auctions.rules.ranking import bid_to_win, least_bid, may_raise
from auctions.rules.state import Auction, Character, Limit
from auctions.rules.view import View
from tabletop.errors import Fault
from tabletop.fields import Choice, Number, Option, Rows
from tabletop.offers import Move

LAST = 99


def bid_to_limits(lots: Sequence[Lot], auction: Auction, places: Mapping[str, int]) -> dict[str, dict[str, int]]:
    """Run the passes of TH4, and return the totals that limits reached, by seat and lot."""
    by_key = {lot.key: lot for lot in lots}
    turns = [
        (seat, character, by_key[limit.lot], limit.amount)
        for seat in auction.order
        for character in [auction.characters[seat]]
        for limit in character.limits
        if limit.lot in by_key and may_raise(by_key[limit.lot], character)
    ]
    reached: dict[str, dict[str, int]] = {}
    raised = True
    while raised:
        raised = False
        for seat, character, lot, limit in turns:
            total = bid_to_win(lot, auction, seat, places[lot.key])
            if total and total <= limit and total - character.held(lot.key) <= character.free - character.reserve:
                character.commit(lot.key, total, auction.round)
                reached.setdefault(seat, {})[lot.key] = total
                raised = True
    return reached


def merged_limits(limits: Sequence[Limit], rows: Sequence[Mapping[str, Any]]) -> list[Limit]:
    """The limits just given come first, the others stay behind them, and a limit of 0 is withdrawn."""
    given = {row["lot"]: row["up-to"] for row in rows}
    kept = [limit for limit in limits if limit.lot not in given]
    return [Limit(lot=lot, amount=amount) for lot, amount in given.items() if amount] + kept


def least_limit(view: View, lot: Lot, held: int) -> int:
    """A limit below this could never bid, as far as its player can see: only a bid that would win is ever made."""
    own, ladder = view.own, view.ladders.get(lot.key)
    least = max(least_bid(lot, own), held + 1)
    rivals = [rung.effective for rung in ladder.rungs if rung.seat != view.me and rung.rank] if ladder else []
    if ladder and len(rivals) >= ladder.places:
        # On a position or item, drawing level may be enough (T10).
        return max(least, rivals[ladder.places - 1] - own.modifiers.get(lot.key, 0) + (not lot.prize))
    return least


def limit_faults(view: View, move: Move) -> Iterator[Fault]:
    """A form gives the standing limits again, and those aren't refused for having been overtaken."""
    for index, row in enumerate(move.args.get("limits", [])):
        lot, amount = view.catalogue.lot(row["lot"]), row["up-to"]
        least = least_limit(view, lot, move["bids"].get(lot.key, view.own.held(lot.key)))
        if 0 < amount < least and Limit(lot=lot.key, amount=amount) not in view.own.limits:
            message = f"A limit of {amount} on {lot.name} would never bid. Make it {least} or more, or leave it out."
            yield Fault(message, "TH4", ("limits", index))


def worst_case(view: View, character: Character) -> int:
    """The most that the player can have paid and committed, if every limit is driven as far as it goes."""
    headroom = sum(
        limit.amount - held
        for limit in character.limits
        for held in [character.held(limit.lot)]
        if limit.amount >= least_limit(view, view.catalogue.lot(limit.lot), held)
    )
    return character.paid + character.committed + min(headroom, max(0, character.free - character.reserve))


@dataclass(frozen=True)
class LimitRows(Rows):
    """Rows in order of priority. A form lists every lot, so a row with no amount only withdraws a `standing` limit."""

    _: KW_ONLY
    lots: Mapping[str, str]
    standing: Sequence[str]

    def clean(self, value: Any) -> list[dict[str, Any]]:
        rows = [row for row in super().clean(value) if row["up-to"] or row["lot"] in self.standing]
        keys = [row["lot"] for row in rows]
        if twice := next((key for key in keys if keys.count(key) > 1), None):
            raise self.refuse(f"{self.lots[twice]} has two limits.")
        rows.sort(key=lambda row: row["priority"] or LAST + 1)
        return [{"lot": row["lot"], "up-to": row["up-to"] or 0, "priority": None} for row in rows]

    def sample(self, rng: Random, zeal: float) -> list[dict[str, Any]]:
        return list({row["lot"]: row for row in super().sample(rng, zeal)}.values())

    def describe(self, value: list[dict[str, Any]]) -> str:
        return ", then ".join(
            f"{self.lots[row['lot']]} " + (f"up to {row['up-to']}" if row["up-to"] else "withdrawn") for row in value
        )


def limits_field(lots: Sequence[Lot], character: Character, points: int) -> LimitRows:
    columns = [
        Choice("lot", "Lot", [Option(lot.key, lot.name) for lot in lots]),
        Number("up-to", "Up to", 0, points, optional=True),
        Number("priority", "Priority", 1, LAST, optional=True),
    ]
    standing = [limit.lot for limit in character.limits]
    withdrawals = [{"lot": lot.key, "up-to": 0} for lot in lots if lot.key in standing]
    return LimitRows(
        "limits",
        "Secret limits",
        columns,
        most=len(lots),
        lots={lot.key: lot.name for lot in lots},
        standing=standing,
        emptied=withdrawals or None,
        help="Raises are made for you up to each limit, the first listed first. Earlier limits stay; 0 withdraws one.",
        rule="TH4",
    )
