"""Where each order sends each figure, and what it does on getting there (RH2)."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import dist

from shapely import Point
from shapely.ops import nearest_points

from skirmish.rules import dynamite, regalia, shooting
from skirmish.rules.ground import Ground, between, middle, ring
from skirmish.rules.objectives import Edge
from skirmish.rules.progress import on_edge
from skirmish.rules.state import ATTACKERS, ON_TABLE, Command, Figure, Fuse
from skirmish.rules.targets import known_foes, meant_by, seen_from, stalks
from skirmish.rules.terrain import Pen, Spot
from skirmish.rules.umpire import Umpire
from skirmish.rules.walk import Crowd, Walk
from skirmish.rules.zones import edge_places
from tabletop.news import bad, good

REACH = 1.0  # How near a figure comes to what it means to touch.
STALKING_STEPS = 80
CLEARANCE = 0.6  # How far beyond a blast a figure wants to be.


@dataclass
class Stride:
    """The first `waypoints` of `goals` are the order's own. `then` is called on arrival, with the time that is left.

    It gives back the time that it took, and perhaps somewhere to go next.
    """

    figure: Figure
    goals: list[Spot]
    waypoints: int = 0
    short: float = 0
    foe: Figure | None = None
    then: Callable[[float], tuple[float, "Stride | None"]] | None = None


def way_out(ground: Ground, side: str, start: Spot) -> list[Spot]:
    """The place on the table's edge that is quickest to reach, as a route."""
    nearest = ground.edge_near(start)
    return [min(nearest, ground.way_off(start, side) or nearest, key=partial(ground.ways_for(side).time, start))]


def away_from(ground: Ground, figure: Figure, danger: Spot, inches: float) -> list[Spot]:
    """The place within `inches`, in a straight line, that is furthest from the danger."""
    for reach in (inches, inches / 2):
        for spot in sorted(ring(figure.at, reach, 12), key=lambda spot: -dist(spot, danger))[:7]:
            if ground.free(spot) and ground.clear(figure.at, spot):
                return [spot]
    return []


