from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any

from tabletop.fields.base import Field, Schema, quoted, sample_count
from tabletop.fields.choices import Choice


@dataclass(frozen=True)
class Point(Field):
    """[x, y] on a measured table, to a tenth. A landmark's name is accepted in its place."""

    width: float
    height: float
    _: KW_ONLY
    landmarks: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    optional: bool = False

    def clean(self, value: Any) -> list[float] | None:
        if value is None or value == "":
            if self.optional:
                return None
            raise self.refuse(f"{self.label} needs a place.")
        x, y = self._coordinates(value)
        if not (0 <= x <= self.width and 0 <= y <= self.height):
            raise self.refuse(f"The place {x:g}/{y:g} is off the table, which is {self.width:g} by {self.height:g}.")
        return [round(x, 1) + 0.0, round(y, 1) + 0.0]

    def _coordinates(self, value: Any) -> tuple[float, float]:
        if isinstance(value, str):
            for name, place in self.landmarks.items():
                if name.casefold() == value.strip().casefold():
                    return place
        parts = value.replace(",", " ").replace("/", " ").split() if isinstance(value, str) else value
        try:
            x, y = (float(part) for part in parts)
        except (TypeError, ValueError, OverflowError):
            raise self.refuse(f"{quoted(value)} is not a place: give a landmark, or two numbers as in 12/30.") from None
        return x, y

    def schema(self) -> Schema:
        sides = [{"type": "number", "minimum": 0, "maximum": most} for most in (self.width, self.height)]
        named = [*self.landmarks, *([None] if self.optional else [])]
        pair = {"type": "array", "prefixItems": sides, "minItems": 2, "maxItems": 2}
        return {"anyOf": [pair, {"enum": named}]} if named else pair

    def sample(self, rng: Random, zeal: float) -> list[float] | None:
        if self.optional and rng.random() >= zeal:
            return None
        if self.landmarks and rng.random() < 0.5:
            return self.clean(rng.choice(list(self.landmarks)))
        return [int(rng.uniform(0, most) * 10) / 10 for most in (self.width, self.height)]

    def describe(self, value: list[float]) -> str:
        named = (name for name, (x, y) in self.landmarks.items() if [round(x, 1), round(y, 1)] == value)
        return next(named, f"{value[0]:g}/{value[1]:g}")


@dataclass(frozen=True)
class Route(Field):
    """A list of waypoints: points on a table, or hexes from a choice. The rules find the way between them.

    Where a route that is left out stays as it was, `none` is the one that "none" means by mail.
    """

    stop: Point | Choice
    _: KW_ONLY
    least: int = 0
    most: int = 12
    none: Sequence[Any] = ()

    def clean(self, value: Any) -> list[Any]:
        value = [] if value is None else value
        if not isinstance(value, list) or any(stop is None or stop == "" for stop in value):
            raise self.refuse(f"{self.label} takes a list of places.")
        if not self.least <= len(value) <= self.most:
            raise self.refuse(f"{self.label} needs from {self.least} to {self.most} places, not {len(value)}.")
        return [self.stop.clean(stop) for stop in value]

    def schema(self) -> Schema:
        return {"type": "array", "items": self.stop.schema(), "minItems": self.least, "maxItems": self.most}

    def sample(self, rng: Random, zeal: float) -> list[Any]:
        count = sample_count(rng, zeal, self.least, min(self.most, self.least + 3))
        return [stop for _ in range(count) if (stop := self.stop.sample(rng, 1)) is not None]

    def describe(self, value: list[Any]) -> str:
        return " → ".join(self.stop.describe(stop) for stop in value)
