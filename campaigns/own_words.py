"""The parts of a move in which a player writes words of their own, which other players may come to read."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tabletop.fields import Field, Group, Rows, Text

Place = tuple[str | int, ...]


def own_words(fields: Sequence[Field], args: Mapping[str, Any]) -> list[tuple[Text, Place]]:
    """Each such field of a cleaned move, and its place there. Words that the form came with don't count."""
    written = list(_texts(fields, args))
    if not written:
        return []
    initial = {field.name: field.initial for field in fields}
    given = {words for _, _, words in _texts(fields, initial)}
    return [(field, at) for field, at, words in written if words not in given and words != field.initial]


def _texts(fields: Sequence[Field], values: Mapping[str, Any], within: Place = ()) -> Iterator[tuple[Text, Place, str]]:
    for field in fields:
        value, at = values.get(field.name), (*within, field.name)
        if not value:
            continue
        if isinstance(field, Text) and not field.for_gm:
            yield field, at, value
        elif isinstance(field, Group):
            yield from _texts(field.fields, value, at)
        elif isinstance(field, Rows):
            for index, row in enumerate(value):
                yield from _texts(field.fields, row, (*at, index))
