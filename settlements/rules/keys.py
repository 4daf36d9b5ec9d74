import re
from collections.abc import Container
from itertools import count

from settlements.rules.state import Realm
from tabletop.names import plain_letters

LONGEST_STEM = 60


def fresh_key(name: str, *taken: Container[str], ending: str = "") -> str:
    """A key that can be typed in a letter, and is in none of `taken`."""
    plain = plain_letters(name)
    stem = "-".join(re.findall("[a-z]+", plain[:LONGEST_STEM])) or "nameless"
    keys = (f"{stem}{number if number > 1 else ''}{ending}" for number in count(1))
    return next(key for key in keys if not any(key in each for each in taken))


def person_key(realm: Realm, name: str) -> str:
    """Once anyone is forgotten (BH10), a new key ends with its round, so that it can't be one that the record has."""
    ending = f"-{realm.round}" if realm.forgotten else ""
    return fresh_key(name, realm.characters, realm.dead, realm.retired, ending=ending)


def stem_of(key: str) -> str:
    return key.rstrip("-0123456789")
