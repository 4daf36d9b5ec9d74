"""A game's `how-to-play.md`: one screen for a newcomer, and then, under "Hints", a heading for each step's hint."""

from dataclasses import dataclass, field
from pathlib import Path

from django.utils.safestring import SafeString

from campaigns.rulebook import Part, rulebook_of

HINTS = "Hints"


@dataclass(frozen=True)
class Guide:
    page: Part | None = None
    hints: dict[str, SafeString] = field(default_factory=dict)


def guide_of(path: Path) -> Guide:
    if not path.exists():
        return Guide()
    whole = rulebook_of(path)
    page = Part(whole.title, whole.html, parts=[chapter for chapter in whole.parts if chapter.title != HINTS])
    hints = {hint.title: hint.html for chapter in whole.parts if chapter.title == HINTS for hint in chapter.parts}
    return Guide(page, hints)
