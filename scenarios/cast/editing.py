"""What a form of boxes does to a scenario's JSON. Only the boxes that were changed on it are saved."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict

from campaigns.lobby import Refused
from scenarios.cast.boxes import Box, store
from scenarios.cast.outline import Section
from scenarios.working import Work
from tabletop.model import Model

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

    @property
    def all_saved(self) -> bool:
        return not (self.refused or self.notices)

    def save(self, work: Work, rewrite: Callable[[dict[str, Any]], Any]) -> Work:
        """`Work.change`, with a refusal as a notice."""
        try:
            return work.change(rewrite)
        except Refused as refusal:
            self.notices.append(str(refusal))
            return Work.of(work.stored.pk, work.person)

    def mark(self, boxes: Iterable[Box]) -> None:
        for box in boxes:
            box.refused, box.fault = self.refused.get(box.name, (None, ""))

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

    def pressed(self, sections: Sequence[Section]) -> tuple[Section, str, int | None] | None:
        """The list whose button was pressed, the button's verb and its row, unless that can't be done now."""
        opened, _ = self._opened()
        verb, name, place = [*self.posted.get("_do", "").split(), "", "", ""][:3]
        section = next((each for each in sections if each.listing and each.name == name), None)
        if section and self.refused:
            self.notices.append("Mend the box that is marked, and then press that again.")
        elif section and (self._has_moved(section) or (verb != "add" and _has_changed(section, opened))):
            self.notices.append(f"Nothing was added, moved or removed. {OUT_OF_DATE}")
        elif section:
            return section, verb, next((at for at in range(len(section.rows)) if str(at) == place), None)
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


def _has_changed(section: Section, opened: dict[str, Any]) -> bool:
    return any(opened.get(box.name, box.texts) != box.texts for box in section.all_boxes)
