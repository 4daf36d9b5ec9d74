"""Talk by mail. An order sent to the wrong letter must never be published, so what reads like one isn't posted."""

import re
from dataclasses import dataclass

from django.http import Http404

from campaigns.lobby import Refused
from campaigns.visit import Visit
from postal import content, conversation
from postal.composing import letter_for
from postal.content import warning, words
from postal.models import Letter
from postal.replies.objections import Objection
from postal.replies.timing import starts_with_verb
from tabletop.commands import Reading, read_commands
from talk import posting, readers, threads, writing
from talk.models import Thread

_OPENING = re.compile(r"\s*(?:(say)|(tell) +([^:\n]{1,200}?)) *:", re.IGNORECASE)


@dataclass(frozen=True)
class Said:
    thread: Thread
    text: str


def said_outright(visit: Visit, letter: Letter, text: str) -> Said | None:
    """A letter that starts `say:` or `tell NAME:` is one post, unless the game has a verb of that name."""
    offers = [offer for ask in visit.asks for offer in ask.offers]
    opening = _OPENING.match(text)
    if opening is None or (opening[1] or opening[2]).lower() in [offer.verb for offer in offers]:
        return None
    post = text[opening.end() :].strip()
    if has_orders_below(visit, letter, post):
        raise _unposted("A later line reads like a command. Send talk and commands in separate letters.")
    if opening[2]:
        return Said(threads.thread_for(visit, threads.between(visit, _listeners(visit, opening[3]))), post)
    return Said(_thread_of(visit, letter), post)


def has_orders_below(visit: Visit, letter: Letter, text: str) -> bool:
    """Whether any line but the first reads like a command."""
    offers = [offer for ask in visit.asks for offer in ask.offers]
    return _reads_as_orders(letter, read_commands(text.partition("\n")[2], offers))


def said_in_answer(visit: Visit, letter: Letter, text: str, reading: Reading) -> Said:
    if _reads_as_orders(letter, reading):
        advice = "To play it, send it again in reply to this letter. To post it, put “say:” in front, on the same line."
        raise _unposted(f"You replied to talk with what reads like a command. {advice}")
    return Said(_thread_of(visit, letter), text)


def _reads_as_orders(letter: Letter, reading: Reading) -> bool:
    verbs = [verb for asked in letter.asked.values() for verb in asked["verbs"]]
    late_order = any(starts_with_verb(line, verbs) and re.search(r"\d", line) for line in reading.skipped)
    return bool(reading.commands or reading.problems or late_order)


def _thread_of(visit: Visit, letter: Letter) -> Thread:
    slug = letter.details.get("thread")
    thread = Thread.objects.filter(campaign=visit.campaign, slug=slug).first() if slug else threads.thread_for(visit)
    if thread is None:
        raise _unposted("That thread is gone.")
    return thread


def _listeners(visit: Visit, typed: str) -> list[str]:
    names = threads.correspondents(visit)
    keys = []
    for wanted in re.split(r", *(?:and )?| and ", typed.casefold()):
        spellings = {key: (name.casefold(), name.casefold().removeprefix("the ")) for key, name in names.items()}
        exact = [key for key, ways in spellings.items() if wanted in ways]
        fitting = exact or [key for key, ways in spellings.items() if ways[1].startswith(wanted) and len(wanted) > 1]
        if len(fitting) != 1:
            raise _unposted(
                f"“{wanted}” doesn't name one player. You can tell: {', '.join(names.values()) or 'nobody yet'}."
            )
        keys += fitting
    return keys


def _unposted(reason: str) -> Objection:
    return Objection("nothing was posted", warning(reason))


def say(visit: Visit, said: Said, key: str) -> Letter:
    try:
        post = posting.post(said.thread, visit.person, said.text, key, route="mail")
    except Refused as refusal:
        raise _unposted(str(refusal)) from None
    except Http404:
        raise _unposted("You can no longer read that thread.") from None
    blocks = [words(readers.who_can_read(post.thread, visit)), content.post(writing.as_text(post))]
    title = f"Posted: {readers.title_of(post.thread, visit)}"
    receipt = letter_for(visit, "answer", title, blocks)
    receipt.details = conversation.details_of(post.thread)
    return receipt
