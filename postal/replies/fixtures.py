"""A GM gives a battle more time, or has it settled, by mail. Each is a letter of its own."""

import re
from collections.abc import Callable
from functools import partial

from battles import dates
from campaigns.change import locked
from campaigns.draft import Actor
from campaigns.visit import Visit
from postal import composing, conversation
from postal.composing import BATTLE_HELP, letter_for
from postal.content import aside, warning, words
from postal.models import Letter
from postal.reading import is_greeting
from postal.replies.membership import with_unused_lines
from postal.replies.objections import Objection
from postal.replies.orders import offers_to
from tabletop.commands import read_commands

_ANY = re.compile(r"(?:extend|settle) (?:the )?battle\b", re.IGNORECASE)
_EXTEND = re.compile(r"extend battle ([0-9]{1,6}) by ([0-9]{1,4}) days?", re.IGNORECASE)
_SETTLE = re.compile(r"settle battle ([0-9]{1,6})(?: now)?", re.IGNORECASE)


def asked_for(visit: Visit, letter: Letter, text: str) -> Callable[[], Letter] | None:
    """The deed, if the reply starts with one of these. Raises `Objection` if it isn't clear."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip() and not is_greeting(line.strip())]
    said = lines[0].strip('“”"').rstrip(".!") if lines else ""
    if letter.about == conversation.TALK or not (visit.campaign.has_battles and _ANY.match(said)):
        return None
    rest = read_commands("\n".join(lines[1:]), offers_to(visit))
    if rest.commands or rest.problems or any(_ANY.match(line) for line in lines[1:]):
        raise _unclear(f"“{said}” counts only in a letter of its own.")
    if found := _EXTEND.fullmatch(said):
        return partial(with_unused_lines, partial(_change, visit, int(found[1]), int(found[2])), lines[1:])
    if found := _SETTLE.fullmatch(said):
        return partial(with_unused_lines, partial(_change, visit, int(found[1]), None), lines[1:])
    raise _unclear(f"“{said[:100]}” isn’t clear.")


def _unclear(reason: str) -> Objection:
    return Objection("nothing was done", warning(reason), aside(BATTLE_HELP))


def _change(visit: Visit, number: int, days: int | None) -> Letter:
    with locked(visit.campaign.pk) as draft:
        gm = Actor("mail", visit.person)
        news = dates.settle_now(draft, gm, number) if days is None else dates.extend(draft, gm, number, days)
    now = Visit.of(visit.campaign.pk, visit.person)
    return letter_for(now, "answer", "Receipt: the battle’s date", [words(news), *composing.battles(now)])
