import re
from collections.abc import Container
from itertools import count

from tabletop.names import plain_letters


def fresh_key(name: str, *taken: Container[str]) -> str:
    """A key that can be typed in a letter, and is in none of `taken`."""
    plain = plain_letters(name)
    stem = "-".join(re.findall("[a-z]+", plain)) or "nameless"
    keys = (stem if number == 1 else f"{stem}{number}" for number in count(1))
    return next(key for key in keys if not any(key in each for each in taken))
