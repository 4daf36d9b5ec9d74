"""Rulings on who holds which position or item. No points change hands."""

from auctions.rules.awards import add_holding
from auctions.rules.catalogue import LONGEST_NAME, slug
from auctions.rules.judging import holder_field, holding_field
from auctions.rules.npcs import give
from auctions.rules.rulings.base import AuctionRuling
from auctions.rules.state import AuctionTable, Holding
from auctions.rules.view import View
from tabletop.fields import Text
from tabletop.offers import Move
from tabletop.rulings import Fields


class Give(AuctionRuling, verb="give", label="Hand over a position or item"):
    help = "No points change hands."

    def fields(self, view: View) -> Fields:
        return [holding_field(view), holder_field(view)] if view.holdings else None

    def make(self, table: AuctionTable, move: Move) -> None:
        give(table, next(each for each in table.state.holdings if each.key == move["what"]), move["to"])


class Create(AuctionRuling, verb="create", label="Make a new position or item"):
    help = "It isn't auctioned."

    def fields(self, view: View) -> Fields:
        return [Text("name", "Name", longest=LONGEST_NAME), holder_field(view)]

    def make(self, table: AuctionTable, move: Move) -> None:
        holding = Holding(key=slug(move["name"]) or "item", lot="", name=move["name"], seat=None)
        give(table, holding, move["to"])
        add_holding(table, holding)


class Destroy(AuctionRuling, verb="destroy", label="Do away with a position or item"):
    def fields(self, view: View) -> Fields:
        return [holding_field(view)] if view.holdings else None

    def make(self, table: AuctionTable, move: Move) -> None:
        table.state.holdings = [each for each in table.state.holdings if each.key != move["what"]]
