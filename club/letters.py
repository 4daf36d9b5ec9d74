"""Letters to people who aren't in the campaign. They belong to none, and say only what any member may know."""

import hashlib

from accounts.models import Person
from postal import outbox
from postal.content import Block
from postal.models import Letter

ABOUT = "club"


def send(person: Person, title: str, blocks: list[Block], once: str = "") -> None:
    """A person gets only one letter with the same `once`."""
    if not person.is_active:
        return
    letter = Letter(person=person, about=ABOUT, title=title[:200])
    letter.blocks = blocks
    if once:
        letter.name = hashlib.sha256(f"{ABOUT}:{person.pk}:{once}".encode()).hexdigest()
    outbox.post(letter)
