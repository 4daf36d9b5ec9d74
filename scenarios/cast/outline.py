"""A scenario's cast as boxes, in sections and rows. The forms and the spreadsheet are both made from this."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from houserules.edits import new_key
from houserules.shapes import UNSET, Choice, Collection, Either, Flag, Number, Record, Scalar, Shape
from scenarios.cast.boxes import Box, Path, value_at
from scenarios.cast.world import World
from tabletop.scenarios import Goal

# The map and the story have editors of their own.
ELSEWHERE = {"map", "options", "briefing", "sides", "key", "arms", "arms_picture", "secret_briefing"}
RUN_BY = {"player": "A player", "bot": "A bot", "rules": "The rules, with no seat"}
# For the fields that all games' scenarios share.
LABELS = {
    "year": ("First year", ""),
    "names": ("Names for the newborn", "With commas between them, or one to a line."),
    "male": ("Men", ""),
    "female": ("Women", ""),
    "about": ("In a line", "Players see this when they choose."),
    "goals": ("Goals", "Everyone can read them, and they count in the score."),
}
SHOWN_IN_A_ROW = 6


def _gist(boxes: list[Box], labelled: bool = False) -> str:
    said = [(box, box.words or box.placeholder) for box in boxes]
    return ", ".join(
        f"{box.label} {words}" if labelled or box.kind == "number" else words for box, words in said if words
    )


@dataclass(eq=False)
class Row:
    name: str
    label: str
    boxes: list[Box]

    @property
    def id(self) -> str:
        return "row-" + self.name.replace(".", "-")

    @property
    def title(self) -> str:
        named = next((box for box in self.boxes if box.path[-1] == "name"), None)
        if named:
            return named.words or named.placeholder or self.label
        return " · ".join(filter(None, (box.words for box in self.boxes[:3]))) or self.label

    @property
    def first_boxes(self) -> list[Box]:
        """A long row shows its name, its role and a little more, and folds the rest away."""
        if len(self.boxes) <= SHOWN_IN_A_ROW:
            return self.boxes
        return sorted(self.boxes, key=lambda box: box.path[-1] not in ("name", "role"))[:4]

    @property
    def other_boxes(self) -> list[Box]:
        first = self.first_boxes
        return [box for box in self.boxes if box not in first]

    @property
    def gist(self) -> str:
        """Of what is folded away."""
        return _gist(self.other_boxes, labelled=True) or ", ".join(box.label for box in self.other_boxes)

    @property
    def has_a_fault(self) -> bool:
        return any(box.fault for box in self.other_boxes)


@dataclass(eq=False)
class Section:
    """Some boxes, or with `listing` a list of rows. `generated` are the rows that will follow the GM's own."""

    name: str
    path: Path
    label: str
    help: str
    boxes: list[Box] = field(default_factory=list)
    listing: Collection | None = None
    rows: list[Row] = field(default_factory=list)
    generated: list[Row] = field(default_factory=list)
    generated_values: list[Any] = field(default_factory=list)
    nullable: bool = False
    left_alone: bool = False

    @property
    def id(self) -> str:
        return "part-" + self.name.replace(".", "-")

    def row_id(self, place: int) -> str:
        return f"row-{self.name.replace('.', '-')}-{place}"

    @property
    def all_boxes(self) -> list[Box]:
        return [*self.boxes, *(box for row in self.rows for box in row.boxes)]

    @property
    def name_box(self) -> Box | None:
        return next((box for box in self.boxes if box.path[-1] == "name"), None)

    @property
    def gist(self) -> str:
        if self.listing:
            return ", ".join(row.title for row in (*self.rows, *self.generated)[:12])
        if named := self.name_box:
            return named.words or named.placeholder
        return _gist(self.boxes)

    @property
    def has_a_fault(self) -> bool:
        return any(box.fault for box in self.all_boxes)

    @property
    def is_in_use(self) -> bool:
        return bool(self.rows) or any(box.is_set for box in self.boxes)


@dataclass(eq=False)
class Part:
    """A side, or with no `key` the scenario itself."""

    key: str
    label: str
    boxes: list[Box] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)

    def box(self, field_name: str) -> Box:
        return next(box for box in self.boxes if box.path[-1] == field_name)

    @property
    def all_boxes(self) -> list[Box]:
        return [*self.boxes, *(box for section in self.sections for box in section.all_boxes)]

    @property
    def ruler(self) -> Section | None:
        return next((section for section in self.sections if section.name_box), None)


