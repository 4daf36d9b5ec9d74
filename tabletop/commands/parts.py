"""Decides which field the next words of a command belong to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tabletop.commands.chat import FILLERS
from tabletop.commands.names import Fit, Match
from tabletop.commands.scanning import Scanner
from tabletop.commands.tokens import Gap
from tabletop.fields import Allocation, Choice, Field, Flag, Group, Number, Point, Route, Rows, Subset, Text

LISTS = (Allocation, Subset, Route, Rows)


@dataclass
class Scope:
    """The fields being filled: a command's, a group's or a row's. `current` is the list that is being added to."""

    fields: Sequence[Field]
    values: dict[str, Any] = field(default_factory=dict)
    outer: "Scope | None" = None
    is_row: bool = False
    bracketed: bool = False
    only_values: bool = False
    current: Field | None = None
    path: tuple[str | int, ...] = ()

    def is_open(self, field: Field) -> bool:
        return field.name not in self.values or isinstance(field, LISTS)

    @property
    def in_brackets(self) -> bool:
        return self.bracketed or bool(self.outer and self.outer.in_brackets)


class Part(NamedTuple):
    """If `named`, the match is the field's name. If not, it is the start of the field's value."""

    field: Field
    match: Match
    named: bool


@dataclass
class PartFinder:
    scanner: Scanner
    guess: bool = False

    def best(self, scope: Scope, at: int) -> Part | None:
        """The closest fit wins, then the longest; then a name, the list in hand, and the first field still empty."""

        def rank(part: Part) -> tuple[int, ...]:
            empty = part.field.name not in scope.values
            in_hand = part.field is scope.current and not _is_full(part.field, scope.values.get(part.field.name, ()))
            return part.match.fit, part.match.end, part.named, in_hand, empty

        if self.guess and (sure := PartFinder(self.scanner).best(scope, at)):
            return sure
        parts = [part] if (part := self.named(scope, at)) else []
        groups = sum(isinstance(each, Group) for each in scope.fields)
        for each in scope.fields:
            if not scope.is_open(each) or (isinstance(each, Group) and groups > 1):
                continue
            if match := self.value(each, at, brackets=not scope.only_values):
                parts.append(Part(each, match, named=False))
        return max(parts, key=rank, default=None)

    def named(self, scope: Scope, at: int) -> Part | None:
        if scope.only_values:
            return None
        source, names = self.scanner.source, self.scanner.lexicon.fields(scope.fields)
        for match in self.scanner.names(names, at, guess=self.guess):
            # Without a colon after it, a quoted name is a text.
            if source[at].mark in ('"', "'") and source[match.end].mark != ":":
                continue
            fields = [each for each in scope.fields if each.name in match.keys and scope.is_open(each)]
            if fields:
                return Part(fields[0], match._replace(end=match.end + (source[match.end].mark == ":")), named=True)
        return None

    def value(self, field: Field, at: int, *, brackets: bool = True) -> Match | None:
        """How well a value of this field would start here."""
        scanner = self.scanner
        here = Match(Fit.EXACT, at + 1)
        match field:
            case Number():
                return here if scanner.source[at].kind == "number" else None
            case Text():
                quoted = scanner.quoted(at)
                return Match(Fit.EXACT, quoted[1]) if quoted else None
            case Route():
                return self.value(field.stop, at)
            case Point() if scanner.coordinates(at):
                return here
            case Allocation():
                return self.share(field, at) or self.share_after_amount(field, at)
            case Choice() | Subset() | Point():
                return next(iter(self.options(field, at)), None)
            case Group() | Rows():
                inside = at + (brackets and scanner.source[at].mark == "(")
                part = self.best(Scope(field.fields), inside)
                return part.match if part else None
            case Flag():
                return None
        raise TypeError(f"The command language has no form for a {type(field).__name__}.")

    def options(self, field: Field, at: int) -> list[Match]:
        return self.scanner.names(self.scanner.lexicon.options(field), at, guess=self.guess)

    def share(self, field: Allocation, at: int) -> Match | None:
        """With shares "Wall" and "Wall 2", the words "wall 2" are the first and its amount, unless a number follows."""
        matches = self.options(field, at)
        return next((match for match in matches if self.amount_after(match.end)), next(iter(matches), None))

    def amount_after(self, at: int) -> int | None:
        source = self.scanner.source
        at += source[at].mark == ":" or source[at].text in ("to", "at", "for", "x")
        return at if source[at].kind == "number" and source[at].gap < Gap.PARAGRAPH else None

    def share_after_amount(self, field: Allocation, at: int) -> Match | None:
        """As in "40 on psyche"."""
        source = self.scanner.source
        if source[at].kind != "number":
            return None
        for start in range(at + 1, at + 5):
            if source[start].gap > Gap.WRAP:
                break
            if matches := self.options(field, start):
                return matches[0]
            if source[start].text not in FILLERS and not is_unit(field, source[start].text):
                break
        return None


def is_unit(field: Allocation, word: str) -> bool:
    return word.removesuffix("s") in (field.unit.lower().removesuffix("s"), "pt")


def _is_full(field: Field, value: Sequence[Any]) -> bool:
    return isinstance(field, Subset | Route | Rows) and field.most is not None and len(value) >= field.most
