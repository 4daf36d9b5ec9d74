"""A member's private notes. Saving them writes no entry and moves no revision, so nobody else can tell."""

import re

from django.db import transaction

from accounts.quick_limits import QuickLimit
from campaigns.lobby import Refused
from campaigns.visit import Visit
from members.models import Note

LONGEST = 50_000
SAVES = QuickLimit("notes", 6000, "You can save your notes at most 6,000 times a minute.")
DIVIDER = "\n\n— — —\n\n"
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class TooLong(Refused):
    pass


def note_of(visit: Visit) -> Note:
    return Note.objects.filter(campaign=visit.campaign, person=visit.person).first() or Note()


@transaction.atomic
def save(visit: Visit, text: str, *, version: int | None = None, form: str = "") -> Note:
    """`version` is the one that the writer began from. If another page has saved since, both texts are kept."""
    SAVES.spend(visit.person.pk)
    if UNSTORABLE.search(text):
        raise Refused("The notes hold a character that can’t be stored, such as a NUL.")
    note, _ = Note.objects.select_for_update().get_or_create(campaign=visit.campaign, person=visit.person)
    overtaken = version not in (None, note.version) and form != note.form
    if overtaken and note.text not in text:
        text = f"{text}{DIVIDER}{note.text}"
    if len(text) > LONGEST:
        raise TooLong(f"Notes may have at most {LONGEST:,} characters, and these have {len(text):,}.")
    note.text, note.version, note.form = text, note.version + 1, form
    note.save()
    return note
