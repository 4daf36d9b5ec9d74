import re
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any

from tabletop.fields.base import Field, Schema

LONGEST_TEXT = 20_000
UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
SAMPLES = ("Ash", "Brísa of the Vale", 'O\'Neill, "the Bold"', "<b>&amp;</b>", "=1+1", "north; then 2 east")


def tidy_text(text: str, prose: bool = False) -> str:
    """Without control characters and stray space. Unless it is `prose`, it becomes one line."""
    text = UNSTORABLE.sub("", re.sub(r"\r\n?", "\n", text))
    return "\n".join(line.rstrip() for line in text.strip().split("\n")) if prose else " ".join(text.split())


@dataclass(frozen=True)
class Text(Field):
    """One line, or paragraphs if it is `prose`. Optional and left out, it is empty."""

    _: KW_ONLY
    longest: int = LONGEST_TEXT
    prose: bool = False
    markdown: bool = False  # Whether its prose will be shown as Markdown, so that its box has a toolbar.
    optional: bool = False
    for_gm: bool = False  # Whether no other player ever reads it, so that a muted player may still write it.

    def clean(self, value: Any) -> str:
        if value is not None and not isinstance(value, str):
            raise self.refuse(f"{self.label} must be text.")
        text = tidy_text(value or "", self.prose)
        if len(text) > self.longest:
            raise self.refuse(f"{self.label} has {len(text):,} characters, and the limit is {self.longest:,}.")
        if not text and not self.optional:
            raise self.refuse(f"{self.label} can't be empty.")
        return text

    def schema(self) -> Schema:
        return {"type": "string", "minLength": 0 if self.optional else 1, "maxLength": self.longest}

    def sample(self, rng: Random, zeal: float) -> str:
        return "" if self.optional and rng.random() >= zeal else rng.choice(SAMPLES)[: self.longest].strip()

    def describe(self, value: str) -> str:
        return value
