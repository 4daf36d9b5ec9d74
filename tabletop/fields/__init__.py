"""The typed parts of a move. Each cleans a value, and gives its JSON Schema, a random sample and a description."""

from tabletop.fields.base import Field, is_blank
from tabletop.fields.choices import Choice, Flag, Option, Subset
from tabletop.fields.nested import Group, Rows
from tabletop.fields.numbers import Allocation, Number, Share
from tabletop.fields.places import Point, Route
from tabletop.fields.text import LONGEST_TEXT, Text, tidy_text

__all__ = [
    "LONGEST_TEXT", "Allocation", "Choice", "Field", "Flag", "Group", "Number", "Option", "Point", "Route", "Rows",
    "Share", "Subset", "Text", "is_blank", "tidy_text",
]  # fmt: skip
