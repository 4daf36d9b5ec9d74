"""The pictures of a letter's prose. They go inside the message, since a mail program can't sign in to fetch them."""

from dataclasses import dataclass

from django.http import Http404

from campaigns.visit import Visit
from pictures import showing
from pictures.models import Copy
from postal.models import Letter
from prose.html import pictures_in

# Well under what mail servers take, and small enough for a reply that quotes it all to be read.
MOST_BYTES = 3_000_000
MOST_PICTURES = 30


@dataclass(frozen=True)
class Enclosure:
    """`postal.reading` knows its id and its name when they come back in a reply."""

    content_id: str
    name: str
    copy: Copy


def enclosures_of(letter: Letter) -> dict[str, Enclosure]:
    """By key: those that its reader may see now. When the room is used up they get smaller, and then are left out."""
    prose = [block for block in letter.blocks if block.kind == "prose"]
    keys = dict.fromkeys(key for block in prose for key in pictures_in(block.text))
    large = {key for block in prose if not block.small for key in pictures_in(block.text)}
    if not (keys and letter.campaign_id and letter.person):
        return {}
    try:
        visit = Visit.of(letter.campaign_id, letter.person)
    except Http404:
        return {}
    enclosures, room = {}, MOST_BYTES
    for number, key in enumerate(list(keys)[:MOST_PICTURES], 1):
        picture = showing.seen(visit, key)
        if picture is None:
            continue
        copy = picture.copy_at("medium" if key in large else "small")
        if len(copy.data) > room * 2 // 3:
            copy = picture.copy_at("small")
        if len(copy.data) <= room:
            room -= len(copy.data)
            name = f"regnal-letter-{number}.{copy.format}"
            enclosures[key] = Enclosure(f"{number}.{letter.key}@position.invalid", name, copy)
    return enclosures
