"""A map as a game stores it. `tabletop.mapmaking` generates one, and `tabletop.drawing.hexmap` draws it."""

from collections.abc import KeysView, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from pydantic import ConfigDict, field_validator

from tabletop import hexes
from tabletop.hexes import Hex
from tabletop.model import Model

Terrain = Literal["plains", "forest", "hills", "mountains", "marsh", "desert", "sea"]

LETTERS: dict[Terrain, str] = {
    "plains": "p",
    "forest": "f",
    "hills": "h",
    "mountains": "m",
    "marsh": "w",
    "desert": "d",
    "sea": "~",
}
_TERRAINS = {letter: terrain for terrain, letter in LETTERS.items()}
_NO_HEX = "."


class _Survey(NamedTuple):
    terrain: dict[Hex, Terrain]
    land: dict[Hex, None]
    sea: dict[Hex, None]
    coast: dict[Hex, None]
    neighbours: dict[Hex, tuple[Hex, ...]]


@lru_cache(128)
def _survey(grid: str) -> _Survey:
    """Kept by the grid's text, so that it outlives the many copies and reloads of a game's state."""
    found: dict[Hex, Terrain] = {}
    for row, letters in enumerate(grid.split("/")):
        for column, letter in enumerate(letters):
            if letter in _TERRAINS:
                found[hexes.name(column, row)] = _TERRAINS[letter]
            elif letter != _NO_HEX:
                raise ValueError(f"“{letter}” at {hexes.name(column, row)} isn't a terrain.")
    if not found:
        raise ValueError("A map needs at least one hex.")
    terrain = {hex: found[hex] for hex in hexes.ordered(found)}
    sea = dict.fromkeys(hex for hex in terrain if terrain[hex] == "sea")
    land = dict.fromkeys(hex for hex in terrain if hex not in sea)
    beside = {hex: tuple(other for other in hexes.neighbours(hex) if other in terrain) for hex in terrain}
    coast = dict.fromkeys(hex for hex in land if any(other in sea for other in beside[hex]))
    return _Survey(terrain, land, sea, coast, beside)


class HexMap(Model):
    """The ground, which never changes. Owners, towns and roads belong to the game.

    `grid` has a letter for each hex (see LETTERS; "." is no hex) and "/" between rows: "~~~/~pf/~hp".
    `land`, `sea` and `coast` are quick to test with `in`, and iterate in a fixed order, as a set would not.
    """

    model_config = ConfigDict(frozen=True)

    grid: str

    @field_validator("grid")
    @classmethod
    def _readable(cls, grid: str) -> str:
        _survey(grid)
        return grid

    @classmethod
    def of(cls, terrain: Mapping[Hex, Terrain]) -> Self:
        letters = {hexes.position(hex): LETTERS[kind] for hex, kind in terrain.items()}
        columns = range(1 + max((column for column, _ in letters), default=0))
        rows = range(1 + max((row for _, row in letters), default=0))
        lines = ("".join(letters.get((column, row), _NO_HEX) for column in columns) for row in rows)
        return cls(grid="/".join(line.rstrip(_NO_HEX) for line in lines))

    def __contains__(self, hex: object) -> bool:
        return hex in _survey(self.grid).terrain

    @property
    def terrain(self) -> Mapping[Hex, Terrain]:
        """Every hex on the map, column by column."""
        return _survey(self.grid).terrain

    @property
    def land(self) -> KeysView[Hex]:
        return _survey(self.grid).land.keys()

    @property
    def sea(self) -> KeysView[Hex]:
        return _survey(self.grid).sea.keys()

    @property
    def coast(self) -> KeysView[Hex]:
        """The land hexes that touch the sea."""
        return _survey(self.grid).coast.keys()

    def neighbours(self, hex: Hex) -> tuple[Hex, ...]:
        """Those that are on the map, clockwise from north."""
        return _survey(self.grid).neighbours[hex]

    def by_land(self, start: Hex, goal: Hex) -> list[Hex] | None:
        """A shortest march, without its start."""
        return hexes.path(start, goal, hexes.over(self.land))
