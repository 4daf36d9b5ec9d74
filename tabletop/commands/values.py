"""Reads the value of one plain field, or one more item of a list."""

from typing import Any

from tabletop.commands.chat import FILLERS
from tabletop.commands.names import Match, listed
from tabletop.commands.parts import PartFinder, is_unit
from tabletop.commands.results import Misread
from tabletop.commands.tokens import Gap
from tabletop.fields import Allocation, Choice, Field, Number, Point, Route, Subset
from tabletop.fields.base import quoted


def only_key(finder: PartFinder, match: Match, at: int) -> str:
    if len(match.keys) > 1 and not finder.guess:
        typed = quoted(finder.scanner.source.typed(at, match.end))
        raise Misread(f"{typed} could mean any of {listed(match.keys, 8)}.", at)
    return match.keys[0]


def read_value(finder: PartFinder, field: Field, at: int) -> tuple[Any, int]:
    """A number, a key or a place, and the token after it."""
    scanner = finder.scanner
    if isinstance(field, Route):
        return read_value(finder, field.stop, at)
    if isinstance(field, Number) and scanner.source[at].kind == "number":
        return scanner.integer(at)
    if isinstance(field, Point) and (coordinates := scanner.coordinates(at)):
        return coordinates
    if not (matches := finder.options(field, at)):
        raise missing(finder, field, at)
    key = only_key(finder, matches[0], at)
    return list(field.landmarks[key]) if isinstance(field, Point) else key, matches[0].end


def read_share(finder: PartFinder, field: Allocation, amounts: dict[str, int], at: int) -> int:
    """Adds one share to the amounts, and gives the token after it."""
    scanner, source = finder.scanner, finder.scanner.source
    named_first = finder.share(field, at)
    if not (match := named_first or finder.share_after_amount(field, at)):
        raise missing(finder, field, at)
    key = only_key(finder, match, at)
    share = next(share for share in field.shares if share.key == key)
    if key in amounts:
        raise Misread(f"{share.label} is given twice.", at)
    number = finder.amount_after(match.end) if named_first else at
    if number is None:
        prices = {*share.exactly, *([share.least] if share.most == share.least else [])}
        if len(prices) != 1 or share.most is None or share.most > share.least:
            raise Misread(f"{share.label} needs an amount, in figures: {share.amounts()}.", at)
        amounts[key] = prices.pop()
        return match.end
    amount, end = scanner.integer(number)
    amounts[key] = amount + share.held * (scanner.sign(number) == "+")
    if not named_first:
        return match.end
    return end + (source[end].gap <= Gap.WRAP and is_unit(field, source[end].text) and not finder.value(field, end))


def skip_fillers(finder: PartFinder, field: Field, at: int) -> int:
    for start in range(at, at + 3):
        if finder.value(field, start):
            return start
        if finder.scanner.source[start].text not in FILLERS:
            break
    return at


def expectation(field: Field) -> str:
    match field:
        case Number():
            return f"a number from {field.low} to {field.high}"
        case Choice() | Subset():
            return f"one of {listed(field.open_keys)}"
        case Allocation():
            return f"an amount for any of {listed(share.key for share in field.shares)}"
        case Point():
            return "a place, as in 12/30" + (f" or {listed(field.landmarks, 6)}" if field.landmarks else "")
        case Route():
            return expectation(field.stop)
    return ""


def missing(finder: PartFinder, field: Field, at: int) -> Misread:
    source = finder.scanner.source
    wanted = f"{field.label} needs {expectation(field) or 'a value'}"
    if source[at].gap > Gap.WRAP:
        return Misread(f"{wanted}.", at - 1)
    return Misread(f"{wanted}, not {quoted(source.text[source[at].start :][:50].split()[0])}.", at)
