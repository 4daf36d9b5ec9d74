"""Small pieces of English for the journal and the forms."""

import re
import unicodedata
from collections.abc import Container, Iterable
from itertools import count


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def plus(number: int, label: str) -> str:
    """A modifier inside a sum, as " − 1 outlaw", or nothing if it is 0."""
    return f" {'+' if number > 0 else '−'} {abs(number)} {label}" if number else ""


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(things: Iterable[str]) -> str:
    *first, last = list(things) or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


def fresh_key(name: str, *taken: Container[str]) -> str:
    """A key that can be typed in a letter, and is in none of `taken`."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z]+", plain)) or "nameless"
    keys = (stem if number == 1 else f"{stem}{number}" for number in count(1))
    return next(key for key in keys if not any(key in each for each in taken))
