"""The map of a scenario, as both hex games and the map editor have it."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import Field, field_validator, model_validator

from tabletop import hexes
from tabletop.hexes import Hex
from tabletop.maps import HexMap
from tabletop.model import Model
from tabletop.scenarios import Key, Name, Palette, PictureKey, Problem, Scenario, ScenarioRules, SideT, repeated

LONGEST_SIDE = 100
MOST_SITES = 1000
MOST_RUNS = 2000

Run = Annotated[list[Hex], Field(min_length=2, max_length=1000)]
Length = Annotated[float, Field(gt=0, le=10_000)]
Offset = Annotated[float, Field(ge=-10_000, le=10_000)]


class Site(Model):
    """`kind` is in the game's palette. It belongs to the owner of its hex. A blank name is generated."""

    key: Key
    kind: Key
    hex: Hex
    name: Name = ""


class Backdrop(Model):
    """A picture under the grid. Its box is in the units of `hexes.centre`. With `shown`, the game is played on it."""

    picture: PictureKey = Field(min_length=1)
    left: Offset
    top: Offset
    width: Length
    height: Length
    shown: bool = True


class ScenarioMap(Model):
    """`grid` is a `HexMap`'s. `owners` gives a side's key, and land that it leaves out is unclaimed.

    A road or a river is a run of neighbouring hexes, through their middles.
    """

    grid: str = "~"
    owners: dict[Hex, Key] = {}
    sites: list[Site] = Field([], max_length=MOST_SITES)
    roads: list[Run] = Field([], max_length=MOST_RUNS)
    rivers: list[Run] = Field([], max_length=MOST_RUNS)
    backdrop: Backdrop | None = None

    @field_validator("grid")
    @classmethod
    def _not_too_large(cls, grid: str) -> str:
        rows = grid.split("/")
        wide, high = max(map(len, rows)), len(rows)
        if max(wide, high) > LONGEST_SIDE:
            raise ValueError(f"The map is {wide} by {high} hexes, and the limit is {LONGEST_SIDE} by {LONGEST_SIDE}.")
        return grid

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        terrain, runs = self.ground.terrain, [*self.roads, *self.rivers]
        for hex in [*self.owners, *(site.hex for site in self.sites), *(hex for run in runs for hex in run)]:
            if hex not in terrain:
                raise ValueError(f"“{hex[:20]}” isn’t on the map.")
        for one, other in (step for run in runs for step in pairwise(run)):
            if other not in hexes.neighbours(one):
                raise ValueError(f"A road or a river jumps from {one} to {other}.")
        if twice := repeated(site.key for site in self.sites):
            raise ValueError(f"Two places have the key “{twice[0]}”.")
        return self

    @property
    def ground(self) -> HexMap:
        return HexMap(grid=self.grid)

    def lands_of(self, side: str) -> list[Hex]:
        return hexes.ordered(hex for hex, owner in self.owners.items() if owner == side)

    def sites_of(self, side: str | None, *kinds: str) -> list[Site]:
        """None gives those on unclaimed land. With no `kinds`, those of every kind."""
        return [site for site in self.sites if self.owners.get(site.hex) == side and (not kinds or site.kind in kinds)]


class HexScenario(Scenario[SideT], Generic[SideT]):
    map: ScenarioMap = ScenarioMap()

    def public(self) -> Self:
        """A picture that was only for the GM to trace may have their notes on it."""
        public = super().public()
        if self.map.backdrop and not self.map.backdrop.shown:
            public.map = self.map.model_copy(update={"backdrop": None})
        return public

    @property
    def picture_under(self) -> str:
        backdrop = self.map.backdrop
        return backdrop.picture if backdrop and backdrop.shown else ""

    def pictures(self) -> list[str]:
        return [*super().pictures(), *([self.map.backdrop.picture] if self.map.backdrop else [])]


HexScenarioT = TypeVar("HexScenarioT", bound=HexScenario[Any])


class HexScenarioRules(ScenarioRules[HexScenarioT]):
    palette: Palette

    def map_in(self, view: Any) -> tuple[ScenarioMap, Mapping[str, str]] | None:
        """A campaign's map as a view has it, for another scenario to start from, and its owners' names by key."""
        return None

    def site_names(self, scenario: HexScenarioT) -> Mapping[str, str]:
        named = {kind.key: kind.label for kind in self.palette.sites if kind.named}
        sites = [site for site in scenario.map.sites if site.kind in named]
        return {site.key: site.name or f"the {named[site.kind].lower()} at {site.hex}" for site in sites}

    def shared_problems(self, scenario: HexScenarioT, seats: range) -> Iterator[Problem]:
        yield from super().shared_problems(scenario, seats)
        map, keys = scenario.map, {side.key for side in scenario.sides}
        terrain, kinds = map.ground.terrain, {kind.key: kind for kind in self.palette.sites}
        if strange := [hex for hex, kind in terrain.items() if kind not in self.palette.terrains]:
            yield Problem(f"This game has no {terrain[strange[0]]}.", strange)
        if lost := [hex for hex, owner in map.owners.items() if owner not in keys]:
            yield Problem(f"Some land belongs to a {self.side_word} that is no longer there.", hexes.ordered(lost))
        if wet := [hex for hex in map.owners if terrain[hex] == "sea"]:
            yield Problem("Nobody can own the sea.", hexes.ordered(wet))
        if wet := list({hex for road in map.roads for hex in road if terrain[hex] == "sea"}):
            yield Problem("A road runs through the sea.", hexes.ordered(wet))
        for site in map.sites:
            if site.kind not in kinds:
                yield Problem(f"This game has nothing like the {site.kind} at {site.hex}.", [site.hex])
            elif terrain[site.hex] == "sea":
                called = site.name or f"The {kinds[site.kind].label.lower()} at {site.hex}"
                yield Problem(f"{called} is in the sea.", [site.hex])
