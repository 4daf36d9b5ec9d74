"""An auction whose bids the GM collected elsewhere."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from auctions.rules.awards import close_category, hand_out, winners_of
from auctions.rules.bid_offers import picks_field, power_faults, share_of, take_order
from auctions.rules.catalogue import CATEGORIES, Catalogue, Collected, CollectedBid, Lot
from auctions.rules.opening import withdraw_unwanted, work_out_modifiers
from auctions.rules.options import Options
from auctions.rules.state import INITIAL, AuctionTable, Character, budget, live_lots, new_auction, places_of
from auctions.rules.view import View
from auctions.rules.wording import HEADINGS
from tabletop.dice import Dice
from tabletop.offers import Move, Offer
from tabletop.seats import numbered_seat
from tabletop.snapshot import Snapshot
from tabletop.steps import Flow, Window
from tabletop.table import Table
from tabletop.wording import always_signed, listed


@dataclass(frozen=True)
class BidFault:
    player: int
    round: int
    lot: str
    message: str
    rule: str


def run_collected(table: AuctionTable, collected: Collected) -> list[BidFault]:
    """Play the bids in the auction's order. After a fault it goes on as well as it can, to find the others."""
    table.state.characters = {seat: table.state.characters[seat] for seat in _seats_of(table, collected)}
    characters = list(table.state.characters.values())
    for character, keeps in zip(characters, collected.keeps, strict=True):
        character.keeps = [keeps] if keeps else []
    faults: list[BidFault] = []

    def place(initial: bool, *categories: str) -> None:
        order = {lot.key: index for index, lot in enumerate(table.tables.of(*categories))}
        bids = [bid for bid in collected.bids if bid.lot in order and (bid.round == INITIAL) == initial]
        for bid in sorted(bids, key=lambda bid: (bid.round, order[bid.lot])):
            found = _place(table, characters[bid.player], bid)
            faults.extend(BidFault(bid.player, bid.round, bid.lot, message, rule) for message, rule in found)

    place(True, "attribute", "power")
    for player, character in enumerate(characters):
        faults += _missing_powers(live_lots(table, "power"), character, player)
    work_out_modifiers(table)
    place(True, "position", "item")
    withdraw_unwanted(table)
    for category in CATEGORIES:
        table.phase = HEADINGS[category]
        place(False, category)
        close_category(table, category)
    return faults


def _seats_of(table: AuctionTable, collected: Collected) -> list[str]:
    if collected.seats is not None:
        return [key for key in with_the_last_seat(collected.seats, list(table.seats)) if key]
    # 1.0.0 started its campaigns by name and then by order, and they must replay as they were played.
    named = {seat.name: key for key, seat in table.seats.items() if seat.name in collected.names}
    others = iter(key for key in table.seats if key not in named.values())
    return [named.get(name) or next(others) for name in collected.names]


def with_the_last_seat(tied: Sequence[str | None], keys: Sequence[str]) -> list[str | None]:
    """If one player of the sheet has no seat, and one seat has no bids, they belong together."""
    free = [key for key in keys if key not in tied]
    if len(free) == 1 and tied.count(None) == 1:
        return [key or free[0] for key in tied]
    return list(tied)


def run_on_paper(options: Options, catalogue: Catalogue, collected: Collected) -> tuple[AuctionTable, list[BidFault]]:
    """The auction at a table of its own, outside any campaign."""
    seats = [numbered_seat(number, name) for number, name in enumerate(collected.names)]
    collected = collected.model_copy(update={"seats": [seat.key for seat in seats]})
    snapshot = Snapshot(version=1, moderated=True, seats={seat.key: seat for seat in seats})
    table: AuctionTable = Table(snapshot, options, catalogue.model_copy(update={"collected": collected}), Dice(b""))
    table.state = new_auction(table)
    faults = run_collected(table, collected)
    table.state.stage = "picks"
    return table, faults


