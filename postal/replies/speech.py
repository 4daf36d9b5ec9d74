"""Talk by mail. An order sent to the wrong letter must never be published, so what reads like one isn't posted."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from django.http import Http404

from campaigns.lobby import Refused
from campaigns.visit import Visit
from postal import conversation
from postal.composing import letter_for
from postal.content import aside, warning
from postal.hosts import one_line
from postal.models import Letter
from postal.replies import audiences, voicing
from postal.replies.objections import Objection
from postal.replies.orders import offers_to
from postal.replies.timing import starts_with_verb
from tabletop.characters import Character
from tabletop.commands import LONGEST_LETTER, read_commands
from talk import posting, readers, reading, rolls, threads
from talk.models import Thread
from talk.whispers import Aside

# The heading of a letter within the story. If it is part of an order, that order's verb is on another line.
_HEADING = re.compile(r"[*_ ]*(?:from|to|date|sent|subject|cc)[*_ ]*:", re.IGNORECASE)


@dataclass(frozen=True)
class Said:
    """`cast` is the audience that the writer believes the thread to have."""

    thread: Thread
    cast: str
    text: str = ""
    voice: Character | None = None
    ooc: bool = False
    asides: Sequence[Aside] = ()
    greeting: str = ""


def said_outright(visit: Visit, letter: Letter, text: str) -> Said | None:
    """A letter that starts `say:` or `tell NAME:` is one post, unless the game has a verb of that name."""
    greeting, text = audiences.past_greeting(text)
    # With nothing for the rest to read, a whisper can only go to a private thread.
    if whisper := voicing.WHISPER.match(text):
        text = f"tell {whisper['names']}:{text[whisper.end() :]}"
    text, name = voicing.without_voice(text)
    opening = _opening(visit, text)
    if opening is None:
        return None
    with _objecting():
        if opening["say"]:
            said = _in_the_thread_of(visit, letter)
        else:
            audience = threads.between(visit, audiences.listeners(visit, opening["names"]))
            said = Said(threads.thread_for(visit, audience), audience)
        said = _with_marks(visit, letter, said, text[opening.end() :].strip(), strictly=False)
        voice = voicing.voice_named(visit, name) if name else said.voice
    _check_rest(visit, letter, said.text)
    return replace(said, voice=voice, greeting=greeting)


def _with_marks(visit: Visit, letter: Letter, said: Said, text: str, *, strictly: bool) -> Said:
    ooc, text = voicing.leading_ooc(text)
    voice, text = voicing.leading_voice(visit, text, strictly=strictly)
    text, whispered = voicing.split_whispers(text)
    for _, whisper in whispered:
        _check_rest(visit, letter, whisper)
    asides = [Aside(audiences.listeners(visit, names), whisper) for names, whisper in whispered]
    return replace(said, text=text, voice=voice, ooc=ooc, asides=asides)


def _check_rest(visit: Visit, letter: Letter, text: str) -> None:
    """For words whose readers have been named."""
    if has_orders_below(visit, letter, text):
        raise _unposted("A later line reads like a command. Send talk and commands in separate letters.")
    refuse_private_line(visit, text, strictly=False)
    if any(_opening(visit, voicing.without_voice(line.strip())[0]) for line in text.split("\n")):
        raise _unposted("A later line starts another post. Send each “say:” or “tell NAME:” in a letter of its own.")


@contextmanager
def _objecting() -> Iterator[None]:
    try:
        yield
    except (Refused, audiences.UnclearName) as refusal:
        raise _unposted(str(refusal)) from None


def _opening(visit: Visit, text: str) -> re.Match[str] | None:
    opening = audiences.OPENING.match(text)
    verbs = [offer.verb for offer in offers_to(visit)]
    return opening if opening and ("say" if opening["say"] else "tell") not in verbs else None


def refuse_private_line(visit: Visit, text: str, *, strictly: bool) -> None:
    if line := audiences.private_line(visit, text[:LONGEST_LETTER], strictly=strictly):
        doubt = f"“{one_line(line, 80)}” seems meant for other readers than the rest, so none of your reply was used."
        advice = "To send it in private, start a letter of its own with “tell NAME:” or “petition:”."
        raise _unposted(f"{doubt} {advice}")


def refuse_talk_among_orders(visit: Visit, text: str) -> None:
    """The lines after it might be either, and an order's own prose may be published."""
    for line in text.split("\n"):
        is_told = _opening(visit, line.strip()) or voicing.WHISPER.match(line.strip())
        if is_told and audiences.private_line(visit, line, strictly=False):
            mixed = f"“{one_line(line, 80)}” is private talk. Send talk and commands in separate letters."
            raise Objection("nothing was played or posted", warning(mixed))


