"""Parts of a post for some of its readers. Each rides in a post that all can read, so no number or count betrays it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from campaigns.lobby import Refused
from campaigns.visit import Visit
from prose.parsing import fenced_lines
from tabletop.seats import GM
from talk import writing
from talk.models import Post, Thread, Whisper
from talk.readers import cast_of

MOST = 10
ALONE = (
    "A whisper goes inside a post that the whole scene reads. Write something for them too, or start a private thread."
)
TYPED = re.compile(r"\s*/(?:w|whisper)\s", re.IGNORECASE)


@dataclass(frozen=True)
class Aside:
    """A whisper as its writer sent it."""

    to: Collection[str]
    text: str


def listeners(thread: Thread, visit: Visit) -> dict[str, str]:
    """The keys and names of those to whom the reader can whisper."""
    if not visit.campaign.started:
        return {}
    bots = [seat.key for seat in visit.seats if seat.bot]
    return {key: name for key, name in cast_of(thread, visit).items() if key not in [*visit.answers_for, *bots]}


def few(asides: Sequence[Aside]) -> Sequence[Aside]:
    if len(asides) > MOST:
        raise Refused(f"A post can have at most {MOST} whispers.")
    return asides


def checked(visit: Visit, post: Post, aside: Aside) -> Whisper:
    if not visit.campaign.started:
        raise Refused("Whispers can be sent once the campaign has started.")
    if not aside.to:
        raise Refused("Choose who hears the whisper.")
    cast = cast_of(post.thread, visit)
    for key in aside.to:
        if key not in cast:
            name = visit.seats_by_key[key].name if key in visit.seats_by_key else writing.printable(key[:20])
            raise Refused(f"“{name}” isn't in this scene, so can't hear a whisper in it.")
    if not writing.printable(aside.text):
        raise Refused("You chose who hears a whisper, but wrote nothing in it.")
    to = set(aside.to)
    if GM in to:  # If the GM plays, they hear it by their seat.
        to |= {seat.key for seat in visit.seats if seat.person_id and seat.person_id == visit.campaign.gm_id}
    return Whisper(post=post, to=" ".join(sorted(to)), text=tidy(aside.text))


def tidy(text: str) -> str:
    text = writing.tidy(text)
    if writing.rolls_asked(text):
        raise Refused("A whisper can't hold a roll, which the whole scene would see. Roll in a private thread.")
    return text


def refuse_typed_whisper(text: str) -> None:
    """Other sites whisper with `/w Bob`. Here that would be read by everyone."""
    fenced = fenced_lines(text)
    for number, line in enumerate(text.split("\n")):
        if number not in fenced and TYPED.match(line):
            raise Refused(f"Line {number + 1} looks like a whisper, but everyone here would read it. Send it as one.")
