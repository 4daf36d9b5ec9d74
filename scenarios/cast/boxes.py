"""One value of a scenario, as a box of a form and as a cell of a spreadsheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from houserules.checking import Unfit, validated
from houserules.scalars import as_text, parsed
from houserules.shapes import UNSET, Choice, Flag, Number, Scalar, Step
from tabletop.fields import tidy_text
from tabletop.model import Model

Path = tuple[Step, ...]
NONE_AT_ALL = "-"


def value_at(data: Any, path: Path) -> Any:
    """None where the path leads nowhere."""
    for step in path:
        if isinstance(data, list):
            data = data[step] if isinstance(step, int) and step < len(data) else None
        elif isinstance(data, dict):
            data = data.get(step)
    return data


def put(data: Any, path: Path, value: Any) -> None:
    """UNSET takes an entry out of its dict."""
    *way, last = path
    for step in way:
        if data[step] is None:
            data[step] = {}
        data = data[step]
    if value is UNSET:
        data.pop(last, None)
    else:
        data[last] = value


def split_list(text: str) -> list[str]:
    return [entry for part in re.split(r"[,;\r\n\t]", text) if (entry := tidy_text(part))]


@dataclass(eq=False)
class Box:
    """`blank` is the value that means "left alone", and `guess` is what is then generated.

    With `many`, the value is a list of its shape's values. `name` has a side's key where `path` has its position.
    """

    name: str
    path: Path
    label: str
    shape: Scalar
    value: Any
    blank: Any
    guess: Any = None
    help: str = ""
    many: bool = False
    choices: dict[str, str] = field(default_factory=dict)
    refused: list[str] | None = None
    fault: str = ""

    @property
    def id(self) -> str:
        return "cast-" + self.name.replace(".", "-")

    @property
    def kind(self) -> str:
        if isinstance(self.shape, Choice):
            return "picks" if self.many else "select"
        if self.many or getattr(self.shape, "prose", False):
            return "prose"
        return "select" if isinstance(self.shape, Flag) and self.shape.optional else self.shape.kind

    @property
    def is_set(self) -> bool:
        return self.value is not None and self.value != self.blank

    @property
    def texts(self) -> list[str]:
        """What its inputs hold."""
        if self.kind == "picks":
            return [NONE_AT_ALL] if self.value == [] and self.blank is None else list(map(str, self.value or []))
        if self.many:
            return [", ".join(self.value)] if self.value else []
        text = as_text(self.shape, self.value)
        return [text] if text and (text, self.kind) != ("no", "flag") else []

    @property
    def shown(self) -> list[str]:
        return self.texts if self.refused is None else self.refused

    def in_words(self, value: Any) -> str:
        if self.many:
            return ", ".join(self.choices.get(str(each), str(each)) for each in value or [])
        return self.choices.get(as_text(self.shape, value), as_text(self.shape, value))

    @property
    def words(self) -> str:
        return self.in_words(self.value)

    @property
    def placeholder(self) -> str:
        return "" if self.is_set else self.in_words(self.guess)

    @property
    def options(self) -> list[tuple[str, str]]:
        options = [*self.choices.items(), *((text, "No longer there") for text in self.texts if self._is_lost(text))]
        if self.many:
            return options + ([(NONE_AT_ALL, "None at all")] if self.blank is None else [])
        if self.blank in (None, "", UNSET):
            options.insert(0, ("", f"({self.placeholder})" if self.placeholder else "—"))
        return options

    def _is_lost(self, text: str) -> bool:
        return text not in self.choices and text != NONE_AT_ALL

    def read(self, texts: Sequence[str]) -> Any:
        """Raises `ValueError`."""
        texts = [text for text in texts if tidy_text(text)]
        if not texts:
            return False if self.kind == "flag" else self.blank
        if isinstance(self.shape, Number) and self.shape.whole and re.search(r"\.[0-9]{3}\b", texts[-1]):
            raise ValueError("Write a whole number, with no point in it.")
        options = {text: text for text in (*self.choices, *self.texts)}
        if not self.many:
            return parsed(self.shape, texts[-1], options)
        entries = texts if self.kind == "picks" else split_list(texts[-1])
        return [parsed(self.shape, entry, options) for entry in entries if entry != NONE_AT_ALL]

    @property
    def takes_digits(self) -> bool:
        """Whether a phone's number pad, which has no minus sign, will do."""
        return isinstance(self.shape, Number) and self.shape.whole and (self.shape.low or 0) >= 0


def store(model: type[Model], data: dict[str, Any], changes: Iterable[tuple[Box, Any]]) -> dict[Box, str]:
    """Put values into a scenario's JSON. Gives the reason for each that the model won't take, which is left out."""
    earlier = {}
    for box, value in changes:
        earlier[box] = box.blank if box.value is None else box.value
        put(data, box.path, value)
    refused = {}
    try:
        validated(model, {name: value for name, value in data.items() if name != "map"})
    except Unfit as unfit:
        for box in earlier:
            for fault in unfit.faults:
                if tuple(fault.at[: len(box.path)]) == box.path:
                    refused[box] = fault.message
                    put(data, box.path, earlier[box])
    return refused
