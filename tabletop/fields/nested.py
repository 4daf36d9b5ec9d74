from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from random import Random
from typing import Any

from tabletop.errors import Fault, Illegal
from tabletop.fields.base import (
    Field,
    Schema,
    clean_fields,
    describe_fields,
    fields_schema,
    is_blank,
    sample_count,
    sample_fields,
)
from tabletop.fields.numbers import Number
from tabletop.fields.text import Text


@dataclass(frozen=True)
class Group(Field):
    """Named values that belong together, such as one unit's order. Optional and wholly blank, it is None."""

    fields: Sequence[Field]
    _: KW_ONLY
    optional: bool = False

    def clean(self, value: Any) -> dict[str, Any] | None:
        if self.optional and is_blank(value):
            return None
        try:
            cleaned = clean_fields(self.fields, {} if value is None else value, self.rule)
        except Illegal as illegal:
            raise Illegal(self._named(fault, value) for fault in illegal.faults) from None
        return None if self.optional and is_blank(cleaned) else cleaned

    def _named(self, fault: Fault, value: Any) -> Fault:
        """A form may have many groups alike, so say which of them was left half filled in."""
        if self.optional and len(fault.at) == 1 and is_blank(value.get(fault.at[0])):
            return replace(fault, message=f"{self.label} is incomplete. {fault.message}")
        return fault

    def schema(self) -> Schema:
        return {**fields_schema(self.fields), "type": ["object", "null"] if self.optional else "object"}

    def sample(self, rng: Random, zeal: float) -> dict[str, Any] | None:
        return None if self.optional and rng.random() >= zeal else sample_fields(self.fields, rng, zeal)

    def describe(self, value: dict[str, Any]) -> str:
        return ", ".join(describe_fields(self.fields, value))


@dataclass(frozen=True)
class Rows(Field):
    """A list of like rows, in order. Wholly blank rows are left out."""

    fields: Sequence[Field]
    _: KW_ONLY
    least: int = 0
    most: int = 20

    def clean(self, value: Any) -> list[dict[str, Any]]:
        value = [] if value is None else value
        if not isinstance(value, list):
            raise self.refuse(f"{self.label} takes a list of rows.")
        given = [(index, row) for index, row in enumerate(value) if not is_blank(row)]
        if len(given) > self.most:
            raise self.refuse(f"{self.label} takes at most {self.most}, not {len(given)}.")
        rows = []
        faults: list[Fault] = []
        for index, row in given:
            try:
                rows.append(clean_fields(self.fields, row, self.rule))
            except Illegal as illegal:
                faults += illegal.under(index)
        if faults:
            raise Illegal(faults)
        rows = [row for row in rows if not is_blank(row)]
        if len(rows) < self.least:
            raise self.refuse(f"{self.label} needs at least {self.least}.")
        return rows

    def schema(self) -> Schema:
        return {"type": "array", "items": fields_schema(self.fields), "minItems": self.least, "maxItems": self.most}

    def sample(self, rng: Random, zeal: float) -> list[dict[str, Any]]:
        return [sample_fields(self.fields, rng, zeal) for _ in range(sample_count(rng, zeal, self.least, self.most))]

    def describe(self, value: list[dict[str, Any]]) -> str:
        return "; ".join(map(self._describe_row, value))

    def _describe_row(self, row: dict[str, Any]) -> str:
        """A label in lower case carries on the sentence, as in "Guard sleeps at the hut". The rest go in brackets."""
        first = self.fields[0]
        subject, clauses, details = "", [], []
        for field in self.fields:
            if is_blank(row.get(field.name)):
                continue
            words = field.describe(row[field.name])
            if field is first:
                subject = f"{field.label} {words}" if isinstance(field, Number) else words
            elif field.label.islower():
                clauses.append(f"{field.label} {words}")
            elif isinstance(field, Text):
                details.append(f"“{words}”")
            else:
                details.append(f"{field.label[0].lower()}{field.label[1:]}: {words}")
        parts = [subject, ", ".join(clauses), f"({', '.join(details)})" if details else ""]
        return " ".join(filter(None, parts))
