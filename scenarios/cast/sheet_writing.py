"""The cast as one table: a row for the world, for each side, and for each person or other part of those."""

from collections.abc import Iterator

from django.utils.text import capfirst

from scenarios.cast.boxes import Box
from scenarios.cast.outline import Outline, Part, Section

PART = "Part"


def has_own_row(section: Section) -> bool:
    """The boxes of any other section are in its side's row."""
    return bool(section.listing or section.name_box)


def heading(section: Section, box: Box) -> str:
    return box.label if box.label == section.label else f"{section.label}: {box.label}"


def cast_rows(outline: Outline) -> list[list[object]]:
    """It holds what the GM has set, and no briefings."""
    side = capfirst(outline.world.rules.side_word)
    records = [
        {side: part.label if part.key else "", PART: kind, **cells}
        for part in (*outline.sides(), outline.scenario())
        for kind, cells in _records(part)
    ]
    columns = list(dict.fromkeys([side, PART, "Name", *(column for record in records for column in record)]))
    return [list(columns), *([record.get(column, "") for column in columns] for record in records)]


def _records(part: Part) -> Iterator[tuple[str, dict[str, object]]]:
    own = {box.label: _cell(box) for box in part.boxes if box.path[-1] != "name"}
    for section in part.sections:
        if not has_own_row(section):
            own |= {heading(section, box): _cell(box) for box in section.boxes}
    yield "", own
    for section in filter(has_own_row, part.sections):
        for boxes in [row.boxes for row in section.rows] if section.listing else [section.boxes]:
            yield section.label, {box.label: _cell(box) for box in boxes}


def _cell(box: Box) -> object:
    if box.kind == "number":
        return box.value
    return "None at all" if box.texts == ["-"] and box.many else box.words if box.texts else ""
