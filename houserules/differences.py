"""What differs between two copies of a game's tables, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Literal

from houserules.parts import Part, same
from houserules.shapes import Collection, Record, Scalar, Text

LONGEST_WORDS = 300
SHORT_LIST = 120
FEW_ROWS = 2
MOST_ROWS_LISTED = 30


@dataclass(frozen=True)
class Difference:
    """With no `before` the part was added, and with no `after` it was removed. Those `of` rows list a table's rows."""

    part: Part
    before: str | None
    after: str | None
    of: Literal["value", "order", "rows"] = "value"

    @property
    def change(self) -> str:
        if self.before is None or self.after is None:
            return f"{'removed' if self.after is None else 'added'} ({_clipped(self.before or self.after or '')})"
        if self.of == "rows":
            return f"rewritten ({self.part.words})"
        return f"{'order of ' * (self.of == 'order')}{_clipped(self.before)} → {_clipped(self.after)}"

    @property
    def details(self) -> list[str]:
        """What `change` leaves out, for whoever opens it."""
        return [f"Before, on {self.before}", f"Now, on {self.after}"] if self.of == "rows" else []

    @property
    def where(self) -> str:
        """Within its page."""
        return self.part.trail.removeprefix(self.part.page.trail).removeprefix(" › ")

    def __str__(self) -> str:
        return f"{self.part.trail}: {self.change}"


def _clipped(words: str) -> str:
    return words if len(words) <= LONGEST_WORDS else f"{words[: LONGEST_WORDS - 1]}…"


def _quoted(part: Part) -> str:
    return f"“{part.words}”" if isinstance(part.shape, Text) and part.value else part.words


def differences(before: Part, after: Part) -> Iterator[Difference]:
    if same(before.value, after.value):
        return
    if before.shape is not after.shape or _is_told_whole(before, after):
        yield Difference(after, _quoted(before), _quoted(after))
        return
    paired = pairs(before, after)
    if after.is_roll_table and _is_rewritten(before, after):
        yield Difference(after, _listed(before), _listed(after), of="rows")
        paired = [(old, new) for old, new in paired if new and new.step not in ("dice", "rows")]
    for old, new in paired:
        if old and new:
            yield from differences(old, new)
        elif part := old or new:
            yield Difference(part, old.words if old else None, new.words if new else None)
    if not after.is_rows:
        yield from _order(before, after, [(old, new) for old, new in paired if old and new])


def _is_rewritten(before: Part, after: Part) -> bool:
    """When most rows are gone or new, setting one against another tells nothing."""
    old, new = ({(row["low"], row["high"], row["label"]) for row in each.value["rows"]} for each in (before, after))
    kept = len(old & new)
    return max(len(old), len(new)) - kept > max(kept, FEW_ROWS)


def _listed(table: Part) -> str:
    rows = table.children["rows"].children
    told = [f"{row.id} {_clipped(row.words)}" for row in islice(rows.values(), MOST_ROWS_LISTED)]
    more = [f"and {len(rows) - len(told):,} more"] * (len(rows) > len(told))
    return f"{table.value['dice']}: {'; '.join(told + more)}"


def _is_told_whole(before: Part, after: Part) -> bool:
    shape = after.shape
    if isinstance(shape, Collection) and not (shape.key or shape.is_catalogue or shape.holds_rows):
        short = max(len(before.words), len(after.words)) <= SHORT_LIST
        return before.words != after.words and (short or isinstance(shape.item, Scalar))
    return not isinstance(shape, Collection) and not (isinstance(shape, Record) and shape.model)


def pairs(before: Part, after: Part) -> list[tuple[Part | None, Part | None]]:
    """The children that stand for each other, in the new order; then those that were removed."""
    shape, old, new = after.shape, dict(before.children), list(after.children.values())
    by_place = isinstance(shape, Collection) and not (shape.key or shape.is_catalogue or shape.holds_rows)
    found: dict[str, Part] = {}
    for each in new:
        twins = (key for key, other in old.items() if same(other.value, each.value)) if by_place else [each.id]
        if (key := next((key for key in twins if key in old), None)) is not None:
            found[each.id] = old.pop(key)
    unmatched = [each for each in new if each.id not in found]
    if by_place or after.is_rows:
        found |= {each.id: old.pop(key) for each, key in zip(unmatched, list(old), strict=False)}
    elif isinstance(shape, Collection) and not shape.key and len(old) == len(unmatched) == 1:
        (key,), (renamed,) = old, unmatched
        if old[key].step == renamed.step:
            found[renamed.id] = old.pop(key)
    return [*((found.get(each.id), each) for each in new), *((each, None) for each in old.values())]


def _order(before: Part, after: Part, kept: list[tuple[Part, Part]]) -> Iterator[Difference]:
    places = {id_: place for place, id_ in enumerate(before.children)}
    earlier = sorted(kept, key=lambda pair: places[pair[0].id])
    if moved := [place for place, pair in enumerate(kept) if pair is not earlier[place]]:
        was, now = (", ".join(old.label for old, _ in each[moved[0] : moved[-1] + 1]) for each in (earlier, kept))
        yield Difference(after, was, now, of="order")


def by_page(found: list[Difference]) -> list[tuple[Part, list[Difference]]]:
    first = {each.part.page.address: place for place, each in reversed(list(enumerate(found)))}
    ordered = sorted(found, key=lambda each: first[each.part.page.address])
    groups = [list(group) for _, group in groupby(ordered, key=lambda each: each.part.page.address)]
    return [(group[0].part.page, group) for group in groups]
