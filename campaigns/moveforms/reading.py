"""From what a browser posted to a move's arguments. Nothing is judged here: that is for the fields."""

import re
from collections.abc import Sequence
from typing import Any

from django.http import QueryDict

from tabletop.fields import Allocation, Choice, Field, Flag, Group, Point, Route, Rows, Subset, is_blank


def read_fields(fields: Sequence[Field], posted: QueryDict, prefix: str = "") -> dict[str, Any]:
    return {field.name: _read_or_emptied(field, posted, prefix + field.name) for field in fields}


def _read_or_emptied(field: Field, posted: QueryDict, name: str) -> Any:
    value = _read(field, posted, name)
    if field.emptied is not None and name in posted and is_blank(value):
        return field.emptied
    return value


def _read(field: Field, posted: QueryDict, name: str) -> Any:
    text = posted.get(name, "")
    match field:
        case Flag():
            return bool(text)
        case Subset():
            return [key for key in posted.getlist(name) if key]
        case Choice():
            return _key(field, text)
        case Allocation() if text == "none":  # From a button that sends the rest of its form.
            return {}
        case Allocation():
            amounts = {share.key: posted.get(f"{name}.{share.key}", "").strip() for share in field.shares}
            return {key: amount for key, amount in amounts.items() if amount}
        case Route():
            return _stops(field.stop, text)
        case Group():
            return read_fields(field.fields, posted, f"{name}.")
        case Rows():
            row = re.compile(rf"{re.escape(name)}\.([0-9]{{1,4}})\.")
            numbers = sorted({int(found[1]) for key in posted if (found := row.match(key))})
            return [read_fields(field.fields, posted, f"{name}.{number}.") for number in numbers]
        case _:
            return text


def _key(choice: Choice, text: str) -> str:
    """A choice may be typed, as a hex's name is."""
    typed = text.strip().casefold()
    keys = [option.key for option in choice.options]
    return text if text in keys else next((key for key in keys if key.casefold() == typed), text.strip())


def _stops(stop: Point | Choice, text: str) -> list[str]:
    pieces = [piece.strip() for piece in re.split("[,;>→]", text)]
    if isinstance(stop, Choice):
        return [key for piece in pieces for key in _places(stop, piece.split())]
    landmarks = {name.casefold() for name in stop.landmarks}
    return [word for piece in pieces for word in ([piece] if piece.casefold() in landmarks else piece.split())]


def _places(choice: Choice, words: list[str]) -> list[str]:
    """A place goes by its key or by its name, which may be several words. The longest name that fits is taken."""
    known = {tuple(option.label.casefold().split()): option.key for option in choice.options}
    known |= {(option.key.casefold(),): option.key for option in choice.options}
    longest = max(map(len, known), default=1)
    places, at = [], 0
    while at < len(words):
        name = tuple(word.casefold() for word in words[at : at + longest])
        while len(name) > 1 and name not in known:
            name = name[:-1]
        places.append(known.get(name, words[at]))
        at += len(name)
    return places
