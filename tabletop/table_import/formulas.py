"""Dice as a table names them, and the dice that a table with no heading was probably made for."""

import re
from collections.abc import Sequence

from tabletop.table_import.ranges import Span

DIE = r"\d{0,2}[dw](?:\d{1,5}|%)"
FORMULA = re.compile(rf"(?<![\w+]){DIE}(?: ?[-+−] ?(?:{DIE}|\d{{1,4}})){{0,9}}(?!\w)", re.IGNORECASE)
USUAL_SIDES = (4, 6, 8, 10, 12, 20)
# Two dice read as tens and units, so that 21 follows 16.
DIGIT_DICE = {
    f"d{sides}{sides}": [10 * tens + units for tens in range(1, sides + 1) for units in range(1, sides + 1)]
    for sides in (4, 6, 8)
}


def tidy_formula(written: str) -> str:
    """D% is 1d100, and 2W6 is 2d6. A formula that is more than a sum stays as written."""
    if not FORMULA.fullmatch(written):
        return written
    formula = written.lower().replace(" ", "").replace("−", "-").replace("w", "d")
    return re.sub(r"(?<!\d)d", "1d", re.sub(r"d(%|00(?!\d))", "d100", formula))


def bounds(dice: str) -> tuple[int, int] | None:
    """The least and the greatest total of a tidy formula."""
    if dice in DIGIT_DICE:
        return DIGIT_DICE[dice][0], DIGIT_DICE[dice][-1]
    if not FORMULA.fullmatch(dice):
        return None
    least = most = 0
    for sign, count, sides in re.findall(r"([-+]?)(\d+)(?:d(\d+))?", dice):
        low, high = int(count), int(count) * int(sides or 1)
        least, most = (least - high, most - low) if sign == "-" else (least + low, most + high)
    return least, most


def digit_dice(spans: Sequence[Span]) -> str:
    ends = {end for span in spans for end in (span.first, span.last)}
    fitting = (dice for dice, faces in DIGIT_DICE.items() if {faces[0], faces[-1]} <= ends <= set(faces))
    return next(fitting, "")


def guess_dice(spans: Sequence[Span]) -> str:
    least, most = min(span.first for span in spans), max(span.last for span in spans)
    if 2 <= least <= 10 and most % least == 0 and most // least in USUAL_SIDES:
        return f"{least}d{most // least}"
    return f"1d{max(most + (least == 0 and most in (9, 99)), 1)}"
