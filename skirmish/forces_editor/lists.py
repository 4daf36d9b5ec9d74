"""What the buttons beside a list do, and the keys that follow the names in it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from campaigns.lobby import Refused
from houserules.edits import new_key
from scenarios.cast.outline import Section
from skirmish.forces_editor.boxes import Data
from skirmish.rules.forces import SIDES
from skirmish.rules.scenario import NOBODY


def must_have_room(section: Section) -> None:
    assert section.listing
    if len(section.rows) >= section.listing.most:
        raise Refused(f"There is room for {section.listing.most} here.")


def rearrange(section: Section, rows: list[Any], verb: str, place: int | None, new: Any) -> str:
    """Gives the id of what the page should then show. Raises `Refused`."""
    if verb in ("add", "copy"):
        must_have_room(section)
        rows.append(new)
        return section.row_id(len(rows) - 1)
    if verb == "remove" and place is not None:
        del rows[place]
    elif verb == "up" and place:
        rows.insert(place - 1, rows.pop(place))
    return f"{section.id}-inside"


def unused_name(stem: str, taken: Iterable[str]) -> str:
    names = set(taken)
    tries = (f"{stem[:70]} {number}" if number > 1 else stem for number in range(1, len(names) + 2))
    return next(name for name in tries if name not in names)


def units_in(data: Data) -> list[Data]:
    return [unit for side in SIDES for unit in data[side]]


def groups_in(data: Data) -> Iterator[Data]:
    return (group for unit in units_in(data) for group in unit["figures"])


def key_for(data: Data, name: str, own: str = "") -> str:
    """For a unit or a named figure. Players write it in orders by mail, so it is made from the name."""
    taken = {NOBODY, *(each.get("key", "") for each in (*units_in(data), *groups_in(data)))} - {own}
    key = new_key(name, taken)
    # Figures with no name are numbered after their kind, as in "archer-2".
    if re.fullmatch(r".+-\d+", key) and key.rpartition("-")[0] in data["troops"]:
        return new_key(f"the {name}", taken)
    return key


def rekey(data: Data, holder: Data, key: str) -> None:
    """Whatever names a unit or a figure goes on naming it."""
    old, holder["key"] = holder["key"], key
    if not old or not key:
        return
    for side in SIDES:
        for objective in data["victory"][side]["objectives"]:
            if objective["who"] == old:
                objective["who"] = key
    if data["parts"]["pen_guards"] == old:
        data["parts"]["pen_guards"] = key