@dataclass(frozen=True)
class Outline:
    """`data` is the JSON of the world's scenario, and `filled` that of the same with nothing left alone, if known."""

    world: World
    data: dict[str, Any]
    filled: dict[str, Any] | None = None

    def scenario(self) -> Part:
        return self._part(Part("", "The world"), Record(model=self.world.rules.model), ())

    def sides(self) -> list[Part]:
        return [self.side(key) for key in self.world.sides]

    def side(self, key: str) -> Part:
        side, place = self.world.scenario.side(key), list(self.world.sides).index(key)
        return self.of(key)._part(Part(key, self.world.sides[key]), Record(model=type(side)), ("sides", place))

    def of(self, key: str) -> "Outline":
        """With the choices that a side has."""
        return replace(self, world=replace(self.world, side=self.world.scenario.side(key)))

    def _name(self, path: Path) -> str:
        steps = ("sides", self.world.side.key, *path[2:]) if self.world.side else path
        return ".".join(map(str, steps))

    def _part(self, part: Part, record: Record, path: Path) -> Part:
        for step, shape in record.fields.items():
            if shape.internal or step in ELSEWHERE or (step == "name" and not part.key):
                continue
            if step == "run_by":
                ways = {way: label for way, label in RUN_BY.items() if way != "rules" or self.world.rules.automates}
                shape = _choice(shape, "Run by", ways)
            if isinstance(shape, Scalar):
                part.boxes += self._boxes(shape, (*path, step))
            elif step != "goals" or self.world.rules.goals:
                part.sections.append(self._section(shape, (*path, step)))
        part.sections.sort(key=lambda section: section.path[-1] in LABELS)
        return part

    def _section(self, declared: Shape, path: Path) -> Section:
        shape, section = _unwrapped(declared), Section(self._name(path), path, *_words(declared, path))
        if not (isinstance(shape, Collection) and isinstance(shape.item, Record) and not shape.key):
            section.boxes = list(self._boxes(declared, path, alone=True))
            return section
        own = value_at(self.data, path)
        section.listing, section.nullable, section.left_alone = shape, shape is not declared, own is None
        section.rows = [self.row(section, place) for place in range(len(own or []))]
        filled = value_at(self.filled, path) or []
        section.generated_values = filled[len(section.rows) :]
        made_up = replace(self, data=self.filled or {})
        section.generated = [made_up.row(section, place) for place in range(len(section.rows), len(filled))]
        return section

    def row(self, section: Section, place: int, whole: bool = False) -> Row:
        """A goal has only the boxes that its kind uses, unless it is wanted `whole`."""
        assert section.listing
        record, path = section.listing.item, (*section.path, place)
        assert isinstance(record, Record)
        fields = self._goal(record, path, whole) if record.model is Goal else record.fields
        boxes = [box for step, shape in fields.items() if step != "key" for box in self._boxes(shape, (*path, step))]
        return Row(self._name(path), section.listing.numbered(place), boxes)

    def _goal(self, record: Record, path: Path, whole: bool) -> Mapping[Any, Shape]:
        kinds, fields = self.world.rules.goals, record.fields
        kind = kinds.get(value_at(self.data, (*path, "kind")))
        rivals = {key: name for key, name in self.world.sides.items() if key != self.world.side.key}
        parts = {
            "site": _choice(fields["site"], "Which", self.world.sites),
            "side": _choice(fields["side"], "Rival", rivals),
            "number": replace(fields["number"], label="How many"),
        }
        return {
            "kind": replace(
                _choice(fields["kind"], "Goal", {key: each.label for key, each in kinds.items()}),
                default=next(iter(kinds)),
            ),
            **{name: shape for name, shape in parts.items() if whole or (kind and kind.needs(name))},
            "points": fields["points"],
        }

    def _boxes(self, declared: Shape, path: Path, alone: bool = False) -> Iterator[Box]:
        """`alone` says that they have a section to themselves, which has their help."""
        shape, (label, help) = _unwrapped(declared), _words(declared, path)
        if declared.internal:
            return
        if isinstance(shape, Scalar):
            yield self._box(shape, path, label, shape.default, help=help)
        elif isinstance(shape, Record):
            for step, each in shape.fields.items():
                if step != "key":
                    yield from self._boxes(each, (*path, step))
        elif isinstance(shape, Collection) and isinstance(shape.item, Scalar):
            if isinstance(shape.key, Choice):
                for key, name in shape.key.given(self.world).items():
                    yield self._box(shape.item, (*path, key), name, UNSET)
            elif not shape.key:
                blank: Any = None if shape is not declared else []
                yield self._box(shape.item, path, label, blank, help="" if alone else help, many=True)

    def _box(self, shape: Scalar, path: Path, label: str, blank: Any, **more: Any) -> Box:
        box = Box(self._name(path), path, label, shape, value_at(self.data, path), blank, **more)
        box.guess = value_at(self.filled, path)
        if isinstance(shape, Choice):
            box.choices = {str(value): name for value, name in shape.given(self.world).items()}
        elif isinstance(shape, Flag):
            box.choices = {"yes": "Yes", "no": "No"}
        elif isinstance(shape, Number) and path == ("year",):
            box.help = "Put a minus before a year BC."
        return box


def _choice(shape: Shape, label: str, choices: Mapping[str, str]) -> Choice:
    return Choice(label=label, default=shape.default, given=lambda world: choices)


def _unwrapped(shape: Shape) -> Shape:
    """A list or a record that may be None."""
    if isinstance(shape, Either):
        return next(variant for variant in shape.variants if type(variant) is not Shape)
    return shape


def _words(shape: Shape, path: Path) -> tuple[str, str]:
    """Its label and its help."""
    is_shared = path in (("year",), ("names",)) or path[2:] in (("about",), ("goals",)) or path[-2:-1] == ("names",)
    if is_shared and path[-1] in LABELS:
        return LABELS[str(path[-1])]
    return shape.label, shape.help


def blank_row(section: Section, world: World, others: list[Any]) -> dict[str, Any]:
    """A row in which everything is left alone, with any key of its own."""
    assert section.listing
    record = section.listing.item
    assert isinstance(record, Record)
    row = {str(step): shape.default for step, shape in record.fields.items() if shape.default is not UNSET}
    if record.model is Goal:
        row["kind"] = next(iter(world.rules.goals))
    if "key" in record.fields:
        row["key"] = new_key(str(section.path[-1]), [each["key"] for each in others])
    return deepcopy(row)