class Errand:
    """One order, and the figures who are free to act on it. `owner` is the unit or figure that it was given to."""

    def __init__(self, umpire: Umpire, crowd: Crowd, owner: str, command: Command, figures: Sequence[Figure]) -> None:
        self.umpire, self.raid, self.ground, self.crowd = umpire, umpire.raid, umpire.ground, crowd
        self.owner, self.command, self.figures = owner, command, figures
        self.side = figures[0].side
        self.route = [self.ground.beside(spot, figures[0].at) for spot in command.route]
        self.origin = self.route[-1] if self.route else middle(figure.at for figure in figures)

    def strides(self) -> list[Stride]:
        plans: dict[str, Callable[[], list[Stride]]] = {
            "charge": self._charge,
            "fire": self._fire,
            "dynamite": self._dynamite,
            "pull": self._pull,
            "take": self._take,
            "free": self._free,
            "leave": self._leave,
            "rejoin": self._rejoin,
        }
        return [stride for stride in plans.get(self.command.do, self._go)() if stride.goals]

    def _stride(self, figure: Figure, *beyond: Spot) -> Stride:
        ahead = self.route[figure.leg :]
        return Stride(figure, [*ahead, *beyond], len(ahead))

    def _finish(self) -> list[Stride]:
        self.raid.order(self.owner, Command())
        return []

    def _go(self) -> list[Stride]:
        return [self._stride(figure) for figure in self.figures]

    def _fire(self) -> list[Stride]:
        archers = [figure for figure in self.figures if stalks(self.umpire, figure)]
        foes = meant_by(self.umpire, self.command.target, known_foes(self.umpire, self.side)) if archers else []
        if not foes:
            return self._go()
        claimed = Crowd()
        return [
            Stride(archer, self._stand(archer, min(foes, key=lambda foe: dist(foe.at, archer.at)), claimed))
            for archer in archers
            if not any(shooting.can_hit(self.umpire, [archer], foe) for foe in foes)
        ]

    def _stand(self, archer: Figure, foe: Figure, claimed: Crowd) -> list[Spot]:
        """The first place on the way with a clear shot and room to stand (RH4)."""
        moving = self.umpire.tables.moving
        near = min(self.umpire.weapon(archer).range, seen_from(self.umpire, foe)) - REACH / 2
        walk = Walk(self.ground, moving.open, moving.rough, [archer.at]).visit([foe.at])
        spots = [walk.until(walk.time * step / STALKING_STEPS).end for step in range(1, STALKING_STEPS)]
        spots = [spot for spot in spots if dist(spot, foe.at) <= near]
        for spot, clear in zip(spots, self.ground.in_sight(foe.at, spots), strict=True):
            if clear and claimed.has_room(spot) and self.crowd.has_room(spot):
                claimed.add(spot)
                return [spot]
        return []

    def _leave(self) -> list[Stride]:
        if not self.route or not self.ground.on_edge(self.route[-1]):
            bearers = [figure for figure in self.figures if figure.key == self.raid.bearer]
            start = self.route[-1] if self.route else (bearers or self.figures)[0].at
            out = self._escape_from(start) or way_out(self.ground, self.side, start)
            self.command.route, self.route = [*self.command.route, *out], [*self.route, *out]
        for figure in self.figures:
            figure.leg = min(figure.leg, len(self.route) - 1)
        strides = self._go()
        for stride in strides:
            edge = self.ground.edge_near(stride.figure.at)
            near = dist(edge, stride.figure.at) <= self.umpire.tables.moving.rough
            will_do = on_edge(self.ground.terrain, edge, self._escape_edge())
            if will_do and len(stride.goals) == 1 and near and self.ground.clear(stride.figure.at, edge):
                stride.goals = [edge]
        return strides

    def _escape_edge(self) -> Edge:
        """RH14: the edge that an objective names for these figures, or else for their side. A rout takes any."""
        aims = self.umpire.scenario.victory.aims(self.side, "escape")
        if not aims or self.raid.units[self.figures[0].unit].nerve == "routed":
            return "any"
        ours = {key for figure in self.figures for key in (figure.key, figure.unit)}
        return min(aims, key=lambda aim: (aim.who not in ours, aim.who is not None)).edge

    def _escape_from(self, start: Spot) -> list[Spot]:
        edge, terrain = self._escape_edge(), self.ground.terrain
        if edge == "any":
            return []
        spots = [spot for spot in edge_places(terrain, self.ground, start) if on_edge(terrain, spot, edge)]
        spots.sort(key=lambda spot: dist(start, spot))
        return [min(spots[:1] + spots[1::3], key=lambda spot: self.ground.ways.length(start, spot))] if spots else []

    def _rejoin(self) -> list[Stride]:
        (figure,) = self.figures
        mates = [mate for mate in self.raid.members(figure.unit, *ON_TABLE) if not mate.posted and not mate.command]
        nearest = min(mates, key=lambda mate: dist(mate.at, figure.at), default=None)
        if not nearest or dist(nearest.at, figure.at) <= self.umpire.tables.moving.cohesion:
            figure.command, figure.leg = None, nearest.leg if nearest else 0
            return []
        stride = self._stride(figure, nearest.at)
        stride.short = REACH
        return [stride]

    def _charge(self) -> list[Stride]:
        foes = meant_by(self.umpire, self.command.target, known_foes(self.umpire, self.side))
        if not foes:
            return self._go()
        strides, set_upon, claimed = [], Counter[str](), Crowd()
        for figure in sorted(self.figures, key=lambda each: min(dist(each.at, foe.at) for foe in foes[:8])):
            start = self.route[-1] if self.route[figure.leg :] else figure.at
            foe = min(foes, key=lambda each: dist(start, each.at) + 2.5 * set_upon[each.key])
            set_upon[foe.key] += 1
            touching = dist(figure.at, foe.at) <= self.umpire.tables.moving.contact
            if touching and self.ground.clear(figure.at, foe.at):
                continue
            places = sorted(ring(foe.at, REACH), key=lambda place: dist(start, place))
            room = (place for place in places if self.crowd.has_room(place) and claimed.has_room(place))
            place = next((each for each in room if self.ground.free(each) and self.ground.clear(each, foe.at)), foe.at)
            claimed.add(place)
            stride = self._stride(figure, place)
            stride.foe = foe
            strides.append(stride)
        return strides

    def _dynamite(self) -> list[Stride]:
        carriers = [figure for figure in self.figures if figure.sticks and figure.key != self.raid.bearer]
        if not carriers:
            # A carrier who is only held up, as by close combat, will still set it.
            held_up = [each for each in self.raid.members(self.owner, "up") if each not in self.figures]
            return [] if any(each.sticks and not each.command for each in held_up) else self._finish()
        sapper = min(carriers, key=lambda figure: dist(figure.at, self.origin))
        place = self.command.route[-1] if self.route else sapper.at
        if dist(sapper.at, place) <= REACH + 0.01:
            place = sapper.at
        elif self.ground.within(place, REACH / 2):
            place = self.ground.beside(place, self.route[-2] if len(self.route) > 1 else sapper.at, least=REACH)
        else:
            place = self.route[-1]
        self.route = self.route[:-1]
        safe = self.umpire.tables.dynamite.blast + CLEARANCE
        strides = [self._stride(figure, place) for figure in sorted(self.figures, key=lambda each: each is not sapper)]
        strides[0].then = partial(self._set, sapper, safe)
        for stride in strides[1:]:
            stride.short = safe + 0.5
            if dist(stride.figure.at, place) < safe:
                stride.goals, stride.waypoints, stride.short = away_from(self.ground, stride.figure, place, safe), 0, 0
        return strides

    def _set(self, sapper: Figure, safe: float, time: float) -> tuple[float, Stride | None]:
        """Nobody lights a fuse without the time to get clear."""
        tables = self.umpire.tables
        if time < min(1, tables.dynamite.set_time + safe / tables.moving.open) - 1e-6:
            return 0, None
        dynamite.light(self.umpire, sapper)
        self._finish()
        mates = [mate.at for mate in self.figures if mate is not sapper]
        danger = between(middle(mates), sapper.at, 1.1) if mates else sapper.at
        return tables.dynamite.set_time, Stride(sapper, away_from(self.ground, sapper, danger, safe + 0.9))

    def _pull(self) -> list[Stride]:
        """The route of this order is where to go after the fuse."""
        fuses = [fuse for fuse in self.raid.fuses if fuse.seen or self.side == ATTACKERS]
        if not fuses:
            return self._go() if self.route else self._finish()
        fuse = min(fuses, key=lambda each: min(dist(each.at, figure.at) for figure in self.figures))
        nearest = sorted(self.figures, key=lambda figure: dist(figure.at, fuse.at))
        return [Stride(figure, [fuse.at], short=REACH, then=partial(self._try, figure, fuse)) for figure in nearest[:3]]

    def _try(self, figure: Figure, fuse: Fuse, time: float) -> tuple[float, Stride | None]:
        pulled = all(fuse is not other for other in self.raid.fuses) or dynamite.pull(self.umpire, figure, fuse)
        if self.route or pulled:
            return 0, self._stride(figure)
        return 0, Stride(figure, away_from(self.ground, figure, fuse.at, self.umpire.tables.dynamite.blast + REACH))

    def _take(self) -> list[Stride]:
        """Defenders go to where they last saw it. If someone has it, the order follows them."""
        prize = self.umpire.regalia
        place = prize.at if self.side == ATTACKERS else prize.believed
        if (
            not regalia.takes_prize(self.umpire.scenario, self.side)
            and not prize.missed
            and dist(place, self.umpire.prize.at) < 0.01
        ):
            return self._finish()
        strides = [self._stride(figure, place) for figure in self.figures]
        for stride in strides:
            stride.short, stride.then = REACH, partial(self._lift, stride.figure)
        return strides

    def _lift(self, figure: Figure, time: float) -> tuple[float, Stride | None]:
        prize, needed = self.umpire.regalia, self.umpire.tables.loot.regalia_time
        near = dist(figure.at, prize.at) <= self.umpire.tables.moving.contact and self.ground.clear(figure.at, prize.at)
        allowed = regalia.takes_prize(self.umpire.scenario, self.side) or not regalia.is_home(self.umpire)
        if prize.carrier or prize.carried_off or not near or not allowed or time < needed - 1e-6:
            return 0, None
        regalia.pick_up(self.umpire, figure)
        command = self.raid.command_of(figure)
        onward = Errand(self.umpire, self.crowd, self.owner, command, [figure]).strides()
        return needed, onward[0] if onward else None

    def _free(self) -> list[Stride]:
        pens = [pen for pen in self.umpire.scenario.terrain.pens if pen.key not in self.raid.freed]
        if not pens:
            return self._finish()
        pen = min(pens, key=lambda each: dist(each.middle, self.origin))
        fence, strides = self.ground.pens[pen.key], []
        for figure in self.figures:
            if fence.distance(Point(figure.at)) <= self.umpire.tables.moving.contact:
                strides.append(Stride(figure, [figure.at], then=partial(self._unchain, figure, pen)))
            else:
                spot = nearest_points(fence.buffer(0.6, join_style="mitre"), Point(figure.at))[0]
                strides.append(self._stride(figure, self.ground.beside((spot.x, spot.y), figure.at)))
        return strides

    def _unchain(self, figure: Figure, pen: Pen, time: float) -> tuple[float, Stride | None]:
        if time < 1 or pen.key in self.raid.freed:
            return 0, None
        self.umpire.reveal(figure.unit, "breaking chains")
        self.raid.freed.append(pen.key)
        self.umpire.busy.add(figure.key)
        self._finish()
        text = f"{figure.name} spends the turn breaking chains, and {pen.captives} captives run from the {pen.name}."
        freed = f"{pen.captives} captives ran from the {pen.name}"
        news = self.umpire.for_sides(good(freed), bad(freed))
        self.umpire.tell(text, "RH7", public=self.umpire.witnessed(figure), unit=figure.unit, news=news)
        return 1, None
