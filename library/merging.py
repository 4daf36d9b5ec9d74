"""Putting together two people's changes to one text."""

from difflib import SequenceMatcher
from typing import NamedTuple


class Clash(Exception):
    """Both changed the same part."""


class Change(NamedTuple):
    start: int
    end: int
    lines: tuple[str, ...]


def either(base: str, mine: str, theirs: str) -> str:
    if base not in (mine, theirs) and mine != theirs:
        raise Clash
    return theirs if mine == base else mine


def merged(base: str, mine: str, theirs: str) -> str:
    if base in (mine, theirs) or mine == theirs:
        return either(base, mine, theirs)
    lines = base.split("\n")
    result: list[str] = []
    done = -1
    for change in sorted({*_changes(lines, mine), *_changes(lines, theirs)}):
        # Moving the ends of a GM-only section could leave the other writer's secret outside it.
        moves_a_section = any(":::" in line for line in (*lines[change.start : change.end], *change.lines))
        if change.start <= done or moves_a_section:
            raise Clash
        result += [*lines[max(done, 0) : change.start], *change.lines]
        done = change.end
    return "\n".join([*result, *lines[done:]])


def _changes(base: list[str], text: str) -> list[Change]:
    lines = text.split("\n")
    steps = SequenceMatcher(None, base, lines).get_opcodes()
    return [Change(start, end, tuple(lines[first:last])) for kind, start, end, first, last in steps if kind != "equal"]
