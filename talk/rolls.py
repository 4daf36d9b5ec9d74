"""`/roll 2d6+1 to climb the wall`, or `/roll on Weather`, on a line of its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from django.utils.text import Truncator

from campaigns.lobby import Refused
from tabletop.dice import Dice, Roll
from tabletop.events import Shown
from tabletop.fields import tidy_text
from tabletop.formulas import MOST_DICE, Term, terms_of
from tabletop.model import Model
from tabletop.wording import signed
from talk import tables
from talk.tables import Shelved

MOST_SIDES = 1000
MOST_TERMS = 8
LARGEST_MODIFIER = 1000
LONGEST_REASON = 120
LONGEST_OUTCOME = 2000
MOST_CALLS = 10
WHY = "rolled in talk"

COMMAND = re.compile(r"/roll(?![a-ce-z])\s*", re.IGNORECASE)
TERM = re.compile(r"\s*([-+−–]?)\s*(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,9}))", re.IGNORECASE)
# What follows the dice must not look like more of them, or "2d6 * 10" would be rolled as 2d6.
REASON = re.compile(r"\.?|[,:;.]?\s+(?![-+−–*×/^]\s*[0-9d]?[0-9%]|[+*×/^]|x\s*[0-9]|[0-9]*d[0-9])(?:[-–—#:]\s*)?(.*)")
NAME_FIRST = re.compile(r"(?!d[0-9%])(?:[^\W\d]|[\"“])", re.IGNORECASE)
OPENING = re.compile(r"^(?:on )?(?:the )?(?:table )?", re.IGNORECASE)
MODIFIER = re.compile(r"\s*([-+−–])\s*([0-9]{1,9})(?!\w)")
CALL = re.compile(r"\{([^{}]{1,120})\}")
HOW = "Write a roll like “/roll 2d6+1”, with any reason after it."


@dataclass(frozen=True)
class Request:
    """With `on`, it has no terms yet: that is all that follows the command, and starts with a table's name."""

    line: int
    terms: list[Term]
    reason: str
    on: str = ""


class Result(Model):
    """A roll as a post stores it. Only the server writes one. `line` is that of its command, counted from 0.

    `outcome` is the row of `table` that it gave, and `called` are the rolls that the rows themselves asked for.
    """

    line: int
    asked: str
    reason: str
    dice: list[Shown]
    working: str
    total: int
    table: str = ""
    outcome: str = ""
    called: list["Result"] = []

    @property
    def text(self) -> str:
        told = f"rolls {self._got}{f': “{self.reason}”' if self.reason else '.'}"
        told += f" The table says: “{self.outcome}”" if self.table else ""
        return told + "".join(f" Then {each._got}: “{each.outcome}”" for each in self.called)

    @property
    def _got(self) -> str:
        return f"{self.asked}{f' on {self.table}' if self.table else ''} and gets {_number(self.total)}"


def _number(total: int) -> str:
    return signed(total).removeprefix("+")


def read_roll(line: str, number: int) -> Request | None:
    """None for a line that isn't a roll. Raises `Refused` for one that is badly written."""
    line = " ".join(line.split())  # The patterns would be slow on a long run of spaces.
    command = COMMAND.match(line)
    if command is None:
        return None
    if NAME_FIRST.match(line, command.end()):
        return Request(number, [], "", line[command.end() :])
    try:
        terms, rest = _terms(line, command.end())
        return Request(number, terms, _reason(rest))
    except ValueError as error:
        raise _refusal(number, line, error) from None


def _refusal(number: int, line: str, error: ValueError) -> Refused:
    return Refused(f"Line {number + 1}, “{line[:40]}”: {error}")


def _terms(line: str, position: int) -> tuple[list[Term], str]:
    terms: list[Term] = []
    while (found := TERM.match(line, position)) and (found[1] or not terms):
        sign, count, sides, number = found.groups()
        terms.append(_term(sign, int(number or count or 1), _sides(sides)))
        position = found.end()
        if len(terms) > MOST_TERMS:
            raise ValueError(f"A roll can have at most {MOST_TERMS} parts.")
    counts = [term.count for term in terms if term.sides]
    if not counts:
        raise ValueError(HOW)
    if 0 in counts or sum(counts) > MOST_DICE:
        raise ValueError(f"Roll from 1 to {MOST_DICE} dice.")
    return terms, line[position:]


