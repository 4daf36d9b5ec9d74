"""Petitions by mail: a player's making or withdrawing one, and a GM's plain answer."""

import re
from collections.abc import Callable
from functools import partial

from campaigns.lobby import Refused
from campaigns.visit import Visit
from postal.composing import letter_for
from postal.content import aside, items, warning, words
from postal.hosts import one_line
from postal.models import Letter
from postal.replies import audiences, speech
from postal.replies.attached import Attached
from postal.replies.objections import Objection
from postal.rulings import quoted
from rulings import petitions
from rulings.models import Petition
from rulings.ruling import make_ruling
from tabletop.errors import Illegal

_PETITION = re.compile(r"\s*(?:(open|public)|private|secret)? *petition *(?::|\n)", re.IGNORECASE)
_WITHDRAWAL = re.compile(r"\s*withdraw +(?:my +|the +)?petition *#?([0-9]{1,4})?[.! ]*(?:\n|$)", re.IGNORECASE)
_ANSWER = re.compile(r"\s*(?:(grant(?:ed)?)|declined?) *:", re.IGNORECASE)


def asked_for(visit: Visit, letter: Letter, text: str, attached: Attached, key: str) -> Callable[[], Letter] | None:
    """The deed, if the letter starts with one of these. All the rest of it is the petition, or the reason."""
    _, text = audiences.past_greeting(text)
    if opening := _PETITION.match(text):
        if opening[1]:
            speech.refuse_private_line(visit, text[opening.end() :], strictly=False)
        if opening[1] and speech.has_orders_below(visit, letter, text.strip()):
            raise _refused("A later line reads like a command, which mustn't be published. Send it by itself.")
        act = partial(_make, visit, attached.added_to(text[opening.end() :]), not opening[1], key)
    elif opening := _WITHDRAWAL.match(text):
        act = partial(_withdraw, visit, _meant(visit, letter, opening[1]))
    elif visit.is_gm and (petition := _about(visit, letter)) and (opening := _ANSWER.match(text)):
        if not petition.private:
            speech.refuse_private_line(visit, text[opening.end() :], strictly=False)
        act = partial(_answer, visit, petition, attached.added_to(text[opening.end() :]), bool(opening[1]), key)
    else:
        return None
    return partial(_do, act, speech.has_orders_below(visit, letter, text.strip()))


def _do(act: Callable[[], Letter], orders_below: bool) -> Letter:
    """Prose can start a line with a verb by chance, so that only earns a warning."""
    try:
        receipt = act()
    except (Refused, Illegal) as refusal:
        raise _refused(str(refusal)) from None
    if orders_below:
        unplayed = "A later line reads like a command, and wasn't played. Send commands in a letter of their own."
        receipt.blocks = [warning(unplayed), *receipt.blocks]
    return receipt


def _refused(reason: str) -> Objection:
    return Objection("nothing was done", warning(reason))


def _about(visit: Visit, letter: Letter) -> Petition | None:
    slug = letter.details.get("petition")
    return petitions.readable(visit).filter(slug=slug).first() if slug else None


def _meant(visit: Visit, letter: Letter, number: str | None) -> Petition:
    """Numbers count all of the seat's petitions, so that they stay the same as some are answered."""
    own = dict(enumerate(petitions.readable(visit).filter(seat=visit.viewer), start=1))
    waiting = {place: petition for place, petition in own.items() if petition.waits}
    if found := own.get(int(number)) if number else _about(visit, letter):
        return found
    if len(waiting) == 1 and not number:
        return next(iter(waiting.values()))
    if not waiting:
        raise _refused("You have no petition waiting.")
    choices = [f"withdraw petition {place} (“{one_line(petition.text, 60)}”)" for place, petition in waiting.items()]
    raise Objection("which petition?", words("Send one of these:"), items(choices))


def _make(visit: Visit, text: str, private: bool, key: str) -> Letter:
    petition = petitions.petition(visit.campaign.pk, visit.person, text, private=private, key=key)
    blocks = [
        *quoted(visit, petition),
        aside("You will be told the answer. Until then, you can reply “withdraw petition”."),
    ]
    receipt = letter_for(visit, "answer", "Receipt: your petition is with the GM", blocks)
    receipt.details = {"petition": petition.slug}
    return receipt


def _withdraw(visit: Visit, petition: Petition) -> Letter:
    petitions.withdraw(petition, visit.person)
    return letter_for(visit, "answer", "Receipt: your petition is withdrawn", quoted(visit, petition))


def _answer(visit: Visit, petition: Petition, reason: str, granted: bool, key: str) -> Letter:
    confided: list[str] | None = [] if petition.private else None
    make_ruling(
        visit.campaign.pk, visit.person, [], reason, confided=confided, petition=petition, granted=granted, key=key
    )
    readers = "Only the petitioner is told" if petition.private else "Everyone is told"
    blocks = [*quoted(visit, petition), words(f"{readers} your reason: {reason.strip()}")]
    return letter_for(visit, "answer", f"Receipt: the petition is {'granted' if granted else 'declined'}", blocks)
