"""The bid sheet: one line a lot, with the bid, the limit and the priority that an offer keeps in separate fields."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from auctions.rules.bid_offers import any_pick, merged_picks
from auctions.rules.catalogue import CATEGORIES, Lot, slug
from auctions.rules.limits import merged_limits
from auctions.rules.ranking import least_bid
from auctions.rules.view import View
from auctions.rules.wording import HEADINGS
from campaigns.moveforms import Control, OfferForm
from tabletop.fields.numbers import whole_number
from tabletop.wording import counted, ordinal


@dataclass(frozen=True)
class Line:
    lot: Lot
    note: str
    held: int
    modifier: int | None
    bid: Control | None
    limit: Control | None

    @property
    def effective(self) -> int | None:
        amount = (whole_number(self.bid.value) if self.bid else None) or self.held
        return amount + self.modifier if amount and self.modifier is not None else None


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[Line]

    @property
    def takes_bids(self) -> bool:
        return any(line.bid for line in self.lines)


def sections(form: OfferForm, view: View) -> list[Section]:
    bids, limits, own = form.fields["bids"].shares, _limit_rows(form, view), view.own
    found = []
    for category in CATEGORIES:
        lines = [
            Line(
                lot,
                _note(view, lot),
                own.held(lot.key),
                own.modifiers.get(lot.key, 0) if lot.prize else None,
                bids.get(lot.key),
                limits.get(lot.key),
            )
            for lot in view.live(category)
            if lot.key in bids or lot.key in limits
        ]
        found += [Section(HEADINGS[category], lines)] if lines else []
    return found


def _limit_rows(form: OfferForm, view: View) -> dict[str, Control]:
    """A row for every lot, numbered in the order in which the browser posts them, since faults count the rows."""
    if (control := form.fields.get("limits")) is None:
        return {}
    given: list[Mapping[str, Any]] = control.value or []
    if any(isinstance(row["up-to"], str) for row in given):
        values = {row["lot"]: row for row in given}
    else:
        standing = enumerate(merged_limits(view.own.limits, given), 1)
        values = {each.lot: {"up-to": each.amount, "priority": place} for place, each in standing}
    keys = enumerate(form.offer["limits"].lots)
    return {key: replace(control, at=("limits", row), value={**values.get(key, {}), "lot": key}) for row, key in keys}


def _note(view: View, lot: Lot) -> str:
    own, ladder = view.own, view.ladders.get(lot.key)
    parts = []
    if lot.category == "power" and not own.held(lot.key):
        parts.append(price_words(lot))
    elif lot.category == "power" and own.held(lot.key) == lot.basic:
        parts.append(f"advanced from {lot.advanced}")
    elif lot.key not in own.bids and least_bid(lot, own) > 1:
        parts.append(f"at least {least_bid(lot, own)}")
    if lot.category == "power" and view.stage == "initial":
        parts += ["compulsory"] * lot.compulsory + [
            f"needs {view.catalogue.lot(key).name}" for key in [lot.needs] if key
        ]
    if lot.prize and view.places[lot.key] > 1:
        parts.append(counted(view.places[lot.key], "place"))
    if ladder:
        rivals = [rung.effective for rung in ladder.rungs if rung.rank and rung.seat != view.me]
        parts += [f"you are {ordinal(rung.rank)}" for rung in ladder.rungs if rung.seat == view.me and rung.rank]
        if len(rivals) >= ladder.places:
            parts.append(f"{rivals[ladder.places - 1]} to beat")
    note = " · ".join(parts)
    return note[:1].upper() + note[1:]


def price_words(lot: Lot) -> str:
    return f"basic {lot.basic}, advanced {lot.advanced}+" if lot.advanced else f"costs {lot.basic}"


@dataclass(frozen=True)
class Picking:
    """One lot's part of the ranking of picks. A winner never needs more choices than the lot has places.

    The form shows all that stands, so it sends `withdrawal` after the choices, in place of any earlier ones.
    """

    lot: Lot
    options: list[tuple[str, str]]
    chosen: list[str]
    withdrawal: str


def pickings(control: Control, view: View) -> list[Picking]:
    offered = {option.key for option, _ in control.options}
    lots = [lot for lot in view.live("position", "item") if len(lot.picks) > 1]
    lots = [lot for lot in lots if view.stage == "picks" or lot.category not in view.closed]
    ranked = merged_picks(view.own.picks, control.value or (), view.catalogue)
    found = []
    for lot in lots:
        if options := [(slug(pick), pick) for pick in lot.picks if slug(pick) in offered]:
            offered -= set(dict(options))
            count = min(view.places[lot.key], max(1, len(options) - 1))
            chosen = [key for key in ranked if key in dict(options)]
            withdrawal = any_pick(lot) if any_pick(lot) in offered else ""
            found.append(Picking(lot, options, [*chosen, *[""] * count][:count], withdrawal))
    return found
