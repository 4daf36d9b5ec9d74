"""One number, text, tick or choice: as an input shows it, and as it is read back from what was typed."""

import math
import re
from typing import Any

from houserules.checking import LARGEST
from houserules.shapes import UNSET, Choice, Flag, Number, Shape, Text
from tabletop.fields import tidy_text

NUMBER = re.compile(r"[-+]?(?:[0-9]{1,15}(?:\.[0-9]{0,15})?|\.[0-9]{1,15})")
THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3})+")


def breaks_differ(shape: Shape, typed: str, shown: str) -> bool:
    """Whether only the line breaks changed, in a text where they count."""
    return isinstance(shape, Text) and shape.prose and tidy_text(typed, prose=True) != tidy_text(shown, prose=True)


def as_text(shape: Shape, value: Any) -> str:
    if value is None or value is UNSET:
        return ""
    if isinstance(shape, Flag):
        return "yes" if value else "no"
    if isinstance(shape, Text):
        return str(value) if shape.prose else " ".join(value.split())
    return str(value).removesuffix(".0") if isinstance(shape, Number) else str(value)


def parsed(shape: Shape, typed: str, options: dict[str, Any]) -> Any:
    text = tidy_text(typed, prose=isinstance(shape, Text) and shape.prose)
    if not text and shape.optional:
        return None
    if isinstance(shape, Flag):
        return text == "yes"
    if not text:
        return "" if isinstance(shape, Text) and shape.default is not UNSET else UNSET
    if isinstance(shape, Choice):
        if typed not in options:
            raise ValueError("Choose one from the list.")
        return options[typed]
    return _number(shape, text) if isinstance(shape, Number) else text


def _number(shape: Number, text: str) -> float:
    text = re.sub("[−–]", "-", text).replace(" ", "")
    if shape.whole and THOUSANDS.fullmatch(text.replace(".", ",")) and "." in text:
        raise ValueError("Write it without a full stop, which could mark thousands or a fraction.")
    text = text.replace(",", "" if THOUSANDS.fullmatch(text) else ".")
    if not NUMBER.fullmatch(text) or (shape.whole and float(text) != math.floor(float(text))):
        raise ValueError("Write a whole number." if shape.whole else "Write a number.")
    if abs(float(text)) > LARGEST:
        raise ValueError(f"No number can be beyond {LARGEST:,}.")
    return int(float(text)) if shape.whole else float(text)
