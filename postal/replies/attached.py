"""A reply's attachments. Its pictures are taken only when there is somewhere to put them, and the rest are named."""

import re
from collections.abc import Sequence
from dataclasses import replace

from accounts.limits import Limited
from campaigns.visit import Visit
from pictures import uploading
from pictures.decoding import Decoded
from pictures.errors import BadPicture
from pictures.models import Picture
from postal.hosts import one_line
from postal.reading import TALLEST_LOGO, Attachment, Standing
from postal.replies.orders import Play
from tabletop.fields import Text

MOST_PICTURES = 10
# After the writer's sign-off, only a picture that is longer than this is too large to be part of a signature.
LONGEST_LOGO = 700
UNUSED = "Not used. A picture goes with talk, a petition, one written order, or the word “portrait” or “arms”."
LOGO = "Taken for part of your signature. If it isn't, attach it as a file."
REASONS = {Standing.SIGNATURE: LOGO, Standing.QUOTED: "It belongs to a quoted letter."}
# What Gmail, Outlook and Apple Mail leave in the plain text, where a picture stood.
_STAND_IN = re.compile(r"\[(?:image: |cid:)[^\[\]]{0,300}\]|<[\w .-]{1,100}\.(?:jpe?g|png|gif|heic)>", re.IGNORECASE)


class Attached:
    def __init__(self, visit: Visit, files: Sequence[Attachment]) -> None:
        self.visit = visit
        self.files = files
        self.waiting = [file for file in files if file.picture is not None and file.standing not in REASONS]
        self.notes: list[str] = []

    def without_stand_ins(self, text: str) -> str:
        return _STAND_IN.sub("", text).strip() if self.files else text

    def take(self) -> list[Picture]:
        """Call it outside any transaction."""
        taken: list[Picture] = []
        for file in self.waiting:
            try:
                if len(taken) == MOST_PICTURES:
                    raise BadPicture(f"A reply may have at most {MOST_PICTURES} pictures.")
                taken.append(self._taken(file))
            except (BadPicture, Limited) as refusal:
                self._note(file, str(refusal))
        self.waiting = []
        return taken

    def _taken(self, file: Attachment) -> Picture:
        decoded = uploading.read(self.visit, file.picture or b"")
        if _is_a_logo(file, decoded):
            raise BadPicture(LOGO)
        picture = uploading.store(self.visit.campaign, self.visit.person, decoded, file.name)
        if decoded.moved:
            self._note(file, uploading.STILL)
        return picture

    def added_to(self, text: str) -> str:
        return "\n\n".join([text, *(picture.markdown for picture in self.take())]).strip()

    def added_to_orders(self, plays: list[Play]) -> list[Play]:
        """Only if the reply has just one piece of writing, since each may have other readers."""
        places = [
            (play, field.name)
            for play in plays
            for field in play.ask.offer(play.move.verb).fields
            if isinstance(field, Text) and field.markdown and play.move.args.get(field.name)
        ]
        if len(places) != 1 or not self.waiting:
            return plays
        play, name = places[0]
        move = play.move.model_copy(update={"args": play.move.args | {name: self.added_to(play.move.args[name])}})
        return [replace(each, move=move) if each is play else each for each in plays]

    def _note(self, file: Attachment, reason: str) -> None:
        self.notes.append(_named(file, reason))

    def left_out(self) -> list[str]:
        """A line for each that wasn't used whole."""
        lines = [f"Attached, and never read: {one_line(file.name, 100)}" for file in self.files if file.picture is None]
        pictures = [file for file in self.files if file.picture is not None]
        lines += [_named(file, REASONS[file.standing]) for file in pictures if file.standing in REASONS]
        return [*lines, *self.notes, *(_named(file, UNUSED) for file in self.waiting)]


def _named(file: Attachment, reason: str) -> str:
    return f"The picture “{one_line(file.name, 100)}”: {reason}"


def _is_a_logo(file: Attachment, decoded: Decoded) -> bool:
    whole = decoded.copies[0]
    if file.standing == Standing.SIGNED_OFF:
        return max(whole.width, whole.height) <= LONGEST_LOGO or whole.width >= 3 * whole.height
    return file.standing == Standing.IN_THE_TEXT and whole.height <= TALLEST_LOGO
