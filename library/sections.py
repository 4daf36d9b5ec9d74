"""GM-only sections, which run from `:::gm` to `:::`. They are cut out before any Markdown is read.

So no mistake in the Markdown round one can open it, and one that is never closed runs to the end of the page.
"""

import re
from typing import NamedTuple

from campaigns.lobby import Refused

OPENING = r":{3,9}[ \t]{0,9}(?:gm(?:[- ]only)?|secret)\b"
SECTION = re.compile(rf"{OPENING}(.*?)(?:(?={OPENING})|^[ \t]*:{{3,}}[ \t]*$|:{{3,9}}[ \t]*$|\Z)", re.I | re.S | re.M)
MISTYPED = re.compile(r"^.*(?::::|::[ \t]?gm\b).*$", re.I | re.M)


class Stretch(NamedTuple):
    text: str
    gm_only: bool


def stretches(text: str) -> list[Stretch]:
    pieces = enumerate(SECTION.split(text))
    return [Stretch(piece.strip(), place % 2 == 1) for place, piece in pieces if piece.strip()]


def without_gm_sections(text: str) -> str:
    return "\n\n".join(each.text for each in stretches(text) if not each.gm_only)


def gm_sections(text: str) -> set[str]:
    return {each.text for each in stretches(text) if each.gm_only}


def has_gm_sections(text: str) -> bool:
    return SECTION.search(text) is not None


def refuse_mistyped(text: str) -> None:
    """A mark that belongs to no section may be the end of one whose start was mistyped."""
    if stray := MISTYPED.search(without_gm_sections(text)):
        raise Refused(
            f"“{stray[0][:40]}” is outside any GM-only section, so nothing was saved. "
            "A section starts with a line :::gm and ends with a line :::"
        )
