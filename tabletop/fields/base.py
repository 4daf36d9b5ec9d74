from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any

from tabletop.errors import Fault, Illegal

Schema = dict[str, Any]


@dataclass(frozen=True)
class Field(ABC):
    """One typed part of a move. `initial` is what a fresh form shows; it is never filled in for a missing value.

    A field that stays as it was when it is left out needs `emptied`: the value that is read from an emptied box, and
    from "none" by mail. Where nothing can stand for that, give a value that the field refuses.
    """

    name: str
    label: str
    _: KW_ONLY
    help: str = ""
    rule: str | None = None
    initial: Any = None
    emptied: Any = None

    @abstractmethod
    def clean(self, value: Any) -> Any:
        """The value in its one stored form, or `Illegal`. A missing value arrives as None."""

    @abstractmethod
    def schema(self) -> Schema: ...

    @abstractmethod
    def sample(self, rng: Random, zeal: float) -> Any:
        """A random value that `clean` accepts. `zeal` runs from 0, the least that is allowed, to 1."""

    @abstractmethod
    def describe(self, value: Any) -> str:
        """A cleaned, non-blank value, as a receipt repeats it."""

    @property
    def required(self) -> bool:
        try:
            self.clean(None)
        except Illegal:
            return True
        return False

    def refuse(self, message: str, rule: str | None = None) -> Illegal:
        return Illegal([Fault(message, rule or self.rule)])


def is_blank(value: Any) -> bool:
    if isinstance(value, dict):
        return all(is_blank(part) for part in value.values())
    return value is None or value is False or value in ("", [])


def quoted(value: Any) -> str:
    """What someone sent, cut short and made safe to repeat in an error."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[:41])
    return f"“{text}”" if len(text) <= 40 else f"“{text[:40]}…”"


def place_of(name: Any) -> tuple[str, ...]:
    """An unknown name's place, so that it alone is dropped from a sealed order; none if it is unfit to repeat."""
    return (name,) if isinstance(name, str) and len(name) <= 80 and name.isprintable() else ()


def clean_fields(fields: Sequence[Field], values: Any, rule: str | None = None) -> dict[str, Any]:
    """Every field's cleaned value, or `Illegal` with all the faults at once."""
    if not isinstance(values, Mapping):
        raise Illegal([Fault("Give named values here.", rule)])
    names = {field.name for field in fields}
    # A sealed order has a blank for each field that it left out, and the offer may since have lost that field.
    strays = [name for name in values if name not in names and not is_blank(values[name])][:10]
    faults = [Fault(f"There is nothing called {quoted(name)} here.", rule, place_of(name)) for name in strays]
    cleaned = {}
    for field in fields:
        try:
            cleaned[field.name] = field.clean(values.get(field.name))
        except Illegal as illegal:
            faults += illegal.under(field.name, field.rule or rule)
    if faults:
        raise Illegal(faults)
    return cleaned


def fields_schema(fields: Sequence[Field]) -> Schema:
    def entry(field: Field) -> Schema:
        return {"title": field.label, **({"description": field.help} if field.help else {}), **field.schema()}

    return {
        "type": "object",
        "properties": {field.name: entry(field) for field in fields},
        "required": [field.name for field in fields if field.required],
        "additionalProperties": False,
    }


def sample_fields(fields: Sequence[Field], rng: Random, zeal: float) -> dict[str, Any]:
    return {field.name: field.sample(rng, zeal) for field in fields}


def describe_fields(fields: Sequence[Field], values: Mapping[str, Any]) -> list[str]:
    return [
        f"{field.label}: {field.describe(values[field.name])}"
        for field in fields
        if not is_blank(values.get(field.name))
    ]


def sample_count(rng: Random, zeal: float, least: int, most: int) -> int:
    return rng.randint(least, least + round((min(most, least + 6) - least) * zeal))
