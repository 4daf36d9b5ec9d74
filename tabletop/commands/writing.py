"""Writes a move as a command: in the plainest form that reads back as the same move."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from tabletop.commands.names import Names
from tabletop.commands.orders import Understood, read_order
from tabletop.commands.results import Command
from tabletop.commands.scanning import Lexicon, Scanner
from tabletop.commands.texts import quote
from tabletop.fields import Allocation, Choice, Field, Flag, Group, Point, Route, Rows, Subset, Text, is_blank
from tabletop.offers import Move, Offer

_TYPEABLE = re.compile(r"[^\W_]+(?:[ '’./-][^\W_]+){0,5}")
_MAIL_WIDTH = 72


class Style(IntEnum):
    PLAIN = 0
    NAMED = 1
    QUOTED = 2


def write_command(offer: Offer, move: Move, among: Sequence[Offer] = ()) -> str:
    """One line. `among` gives the seat's other offers, whose verbs it must not be mistaken for.

    Raises `Illegal` if the offer refuses the move.
    """
    move = offer.clean(move)
    lexicon = Lexicon([offer, *(other for other in among if other is not offer)])
    for style in (Style.PLAIN, Style.NAMED):
        command = Writer(lexicon, style).command(offer, move)
        if all(_reads_as(text, lexicon, move) for text in {command, textwrap.fill(command, _MAIL_WIDTH)}):
            return command
    return Writer(lexicon, Style.QUOTED).command(offer, move)


def _reads_as(text: str, lexicon: Lexicon, move: Move) -> bool:
    scanner = Scanner(text, lexicon)
    outcome = read_order(scanner, 0)
    if not isinstance(outcome, Understood) or not isinstance(outcome.what, Command):
        return False
    return outcome.what.move == move and outcome.end == len(scanner.source.tokens)


def typed_name(names: Names, key: str) -> str:
    """How a person would type this key. One with digits is likely an id, and its label is kinder."""
    plain = key.replace("_", " ")
    forms = (names.labels[key], plain) if re.search(r"\d", key) else (plain, names.labels[key])
    return next((form for form in forms if _TYPEABLE.fullmatch(form) and names.lookup(form) == (key,)), quote(key))


@dataclass
class Writer:
    lexicon: Lexicon
    style: Style

    def command(self, offer: Offer, move: Move) -> str:
        verb = quote(offer.verb) if self.style == Style.QUOTED else offer.verb.replace("_", " ")
        parts = self.parts(offer.fields, move.args, top=True)
        final = "!final" if self.style == Style.QUOTED else "final"
        return " ".join(filter(None, [verb, parts + "," * bool(parts and move.final), final * move.final]))

    def parts(self, fields: Sequence[Field], values: Mapping[str, Any], *, top: bool = False) -> str:
        written, after_rows = "", False
        for field in fields:
            if not is_blank(value := values[field.name]):
                written += ("; " if after_rows else ", ") * bool(written) + self.part(fields, field, value, top=top)
                after_rows = top and isinstance(field, Rows)
        return written

    def part(self, fields: Sequence[Field], field: Field, value: Any, *, top: bool) -> str:
        name = field.name.replace("_", " ")
        if self.style == Style.QUOTED or not _TYPEABLE.fullmatch(name):
            name = quote(field.name) + "="
        if isinstance(field, Flag):
            return name
        written = self.value(field, value)
        is_list = isinstance(field, Allocation | Subset | Route | Rows)
        if isinstance(field, Group) or (is_list and self.style > Style.PLAIN) or (isinstance(field, Rows) and not top):
            return f"{name} ({written})"
        return written if self.style == Style.PLAIN and field is fields[0] else f"{name} {written}"

    def value(self, field: Field, value: Any) -> str:
        match field:
            case Choice():
                return self.option(field, value)
            case Subset():
                return ", ".join(self.option(field, key) for key in value)
            case Allocation():
                return ", ".join(f"{self.option(field, key)} {amount}" for key, amount in value.items())
            case Point():
                named = (name for name, place in field.landmarks.items() if list(place) == value)
                landmark = next(named, None) if self.style == Style.PLAIN else None
                return (
                    self.option(field, landmark)
                    if landmark
                    else "/".join(f"{side:.1f}".removesuffix(".0") for side in value)
                )
            case Route():
                return (" then " if self.style == Style.PLAIN else ", ").join(
                    self.value(field.stop, stop) for stop in value
                )
            case Text():
                return quote(value)
            case Group():
                return self.parts(field.fields, value)
            case Rows():
                return "; ".join(self.parts(field.fields, row) for row in value)
        return str(value)

    def option(self, field: Field, key: str) -> str:
        return quote(key) if self.style == Style.QUOTED else typed_name(self.lexicon.options(field), key)