def has_orders_below(visit: Visit, letter: Letter, text: str) -> bool:
    """Whether any line but the first reads like a command."""
    return _reads_as_orders(visit, letter, text.partition("\n")[2])


def said_in_answer(visit: Visit, letter: Letter, text: str) -> Said:
    with _objecting():
        said = _with_marks(visit, letter, _in_the_thread_of(visit, letter), text.strip(), strictly=True)
    text = said.text
    if letter.details.get("whispered") and not said.asides:
        advice = "Start with “say:” if the whole scene may read it, or with “tell NAME:” if not."
        raise _unposted(
            f"That letter held a whisper, so your reply may be meant for fewer than would read it. {advice}"
        )
    refuse_private_line(visit, text, strictly=False)
    if line := audiences.private_line(visit, text[:LONGEST_LETTER], strictly=True):
        advice = "If it is, start a letter with “tell NAME:”. If it isn't, start with “say:”."
        raise _unposted(f"“{one_line(line, 80)}” may be meant for one reader alone. {advice}")
    if _reads_as_orders(visit, letter, text):
        advice = "To play it, send it again in reply to this letter. To post it, put “say:” in front, on the same line."
        raise _unposted(f"You replied to talk with what reads like a command. {advice}")
    return said


def _reads_as_orders(visit: Visit, letter: Letter, text: str) -> bool:
    lines = ["" if rolls.COMMAND.match(line.strip()) or _HEADING.match(line) else line for line in text.split("\n")]
    found = read_commands("\n".join(lines), offers_to(visit))
    verbs = [verb for asked in letter.asked.values() for verb in asked["verbs"]]
    late_order = any(starts_with_verb(line, verbs) and re.search(r"\d", line) for line in found.skipped)
    return bool(found.commands or found.problems or late_order)


def _in_the_thread_of(visit: Visit, letter: Letter) -> Said:
    slug = letter.details.get("thread")
    thread = Thread.objects.filter(campaign=visit.campaign, slug=slug).first() if slug else threads.thread_for(visit)
    if thread is None:
        raise _unposted("That thread is gone.")
    # A letter from 1.0.0 names no cast.
    return Said(thread, letter.details.get("cast", "" if thread.recast else thread.audience))


def _unposted(reason: str) -> Objection:
    return Objection("nothing was posted", warning(reason))


def say(visit: Visit, said: Said, key: str) -> Letter:
    marks: dict[str, Any] = {"voice": said.voice, "ooc": said.ooc, "asides": said.asides, "cast": said.cast}
    try:
        post = posting.post(said.thread, visit.person, said.text, key, route="mail", **marks)
    except posting.CastGrew as refusal:
        objection = _unposted(f"{refusal} Reply to this letter, starting with “say:”.")
        objection.details = {"cast": refusal.cast}
        raise objection from None
    except Refused as refusal:
        raise _unposted(str(refusal)) from None
    except Http404:
        raise _unposted("You can no longer read that thread.") from None
    blocks = conversation.receipt_blocks(reading.one(post, visit))
    if said.greeting:
        blocks.append(aside(f"Your greeting, “{said.greeting}”, was left out."))
    title = f"Posted: {readers.title_of(post.thread, visit)}"
    receipt = letter_for(visit, "answer", title, blocks)
    receipt.details = conversation.details_of(post.thread) | {"post": str(post.pk)}
    return receipt
