"""Resigning, leaving and voting by mail. Each is a line of its own, in a letter that gives no orders."""

import re
from collections.abc import Callable
from functools import partial

from campaigns.change import locked
from campaigns.draft import Actor
from campaigns.lobby import Refused
from campaigns.visit import Visit
from members import resigning, votes
from postal import conversation
from postal.composing import VOTE_HELP, letter_for
from postal.content import Block, aside, heading, items, warning, words
from postal.hosts import one_line
from postal.models import Letter
from postal.reading import is_greeting
from postal.replies.objections import Objection
from postal.replies.orders import offers_to
from tabletop.commands import read_commands

LONGEST_LINE = 100
MOST_SHOWN = 12

_GREETING = r"(?:(?:hi|hello|sorry)\b[^,]{0,40}, )?"
_GAME = r"(?:the|this) (?:game|campaign)"
_RESIGN = re.compile(rf"{_GREETING}(?:i )?resign(?: my seat)?(?: (?:from )?{_GAME})?", re.IGNORECASE)
_LEAVE = re.compile(rf"{_GREETING}leave(?: {_GAME})?", re.IGNORECASE)
_VOTE = re.compile(rf"{_GREETING}(?:i )?vote:? (?:to )?(yes|no|pause|resume|end)(?: {_GAME})?", re.IGNORECASE)


def asked_for(visit: Visit, letter: Letter, text: str) -> Callable[[], Letter] | None:
    """The deed, if the reply asks for one of these. Raises `Objection` if it may not be meant."""
    lines = text.splitlines()
    found = [(number, act) for number, line in enumerate(lines) if (act := _read(visit, letter, line))]
    if not found:
        return None
    number, act = found[0]
    offers = offers_to(visit)
    whole = read_commands(text, offers)
    if whole.commands and not any(_read(visit, letter, line) for line in whole.skipped):
        return None  # The line is part of an order's own prose.
    others = [*lines[:number], *lines[number + 1 :]]
    rest = read_commands("\n".join(others), offers)
    said = f"“{lines[number].strip()}”"
    if letter.about == conversation.TALK:
        raise _refused(f"{said} may be a command or a post. Reply with it again to do it, or after “say:” to post it.")
    if len(found) > 1 or rest.commands or rest.problems or _is_mid_sentence(lines, number):
        raise _refused(f"{said} counts only in a letter of its own. Send it, and any orders, in separate replies.")
    return partial(with_unused_lines, act, [one_line(line) for line in others if line.strip()])


def _read(visit: Visit, letter: Letter, line: str) -> Callable[[], Letter] | None:
    said = " ".join(line.split()).strip('“”"').rstrip(".!") if len(line) <= LONGEST_LINE else ""
    if _RESIGN.fullmatch(said) or (visit.seat is None and _LEAVE.fullmatch(said)):
        return partial(_resign, visit)
    if ballot := _VOTE.fullmatch(said):
        return partial(_vote, visit, letter, ballot[1].lower())
    return None


def _is_mid_sentence(lines: list[str], number: int) -> bool:
    """A mail program may have wrapped "If Bob attacks, I resign" just before its last words."""
    before = lines[number - 1].strip() if number else ""
    after = "".join(lines[number + 1 : number + 2]).strip()
    runs_in = bool(before) and not before.endswith((".", "!", "?")) and not is_greeting(before)
    return runs_in or (after[:1].islower() and len(after.split()) > 2)


def with_unused_lines(act: Callable[[], Letter], unused: list[str]) -> Letter:
    try:
        receipt = act()
    except Refused as refusal:
        raise _refused(str(refusal)) from None
    if unused:
        receipt.blocks = [*receipt.blocks, heading("Lines that were sent to nobody"), items(unused[:MOST_SHOWN])]
    return receipt


def _refused(reason: str, *more: Block) -> Objection:
    return Objection("nothing was done", warning(reason), *more)


def _resign(visit: Visit) -> Letter:
    resigning.resign(visit.campaign.pk, visit.person, "mail")
    if visit.campaign.parent_id:
        news = words("A bot commands your army for the rest of this battle. You keep your seat in its campaign.")
        return letter_for(Visit.of(visit.campaign.pk, visit.person), "answer", "Receipt: you have handed over", [news])
    title = "Receipt: you have resigned" if visit.seat else "Receipt: you have left"
    receipt = Letter(person=visit.person, campaign=visit.campaign, about="answer", title=title)
    blocks = []
    if visit.seat and visit.campaign.started:
        blocks.append(words(f"A bot now plays {visit.seat.name}. If you didn’t mean this, ask the GM for the seat."))
    place = "are still one of the GMs of" if visit.is_gm else "will get no more letters about"
    receipt.blocks = [*blocks, words(f"You {place} {visit.campaign.name}.")]
    return receipt


def _vote(visit: Visit, letter: Letter, word: str) -> Letter:
    with locked(visit.campaign.pk) as draft:
        actor, vote = Actor("mail", visit.person), votes.open_vote(draft.campaign)
        if motion := next((each for each in votes.MOTIONS if each == word), None):
            news = votes.cast(draft, actor, motion, True)
        elif vote is None:
            raise _refused("No vote is open.", aside(VOTE_HELP))
        elif letter.written < vote.called:
            # A yes to last week's pause mustn't end the game today.
            raise _refused(f"A vote to {vote.motion} the game has been called since that letter. Reply to this one.")
        else:
            news = votes.cast(draft, actor, vote.motion, word == "yes")
    return letter_for(Visit.of(visit.campaign.pk, visit.person), "answer", "Receipt: your vote", [words(news)])
