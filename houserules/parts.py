"""A place in a campaign's tables: its value, its name in words, and whether it has a page of its own."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from django.template.defaultfilters import pluralize
from django.utils.text import slugify
from pydantic import BaseModel

from houserules.shapes import (
    NAMES,
    Choice,
    Collection,
    Either,
    Flag,
    Number,
    Record,
    Scalar,
    Shape,
    Step,
    Text,
    humanised,
    shape_of,
)
from tabletop.roll_tables import RollTable, totals_label

NOTHING = "none"
FEW_FIELDS = 3
LONGEST_SUMMARY = 70


def same(one: Any, other: Any) -> bool:
    """Unlike `==`, this minds the order of a catalogue."""
    return bool(one == other) and json.dumps(one) == json.dumps(other)


def option_label(shape: Choice, value: Any, tables: Any) -> str:
    return {str(key): label for key, label in shape.given(tables).items()}.get(str(value)) or humanised(value)


def key_label(shape: Collection, key: str, tables: Any) -> str:
    if isinstance(shape.key, Choice):
        return option_label(shape.key, key, tables)
    return f"{shape.key.label or 'For'} ({key})" if isinstance(shape.key, Number) else humanised(key)


def scalar_words(shape: Shape, value: Any, tables: Any) -> str:
    if value is None or value == "":
        return NOTHING
    match shape:
        case Flag():
            return "yes" if value else "no"
        case Choice():
            return option_label(shape, value, tables)
        case Number():
            return str(value).removesuffix(".0").replace("-", "−")
    return str(value)


def entry_name(shape: Shape, value: Any) -> str:
    return value.get(shape.name_field, "") if isinstance(shape, Record) and shape.name_field else ""


def _some_of(names: list[str]) -> str:
    fitting = max(1, sum(end <= LONGEST_SUMMARY for end in accumulate(len(name) + 2 for name in names)))
    more = len(names) - fitting
    return f"{', '.join(names[:fitting])} and {more} more" if more > 1 else ", ".join(names) or NOTHING


@dataclass(eq=False)
class Part:
    """`step` is its place in its parent's value. `id` stands for it in an address, and survives a reordering."""

    declared: Shape
    value: Any
    tables: Any
    label: str = ""
    step: Step = ""
    id: str = ""
    parent: "Part | None" = None

    @classmethod
    def root(cls, tables: BaseModel) -> "Part":
        return cls(shape_of(type(tables)), tables.model_dump(mode="json", by_alias=True), tables, "General")

    @cached_property
    def shape(self) -> Shape:
        declared = self.declared
        return declared.variants[declared.variant_of(self.value)] if isinstance(declared, Either) else declared

    @cached_property
    def children(self) -> dict[str, "Part"]:
        """By id, without those that are internal."""
        found: dict[str, Part] = {}
        for shape, step, wanted, label in self._contents():
            id_ = f"{wanted}~{step}" if wanted in found else wanted
            found[id_] = Part(shape, self.value[step], self.tables, label, step, id_, self)
        return found

    def _contents(self) -> Iterator[tuple[Shape, Step, str, str]]:
        shape = self.shape
        if isinstance(shape, Record):
            yield from ((each, step, str(step), each.label) for step, each in shape.fields.items() if not each.internal)
        elif isinstance(shape, Collection) and shape.key:
            for key, value in self.value.items():
                yield shape.item, key, key, entry_name(shape.item, value) or key_label(shape, key, self.tables)
        elif isinstance(shape, Collection):
            for index, value in enumerate(self.value):
                if shape.holds_rows:
                    totals = totals_label(value["low"], value["high"])
                    yield shape.item, index, totals, f"Row {totals}"
                elif shape.is_catalogue:
                    name = entry_name(shape.item, value)
                    yield shape.item, index, slugify(value.get("key") or name, allow_unicode=True) or "entry", name
                else:
                    yield shape.item, index, str(index), shape.numbered(index)

    @property
    def line(self) -> list["Part"]:
        """From just under the root down to this."""
        return [*self.parent.line, self] if self.parent else []

    @property
    def path(self) -> list[str]:
        return [part.id for part in self.line]

    @property
    def address(self) -> str:
        return "/".join(self.path)

    @property
    def trail(self) -> str:
        return " › ".join(part.label for part in self.line if not part.is_rows)

    @property
    def is_rows(self) -> bool:
        return isinstance(self.shape, Collection) and self.shape.holds_rows

    @property
    def is_catalogue(self) -> bool:
        return isinstance(self.declared, Collection) and self.declared.is_catalogue

    @property
    def is_roll_table(self) -> bool:
        return isinstance(self.shape, Record) and self.shape.is_roll_table

    @property
    def is_entry(self) -> bool:
        return self.parent is not None and isinstance(self.parent.shape, Collection)

    @property
    def at_start(self) -> bool:
        return any(part.declared.at_start for part in self.line)

    @cached_property
    def is_page(self) -> bool:
        """An entry of a catalogue is one page, whatever it holds, so that a new one can be written at a go."""
        parent, shape = self.parent, self.declared
        if parent is None or (parent.is_page and parent.is_catalogue):
            return True
        if not parent.is_page or parent.is_entry or parent.is_roll_table or not isinstance(parent.declared, Record):
            return False
        if isinstance(shape, Record):
            many = len(shape.fields) > FEW_FIELDS and shape.model is not None
            return parent.parent is None or shape.is_roll_table or many
        if isinstance(shape, Collection):
            return parent.parent is None or not isinstance(shape.item, Scalar)
        return False

    @property
    def page(self) -> "Part":
        return self.parent.page if self.parent and not self.is_page else self

    @property
    def pages(self) -> list["Part"]:
        return [child for child in self.children.values() if child.is_page]

    @property
    def inline(self) -> list["Part"]:
        return [child for child in self.children.values() if not child.is_page]

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children.values():
            yield from child.walk()

    def find(self, path: Sequence[str]) -> "Part | None":
        if not path:
            return self
        return self.children[path[0]].find(path[1:]) if path[0] in self.children else None

    def nearest(self, steps: Sequence[Step]) -> "Part":
        """The part at these steps, or the last one on the way that exists."""
        child = next((child for child in self.children.values() if steps and child.step == steps[0]), None)
        return child.nearest(steps[1:]) if child else self

    def replaced(self, value: Any) -> Any:
        """The whole tables' JSON, with this part as `value`."""
        if self.parent is None:
            return value
        holder = self.parent.value.copy()
        holder[self.step] = value
        return self.parent.replaced(holder)

    def built(self) -> Any:
        assert isinstance(self.shape, Record)
        assert self.shape.model
        return self.shape.model.model_validate(self.value)

    @property
    def words(self) -> str:
        shape, children = self.shape, list(self.children.values())
        if isinstance(shape, Collection):
            return (", " if shape.holds_scalars or self.pages else "; ").join(self.lines) or NOTHING
        if not isinstance(shape, Record):
            return scalar_words(shape, self.value, self.tables)
        if shape.model is None:
            return f"({', '.join(each.words for each in children)})"
        if shape.model.__str__ is not BaseModel.__str__:
            return str(self.built())
        if shape.is_roll_table:
            return f"{self.value['dice']}, {len(self.value['rows']):,} row{pluralize(self.value['rows'])}"
        if shape.is_row:
            effects = f" ({self.children['effects'].words})" if self.value.get("effects") else ""
            return f"{self.value['label']}{effects}"
        details = " · ".join(
            each.label if each.value is True else f"{each.label}: {each.words}" for each in self.telling
        )
        return f"{shape.noun} ({details})".removesuffix(" ()") if shape is not self.declared else details or NOTHING

    @property
    def lines(self) -> list[str]:
        """Of a collection: each entry in words."""
        shape = self.shape
        assert isinstance(shape, Collection)
        keyed = shape.key and not (isinstance(shape.key, Text) and isinstance(shape.item, Text))
        return [
            each.label if each.is_page else f"{each.label}: {each.words}" if keyed else each.words
            for each in self.children.values()
        ]

    @property
    def is_long_list(self) -> bool:
        return isinstance(self.shape, Collection) and bool(self.value) and not self.shape.holds_scalars

    @property
    def is_title(self) -> bool:
        """Its page already shows it, as the heading or at the head of the grid."""
        if self.parent and self.parent.is_roll_table and self.step in RollTable.model_fields:
            return True
        return self.parent is not None and self.value == self.parent.label and self.step in NAMES

    @property
    def summary(self) -> str:
        if self.is_entry or self.is_roll_table:
            return self.words
        if " " in self.declared.help and not self.is_catalogue:
            return self.declared.help
        return _some_of([each.label for each in self.children.values()])

    @property
    def telling(self) -> list["Part"]:
        """The fields that say something: not the name that it is already shown under, and no empty default."""
        return [
            each
            for each in self.children.values()
            if not each.is_title and (each.value or (each.value is not False and each.value != each.declared.default))
            if each.value not in (None, "", [], {})
        ]
