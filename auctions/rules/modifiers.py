"""T7. `initial` is one player's initial bids by lot."""

from collections.abc import Mapping

from auctions.rules.catalogue import Catalogue, Lot, Term
from tabletop.wording import always_signed


def modifier(lot: Lot, initial: Mapping[str, int]) -> int:
    return sum(_value(term, initial) for term in lot.terms)


def modifier_working(lot: Lot, initial: Mapping[str, int], catalogue: Catalogue) -> str:
    def sum_of(term: Term) -> str:
        return " + ".join(f"{catalogue.lot(key).name} {initial.get(key, 0)}" for key in term.lots)

    terms = " ".join(f"{'−' if term.penalty else '+'} ({sum_of(term)}) ÷ {term.divisor}" for term in lot.terms)
    values = " ".join(f"{'−' if term.penalty else '+'} {abs(_value(term, initial))}" for term in lot.terms)
    parts = f" = {values.removeprefix('+ ')}" if len(lot.terms) > 1 else ""
    return f"{terms.removeprefix('+ ')}{parts} = {always_signed(modifier(lot, initial))}" if terms else "no modifier"


def formula(lot: Lot, catalogue: Catalogue) -> str:
    return " ".join(
        f"{'−' if term.penalty else '+'} ({' + '.join(catalogue.lot(key).name for key in term.lots)}) ÷ {term.divisor}"
        for term in lot.terms
    )


def _value(term: Term, initial: Mapping[str, int]) -> int:
    total = sum(initial.get(key, 0) for key in term.lots)
    nearest = (2 * total + term.divisor) // (2 * term.divisor)
    return -nearest if term.penalty else nearest
