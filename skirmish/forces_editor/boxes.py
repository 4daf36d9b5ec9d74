"""A skirmish's values as the boxes of a form. They are saved as those of a cast are."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from houserules.shapes import Choice, Collection, Scalar, Text, humanised, shape_of
from scenarios.cast.boxes import Box, Path, value_at
from scenarios.cast.outline import Row, Section
from skirmish.rules.scenario import Scenario
from skirmish.rules.tables import Tables
from tabletop.fields import tidy_text
from tabletop.model import Model

Data = dict[str, Any]


@dataclass(eq=False)
class Pick(Box):
    """A choice that can be left empty only if `nothing` says what that means."""

    nothing: str = ""

    @property
    def options(self) -> list[tuple[str, str]]:
        options = [(value, label) for value, label in super().options if value]
        return [("", self.nothing), *options] if self.nothing else options


class Place(Pick):
    """A spot on the table, chosen by the name of what is there."""

    @property
    def texts(self) -> list[str]:
        return [spot_text(self.value)] if self.value else []

    def in_words(self, value: Any) -> str:
        return self.choices.get(spot_text(value), "") if value else ""

    def read(self, texts: Sequence[str]) -> Any:
        text = super().read(texts)
        return [float(part) for part in text.split("/")] if isinstance(text, str) else text


class Lines(Box):
    """A list of texts, one to a line."""

    @property
    def texts(self) -> list[str]:
        return ["\n".join(self.value)] if self.value else []

    def in_words(self, value: Any) -> str:
        return " ".join(value or [])

    def read(self, texts: Sequence[str]) -> Any:
        return [line for text in texts for each in text.splitlines() if (line := tidy_text(each))]


def spot_text(spot: Sequence[float]) -> str:
    return f"{spot[0]:g}/{spot[1]:g}"


@dataclass
class Form:
    """What one page holds. `tidy` follows up what was typed.

    `press` does what a list's button asks, and `buttons` what any other does. Both give the id of what to show next.
    """

    boxes: list[Box] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    context: dict[str, Any] = field(default_factory=dict)
    tidy: Callable[[], None] = lambda: None
    press: Callable[[Section, str, int | None], str] = lambda section, verb, place: ""
    buttons: Callable[[str], str] = lambda button: ""

    @property
    def all_boxes(self) -> list[Box]:
        return list(dict.fromkeys([*self.boxes, *(box for section in self.sections for box in section.all_boxes)]))


@dataclass(frozen=True)
class Sheet:
    """`data` is the JSON of `tables.scenario`. The form changes it, and the scenario stays as it was."""

    tables: Tables
    data: Data

    @property
    def scenario(self) -> Scenario:
        return self.tables.scenario

    def box(self, model: type[Model], path: Path, label: str = "", name: str = "", nothing: str = "") -> Box:
        """For the field of `model` that ends `path`."""
        shape = shape_of(model).fields[path[-1]]
        assert isinstance(shape, Scalar)
        name, label, value = name or _name(path), label or shape.label, value_at(self.data, path)
        if not isinstance(shape, Choice):
            return Box(name, path, label, shape, value, shape.default, help=shape.help)
        choices = {str(key): words for key, words in shape.given(self.tables).items()}
        return Pick(name, path, label, shape, value, shape.default, help=shape.help, choices=choices, nothing=nothing)

    def pick(self, path: Path, label: str, choices: Mapping[str, str], nothing: str = "", help: str = "") -> Pick:
        shape, value = Choice(given=lambda tables: choices), value_at(self.data, path)
        blank = None if nothing else value
        return Pick(_name(path), path, label, shape, value, blank, help=help, choices=dict(choices), nothing=nothing)

    def place(self, path: Path, label: str) -> Place:
        value, choices = value_at(self.data, path), self.places()
        if value:
            choices.setdefault(spot_text(value), "Where it stands on the table")
        shape, nothing = Choice(given=lambda tables: choices), "" if value else "Choose…"
        return Place(_name(path), path, label, shape, value, value, choices=choices, nothing=nothing)

    def lines(self, path: Path, label: str) -> Lines:
        shape = Text(prose=True, longest=0, pattern="")
        return Lines(_name(path), path, label, shape, value_at(self.data, path), [])

    def places(self) -> dict[str, str]:
        """What has a name on the table, by its spot."""
        terrain = self.scenario.terrain
        names = {each.key: each.name for things in (terrain.features(), terrain.quarters) for each in things}
        places = {spot_text((terrain.width / 2, terrain.depth / 2)): "The middle of the table"}
        unfit = {pen.key for pen in terrain.pens} | {f"{post.key}-post" for post in terrain.posts}
        for key, spot in terrain.places().items():
            if key not in unfit:
                places[spot_text(spot)] = names.get(key) or humanised(key)
        return places


def _name(path: Path) -> str:
    return ".".join(map(str, path))


def listed(model: type[Model], path: Path, rows: list[Row]) -> Section:
    """The list that the field of `model` at the end of `path` holds."""
    shape = shape_of(model).fields[path[-1]]
    assert isinstance(shape, Collection)
    return Section(_name(path), path, shape.label, "", listing=shape, rows=rows)
