"""A piece of the real Earth as hexes: `Sheet.over(west, south, east, north, columns)`, then `ground(sheet)`."""

from tabletop.earth.sheet import BadBox, Sheet
from tabletop.earth.survey import ground

__all__ = ["BadBox", "Sheet", "ground"]
