"""The sealed rounds: two of initial bids, then each category's raises."""

from collections.abc import Mapping, Sequence

from auctions.rules.awards import close_category, hand_out
from auctions.rules.bid_offers import bid_offer, can_raise, power_faults, raisable, share_of, take_order
from auctions.rules.catalogue import Category
from auctions.rules.headlines import places_on, tell_places
from auctions.rules.ladders import ladder, rung_words
from auctions.rules.limits import bid_to_limits, limit_faults, worst_case
from auctions.rules.state import INITIAL, AuctionTable, live_lots, places_of
from auctions.rules.view import View, view_of
from auctions.rules.wording import HEADINGS
from tabletop.errors import Fault, Illegal
from tabletop.news import bad, minor, notable
from tabletop.offers import Move, Offer
from tabletop.seats import PUBLIC
from tabletop.steps import Flow, Step, Window, call, done
from tabletop.wording import listed


class InitialBids(Window[AuctionTable, View], name="initial-bids"):
    """On attributes and powers, or with `prizes` on positions and items.

    While some are missing, those that were `given` stay here, sealed even from the GM.
    """

    prizes: bool = False
    given: dict[str, Move] = {}

    @property
    def categories(self) -> tuple[Category, Category]:
        return ("position", "item") if self.prizes else ("attribute", "power")

    def start(self, table: AuctionTable) -> Flow:
        if lots := live_lots(table, *self.categories):
            table.state.stage, table.phase = "prizes" if self.prizes else "initial", self.title()
            kinds = listed(dict.fromkeys(HEADINGS[lot.category].lower() for lot in lots))
            table.tell(f"Initial bids on {kinds} are open.", rule="T3")
            return self.ask()

    def title(self) -> str:
        return "Initial bids on positions and items" if self.prizes else "Initial bids"

    def awaited(self, table: AuctionTable) -> Sequence[str]:
        return [seat for seat in table.players if seat not in self.given]

    def review_hours(self, table: AuctionTable) -> float | None:
        return None if table.options.review == "none" else table.options.review_hours

    def offers(self, view: View) -> Sequence[Offer]:
        return [bid_offer(view, [share_of(lot, view.own) for lot in view.live(*self.categories)], "Seal my bids")]

    def check(self, view: View, move: Move) -> None:
        powers = [] if self.prizes else view.live("power")
        faults = list(power_faults(powers, move["bids"], "bids"))
        limited = [row["lot"] for row in move.args.get("limits", [])]
        for lot in powers:
            if lot.key in limited and lot.key not in move["bids"]:
                message = f"A limit can't buy {lot.name} later: bid its basic price of {lot.basic} now."
                faults.append(Fault(message, "T1", ("bids", lot.key)))
        if faults := faults or list(limit_faults(view, move)):
            raise Illegal(faults)

    def default(self, view: View) -> Move | None:
        return None

    def kept(self, view: View, seat: str) -> list[str]:
        if seat not in self.given:
            return []
        offer = self.offers(view)[0]
        try:
            return offer.describe(offer.clean(self.given[seat])) or ["No bids."]
        except Illegal:
            return ["Your bids no longer fit the lots, so you will be asked for them again."]

    def resolve(self, table: AuctionTable, orders: Mapping[str, Move]) -> Flow:
        self.given = {seat: order for seat, order in self.given.items() if self._stands(table, seat, order)}
        self.given |= orders
        if self.awaited(table):
            table.tell("Some initial bids are missing, and the auction waits for them.", rule="TH8")
            return self.ask()
        for seat in table.players:
            character, order = table.state.characters[seat], self.given[seat]
            take_order(character, order, INITIAL, table.tables)
            text = f"{table.name(seat)} has bid {character.committed} points, and has {character.free} free."
            working = [f"{table.tables.lot(lot).name}: {amount}" for lot, amount in order["bids"].items()]
            if character.limits:
                working.append(f"If every limit is reached: {worst_case(view_of(table, seat), character)} in all")
            news = minor(f"Your initial bids are in, and leave you {character.free} points", "initial-bids")
            table.whisper(text, seat, rule="T6" if self.prizes else "T2", working=working, news=news)

    def _stands(self, table: AuctionTable, seat: str, order: Move) -> bool:
        """A ruling or a change of lots may have come while the order waited."""
        view = view_of(table, seat)
        try:
            self.check(view, self.offers(view)[0].clean(order))
        except Illegal as illegal:
            text = f"{table.name(seat)}'s initial bids are no longer legal, and must be made again. {illegal}"
            table.whisper(text, seat, rule="TH8", news=bad("Your initial bids must be made again"))
            return False
        return True


