"""An input of the editor, or a group of them. Templates draw these, and `houserules.building` makes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from houserules.parts import same
from houserules.shapes import UNSET, Choice, Collection, Either, Flag, Number, Scalar, Shape, Step


def new_row(ids: Sequence[str]) -> str:
    return next(f"n{n}" for n in range(len(ids) + 1) if f"n{n}" not in ids)


@dataclass(eq=False)
class Control:
    """`value` is UNSET where it was left blank. `step` is its place in its parent's value, as that would be saved."""

    shape: Shape
    name: str
    label: str
    stored: Any
    locked: bool
    value: Any = UNSET
    step: Step = ""
    text: str = ""
    choices: list[tuple[str, str]] = field(default_factory=list)
    children: list["Control"] = field(default_factory=list)
    key: "Control | None" = None
    row: str = ""
    keyed: bool = False
    faults: list[str] = field(default_factory=list)
    note: str = ""
    odds: str = ""

    @property
    def id(self) -> str:
        return self.name.replace(".", "-")

    @property
    def template(self) -> str:
        return f"houserules/controls/{'scalar' if isinstance(self.shape, Scalar) else self.shape.kind}.html"

    @property
    def input(self) -> str:
        if self.choices or isinstance(self.shape, Choice):
            return "select"
        return (
            "tick" if isinstance(self.shape, Flag) else "prose" if getattr(self.shape, "prose", 0) else self.shape.kind
        )

    @property
    def wiring(self) -> SafeString:
        described = f"{self.id}-faults" if self.faults else f"{self.id}-help"
        invalid = self.faults and "true"
        return flatatt(
            {"id": self.id, "name": self.name, "disabled": self.locked, "aria-invalid": invalid or None}
            | {"aria-describedby": described if self.faults or self.help else None}
        )

    @property
    def help(self) -> str:
        shape, said = self.shape, [self.shape.help]
        if self.locked:
            said.append("Fixed when the game started.")
        elif isinstance(shape, Number):
            if shape.low is not None and shape.high is not None:
                said.append(f"From {shape.low:,g} to {shape.high:,g}.".replace("-", "−"))
            said.append("It may be left blank." * (shape.optional and not shape.help))
        return " ".join(filter(None, said))

    @property
    def can_grow(self) -> bool:
        """A new entry's fixed list starts empty, and so has to."""
        return (
            isinstance(self.shape, Collection)
            and not self.locked
            and not (self.shape.fixed and self.stored is not UNSET)
        )

    @property
    def next_id(self) -> str:
        return f"{self.id}-{new_row([each.row for each in self.children])}"

    @property
    def changed(self) -> bool:
        if self.stored is UNSET or self.value is UNSET:
            return self.stored is not self.value
        return not same(self.stored, self.value)

    def walk(self) -> Iterator["Control"]:
        yield self
        for child in filter(None, [self.key, *self.children]):
            yield from child.walk()

    def nearest(self, steps: Sequence[Step]) -> "Control":
        """Pydantic puts the name of a union's member among the steps."""
        if isinstance(self.shape, Either) and self.children:
            inner = self.children[0]
            return inner.nearest(steps if inner.nearest(steps) is not inner else steps[1:])
        child = next((each for each in self.children if steps and each.step == steps[0]), None)
        return child.nearest(steps[1:]) if child else self

    def culprit(self) -> "Control":
        """The smallest control that holds all that was changed."""
        changed = [each for each in self.children if each.changed]
        return changed[0].culprit() if len(changed) == 1 and self.stored is not UNSET else self
