"""Rulings on points, bids and lots. None is refused for a secret reason, so a GM who plays can make them all."""

from auctions.rules.awards import announce_lot, losing_fate, power_fate, winners_of, withdraw
from auctions.rules.catalogue import MOST_POINTS, Lot
from auctions.rules.npcs import give
from auctions.rules.ranking import ranks
from auctions.rules.rulings.base import RULE, AuctionRuling, lot_field, refusal, who_field
from auctions.rules.state import BEFORE_RESULTS, INITIAL, AuctionTable, Bid, Character, Fate
from auctions.rules.view import View
from tabletop.fields import Number, Option, Subset
from tabletop.offers import Move
from tabletop.rulings import Fields
from tabletop.wording import counted

MOST_ROUNDS = 20


class Grant(AuctionRuling, verb="points", label="Give or take points"):
    def fields(self, view: View) -> Fields:
        by = Number("by", "Points", -view.points, view.points, help="A minus sign takes them away.")
        return [who_field(view), by]

    def wording(self, view: View) -> tuple[str, str]:
        if view.stage in BEFORE_RESULTS:
            return self.label, "Only free points can be taken, and the results will show the total."
        return self.label, "They are Stuff, and no rival sees them. Taking more than is left gives Bad Stuff."

    def make(self, table: AuctionTable, move: Move) -> None:
        character, stage, by = table.state.characters[move["who"]], table.state.stage, move["by"]
        if stage in BEFORE_RESULTS:
            by = max(by, table.tables.compulsory_cost * (stage == "initial") - character.free)
            character.granted += by
        else:
            character.granted_later += by
        character.free += by


class ChangeBid(AuctionRuling, verb="bid", label="Change a bid"):
    help = (
        "The difference is paid or refunded, and ranks follow. Modifiers stay, and so does the winner of a "
        "position or item that is sold. During the auction, you make up what the player can't pay."
    )

    def fields(self, view: View) -> Fields:
        if view.stage == "initial":
            return None
        lots = view.live("attribute", "power", *(() if view.stage == "prizes" else ("position", "item")))
        total = Number("total", "New total", 0, MOST_POINTS, help="0 strikes the bid out.")
        return [who_field(view), lot_field("On", lots), total]

    def check(self, view: View, move: Move) -> None:
        lot, total = view.catalogue.lot(move["lot"]), move["total"]
        if lot.category != "power":
            if 0 < total < lot.least:
                raise refusal(f"A bid on {lot.name} is at least {lot.least}.", "total")
        elif total not in (0, lot.basic) and (lot.advanced is None or total < lot.advanced):
            advanced = f", or {lot.advanced} or more" if lot.advanced else ""
            raise refusal(f"A bid on {lot.name} is {lot.basic}{advanced}.", "total")

    def make(self, table: AuctionTable, move: Move) -> None:
        auction, lot, seat = table.state, table.tables.lot(move["lot"]), move["who"]
        character, closed = auction.characters[seat], lot.category in auction.closed
        old = character.bids.get(lot.key)
        character.strike(lot)
        if total := move["total"]:
            # A lot that has closed can't be drawn for again, so a new bid on it loses its ties.
            last = 1 + max((bid.drawn for bid in auction.bids_on(lot.key).values()), default=0)
            character.bids[lot.key] = Bid(totals=_totals(old, total), drawn=last * closed, ruled=True)
            character.free -= total
        elif old and old.fate == "won":
            _release(table, lot, seat)
        if closed:
            _close_again(table, lot, {seat: old.fate if old else losing_fate(lot)})
        else:
            _make_up(table, character)


def _totals(old: Bid | None, total: int) -> list[tuple[int, int]]:
    """The bid's history, ending in the round in which it first reached the new total, or else in its last."""
    *earlier, (last, _) = old.totals if old else [(INITIAL, 0)]
    reached = next((round for round, amount in earlier if amount >= total), last)
    return [*(each for each in earlier if each[0] < reached), (reached, total)]


def _make_up(table: AuctionTable, character: Character) -> None:
    if character.free < 0 and table.state.stage in BEFORE_RESULTS:
        character.granted, character.free = character.granted - character.free, 0


def _release(table: AuctionTable, lot: Lot, seat: str) -> None:
    for holding in table.state.holdings:
        if (holding.lot, holding.seat) == (lot.key, seat):
            holding.seat = None


