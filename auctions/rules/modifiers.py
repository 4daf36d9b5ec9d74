from auctions.rules.catalogue import Catalogue, Lot, Term
from auctions.rules.state import Character
from auctions.rules.wording import signed


def modifier(lot: Lot, character: Character) -> int:
    return sum(_value(term, character) for term in lot.terms)


def modifier_working(lot: Lot, character: Character, catalogue: Catalogue) -> str:
    def sum_of(term: Term) -> str:
        return " + ".join(f"{catalogue.lot(key).name} {_initial(character, key)}" for key in term.lots)

    terms = " ".join(f"{'−' if term.penalty else '+'} ({sum_of(term)}) ÷ {term.divisor}" for term in lot.terms)
    parts = f" = {' '.join(signed(_value(term, character)) for term in lot.terms)}" if len(lot.terms) > 1 else ""
    return f"{terms.removeprefix('+ ')}{parts} = {signed(modifier(lot, character))}" if terms else "no modifier"


def formula(lot: Lot, catalogue: Catalogue) -> str:
    return " ".join(
        f"{'−' if term.penalty else '+'} ({' + '.join(catalogue.lot(key).name for key in term.lots)}) ÷ {term.divisor}"
        for term in lot.terms
    )


def _value(term: Term, character: Character) -> int:
    total = sum(_initial(character, key) for key in term.lots)
    nearest = (2 * total + term.divisor) // (2 * term.divisor)
    return -nearest if term.penalty else nearest


def _initial(character: Character, lot: str) -> int:
    return character.bids[lot].initial if lot in character.bids else 0
