"""A portrait or a house's arms by mail: a reply that says “portrait” or “arms”, with the picture attached."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from campaigns.models import Seat
from campaigns.visit import Visit
from pictures import arms, portraits
from pictures.errors import BadPicture
from pictures.models import Picture
from postal.composing import letter_for
from postal.content import heading, items, prose, warning, words
from postal.hosts import one_line
from postal.models import Letter
from postal.replies import audiences, speech
from postal.replies.attached import Attached
from postal.replies.objections import Objection
from postal.replies.orders import offers_to
from tabletop.characters import Character

MOST_LISTED = 30
Bearer = TypeVar("Bearer", Character, Seat)
_OPENING = re.compile(r"(?:my |our )?(?P<what>portrait|arms)\b[: ]*(?:(?:of|for) +)?(?P<name>.{0,110})", re.IGNORECASE)


def asked_for(visit: Visit, letter: Letter, text: str, attached: Attached) -> Callable[[], Letter] | None:
    """With no picture, only the bare word counts: a post may begin “Arms are useless here”."""
    text = audiences.past_greeting(text)[1].strip()
    first, _, rest = text.partition("\n")
    opening = _OPENING.fullmatch(first.strip())
    if opening is None:
        return None
    what, name = opening["what"].lower(), opening["name"].strip(' .:!"“”')
    if (name and not attached.waiting) or any(offer.verb == what for offer in offers_to(visit)):
        return None
    if speech.has_orders_below(visit, letter, text):
        raise _refused("A later line reads like a command. Send commands in a letter of their own.")
    if what == "arms":
        own = [visit.seat] if visit.seat and not name else arms.seats_for(visit)
        act = partial(_set_arms, visit, _meant(own, what, name), _the_picture(attached))
    else:
        character = _meant(portraits.characters_for(visit), what, name)
        act = partial(_set_portrait, visit, character, _the_picture(attached))
    return partial(_do, act, rest.strip())


def _refused(reason: str) -> Objection:
    return Objection("nothing was changed", warning(reason))


def _meant(bearers: Sequence[Bearer], what: str, name: str) -> Bearer:
    """By the whole name, or by some words of it that fit nobody else."""
    asked = name.casefold().split()
    exact = [each for each in bearers if each.name.casefold().split() == asked]
    found = exact or [each for each in bearers if set(asked) <= set(each.name.casefold().split())]
    if len(found) == 1:
        return found[0]
    if not bearers:
        raise _refused(f"You have nobody to give {'arms' if what == 'arms' else 'a portrait'} to.")
    choices = items([f"{what} {each.name}" for each in (found or bearers)[:MOST_LISTED]])
    advice = words("Send the picture again with one of these lines. To post it instead, start with “say:”.")
    raise Objection(f"whose {what}?", advice, choices)


def _the_picture(attached: Attached) -> Picture:
    taken = attached.take()
    if len(taken) != 1:
        raise _refused(f"Attach one picture. Your reply had {len(taken) or 'none'} that could be used.")
    return taken[0]


def _do(act: Callable[[], Letter], rest: str) -> Letter:
    try:
        receipt = act()
    except BadPicture as refusal:
        raise _refused(str(refusal)) from None
    if rest:
        receipt.blocks = [*receipt.blocks, heading("Lines taken for greetings or chat"), items([one_line(rest, 600)])]
    return receipt


def _set_arms(visit: Visit, seat: Seat, picture: Picture) -> Letter:
    arms.set_arms(visit, seat, picture)
    said = words(f"{seat.name} now bears this as arms, cut to a shield. Everyone in the campaign sees them.")
    return letter_for(visit, "answer", "Receipt: the arms are saved", [said, prose(picture.markdown, visit)])


def _set_portrait(visit: Visit, character: Character, picture: Picture) -> Letter:
    portraits.set_portrait(visit, character.key, picture)
    said = words(f"This is now the portrait of {character.name}. Whoever knows of the character can see it.")
    return letter_for(visit, "answer", "Receipt: the portrait is saved", [said, prose(picture.markdown, visit)])
