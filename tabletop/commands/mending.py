"""Finds the legal move nearest to what someone typed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from tabletop.commands.parsing import Parser
from tabletop.commands.results import Misread
from tabletop.commands.scanning import Scanner
from tabletop.commands.writing import write_command
from tabletop.errors import Illegal
from tabletop.fields import Allocation, Field, Group, Number, Point, Route, Rows, Subset, Text, is_blank
from tabletop.offers import Move, Offer

PLACEHOLDER = "your words"


def nearest_command(scanner: Scanner, offer: Offer, at: int, *, through: int = 0) -> str:
    """For the words from `at` on, as this offer's arguments. Empty if the offer has no legal move.

    The line that starts at `through` is taken for part of the command, whatever it looks like.
    """
    parser = Parser(scanner, offer, at, guess=True)
    with suppress(Misread):
        parser.read()
        if parser.at <= through:
            parser.read_on(through)
    typed = parser.top.values
    if offer.fields and is_blank(typed):
        # A bare verb may be legal, but it would show nothing of how to write the rest.
        typed = {offer.fields[0].name: illustration(offer.fields[0])}
    try:
        move = Move(verb=offer.verb, args=mend_all(offer.fields, typed), final=parser.final)
        return write_command(offer, move, scanner.lexicon.offers)
    except Illegal:
        return ""


def illustration(field: Field) -> Any:
    """A small value that isn't blank, where there is one. Always the same for the same field."""
    if isinstance(field, Text):
        return PLACEHOLDER[: field.longest]
    if isinstance(field, Group | Rows):
        row = mend_all(field.fields, {first.name: illustration(first) for first in field.fields[:1]})
        return row if isinstance(field, Group) else [row]
    samples = (field.sample(Random(seed), zeal) for zeal in (0.2, 0.5, 1) for seed in range(6))
    return next((value for value in samples if not is_blank(value)), None)


def mend_all(fields: Sequence[Field], values: Mapping[str, Any]) -> dict[str, Any]:
    return {field.name: _mend(field, values.get(field.name)) for field in fields}


def _mend(field: Field, value: Any) -> Any:
    with suppress(Illegal):
        return field.clean(value)
    with suppress(Illegal):
        return field.clean(_within_limits(field, value) if value is not None else illustration(field))
    return field.sample(Random(0), 0)


def _within_limits(field: Field, value: Any) -> Any:
    match field:
        case Number():
            return min(max(value, field.low), field.high)
        case Text():
            return value.strip()[: field.longest] or illustration(field)
        case Point():
            return [min(max(side, 0), most) for side, most in zip(value, (field.width, field.height), strict=True)]
        case Subset():
            chosen = [key for key in dict.fromkeys(value) if key in field.open_keys][: field.limit]
            return chosen + [key for key in field.open_keys if key not in chosen][: max(field.least - len(chosen), 0)]
        case Route():
            return [_mend(field.stop, stop) for stop in value[: field.most]]
        case Group():
            return mend_all(field.fields, value)
        case Rows():
            return [mend_all(field.fields, row) for row in value[: field.most]]
        case Allocation():
            return _within_budget(field, value)
    return illustration(field)


def _within_budget(field: Allocation, wanted: Mapping[str, int]) -> dict[str, int]:
    """Compulsory shares come first. Then each share, in the order typed, gets the nearest amount that is left."""
    shares = {share.key: share for share in field.shares}
    amounts = {key: share.cheapest() or 0 for key, share in shares.items() if share.required and not share.held}
    for key, amount in wanted.items():
        share = shares[key]
        reach = amounts.get(key, share.held) + field.budget - field.cost(amounts)
        totals = (amount, abs(amount), reach, share.least, share.most or 0, share.held + 1, *share.exactly)
        if amount and (allowed := [total for total in totals if share.held < total <= reach and share.allows(total)]):
            amounts[key] = min((abs(total - abs(amount)), total) for total in allowed)[1]
    return amounts