def _term(sign: str, count: int, sides: int = 0) -> Term:
    if not sides and count > LARGEST_MODIFIER:
        raise ValueError(f"A modifier can be at most {LARGEST_MODIFIER}.")
    return Term(-1 if sign not in ("", "+") else 1, count, sides)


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
    reason = _quotable(found[1] or "")
    if len(reason) > LONGEST_REASON:
        raise ValueError(f"A roll's reason can have at most {LONGEST_REASON} characters. Put the rest on a new line.")
    return reason


def _quotable(text: str) -> str:
    """The journal sets it in curly quotes, which it mustn't be able to close."""
    return tidy_text(text).replace("“", '"').replace("”", '"')


def throw(request: Request, dice: Dice, shelf: Sequence[Shelved] = ()) -> Result:
    """Raises `Refused`, before anything is drawn, for a table that isn't on the shelf."""
    if not request.on:
        return _thrown(request, dice)
    try:
        shelved, modifier, reason = _table_asked(request.on, shelf)
    except ValueError as error:
        raise _refusal(request.line, f"/roll {request.on}", error) from None
    results = [_thrown_on(shelved, Request(request.line, modifier, reason), dice)]
    for result in results:  # It grows as rows call for more.
        for name in CALL.findall(result.outcome):
            if (found := tables.find(shelf, name)) and not tables.spoken(found[1]):
                if len(results) > MOST_CALLS:
                    result.outcome += f" (Not rolled further: one roll leads to at most {MOST_CALLS} more.)"
                    break
                results.append(_thrown_on(found[0], Request(request.line, [], ""), dice))
    results[0].called = results[1:]
    return results[0]


def _table_asked(text: str, shelf: Sequence[Shelved]) -> tuple[Shelved, list[Term], str]:
    readings = [re.sub("(?i)^on ", "", text), text, OPENING.sub("", text)]
    found = [each for reading in readings if (each := tables.find(shelf, reading))]
    if not found:
        near = get_close_matches(readings[-1][:80], [each.name for each in shelf], 3, 0.5)
        known = f" Did you mean {' or '.join(f'“{name}”' for name in near)}?" if near else ""
        raise ValueError(f"This campaign has no table of that name.{known} {HOW}")
    shelved, rest = min(found, key=lambda each: len(each[1]))
    if modifier := MODIFIER.match(rest):
        return shelved, [_term(modifier[1], int(modifier[2]))], _reason(rest[modifier.end() :])
    return shelved, [], _reason(rest)


def _thrown_on(shelved: Shelved, request: Request, dice: Dice) -> Result:
    """The request's terms are added to the table's own dice."""
    table = shelved.table
    result = _thrown(replace(request, terms=[*terms_of(table.dice), *request.terms]), dice)
    row = table.row(result.total)
    result.asked = table.dice.replace("-", "−") + "".join(map(str, request.terms))
    result.table = f"{shelved.name} (for the text only)" if shelved.of_the_game else shelved.name
    result.outcome = Truncator(_quotable(" — ".join(filter(None, [row.label, row.description])))).chars(LONGEST_OUTCOME)
    return result


def _thrown(request: Request, dice: Dice) -> Result:
    shown, parts = [], []
    for term in request.terms:
        faces = [dice.below(term.sides, WHY) + 1 for _ in range(term.count)] if term.sides else [term.count]
        parts += [term.times * face for face in faces]
        if term.sides:
            shown.append(Roll(faces, term.sides, WHY).shown())
    steps = " ".join(f"{'−' if part < 0 else '+'} {abs(part)}" for part in parts).removeprefix("+ ")
    return Result(
        line=request.line,
        asked="".join(map(str, request.terms)).removeprefix("+"),
        reason=request.reason,
        dice=shown,
        working=f"{steps} = {_number(sum(parts))}",
        total=sum(parts),
    )