class Sale(Step[AuctionTable], name="sale"):
    """One category, from the opening of its initial bids to its results."""

    category: Category

    def start(self, table: AuctionTable) -> Flow:
        if not live_lots(table, self.category):
            return None
        table.state.stage, table.state.category, table.state.round = "raises", self.category, INITIAL
        table.state.last_round, table.phase = INITIAL + table.options.raises, HEADINGS[self.category]
        text = f"{HEADINGS[self.category]} come up for auction, and their initial bids are opened."
        table.tell(text, rule="T8", working=standings(table))
        tell_places(table, live_lots(table, self.category))
        return self.next_round(table)

    def next_round(self, table: AuctionTable) -> Flow:
        table.state.round += 1
        return call(Raises(category=self.category, round=table.state.round), then=self.after_round)

    def after_round(self, table: AuctionTable) -> Flow:
        if table.result and table.state.round < table.state.last_round:
            return self.next_round(table)
        why = "That was the last round" if table.result else "Nobody raised"
        text = f"{why}, so the bidding on {HEADINGS[self.category].lower()} is closed."
        table.tell(text, rule="TH2", news=minor(topic=self.category))
        close_category(table, self.category)
        for lot in live_lots(table, self.category):
            if lot.prize:
                hand_out(table, lot)


class Raises(Window[AuctionTable, View], name="raises"):
    """One round. Its result is whether any bid went up."""

    category: Category
    round: int

    def start(self, table: AuctionTable) -> Flow:
        table.phase = self.title()
        return self.ask() if self.awaited(table) else self.resolve(table, {})

    def title(self) -> str:
        return f"{HEADINGS[self.category]}, round {self.round}"

    def admitted(self, table: AuctionTable) -> Sequence[str]:
        """Even with no points free, a player may want to change their limits, or what they would keep."""
        lots = live_lots(table, self.category)
        return [seat for seat, character in table.state.characters.items() if raisable(lots, character)]

    def awaited(self, table: AuctionTable) -> Sequence[str]:
        lots, characters = live_lots(table, self.category), table.state.characters
        return [seat for seat, character in characters.items() if not character.settled and can_raise(lots, character)]

    def discreet(self, table: AuctionTable) -> bool:
        """Not being waited for would show that a player has run out of points, or is bidding by limits."""
        return True

    def review_hours(self, table: AuctionTable) -> float | None:
        return table.options.review_hours if table.options.review == "every" else None

    def offers(self, view: View) -> Sequence[Offer]:
        bid = bid_offer(view, raisable(view.live(self.category), view.own), "Seal my raises")
        return [bid, Offer("pass", "No raise", help="Your bids and limits stay as they are.", rule="TH2")]

    def check(self, view: View, move: Move) -> None:
        if faults := list(limit_faults(view, move)):
            raise Illegal(faults)

    def default(self, view: View) -> Move | None:
        return Move(verb="pass")

    def resolve(self, table: AuctionTable, orders: Mapping[str, Move]) -> Flow:
        auction, lots = table.state, live_lots(table, self.category)
        before = places_on(table, lots)
        for seat, order in orders.items():
            take_order(auction.characters[seat], order, self.round, table.tables)
        places = {lot.key: places_of(table, lot) for lot in lots}
        for seat, totals in bid_to_limits(lots, auction, places).items():
            raises = listed(f"{table.tables.lot(lot).name} to {total}" for lot, total in totals.items())
            news = notable(f"Your limits raised {raises}", self.category + "-limits")
            table.whisper(f"{table.name(seat)}'s limits raised {raises}.", seat, rule="TH4", news=news)
        raised = [lot.name for lot in lots if any(bid.round == self.round for bid in auction.bids_on(lot.key).values())]
        if raised:
            which = "" if table.options.disclosure == "rank" else f" on {listed(raised)}"
            table.tell(f"Round {self.round} brought raises{which}.", rule="TH3", working=standings(table))
            tell_places(table, lots, before)
        return done(bool(raised))


def standings(table: AuctionTable) -> list[str]:
    """The ladders of the category on sale, as far as everyone may see them."""
    lines = []
    for lot in live_lots(table, table.state.category or ""):
        if rungs := ladder(table, lot, PUBLIC).rungs:
            words = [rung_words(lot, rung, table.name(rung.seat) if rung.seat else "") for rung in rungs]
            lines.append(f"{lot.name}: {', '.join(words)}")
    return lines
