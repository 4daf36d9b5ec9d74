"""`/roll 2d6+1 to climb the wall`, on a line of its own."""

import re
from dataclasses import dataclass

from campaigns.lobby import Refused
from tabletop.dice import Dice, Roll
from tabletop.events import Shown
from tabletop.fields import tidy_text
from tabletop.model import Model
from tabletop.roll_tables import signed

MOST_DICE = 20
MOST_SIDES = 1000
MOST_TERMS = 8
LARGEST_MODIFIER = 1000
LONGEST_REASON = 120
WHY = "rolled in talk"

COMMAND = re.compile(r"/roll(?![a-ce-z])\s*", re.IGNORECASE)
TERM = re.compile(r"\s*([-+−–]?)\s*(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,9}))", re.IGNORECASE)
# What follows the dice must not look like more of them, or "2d6 * 10" would be rolled as 2d6.
REASON = re.compile(r"\.?|[,:;.]?\s+(?![-+−–*×/^]\s*[0-9d]?[0-9%]|[+*×/^]|x\s*[0-9]|[0-9]*d[0-9])(?:[-–—#:]\s*)?(.*)")
HOW = "Write a roll like “/roll 2d6+1”, with any reason after it."


@dataclass(frozen=True)
class Term:
    """`count` dice, or with no `sides` a plain number."""

    sign: int
    count: int
    sides: int = 0

    def __str__(self) -> str:
        return f"{'+' if self.sign > 0 else '−'}{self.count}{f'd{self.sides}' if self.sides else ''}"


@dataclass(frozen=True)
class Request:
    line: int
    terms: list[Term]
    reason: str


class Result(Model):
    """A roll as a post stores it. Only the server writes one. `line` is that of its command, counted from 0."""

    line: int
    asked: str
    reason: str
    dice: list[Shown]
    working: str
    total: int

    @property
    def text(self) -> str:
        outcome = f"rolls {self.asked} and gets {self.total}".replace("-", "−")
        return f"{outcome}: “{self.reason}”" if self.reason else f"{outcome}."


def read_roll(line: str, number: int) -> Request | None:
    """None for a line that isn't a roll. Raises `Refused` for one that is badly written."""
    line = " ".join(line.split())  # The patterns would be slow on a long run of spaces.
    command = COMMAND.match(line)
    if command is None:
        return None
    try:
        terms, rest = _terms(line, command.end())
        return Request(number, terms, _reason(rest))
    except ValueError as error:
        raise Refused(f"Line {number + 1}, “{line[:40]}”: {error}") from None


def _terms(line: str, position: int) -> tuple[list[Term], str]:
    terms: list[Term] = []
    while (found := TERM.match(line, position)) and (found[1] or not terms):
        sign, count, sides, number = found.groups()
        term = Term(-1 if sign not in ("", "+") else 1, int(number or count or 1), _sides(sides))
        if not term.sides and term.count > LARGEST_MODIFIER:
            raise ValueError(f"A modifier can be at most {LARGEST_MODIFIER}.")
        terms.append(term)
        position = found.end()
        if len(terms) > MOST_TERMS:
            raise ValueError(f"A roll can have at most {MOST_TERMS} parts.")
    counts = [term.count for term in terms if term.sides]
    if not counts:
        raise ValueError(HOW)
    if 0 in counts or sum(counts) > MOST_DICE:
        raise ValueError(f"Roll from 1 to {MOST_DICE} dice.")
    return terms, line[position:]


def _sides(written: str | None) -> int:
    if written is None:
        return 0
    sides = 100 if written == "%" else int(written)
    if not 2 <= sides <= MOST_SIDES:
        raise ValueError(f"A die has from 2 to {MOST_SIDES} sides.")
    return sides


def _reason(rest: str) -> str:
    found = REASON.fullmatch(rest)
    if found is None:
        raise ValueError(f"Dice can only be added and subtracted. {HOW}")
    # The journal sets the reason in curly quotes, which it mustn't be able to close.
    reason = tidy_text(found[1] or "").replace("“", '"').replace("”", '"')
    if len(reason) > LONGEST_REASON:
        raise ValueError(f"A roll's reason can have at most {LONGEST_REASON} characters. Put the rest on a new line.")
    return reason


def throw(request: Request, dice: Dice) -> Result:
    shown, parts = [], []
    for term in request.terms:
        faces = [dice.below(term.sides, WHY) + 1 for _ in range(term.count)] if term.sides else [term.count]
        parts += [term.sign * face for face in faces]
        if term.sides:
            shown.append(Roll(faces, term.sides, WHY).shown())
    steps = " ".join(f"{'−' if part < 0 else '+'} {abs(part)}" for part in parts).removeprefix("+ ")
    return Result(
        line=request.line,
        asked="".join(map(str, request.terms)).removeprefix("+"),
        reason=request.reason,
        dice=shown,
        working=f"{steps} = {signed(sum(parts)).removeprefix('+')}",
        total=sum(parts),
    )
