"""What is kept from a GM who may not read sealed orders, and what the end of the game opens (TH4, TH7)."""

from auctions.rules.extras import SENT_BACK
from auctions.rules.state import BEFORE_RESULTS, SHEETS_SHOWN, Auction, AuctionTable
from tabletop.events import Event
from tabletop.model import copy_of


def without_unopened_bids(table: AuctionTable) -> Auction:
    """A copy with no limits, and with only the bids whose category has come up."""
    auction = copy_of(table.state)
    opened = [*auction.closed, auction.category]
    for character in auction.characters.values():
        character.limits, character.reserve = [], 0
        if auction.stage not in BEFORE_RESULTS:
            continue
        character.keeps, character.picks = [], []
        for lot in table.tables.lots:
            if lot.category not in opened:
                character.strike(lot)
        # They are worked out from the initial bids on attributes and powers.
        if auction.category not in ("position", "item"):
            character.modifiers = {}
    return auction


def is_about_sheets_or_war(event: Event) -> bool:
    """Every other private event can quote a limit or an unopened bid."""
    return event.rule in ("TH6", "TH7", "TH10", "TH11")


def opens_with_the_sheets(table: AuctionTable, event: Event) -> bool:
    """What each player bought. Why a sheet was sent back stays between its player and the GM."""
    return table.state.stage in SHEETS_SHOWN and event.rule == "TH6" and not event.text.startswith(SENT_BACK)


def show_sheets(table: AuctionTable) -> None:
    table.state.stage = "shown"
    table.tell("The GM shows everyone the character sheets.", rule="TH7")
