"""From a file or pasted lines, by way of a preview, to a table of the GM's own or one of the game's."""

import json
from dataclasses import asdict
from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.models import Person
from campaigns.lobby import Refused
from houserules.models import Upload
from houserules.own_tables import MOST_CHARACTERS
from houserules.parts import Part
from houserules.shapes import MOST_ENTRIES
from tabletop.fields.text import UNSTORABLE
from tabletop.formulas import DIGIT_DICE, bounds
from tabletop.text_tables import LONGEST_NAME
from talk.tables import spoken

KEPT_FOR = timedelta(days=1)
MOST_UPLOADS = 5
MOST_JOINED = 50
NEEDS_EFFECTS = "Needs effects: no row of the game’s table matches this one."

Table = dict[str, Any]
"""The JSON of a `TextTable` that may yet have gaps, with the reader's `problems` and `notes`."""


def read_upload(person: Person, data: bytes | str, file_name: str = "") -> Upload:
    """Bytes are a file, and a text was pasted. Raises `Refused`."""
    # Imported here, since an idle server has no need of the readers and their libraries.
    from tabletop.table_import import read_pasted_tables, read_tables
    from tabletop.text_files import Unreadable

    try:
        read = read_pasted_tables(data) if isinstance(data, str) else read_tables(data, file_name)
    except Unreadable as unreadable:
        raise Refused(str(unreadable)) from None
    tables = [asdict(table) for table in read]
    for table in tables:
        table["name"] = table["name"][:LONGEST_NAME].strip()
        table["rows"] = [
            {"low": row["low"], "high": row["high"], "label": row["text"], "description": row["description"]}
            for row in table["rows"]
        ]
    older = Upload.objects.filter(person=person).order_by("-at").values_list("pk", flat=True)[MOST_UPLOADS - 1 :]
    Upload.objects.filter(Q(at__lt=timezone.now() - KEPT_FOR) | Q(pk__in=list(older))).delete()
    pasted = UNSTORABLE.sub("", data) if isinstance(data, str) else ""
    return Upload.objects.create(person=person, pasted=pasted, tables=json.dumps(tables, ensure_ascii=False))


def as_lines(table: Table) -> str:
    """Text that the reader gives this table back from, for mending many rows at a go."""
    lines = [f"# {table['name']} ({table['dice']})", " ".join(table["description"].split()), ""]
    for row in table["rows"]:
        totals = row["low"] if row["low"] == row["high"] else f"{row['low']} to {row['high']}"
        lines.append(f"{totals}: {row['label']}{' ### ' * bool(row['description'])}{row['description']}")
    return "\n".join(lines)


def evened(rows: list[Any], dice: str) -> list[Any]:
    """Rows that share a total are joined, as Foundry gives them all, and a total with no row gets one."""
    least, most = bounds(dice) or (rows[0]["low"], rows[0]["high"])
    edges = sorted({least, most + 1, *(edge for row in rows for edge in (row["low"], row["high"] + 1))})
    waiting, covering, even, size = rows[::-1], [], [], 0
    for low, end in pairwise(edges):
        while waiting and waiting[-1]["low"] == low:
            covering.append(waiting.pop())
        covering = [row for row in covering if row["high"] >= low]
        if covering or any(low <= face < end for face in DIGIT_DICE.get(dice, [low])):
            words = {key: "; ".join(filter(None, (row[key] for row in covering))) for key in ("label", "description")}
            even.append({"low": low, "high": end - 1, **words, "label": words["label"] or "Nothing"})
            size += sum(map(len, words.values()))
        if len(covering) > MOST_JOINED or size > MOST_CHARACTERS:
            raise Refused(f"Too many rows overlap, by the total {low}. Edit the table as text instead.")
    return even


def in_place_of(part: Part, table: Table) -> tuple[Any, list[str]]:
    """The game's table with these dice and rows, and what the GM should know of each row."""
    if len(table["rows"]) > MOST_ENTRIES:
        raise Refused(
            f"One of the game’s tables can have at most {MOST_ENTRIES} rows. Keep this as a table of your own."
        )
    old_rows = part.value["rows"]
    by_name = [_named(old_rows, row) for row in table["rows"]]
    rows, notes = [], []
    for row, old in zip(table["rows"], by_name, strict=True):
        new = {"low": row["low"], "high": row["high"], "label": row["label"]}
        spans = (each for each in old_rows if (each["low"], each["high"]) == (row["low"], row["high"]))
        if old:
            rows.append(old | new)
            notes.append("")
        elif table["dice"] == part.value["dice"] and (old := next(spans, None)) and old not in by_name:
            rows.append(old | new | {"story": row["description"]})
            notes.append(f"Check the effects: they are those of “{old['label']}”, which had the same totals.")
        else:
            rows.append(new | {"effects": [], "modifier": 0, "story": row["description"]})
            notes.append(NEEDS_EFFECTS)
    return part.value | {"dice": table["dice"], "rows": rows}, notes


def _named(old_rows: list[Any], row: Any) -> Any:
    """The row with the longest name that the new text starts with, as in "Plagiarism: fight a duel"."""
    words = spoken(row["label"])
    fitting = [old for old in old_rows if (name := spoken(old["label"])) and words[: len(name)] == name]
    return max(fitting, key=lambda old: (len(spoken(old["label"])), -abs(old["low"] - row["low"])), default=None)
