from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from auctions.rules.awards import FATES
from auctions.rules.catalogue import Lot
from auctions.rules.sheets import Sheet
from auctions.rules.state import AuctionTable, Bought, Character
from auctions.rules.view import View
from tabletop.errors import Illegal
from tabletop.fields import Choice, Option
from tabletop.offers import Move
from tabletop.rulings import FormRuling
from tabletop.seats import GM
from tabletop.wording import always_signed, listed, ordinal

RULE = "TH9"
refusal = partial(Illegal.by, RULE)
Lines = Iterator[tuple[str, str]]


class AuctionRuling(FormRuling[AuctionTable, View]):
    rule = RULE

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        """The whole position, since one change can move every rank on a ladder."""
        lines = dict(_public(view))
        for seat, character in view.characters.items():
            lines |= _purse(view, view.names[seat], character)
        for seat, sheet in view.sheets.items():
            lines |= _sheet(view.names[seat], sheet)
        return lines


def who_field(view: View) -> Choice:
    return Choice("who", "Who", [Option(*each) for each in view.names.items()])


def lot_field(label: str, lots: Iterable[Lot]) -> Choice:
    return Choice("lot", label, [Option(lot.key, lot.name) for lot in lots])


def extra_words(bought: Bought) -> str:
    return f"{bought.extra}{bought.name and f' ({bought.name})'} at {bought.points}"


def _public(view: View) -> Lines:
    if view.category:
        yield "The last round of this category", str(view.last_round)
    for key, places in view.places.items():
        yield view.catalogue.lot(key).name, "in the auction" if places else "withdrawn"
    for key, ladder in view.ladders.items():
        # By previewing bids against its own rank, a GM who plays could find those that it can't see.
        ranked = ladder.closed or view.me == GM or view.disclosure == "names"
        # And by previewing a rival's bid against its effective total, the rival's modifier.
        veiled = view.catalogue.lot(key).prize and not (ladder.closed or view.moderated)
        ranked &= not veiled
        for rung in (rung for rung in ladder.rungs if rung.seat and (rung.seat == view.me or not veiled)):
            words = [str(rung.effective), ordinal(rung.rank) if rung.rank and ranked else "", FATES.get(rung.fate, "")]
            yield f"{view.names[rung.seat or '']} on {view.catalogue.lot(key).name}", ", ".join(filter(None, words))
    alike = Counter[str]()
    for holding in view.holdings:
        alike[holding.name] += 1
        number = f" ({ordinal(alike[holding.name])})" if alike[holding.name] > 1 else ""
        yield f"Holder of {holding.name}{number}", view.holder(holding)
    for seat, name in view.names.items():
        yield f"{name}’s part in the war", "out" if seat in view.removed else "in"
    for seat, account in view.accounts.items():
        yield f"What {view.names[seat]} paid at auction", str(account.spent)


def _purse(view: View, name: str, character: Character) -> Lines:
    yield f"{name}’s free points", str(character.free)
    yield f"Points that the GM has given {name}", always_signed(character.granted + character.granted_later)
    for lot in view.catalogue.lots:
        if lot.category not in view.closed and lot.key in character.bids:
            yield f"{name}’s bid on {lot.name}", str(character.held(lot.key))
        if lot.prize:
            yield f"{name}’s modifier on {lot.name}", always_signed(character.modifiers.get(lot.key, 0))
    if character.limits:
        limits = (f"{view.catalogue.lot(limit.lot).name} up to {limit.amount}" for limit in character.limits)
        yield f"{name}’s secret limits", listed(limits)
    yield f"Points that {name} keeps back", str(character.reserve)
    yield f"{name}’s limits are final", "yes" if character.settled else "no"


def _sheet(name: str, sheet: Sheet) -> Lines:
    for trait in (sheet.attributes | sheet.powers).values():
        yield f"{name}’s true {trait.name}", trait.words
    if sheet.attuned:
        yield f"{name} is attuned to", listed(sheet.attuned)
    if sheet.extras:
        yield f"{name}’s extras", listed(map(extra_words, sheet.extras))
