"""The controls of one page of the editor, made from a shape, its value and what was typed.

A row of a collection keeps the id that it was first shown with, so adding, removing and moving rows only change a
list of ids. Whatever isn't shown, or comes back as it was shown, keeps its stored value exactly.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from houserules.checking import MISSING
from houserules.controls import Control
from houserules.edits import new_key
from houserules.parts import entry_name, key_label, option_label
from houserules.scalars import as_text, breaks_differ, parsed
from houserules.shapes import UNSET, Choice, Collection, Either, Flag, Number, Record, Shape, Step, Text

ROW_ID = re.compile(r"n?[0-9]{1,6}")
Posted = dict[str, list[str]]


@dataclass
class Builder:
    posted: Posted
    tables: Any
    started: bool

    def build(
        self, shape: Shape, stored: Any, name: str, label: str, locked: bool = False, skip: Sequence[Step] = ()
    ) -> Control:
        control = Control(
            shape, name, label, stored, locked or (self.started and shape.at_start and stored is not UNSET)
        )
        shown = shape.default if stored is UNSET else stored
        match shape:
            case Record():
                self._record(control, shape, shown, skip)
            case Collection():
                self._collection(control, shape, shown)
            case Either():
                self._either(control, shape, shown)
            case Flag() | Number() | Text() | Choice():
                self._scalar(control, shown)
            case _:
                control.value = None
        return control

    def _typed(self, control: Control, otherwise: str) -> str:
        return otherwise if control.locked else self.posted.get(control.name, [otherwise])[-1]

    def _scalar(self, control: Control, shown: Any) -> None:
        shape, text = control.shape, as_text(control.shape, shown)
        control.text = self._typed(control, text)
        options: dict[str, Any] = {}
        if isinstance(shape, Choice):
            given = shape.given(self.tables)
            options = {str(value): value for value in given}
            control.choices = [(str(value), label) for value, label in given.items()]
            if text and text not in options:
                control.choices.append((text, option_label(shape, shown, self.tables)))
            if shape.optional or shape.default == "" or not text:
                control.choices.insert(0, ("", "None" if shape.optional or shape.default == "" else "Choose…"))
        elif isinstance(shape, Flag) and shape.optional:
            control.choices = [("", "Not set"), ("yes", "Yes"), ("no", "No")]
        if shown is not UNSET and control.text.split() == text.split() and not breaks_differ(shape, control.text, text):
            control.value = shown
            return
        try:
            control.value = parsed(shape, control.text, options)
        except ValueError as error:
            control.faults.append(str(error))

    def _record(self, control: Control, shape: Record, shown: Any, skip: Sequence[Step]) -> None:
        value: dict[Step, Any] = {}
        for step, each in shape.fields.items():
            stored = UNSET if shown is UNSET else shown[step]
            if each.internal or step in skip:
                value[step] = each.default if stored is UNSET else stored
                continue
            child = self.build(each, stored, f"{control.name}.{step}", each.label, control.locked)
            child.step, value[step] = step, child.value
            control.children.append(child)
            needed = (each.default is UNSET or each.default) and not (shape.is_row and step == "high")
            if child.value is UNSET and needed and not child.faults:
                child.faults.append(MISSING)
        if value.get("key", "") is UNSET and isinstance(name := entry_name(shape, value), str):
            value["key"] = new_key(name, (), shape.fields["key"])
        given = {step: each for step, each in value.items() if each is not UNSET}
        control.value = given if shape.model else list(given.values())

    def _collection(self, control: Control, shape: Collection, shown: Any) -> None:
        shown = () if shown is UNSET else shown
        stored = {
            str(at): each for at, each in enumerate(shown.items() if isinstance(shown, dict) else enumerate(shown))
        }
        ids = list(stored)
        if control.name in self.posted and control.can_grow:
            ids = list(dict.fromkeys(filter(ROW_ID.fullmatch, self.posted[control.name])))[: shape.most + 1]
        value: dict[Step, Any] = {}
        for place, row in enumerate(ids):
            key, item = stored.get(row, (UNSET, UNSET))
            label = shape.item.label or "Value" if shape.key and shape.holds_scalars else shape.numbered(place)
            label = shape.numbered(place) if isinstance(shape.item, Text) else label
            child = self.build(shape.item, item, f"{control.name}.{row}", label, control.locked)
            child.row, child.step = row, place
            if shape.key:
                taken = [str(each) for each in [*shown, *value]]
                child.step = self._key(child, shape, key, taken)
                if child.step in value and child.key and not child.key.faults:
                    child.key.faults.append("This is listed twice.")
            if child.value is UNSET and not child.faults:
                child.faults.append(MISSING)
            value[child.step] = child.value
            control.children.append(child)
        given = {step: each for step, each in value.items() if each is not UNSET}
        control.value = given if shape.key else list(given.values())

    def _key(self, child: Control, shape: Collection, stored: Any, taken: list[str]) -> str:
        assert shape.key
        named = isinstance(shape.item, Text) or (isinstance(shape.item, Record) and shape.item.name_field)
        if stored is not UNSET and (shape.fixed or child.locked):
            child.label, child.keyed = key_label(shape, stored, self.tables), True
            return str(stored)
        if named and isinstance(shape.key, Text):
            name = child.value if isinstance(shape.item, Text) else entry_name(shape.item, child.value)
            return new_key(name if isinstance(name, str) else "", taken, shape.key) if stored is UNSET else str(stored)
        plain = {"text": "Name", "number": "For"}.get(shape.key.kind, "Which")
        key = child.key = self.build(shape.key, stored, f"{child.name}._key", shape.key.label or plain)
        if key.value in (UNSET, "") and not key.faults:
            key.faults.append(MISSING)
        return str(key.value)

    def _either(self, control: Control, shape: Either, shown: Any) -> None:
        was = 0 if shown is UNSET else shape.variant_of(shown)
        control.choices = [(str(at), each.label) for at, each in enumerate(shape.variants)]
        typed = self._typed(control, str(was))
        control.text = typed if typed in dict(control.choices) else str(was)
        variant, stored = shape.variants[int(control.text)], shown if int(control.text) == was else UNSET
        inner = self.build(variant, stored, f"{control.name}.{control.text}", variant.label, control.locked)
        control.children, control.value = [inner], inner.value
