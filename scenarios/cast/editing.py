"""What a form of the cast does to a scenario's JSON. Only the boxes that were changed on it are saved."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict

from campaigns.lobby import Refused
from houserules.edits import new_key
from scenarios.cast.boxes import Box, put, store, value_at
from scenarios.cast.outline import Outline, Section, blank_row
from scenarios.cast.world import World
from tabletop.model import Model
from tabletop.scenarios import MOST_SIDES, ScenarioRules

OUT_OF_DATE = "This was changed in another tab, or by another GM, while this page was open."


def as_opened(boxes: Iterable[Box], sections: Iterable[Section]) -> str:
    """What a form carries, to tell later which boxes were changed on it, and whether its rows have moved."""
    lengths = {section.name: len(section.rows) for section in sections if section.listing}
    return json.dumps({"boxes": {box.name: box.texts for box in boxes}, "lengths": lengths})


@dataclass
class Edit:
    """One posted form. `refused` has what was typed in each box that wasn't saved, and why, by the box's name."""

    posted: QueryDict
    refused: dict[str, tuple[list[str], str]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    anchor: str = ""

    def apply(self, outline: Outline, boxes: Sequence[Box], sections: Sequence[Section]) -> None:
        """Changes `outline.data`. Raises `Refused`."""
        self.fill_in(outline.world.rules.model, outline.data, boxes, sections)
        if pressed := self.pressed(sections):
            self._press(outline, *pressed)

    def fill_in(self, model: type[Model], data: Any, boxes: Sequence[Box], sections: Sequence[Section]) -> None:
        """Puts what was typed into `data`. Raises `Refused`."""
        opened, _ = self._opened()
        unsure = {box for section in sections if self._has_moved(section) for box in section.all_boxes}
        by_name, changes = {box.name: box for box in boxes}, []
        for name, before in opened.items():
            box, typed = by_name.get(name), self._typed(name)
            if typed == before or (box and typed == box.texts):
                continue
            if box is None or box in unsure:
                self.notices.append(f"“{', '.join(typed)[:200]}” wasn’t saved. {OUT_OF_DATE}")
            elif box.texts != before:
                now = f"Someone else has just made this “{box.words}”. Save to put yours in its place."
                self.refused[name] = typed, now
            else:
                try:
                    changes.append((box, box.read(typed)))
                except ValueError as error:
                    self.refused[name] = typed, str(error)
        for box, fault in store(model, data, changes).items():
            self.refused[box.name] = self._typed(box.name), fault

    def pressed(self, sections: Sequence[Section]) -> tuple[Section, str, str] | None:
        """The list whose button was pressed, the button's verb and its row, unless that can't be done now."""
        opened, _ = self._opened()
        verb, name, place = [*self.posted.get("_do", "").split(), "", "", ""][:3]
        section = next((each for each in sections if each.listing and each.name == name), None)
        if section and self.refused:
            self.notices.append("Mend the box that is marked, and then press that again.")
        elif section and (self._has_moved(section) or (verb != "add" and _has_changed(section, opened))):
            self.notices.append(f"Nothing was added, moved or removed. {OUT_OF_DATE}")
        elif section:
            return section, verb, place
        return None

    def _has_moved(self, section: Section) -> bool:
        _, lengths = self._opened()
        return bool(section.listing) and lengths.get(section.name, len(section.rows)) != len(section.rows)

    def _opened(self) -> tuple[dict[str, Any], dict[str, Any]]:
        try:
            opened = json.loads(self.posted.get("_opened", ""))
        except (ValueError, RecursionError):
            opened = None
        match opened:
            case {"boxes": dict(boxes), "lengths": dict(lengths)}:
                return boxes, lengths
        raise Refused("Nothing was saved, since the form wasn’t whole. Try again.")

    def _typed(self, name: str) -> list[str]:
        return [text.replace("\r\n", "\n") for text in self.posted.getlist(name) if text]

    def _press(self, outline: Outline, section: Section, verb: str, place: str) -> None:
        assert section.listing
        rows: list[Any] | None = value_at(outline.data, section.path)
        # Rows that are generated only while the list is left alone would vanish with the first of the GM's own.
        if verb == "adopt" or (verb == "add" and rows is None):
            rows = [*(rows or []), *section.generated_values]
        rows, self.anchor = rows or [], f"{section.id}-inside"
        at = next((at for at in range(len(rows)) if str(at) == place), None)
        if verb == "add":
            rows.append(blank_row(section, outline.world, rows))
            self.anchor = f"row-{section.name.replace('.', '-')}-{len(rows) - 1}"
        elif verb == "remove" and at is not None:
            del rows[at]
        elif verb == "up" and at:
            rows.insert(at - 1, rows.pop(at))
        elif verb in ("none", "generate"):
            rows = None if verb == "generate" and section.nullable else []
        if len(rows or []) > section.listing.most:
            self.notices.append(f"“{section.label}” can have at most {section.listing.most}.")
            del (rows or [])[section.listing.most :]
        put(outline.data, section.path, rows)


def _has_changed(section: Section, opened: dict[str, Any]) -> bool:
    return any(opened.get(box.name, box.texts) != box.texts for box in section.all_boxes)


def add_side(data: dict[str, Any], rules: ScenarioRules[Any], name: str = "") -> str:
    """Gives its key, which nothing left over from a removed side can name. Raises `Refused`."""
    if len(data["sides"]) >= MOST_SIDES:
        raise Refused(f"A scenario can have at most {MOST_SIDES} {rules.sides_word}.")
    key = new_key(rules.side_word, set(re.findall(r'"([a-z][a-z0-9-]*)"', json.dumps(data))))
    data["sides"] += rules.model.model_validate({"sides": [{"key": key, "name": name}]}).model_dump(mode="json")[
        "sides"
    ]
    return key


def remove_side(data: dict[str, Any], rules: ScenarioRules[Any], tables: Any, key: str) -> dict[str, Any]:
    """Its land becomes unclaimed, and the goals, treaties and wars that name it go with it."""
    _forget_side(Outline(World(rules, tables, rules.model.model_validate(data)), data), key)
    data["sides"] = [side for side in data["sides"] if side["key"] != key]
    kinds = [name for name, kind in rules.goals.items() if kind.needs("side")]
    for side in data["sides"]:
        side["goals"] = [goal for goal in side["goals"] if goal["side"] != key or goal["kind"] not in kinds]
    if "map" in data:
        data["map"]["owners"] = {hex: owner for hex, owner in data["map"]["owners"].items() if owner != key}
    return data


def _forget_side(outline: Outline, key: str) -> None:
    """A person who names it stays, with that box left alone. Any other row that names it goes."""
    for section in outline.scenario().sections:
        naming = [box for box in section.all_boxes if box.value == key and box.choices == outline.world.sides]
        for box in naming:
            put(outline.data, box.path, box.blank)
        for place, row in reversed(list(enumerate(section.rows))):
            if any(box in naming for box in row.boxes) and all(box.path[-1] != "name" for box in row.boxes):
                del value_at(outline.data, section.path)[place]
