"""What a spreadsheet's lines do to a cast. An empty cell changes nothing, and the rows of a list take its place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.lobby import Refused
from scenarios.cast.boxes import NONE_AT_ALL, Box, put, split_list, store, value_at
from scenarios.cast.outline import Outline, Part, Section, blank_row
from scenarios.cast.sheet_lines import PART_HEADINGS, Line, Sheet, plain
from scenarios.cast.sheet_writing import has_own_row, heading
from scenarios.cast.sides import add_side
from tabletop.fields import tidy_text
from tabletop.wording import listed

NEW = "+"
LONGEST_NAME = 40
# Other words for the values of choices.
SYNONYMS = {"m": "male", "man": "male", "f": "female", "w": "female", "woman": "female", "human": "player"}
SYNONYMS |= dict.fromkeys(("y", "true", "x", "1"), "yes") | dict.fromkeys(("n", "false", "0"), "no")
SYNONYMS |= dict.fromkeys(("son", "daughter"), "child") | dict.fromkeys(("wife", "husband"), "spouse")


@dataclass
class Result:
    """`places` says for each name that is new to the cast whose place it takes: a side's key, or `NEW`."""

    outline: Outline
    places: dict[str, str]
    unnamed: dict[str, str]
    unused: list[str]


def apply_sheet(before: Outline, sheet: Sheet, chosen: Mapping[str, str]) -> Result:
    """`chosen` has the places that the GM has picked. Raises `Refused`."""
    lines, data = _with_sides(sheet.lines), deepcopy(before.data)
    known = {plain(name): key for key, name in before.world.sides.items()}
    for place, key in enumerate(before.world.sides):
        known.setdefault(plain(value_at(before.filled, ("sides", place, "name")) or key), key)
    names = {plain(line.side): line.side for line in reversed(lines) if line.side}
    names = {name: names[name] for line in lines if (name := plain(line.side))}
    unnamed = {key: called for key, called in before.world.sides.items() if key not in map(known.get, names)}
    places = _places([text for name, text in names.items() if name not in known], unnamed, chosen)
    for name, key in places.items():
        if len(name) > LONGEST_NAME:
            raise Refused(f"The name “{name[:60]}” has more than {LONGEST_NAME} characters.")
        known[plain(name)] = add_side(data, before.world.rules) if key == NEW else key
        next(side for side in data["sides"] if side["key"] == known[plain(name)])["name"] = tidy_text(name)
    # A choice may be of something that the same sheet names, such as an office, so it is read twice.
    world = _revalidated(before, data).world
    first = _Reading(Outline(world, deepcopy(data)), known).read(lines)
    second = _Reading(Outline(_revalidated(before, first.outline.data).world, data), known).read(lines)
    return Result(_revalidated(before, data), places, unnamed, [*sheet.unused, *second.unused])


def _revalidated(outline: Outline, data: dict[str, Any]) -> Outline:
    scenario = outline.world.rules.model.model_validate(data)
    return Outline(replace(outline.world, scenario=scenario), scenario.model_dump(mode="json", by_alias=True))


def _with_sides(lines: list[Line]) -> list[Line]:
    """A plain list of sides may head their column "Name"."""
    if any(line.side or any(map(line.heading, PART_HEADINGS)) for line in lines):
        return lines
    named = []
    for line in lines:
        cells = dict(line.cells)
        named.append(Line(line.place, " ".join(cells.pop(line.heading("name") or "", "").split()), cells))
    return named


