from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.functional import cached_property

from tabletop.errors import Fault
from tabletop.fields import Allocation, Choice, Field, Group, Option, Point, Route, Rows, Share, Subset, is_blank

SPARE_ROWS = 2
MOST_RADIOS = 5


@dataclass
class Control:
    """A field, or one share or row of it, with its place in a form, what is in it and what is wrong with that."""

    field: Field
    form_id: str
    at: tuple[str | int, ...]
    value: Any
    faults: Sequence[Fault]
    share: Share | None = None

    @cached_property
    def name(self) -> str:
        return ".".join(map(str, self.at))

    @cached_property
    def id(self) -> str:
        return input_id(self.form_id, self.at)

    @property
    def label(self) -> str:
        return (self.share or self.field).label

    @property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.at == self.at] if self.faults else []

    @property
    def in_row(self) -> bool:
        return any(isinstance(part, int) for part in self.at)

    @property
    def text(self) -> str:
        """The value as an input holds it."""
        if isinstance(self.field, Route):
            stops = [_place(self.field.stop, stop) for stop in self.value or ()]
            return (", " if isinstance(self.field.stop, Point) else " ").join(stops)
        return _place(self.field, self.value)

    @cached_property
    def options(self) -> list[tuple[Option, bool]]:
        """Each option, and whether it is chosen."""
        chosen = self.value if isinstance(self.value, list) else [self.value]
        options = self.field.options if isinstance(self.field, Choice | Subset) else ()
        return [(option, option.key in chosen) for option in options]

    @property
    def as_radios(self) -> bool:
        """Radios can't be cleared, and a row or a group may have to be left blank."""
        return len(self.at) == 1 and (len(self.options) <= MOST_RADIOS or self._few_with_notes())

    def _few_with_notes(self) -> bool:
        return len(self.options) <= 3 * MOST_RADIOS and any(option.note for option, _ in self.options)

    @property
    def ranks(self) -> list["Control"]:
        """For a ranking: a control for each place in it."""
        count = self.field.limit if isinstance(self.field, Subset) else 0
        return [self._part(self.at, key) for key in [*(self.value or ()), *[None] * count][:count]]

    @cached_property
    def shares(self) -> dict[str, "Control"]:
        shares = self.field.shares if isinstance(self.field, Allocation) else ()
        amounts = self.value or {}
        return {each.key: self._part((*self.at, each.key), amounts.get(each.key), each) for each in shares}

    @cached_property
    def fields(self) -> dict[str, "Control"]:
        """For a group, or one of `rows`."""
        fields = self.field.fields if isinstance(self.field, Group | Rows) else ()
        return controls_for(fields, self.form_id, self.at, self.value, self.faults)

    @cached_property
    def rows(self) -> list["Control"]:
        """What was given, and a few blank rows. Blank rows keep their places, since faults count them."""
        if not isinstance(self.field, Rows):
            return []
        given = list(self.value or ())
        while given and is_blank(given[-1]):
            given.pop()
        count = max(len(given), min(self.field.most, max(len(given) + SPARE_ROWS, self.field.least)))
        rows = given + [{} for _ in range(count - len(given))]
        return [self._part((*self.at, number), row) for number, row in enumerate(rows)]

    @property
    def has_room(self) -> bool:
        return isinstance(self.field, Rows) and len(self.rows) < self.field.most

    def _part(self, at: tuple[str | int, ...], value: Any, share: Share | None = None) -> "Control":
        return Control(self.field, self.form_id, at, value, self.faults, share)


def controls_for(
    fields: Sequence[Field], form_id: str, at: tuple[str | int, ...], values: Any, faults: Sequence[Fault]
) -> dict[str, Control]:
    return {field.name: Control(field, form_id, (*at, field.name), _shown(field, values), faults) for field in fields}


def _shown(field: Field, values: Any) -> Any:
    """With no `values` at all, a field shows its `initial`. So does one that stays as it was, if they leave it out."""
    if values is None or (field.emptied is not None and is_blank(values.get(field.name))):
        return field.initial
    return values.get(field.name)


def input_id(form_id: str, at: Sequence[str | int]) -> str:
    return "-".join([form_id, *["_".join(str(part).split()) for part in at]])


def _place(field: Field, value: Any) -> str:
    if isinstance(field, Point) and isinstance(value, list | tuple):
        return field.describe(list(value))
    return "" if value is None else str(value)
