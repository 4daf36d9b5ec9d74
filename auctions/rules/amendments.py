"""What a running auction can't take of a change to its catalogue. It goes by the stage alone, which is no secret."""

from collections.abc import Iterator

from auctions.rules.catalogue import CATEGORIES, Catalogue, Lot
from auctions.rules.state import BEFORE_RESULTS, Auction, AuctionTable
from auctions.rules.wording import HEADINGS
from tabletop.wording import listed

PRICES = ("category", "basic", "advanced", "least")
TERMS_OF_SALE = (*PRICES, "attunement", "places", "picks", "terms")


def change_faults(table: AuctionTable, before: Catalogue) -> Iterator[str]:
    auction, after, players = table.state, table.tables, len(table.seats)
    for name in ("points", "fixed_powers", "collected"):
        if getattr(before, name) != getattr(after, name):
            label = Catalogue.model_fields[name].title or "The sheet of bids"
            yield f"“{label}” can't change once the auction is open."
    if not after.auctioned(players):
        yield "There must be something to auction."
    if auction.stage == "initial":
        yield from after.faults(min(character.free for character in auction.characters.values()))
    if auction.extras_bought and (gone := [each.name for each in before.sell_downs if each not in after.sell_downs]):
        yield f"The sheets are bought, so selling down to {listed(gone)} must stay as it is."
    old, new = ({lot.key: lot for lot in each.lots if lot.places_for(players)} for each in (before, after))
    for key in {**old, **new}:
        if key not in old:
            yield from _added(auction, new[key], after)
        else:
            yield from _changed(auction, old[key], new.get(key), before)


def _bid_on(auction: Auction, lot: Lot, catalogue: Catalogue) -> bool:
    if lot.category == "power" and catalogue.fixed_powers:
        return auction.extras_bought
    return auction.stage != "initial" and not (lot.prize and auction.stage == "prizes")


def _sold(auction: Auction, lot: Lot, catalogue: Catalogue) -> bool:
    if lot.category == "power" and catalogue.fixed_powers:
        return auction.extras_bought
    passed = CATEGORIES[: CATEGORIES.index(auction.category)] if auction.category else ()
    return auction.stage not in BEFORE_RESULTS or lot.category in passed or auction.caps.get(lot.key) == 0


def _added(auction: Auction, lot: Lot, catalogue: Catalogue) -> Iterator[str]:
    if _sold(auction, lot, catalogue):
        yield f"{lot.name} comes too late: {HEADINGS[lot.category].lower()} have been sold."
    elif lot.category == "power" and _bid_on(auction, lot, catalogue):
        yield f"{lot.name} comes too late: powers are bought with the initial bids, and those are in."
    elif lot.terms and auction.stage != "initial":
        yield f"The modifiers have been worked out, so add {lot.name} without one. A ruling can then set it."


def _changed(auction: Auction, old: Lot, new: Lot | None, catalogue: Catalogue) -> Iterator[str]:
    bid_on, sold = _bid_on(auction, old, catalogue), _sold(auction, old, catalogue)
    why = f"{old.name} has been sold" if sold else f"The initial bids on {old.name} are in"
    if new is None:
        if bid_on:
            way_out = " A ruling can withdraw it." if old.prize and not sold else ""
            yield f"{why}, so it must stay in the list, with a place to be won.{way_out}"
        return
    fixed = TERMS_OF_SALE if sold else PRICES if bid_on else ()
    if labels := [f"“{Lot.model_fields[name].title}”" for name in fixed if getattr(old, name) != getattr(new, name)]:
        yield f"{why}, so {listed(labels)} can't change."
    elif auction.stage != "initial" and (old.terms != new.terms or old.category != new.category):
        yield f"The modifiers have been worked out, so {old.name} keeps its modifier and category. Use a ruling."
