"""Colours. A house's colour never carries meaning alone: its arms or its name go with it."""

from typing import NamedTuple

PAPER = "#f7f1e3"
INK = "#2a2118"
GOLD = "#f0c75a"
SILVER = "#fbf7ec"


class Colour(NamedTuple):
    name: str
    code: str


# All are middling in lightness, to show on light and dark pages and to carry gold or silver charges.
HOUSES = (
    Colour("red", "#c4372f"),
    Colour("blue", "#2c68c0"),
    Colour("green", "#35843a"),
    Colour("purple", "#944bb0"),
    Colour("orange", "#d0661a"),
    Colour("teal", "#0f8a92"),
    Colour("rose", "#d2508f"),
    Colour("slate", "#656a73"),
    Colour("ochre", "#96800f"),
    Colour("violet", "#7470e0"),
    Colour("brown", "#8f5a38"),
    Colour("mulberry", "#a8456a"),
)


def colour(seat: int) -> str:
    """The colours repeat after twelve seats."""
    return HOUSES[seat % len(HOUSES)].code


def colour_name(seat: int) -> str:
    return HOUSES[seat % len(HOUSES)].name
