"""The game from start to end."""

from auctions.rules.bidding import InitialBids, Sale
from auctions.rules.catalogue import CATEGORIES
from auctions.rules.collected import Picks, run_collected
from auctions.rules.draws import draw_limit_order
from auctions.rules.extras import Extras
from auctions.rules.opening import announce_auction, announce_results, withdraw_unwanted, work_out_modifiers
from auctions.rules.state import AuctionTable
from auctions.rules.war import WarOrders, weigh_sheets
from tabletop.steps import Flow, Step, call


class Course(Step[AuctionTable], name="course"):
    def start(self, table: AuctionTable) -> Flow:
        table.phase = "Initial bids"
        announce_auction(table)
        if table.tables.collected:
            run_collected(table, table.tables.collected)
            return call(Picks(), then=self.results)
        return call(InitialBids(), then=self.modifiers)

    def modifiers(self, table: AuctionTable) -> Flow:
        work_out_modifiers(table)
        return call(InitialBids(prizes=True), then=self.sales)

    def sales(self, table: AuctionTable) -> Flow:
        withdraw_unwanted(table)
        draw_limit_order(table)
        return call(*(Sale(category=category) for category in CATEGORIES), then=self.results)

    def results(self, table: AuctionTable) -> Flow:
        table.phase = "Results"
        announce_results(table)
        table.tell("Points left over can now buy extras, in secret.", rule="T16")
        return call(Extras(seats=table.players, markdown=True), then=self.sheets)

    def sheets(self, table: AuctionTable) -> Flow:
        if table.options.war and not table.moderated:
            weigh_sheets(table)
            return None
        if table.options.war:
            table.tell("The characters are ready, and the war for the throne begins.", rule="TH7")
            return call(WarOrders(turn=1, markdown=True))
        table.state.stage, table.phase = "ended", "Character sheets"
        table.finish([], "The auction is done, and every player has a character sheet.", rule="TH7")