def collected_faults(options: Options, catalogue: Catalogue, players: int) -> list[str]:
    """The lobby can change the seats, points and lots after a sheet was judged."""
    if (collected := catalogue.collected) is None:
        return []
    if len(collected.names) != players:
        return [f"The sheet of bids has {len(collected.names)} players, so the campaign needs as many seats."]
    if collected.seats is not None:
        tied = with_the_last_seat(collected.seats, [numbered_seat(number).key for number in range(players)])
        if unseated := [name for name, key in zip(collected.names, tied, strict=True) if key is None]:
            return [f"Give the bids of {listed(unseated)} to seats first."]
    if gone := {bid.lot for bid in collected.bids} - {lot.key for lot in catalogue.auctioned(players)}:
        lots = listed(sorted(gone))
        return [f"The sheet has bids on {lots}, which the auction no longer has. They are kept: put the lots back."]
    faults = run_on_paper(options, catalogue, collected)[1]
    return [f"{collected.names[fault.player]}'s bids no longer fit. {fault.message} ({fault.rule})" for fault in faults]


def _place(table: AuctionTable, character: Character, bid: CollectedBid) -> Iterator[tuple[str, str]]:
    lot, held = table.tables.lot(bid.lot), character.held(bid.lot)
    if lot.key not in table.state.caps and not places_of(table, lot):
        rivals = "Marshal, Admiral and Captain are one lot, Command, below six players, and separate from six up"
        yield f"{lot.name} is not a lot with {len(table.seats)} players: {rivals}.", "T17"
    elif not places_of(table, lot):
        yield f"{lot.name} had no initial bid, so it has left the auction.", "T4"
    elif lot.category == "power" and bid.round > INITIAL and not held:
        yield f"{lot.name} wasn't in the initial bids, so it can't be added.", "T1"
    elif bid.amount < held:
        yield f"{lot.name} already has {held}, and can't go down to {bid.amount}.", "TH2"
    elif bid.amount > held:
        share = share_of(lot, character)
        if not share.allows(bid.amount):
            why = f", with a modifier of {always_signed(character.modifiers[lot.key])}" if lot.prize else ""
            rule = "T1" if bid.amount < lot.basic else share.rule or "TH2"
            yield f"{lot.name} must be {share.amounts()}{why}, not {bid.amount}.", rule
        if 0 <= character.free < bid.amount - held:
            total = budget(table) - character.free + bid.amount - held
            yield (
                f"{lot.name} at {bid.amount} brings the bids to {total}, over the budget of {budget(table)}.",
                "TH2",
            )
        character.commit(lot.key, bid.amount, bid.round)


def _missing_powers(powers: Sequence[Lot], character: Character, player: int) -> Iterator[BidFault]:
    for lot in powers:
        if lot.compulsory and lot.key not in character.bids:
            yield BidFault(player, INITIAL, lot.key, f"{lot.name} is compulsory: bid at least {lot.basic}.", "TH1")
    for fault in power_faults(powers, dict.fromkeys(character.bids, 1), "bids"):
        yield BidFault(player, INITIAL, str(fault.at[-1]), fault.message, "TH1")


class Picks(Window[AuctionTable, View], name="picks"):
    """A sheet has no picks, so its winners rank them here."""

    def start(self, table: AuctionTable) -> Flow:
        table.state.stage, table.phase = "picks", self.title()
        return self.ask() if self.awaited(table) else self.resolve(table, {})

    def title(self) -> str:
        return "Picks"

    def awaited(self, table: AuctionTable) -> Sequence[str]:
        lots = [lot for lot in live_lots(table, "position", "item") if len(lot.picks) > 1]
        return list({seat: None for lot in lots for seat in winners_of(table, lot)})

    def offers(self, view: View) -> Sequence[Offer]:
        won = [view.catalogue.lot(key) for key, bid in view.own.bids.items() if bid.fate == "won"]
        return [Offer("pick", "Seal my picks", [picks_field(won, view.own)], rule="T11")]

    def default(self, view: View) -> Move | None:
        return Move(verb="pick")

    def resolve(self, table: AuctionTable, orders: Mapping[str, Move]) -> Flow:
        for seat, order in orders.items():
            take_order(table.state.characters[seat], order, INITIAL, table.tables)
        for lot in live_lots(table, "position", "item"):
            hand_out(table, lot)
