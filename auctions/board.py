"""The results, and the other tables that pages show, worked out from a view."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from auctions.bid_form import price_words
from auctions.results import rungs_of
from auctions.rules import RULES
from auctions.rules.awards import FATES
from auctions.rules.catalogue import Catalogue, Lot
from auctions.rules.ladders import Rung
from auctions.rules.modifiers import formula, modifier, modifier_working
from auctions.rules.state import price_paid
from auctions.rules.view import View
from auctions.rules.wording import HEADINGS, effective_sum
from tabletop.wording import always_signed, counted, listed


@dataclass(frozen=True)
class Placing:
    rung: Rung
    sum: str
    working: str
    fate: str
    paid: int


def placings(view: View, lot: Lot) -> list[Placing]:
    """Of a closed lot."""
    found = []
    for rung in view.ladders[lot.key].rungs:
        amount, seat = rung.amount or 0, rung.seat or ""
        initial = {key: each.initial or 0 for key, each in rungs_of(view, seat).items()}
        working = modifier_working(lot, initial, view.catalogue) if lot.terms else ""
        if lot.prize and rung.effective - amount != modifier(lot, initial):
            working = f"{working}. By the GM's ruling it is {always_signed(rung.effective - amount)}.".removeprefix(
                ". "
            )
        total = effective_sum(amount, rung.effective - amount) if lot.prize else str(amount)
        found.append(Placing(rung, total, working, FATES.get(rung.fate, ""), price_paid(lot, amount, rung.fate)))
    return found


@dataclass(frozen=True)
class Bill:
    seat: str
    paid: list[int]
    granted: int
    left: int


def bills(view: View) -> list[Bill]:
    """What each player paid in each category, once the auction is over."""

    def paid(rungs: Mapping[str, Rung], category: str) -> int:
        bids = [(lot, rungs[lot.key]) for lot in view.live(category) if lot.key in rungs]
        return sum(price_paid(lot, rung.amount or 0, rung.fate) for lot, rung in bids)

    return [
        Bill(
            seat,
            [paid(rungs_of(view, seat), each) for each in view.closed if view.live(each)],
            account.granted,
            account.left,
        )
        for seat, account in view.accounts.items()
    ]


def stages(view: View) -> list[tuple[str, str]]:
    """The parts of the game, each "done", "now" or "later"."""
    sales = {category: heading for category, heading in HEADINGS.items() if view.live(category)}
    parts = {"initial": "Initial bids", **sales, "extras": "Extras"}
    now = view.category or {"prizes": "initial", "picks": "extras"}.get(view.stage, view.stage)
    place = list(parts).index(now) if now in parts else len(parts)
    return [(name, "done" if n < place else "now" if n == place else "later") for n, name in enumerate(parts.values())]


def terms(lot: Lot, catalogue: Catalogue, players: int | None) -> list[str]:
    """A lot's conditions of sale. With no number of `players`, its places are given for every number."""
    if lot.category == "attribute":
        return ["Any bid" if lot.least == 1 else f"At least {lot.least}"]
    if lot.category == "power":
        needs = [f"Needs {catalogue.lot(key).name}" for key in [lot.needs] if key]
        return [price_words(lot).capitalize(), *["Compulsory"] * lot.compulsory, *needs]
    lines = [f"Modifier {formula(lot, catalogue)}" if lot.terms else "No modifier"]
    lines.append(counted(lot.places_for(players), "place") if players else _places_by_players(lot))
    lines += [f"Winners pick from {listed(lot.picks)}"] if lot.picks else []
    lines += [f"At least {lot.least}"] if lot.least > 1 else []
    return lines + ([f"A loser pays {lot.attunement}, and is attuned"] if lot.attunement else [])


def _places_by_players(lot: Lot) -> str:
    parts = []
    for places, counts in groupby(RULES.players, lot.places_for):
        first, *more = counts
        if len(more) + 1 == len(RULES.players):
            return counted(places, "place")
        parts += (
            [f"{counted(places, 'place')} with {first}{f' to {more[-1]}' if more else ''} players"] if places else []
        )
    return ", ".join(parts)
