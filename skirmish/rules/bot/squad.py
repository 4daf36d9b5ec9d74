"""What a bot works out about one unit before ordering it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, dist
from typing import Any

from skirmish.rules import arms
from skirmish.rules.ground import Ground, between, middle
from skirmish.rules.state import CARRY_ON, ON_TABLE
from skirmish.rules.terrain import Spot
from skirmish.rules.view import Banner, RaidView, Token
from tabletop.offers import Move

Row = dict[str, Any]


def row(who: str, do: str, to: Sequence[Spot] = (), at: str | None = None) -> Row:
    return {"who": who, "do": do, "to": [[round(x, 1), round(y, 1)] for x, y in to], "at": at}


def sealed(view: RaidView, rows: Sequence[Row], apart: Sequence[Row] = ()) -> Move:
    """A row for every unit, as the form has."""
    given = {each["who"]: each for each in rows}
    units = [given.get(unit.key) or row(unit.key, CARRY_ON) for unit in view.obedient_units]
    return Move(verb="order", args={"orders": [*units, *apart]})


def mostly_shoot(view: RaidView, figures: Sequence[Token]) -> bool:
    """A thrown weapon is only the start of a charge."""
    weapons = [view.tables.weapons[figure.weapon] for figure in figures]
    return sum(weapon.range > 0 and not weapon.thrown for weapon in weapons) * 2 > len(figures)


class Squad:
    def __init__(self, view: RaidView, ground: Ground, unit: Banner, figures: list[Token]) -> None:
        self.view, self.ground, self.unit, self.figures = view, ground, unit, figures
        centre = middle(figure.at for figure in figures)
        self.at = ground.beside(min(figures, key=lambda figure: dist(figure.at, centre)).at, centre)
        self.weapons = [view.tables.weapons[figure.weapon] for figure in figures]
        self.range = sorted(weapon.range for weapon in self.weapons)[len(figures) // 2]
        self.shoots = mostly_shoot(view, figures)
        self.pace = arms.pace_of(view.tables, (figure.troop for figure in figures))
        self.rides = all(view.tables.scenario.troops[figure.troop].mount for figure in figures)
        self.steady = unit.nerve == "steady"
        foes = [each for each in view.figures if each.side != unit.side and each.pose in ON_TABLE]
        self.foes = sorted(foes, key=lambda foe: dist(foe.at, self.at))

    def order(self, do: str, to: Sequence[Spot] = (), at: str | None = None) -> Row:
        return row(self.unit.key, do, to, at)

    def walk_to(self, spot: Spot) -> float:
        return self.ground.ways.length(self.at, self.ground.beside(spot, self.at))

    def turns_to(self, spot: Spot) -> float:
        """As the crow flies, with the wait for a unit that hasn't arrived."""
        return dist(self.at, spot) / self.pace + max(0, self.unit.arrives - self.view.turn)

    def turns_to_walk(self, spot: Spot, short: float = 0) -> float:
        inches = self.ground.ways_for(self.unit.side).time(self.at, self.ground.beside(spot, self.at))
        return max(0, inches - short) / self.pace

    def along(self, goal: Spot, inches: float, start: Spot | None = None) -> list[Spot]:
        """Places about an inch apart on the first part of the way."""
        start, spots = start or self.at, list[Spot]()
        way = self.ground.ways_for(self.unit.side).way(start, self.ground.beside(goal, start))
        for here, there in pairwise([start, *way]):
            steps = ceil(dist(here, there))
            for step in range(1, steps + 1):
                inches -= dist(here, there) / steps
                if inches < 0:
                    return spots
                spots.append(between(here, there, step / steps))
        return spots

    def within_charge(self, slack: float = 1) -> list[Token]:
        """The nearest figure of each enemy unit that can be reached in one move."""
        reach, nearest = self.pace + slack, dict[str, Token]()
        for foe in self.foes:
            if dist(foe.at, self.at) <= reach:
                nearest.setdefault(foe.key if foe.posted else foe.unit, foe)
        return [foe for foe in nearest.values() if self.walk_to(foe.at) <= reach]

    def in_range(self) -> list[Token]:
        reach = min(self.range, self.view.tables.mist.sight) if self.view.things.mist else self.range
        near = [foe for foe in self.foes if dist(foe.at, self.at) <= reach]
        return [
            foe for foe, seen in zip(near, self.ground.in_sight(self.at, [foe.at for foe in near]), strict=True) if seen
        ]

    def includes(self, who: str | None) -> bool:
        return who == self.unit.key or self.has(who)

    def has(self, key: str | None) -> bool:
        return any(figure.key == key for figure in self.figures)


def squads(view: RaidView, units: Sequence[Banner]) -> Iterator[Squad]:
    ground = view.ground
    for unit in units:
        members = [figure for figure in view.members(unit.key) if not figure.posted]
        figures = [figure for figure in members if figure.pose != "asleep" and not figure.command] or members
        if figures and unit.nerve != "routed":
            yield Squad(view, ground, unit, figures)
