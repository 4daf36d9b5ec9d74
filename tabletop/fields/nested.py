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
        def cell(field: Field, content: Any) -> str:
            return field.describe(content) if field is self.fields[0] else f"{field.label} {field.describe(content)}"

        return "; ".join(
            ", ".join(cell(field, row[field.name]) for field in self.fields if not is_blank(row.get(field.name)))
            for row in value
        )