def _close_again(table: AuctionTable, lot: Lot, fates: dict[str, Fate]) -> None:
    """Charge every bid on a sold lot afresh. On a position or item, those not in `fates` keep their own."""
    ranked = ranks(lot, table.state)
    for seat, bid in table.state.bids_on(lot.key).items():
        character = table.state.characters[seat]
        fate = fates.get(seat, bid.fate) if lot.prize else power_fate(ranked.get(seat))
        character.strike(lot)
        character.bids[lot.key], character.free = bid, character.free - bid.amount
        character.settle(lot, "ranked" if lot.category == "attribute" else fate)
        _make_up(table, character)
    announce_lot(table, lot, f"The result on {lot.name} is amended.", RULE)


class Award(AuctionRuling, verb="award", label="Change who won a lot"):
    help = "The winners pay their bids, and the others get theirs back. A place left over goes to an NPC."

    def fields(self, view: View) -> Fields:
        lots = [lot for lot in view.live(*view.closed) if lot.prize]
        winners = Subset("winners", "Goes to", [Option(*each) for each in view.names.items()])
        return [lot_field("Position or item", lots), winners]

    def check(self, view: View, move: Move) -> None:
        lot = view.catalogue.lot(move["lot"])
        ladder = view.ladders[lot.key]
        if len(move["winners"]) > ladder.places:
            raise refusal(f"{lot.name} has only {counted(ladder.places, 'place')}.", "winners")
        others = [each for each in view.live("position") if each.key != lot.key and lot.category == "position"]
        for seat in move["winners"]:
            if all(rung.seat != seat for rung in ladder.rungs):
                raise refusal(f"{view.names[seat]} has no bid on {lot.name}. Give them one first.", "winners")
            for other in others:
                if any((rung.seat, rung.fate) == (seat, "won") for rung in view.ladders[other.key].rungs):
                    raise refusal(f"{view.names[seat]} won {other.name}, and may win one position.", "winners")

    def make(self, table: AuctionTable, move: Move) -> None:
        lot = table.tables.lot(move["lot"])
        before, after = winners_of(table, lot), move["winners"]
        held = [each for each in table.state.holdings if each.lot == lot.key]
        held.sort(key=lambda each: each.seat is None)
        for seat in before:
            if seat not in after:
                _release(table, lot, seat)
        newcomers = [seat for seat in after if seat not in before and seat in table.players]
        for seat, holding in zip(newcomers, [each for each in held if each.seat is None], strict=False):
            give(table, holding, seat)
        _close_again(table, lot, dict.fromkeys(before, losing_fate(lot)) | dict.fromkeys(after, "won"))


def _unsold_prizes(view: View) -> list[Lot]:
    return [lot for lot in view.live("position", "item") if lot.category not in view.closed]


class ChangeModifier(AuctionRuling, verb="modifier", label="Change a modifier"):
    def fields(self, view: View) -> Fields:
        if view.stage == "initial" or not (lots := _unsold_prizes(view)):
            return None
        by = Number("by", "Change", -view.points, view.points, help="A minus sign lowers it.")
        return [who_field(view), lot_field("On", lots), by]

    def make(self, table: AuctionTable, move: Move) -> None:
        character, lot = table.state.characters[move["who"]], move["lot"]
        character.modifiers[lot] = character.modifiers.get(lot, 0) + move["by"]
        if lot in character.bids:
            character.bids[lot].ruled = True


class ClearLimits(AuctionRuling, verb="limits", label="Withdraw a player's limits"):
    help = "Nothing more is bid for them, and from the next round on they are waited for."

    def fields(self, view: View) -> Fields:
        return [who_field(view)] if view.stage in ("prizes", "raises") else None

    def make(self, table: AuctionTable, move: Move) -> None:
        character = table.state.characters[move["who"]]
        character.limits, character.reserve, character.settled = [], 0, False


class SetLastRound(AuctionRuling, verb="rounds", label="Allow more or fewer rounds"):
    def fields(self, view: View) -> Fields:
        if not view.category:
            return None
        return [Number("last", "Last round", view.round, MOST_ROUNDS, initial=view.last_round)]

    def wording(self, view: View) -> tuple[str, str]:
        return self.label, f"This is round {view.round}. A round with no raise still closes the category."

    def make(self, table: AuctionTable, move: Move) -> None:
        table.state.last_round = move["last"]


class Withdraw(AuctionRuling, verb="withdraw", label="Withdraw a position or item"):
    help = "Its bids come back, and it goes to an NPC."

    def fields(self, view: View) -> Fields:
        if view.stage != "raises" or not (lots := _unsold_prizes(view)):
            return None
        return [lot_field("Lot", lots)]

    def make(self, table: AuctionTable, move: Move) -> None:
        withdraw(table, table.tables.lot(move["lot"]))