def _places(names: list[str], unnamed: Mapping[str, str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Unless the GM has chosen, new names take the places of the sides that the sheet doesn't name, in order."""
    picked = [chosen[name] for name in names if chosen.get(name) in unnamed]
    if len(set(picked)) < len(picked):
        twice = next(key for key in picked if picked.count(key) > 1)
        raise Refused(f"Only one name can take the place of {unnamed[twice]}.")
    free = iter(key for key in unnamed if key not in picked)
    return {name: chosen[name] if chosen.get(name) in (NEW, *unnamed) else next(free, NEW) for name in names}


@dataclass
class _Reading:
    outline: Outline
    keys: Mapping[str, str]
    unused: list[str] = field(default_factory=list)
    changes: dict[str, tuple[Box, Any, str]] = field(default_factory=dict)
    strays: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    replaced: dict[str, list[Any]] = field(default_factory=dict)

    def read(self, lines: Iterable[Line]) -> "_Reading":
        parts, above = {part.key: part for part in (self.outline.scenario(), *self.outline.sides())}, ""
        for line in lines:
            key, cells = self.keys[plain(line.side)] if line.side else "", dict(line.cells)
            column = next(filter(None, map(line.heading, PART_HEADINGS)), None)
            # People often name a side only in the first of its rows.
            if column and above and not key:
                is_worlds = plain(cells[column]) in [plain(each.label) for each in parts[""].sections]
                if not is_worlds and _section_for(self.outline.of(above), parts[above], cells[column]):
                    key = above
            above = key
            if not column:
                self._take(line, cells, _own_boxes(parts[key]))
            elif found := _section_for(self.outline.of(key), parts[key], cells[column]):
                section, role = found
                del cells[column]
                self._take_row(line, cells | role, self.outline.of(key), section)
            else:
                labels = listed([f"“{each.label}”" for each in parts[key].sections])
                self.unused.append(f"{line.place}: {parts[key].label} has no “{cells[column][:40]}”. It has {labels}.")
        changes = [(box, value) for box, value, _ in self.changes.values()]
        for box, fault in store(self.outline.world.rules.model, self.outline.data, changes).items():
            self.unused.append(f"{self.changes[box.name][2]} {fault}")
        for column, places in self.strays.items():
            where = listed([place.replace("Row ", "row ") for place in places[:3]] + (["more"] if places[3:] else []))
            self.unused.append(f"“{column[:40]}” means nothing in {where}.")
        return self

    def _take_row(self, line: Line, cells: dict[str, str], outline: Outline, section: Section) -> None:
        if not section.listing:
            return self._take(line, cells, _by_heading(section.boxes, section))
        if section.name not in self.replaced:
            self.replaced[section.name] = value_at(outline.data, section.path) or []
            put(outline.data, section.path, [])
        rows, old = value_at(outline.data, section.path), self.replaced[section.name]
        if len(rows) >= section.listing.most:
            return self.unused.append(f"{line.place}: “{section.label}” can have at most {section.listing.most}.")
        row, name = blank_row(section, outline.world, [*rows, *old]), cells.get(line.heading("name") or "")
        # Something else may refer to a person by their key.
        kept = [each["key"] for each in old if "key" in each and name and each.get("name") == name]
        if kept and kept[0] not in [each["key"] for each in rows]:
            row["key"] = kept[0]
        rows.append(row)
        return self._take(line, cells, _by_heading(outline.row(section, len(rows) - 1, whole=True).boxes, section))

    def _take(self, line: Line, cells: Mapping[str, str], boxes: Mapping[str, Box]) -> None:
        for column, cell in cells.items():
            box, said = boxes.get(plain(column)), f"{line.place}, “{column[:40]}”: “{cell[:60]}” wasn’t used."
            if box is None:
                self.strays[column].append(line.place)
                continue
            try:
                value = box.read(_as_typed(box, cell))
            except ValueError as error:
                is_said = box.choices and any(each.endswith(str(error)) for each in self.unused[-20:])
                self.unused.append(f"{said} It isn’t among the choices." if is_said else f"{said} {error}")
                continue
            if self.changes.setdefault(box.name, (box, value, said))[1] != value:
                self.unused.append(f"{said} An earlier cell says otherwise.")


def _by_heading(boxes: list[Box], section: Section | None = None) -> dict[str, Box]:
    found = {plain(str(box.path[-1])): box for box in boxes} | {plain(box.label): box for box in boxes}
    return found | ({plain(heading(section, box)): box for box in boxes} if section else {})


def _own_boxes(part: Part) -> dict[str, Box]:
    """What a side's own row can hold: its ruler too, as "Ruler" and "Ruler age", or "Age" if that is clear."""
    short: dict[str, list[Box]] = defaultdict(list)
    full = {}
    for section in part.sections:
        for name, box in _by_heading(section.boxes).items():
            short[name].append(box)
            full[plain(section.label) + name] = full[plain(str(section.path[-1])) + name] = box
        if section.name_box:
            full[plain(section.label)] = section.name_box
    if part.key and part.ruler and part.ruler.name_box:
        full.setdefault("ruler", part.ruler.name_box)
    own = _by_heading([box for box in part.boxes if box.path[-1] != "name"])
    return {name: boxes[0] for name, boxes in short.items() if len(boxes) == 1 and name != "name"} | full | own


def _section_for(outline: Outline, part: Part, cell: str) -> tuple[Section, dict[str, str]] | None:
    """By its name, or by a role that its rows can have, which is then given as a cell."""
    wanted = plain(cell)
    for section in part.sections:
        if wanted in (plain(section.label), plain(str(section.path[-1]))):
            return section, {}
    if wanted == "ruler" and part.key and part.ruler:
        return part.ruler, {}
    lists = [section for section in part.sections if section.listing]
    for section in lists:
        for box in outline.row(section, 0, whole=True).boxes:
            if box.path[-1] in ("role", "kind") and _matches(box, cell):
                return section, {box.label: cell}
    for section in lists:
        if section.listing and wanted in (plain(section.listing.noun), str(section.path[-1]).removesuffix("s")):
            return section, {}
    return None


def _matches(box: Box, cell: str) -> list[str]:
    wanted = plain(cell)
    exact = [value for value, label in box.choices.items() if label == cell]
    by_label = [value for value, label in box.choices.items() if plain(label) == wanted]
    return exact or by_label or [value for value in box.choices if plain(value) in (wanted, SYNONYMS.get(wanted))]


def _as_typed(box: Box, cell: str) -> list[str]:
    """What the box's inputs would hold. Raises `ValueError`."""
    if not box.choices and box.kind not in ("select", "picks"):
        return [cell]
    if box.many and plain(cell) in ("none", "noneatall"):
        return [NONE_AT_ALL]
    return list(_chosen(box, split_list(cell) if box.many else [cell]))


def _chosen(box: Box, entries: list[str]) -> Iterator[str]:
    for entry in entries:
        found = _matches(box, entry)
        if len(found) > 1:
            raise ValueError(f"More than one is called “{entry[:40]}”.")
        if not found:
            choices = list(box.choices.values())
            some = ", ".join(choices[:12]) + ("…" if len(choices) > 12 else ".")
            raise ValueError(f"It can be: {some}" if choices else "There is nothing to choose from.")
        yield found[0]


def changes_between(before: Outline, after: Outline) -> Iterator[tuple[str, list[tuple[str, str, str]]]]:
    """For the preview: each part that changes, with a label, what was there and what will be for each change."""
    olds = {part.key: dict(_facts(part)) for part in (before.scenario(), *before.sides())}
    for part in (*after.sides(), after.scenario()):
        old = olds.get(part.key, {})
        new = dict(_facts(part))
        labels = [label for label in old | new if old.get(label, "") != new.get(label, "")]
        if labels:
            yield part.label, [(label, old.get(label, ""), new.get(label, "")) for label in labels]


def _facts(part: Part) -> Iterator[tuple[str, str]]:
    for box in part.boxes:
        yield box.label, box.words
    for section in part.sections:
        if not has_own_row(section):
            yield from ((heading(section, box), box.words) for box in section.boxes)
        elif section.listing:
            yield section.label, "\n".join(_described(row.boxes) or "One who is generated" for row in section.rows)
        else:
            yield section.label, _described(section.boxes)


def _described(boxes: Iterable[Box]) -> str:
    return ", ".join(
        f"{box.label} {box.words}" if box.kind in ("number", "flag") else box.words for box in boxes if box.texts
    )
