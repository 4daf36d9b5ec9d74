"""Rulings on who is in the war, and on how the game ends."""

from collections.abc import Mapping

from auctions.rules.awards import hand_out
from auctions.rules.judging import living
from auctions.rules.rulings.base import RULE, AuctionRuling, refusal
from auctions.rules.state import AT_WAR, AuctionTable, live_lots
from auctions.rules.view import View
from auctions.rules.war import crown
from tabletop.fields import Choice, Option
from tabletop.offers import Move
from tabletop.rulings import Fields

NOBODY = "nobody"


class Remove(AuctionRuling, verb="remove", label="Put a character out of the war"):
    help = "What they hold falls to NPCs."

    def fields(self, view: View) -> Fields:
        if view.stage not in AT_WAR or len(view.living) < 2:
            return None
        return [Choice("who", "Who", living(view))]

    def check(self, view: View, move: Move) -> None:
        if view.stage == "war":
            raise refusal("This turn's orders are still open. Put them out when you judge the turn.", "who")

    def make(self, table: AuctionTable, move: Move) -> None:
        table.retire(move["who"])
        for holding in table.state.holdings:
            if holding.seat == move["who"]:
                holding.seat = None


class Restore(AuctionRuling, verb="restore", label="Bring a character back"):
    help = "They give orders again from the next turn."

    def fields(self, view: View) -> Fields:
        fields = [Choice("who", "Who", [Option(seat, view.names[seat]) for seat in view.removed])]
        return fields if view.removed else None

    def make(self, table: AuctionTable, move: Move) -> None:
        table.retire(move["who"], retired=False)


class End(AuctionRuling, verb="end", label="End the game"):
    help = "Orders that are still sealed are dropped, and bids on lots that aren't sold come back."

    def fields(self, view: View) -> Fields:
        return [Choice("who", "The winner", [*living(view), Option(NOBODY, "Nobody")])]

    def make(self, table: AuctionTable, move: Move) -> None:
        auction = table.state
        for lot in live_lots(table, "position", "item") if auction.stage == "picks" else ():
            hand_out(table, lot)
        for character in auction.characters.values():
            character.limits = []
            for key in [key for key, bid in character.bids.items() if bid.fate == "open"]:
                character.strike(table.tables.lot(key))
        auction.category, auction.report = None, ""
        if move["who"] == NOBODY:
            auction.stage, table.phase = "ended", "Character sheets"
            table.finish([], "By the GM's ruling the game is over, and the throne stays empty.", rule=RULE)
        else:
            crown(table, move["who"], "by the GM's ruling", RULE)

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        """Not the sheets that a crowning opens, or a preview would show them to a GM who plays."""
        over = view.stage in ("ended", "crowned")
        return {"The game": "over" if over else "going on", "The throne": view.names.get(view.monarch or "", "empty")}
