"""What the buttons of a list in the cast do."""

from typing import Any

from scenarios.cast.boxes import put, value_at
from scenarios.cast.editing import Edit
from scenarios.cast.outline import Outline, Section, blank_row


def press(edit: Edit, outline: Outline, section: Section, verb: str, at: int | None) -> None:
    assert section.listing
    rows: list[Any] | None = value_at(outline.data, section.path)
    # Rows that are generated only while the list is left alone would vanish with the first of the GM's own.
    if verb == "adopt" or (verb == "add" and rows is None):
        rows = [*(rows or []), *section.generated_values]
    rows, edit.anchor = rows or [], f"{section.id}-inside"
    if verb == "add":
        rows.append(blank_row(section, outline.world, rows))
        edit.anchor = section.row_id(len(rows) - 1)
    elif verb == "remove" and at is not None:
        del rows[at]
    elif verb == "up" and at:
        rows.insert(at - 1, rows.pop(at))
    elif verb in ("none", "generate"):
        rows = None if verb == "generate" and section.nullable else []
    if len(rows or []) > section.listing.most:
        edit.notices.append(f"“{section.label}” can have at most {section.listing.most}.")
        del (rows or [])[section.listing.most :]
    put(outline.data, section.path, rows)
