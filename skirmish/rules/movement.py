"""A side's move, unit by unit (RH2), with cohesion (R16) and the sentries' rolls."""

from collections.abc import Sequence
from math import dist, inf

import numpy as np

from skirmish.rules import arms, dynamite, gates, melee, regalia
from skirmish.rules.alarm import raise_alarm
from skirmish.rules.errands import REACH, Errand, Stride, away_from
from skirmish.rules.ground import between
from skirmish.rules.sentries import Watch
from skirmish.rules.sight import distances
from skirmish.rules.state import ATTACKERS, DEFENDERS, IN_PLAY, ON_TABLE, Command, Figure, Raid, Side, Unit, enemy_of
from skirmish.rules.targets import known_foes, stalks
from skirmish.rules.terrain import Spot
from skirmish.rules.umpire import Umpire
from skirmish.rules.walk import Crowd, Walk
from tabletop.news import good, notable
from tabletop.wording import counted, listed


def move_side(umpire: Umpire, side: Side, watch: type[Watch] = Watch) -> None:
    raid = umpire.raid
    if side == DEFENDERS and not raid.alerted:
        return
    crowd = None
    locked = melee.locked(umpire)
    left = {figure.unit for figure in raid.side(side, *IN_PLAY)}
    for key in raid.marching_order if side == ATTACKERS else raid.units:
        if key in left:
            if crowd is None or umpire.hidden:
                crowd = _crowd_round(raid, raid.units[key])
            March(umpire, crowd, locked, raid.units[key], watch(umpire)).run()
    gates.batter(umpire, side, locked)
    umpire.look()


def _crowd_round(raid: Raid, unit: Unit) -> Crowd:
    """Stepping round a hidden figure would betray it, so only its side's other hidden units do."""
    unseen = {key for key, each in raid.units.items() if each.hidden and not (unit.hidden and each.side == unit.side)}
    return Crowd(each.at for each in raid.figures.values() if each.pose in ON_TABLE and each.unit not in unseen)


class March:
    """One unit's move. `clock` is the part of the turn that each figure has left."""

    def __init__(self, umpire: Umpire, crowd: Crowd, locked: set[str], unit: Unit, watch: Watch) -> None:
        self.umpire, self.raid, self.ground, self.crowd, self.unit = umpire, umpire.raid, umpire.ground, crowd, unit
        self.moving = umpire.tables.moving
        self.entering = self._enter()
        awake = self.raid.members(unit.key, "up")
        self.pace = arms.pace_of(umpire.tables, (figure.troop for figure in awake))
        self.clock = {figure.key: 1 - figure.delay for figure in awake}
        for figure in awake:
            figure.delay = 0
        self.figures = [figure for figure in awake if figure.key not in locked or unit.nerve == "routed"]
        self.foes = self.raid.side(enemy_of(unit.side), "up")
        self.watch = watch
        self.tried_fuse: set[str] = set()
        self.left: list[Figure] = []

    def run(self) -> None:
        strides = self._keep_together(self._strides())
        while strides:
            strides = self._advance(strides)
        self._report_leavers()
        self._snatch_fuses()
        self._tidy_orders()
        if spotter := self.watch.spotter:
            raise_alarm(self.umpire, f"{spotter.name} spots the raiders", spotter.at)

    def _enter(self) -> list[Figure]:
        """R8: after a signal, a unit that has nowhere to go stays back."""
        waiting = self.raid.members(self.unit.key, "waiting")
        commands = [self.raid.command_of(figure) for figure in waiting]
        idle = all(each.do == "hold" and not each.route for each in commands)
        if (
            not waiting
            or not self.raid.due(self.unit.key)
            or (self.raid.signal and self.unit.side == ATTACKERS and idle)
        ):
            return []
        for figure in waiting:
            figure.pose = "up"
            self.crowd.add(figure.at)
        rule, public = "RH13" if self.unit.arrives else "R7", self.umpire.in_the_open(self.unit)
        self.umpire.tell(f"{self.unit.name}: onto the table.", rule, public=public, unit=self.unit.key)
        return waiting

    def _strides(self) -> list[Stride]:
        if self.unit.nerve == "halted":
            return []
        if self.unit.nerve == "falling-back":
            return self._fall_back()
        groups: dict[str, list[Figure]] = {}
        for figure in self.figures:
            if figure.command or not figure.posted:
                groups.setdefault(figure.key if figure.command else figure.unit, []).append(figure)
        strides = {
            stride.figure.key: stride
            for owner, figures in groups.items()
            for stride in Errand(self.umpire, self.crowd, owner, self.raid.command_of(figures[0]), figures).strides()
        }
        for figure in self.entering:
            if stalks(self.umpire, figure):
                continue
            centre = (self.ground.width / 2, self.ground.depth / 2)
            inward = self.ground.beside(between(figure.at, centre, 3 / dist(figure.at, centre)), figure.at)
            strides.setdefault(figure.key, Stride(figure, [inward]))
        for figure in self.figures:
            if self._homing(figure):
                strides[figure.key] = Stride(figure, [self.umpire.prize.at], short=REACH)
        return list(strides.values())

    def _fall_back(self) -> list[Stride]:
        foes = [foe.at for foe in known_foes(self.umpire, self.unit.side)]
        inches = self.umpire.tables.morale.fall_back
        return [
            Stride(each, away_from(self.ground, each, min(foes, key=lambda foe: dist(foe, each.at)), inches))
            for each in self.figures
            if foes and not each.posted and not self._homing(each)
        ]

    def _keep_together(self, strides: list[Stride]) -> list[Stride]:
        """R16. A straggler heads for where its nearest mate is going to be. A rout keeps no order."""
        mates = [figure for figure in self.raid.members(self.unit.key, *ON_TABLE) if not figure.posted]
        on_the_move = any(stride.goals[-1:] != [stride.figure.at] for stride in strides if stride.goals)
        if not on_the_move or len(mates) < 2 or self.unit.nerve == "routed":
            return strides
        apart = distances([mate.at for mate in mates], [mate.at for mate in mates])
        np.fill_diagonal(apart, inf)
        far = {
            mate.key for mate, gap in zip(mates, apart.min(axis=1), strict=True) if gap > self.moving.cohesion + 1e-6
        }
        stragglers = [
            each for each in self.figures if each.key in far and not (self._rejoining(each) or self._homing(each))
        ]
        if not stragglers:
            return strides
        kept = {
            stride.figure.key: stride for stride in strides if all(stride.figure is not each for each in stragglers)
        }
        for figure in stragglers:
            others = [mate for mate in mates if mate is not figure]
            mate = min(others, key=lambda each: (each.key in far, dist(each.at, figure.at)))
            meeting = self._plan(kept[mate.key]).end if mate.key in kept else mate.at
            kept[figure.key] = Stride(figure, [meeting], short=REACH)
            figure.command, figure.leg = None, 0 if mate.command else mate.leg
            self.umpire.called_back.add(figure.key)
        text = f"Too far from the rest, and so moving back to them: {listed(each.name for each in stragglers)}."
        news = notable(f"{self.unit.name}: {len(stragglers)} had to go back to the rest", f"deed-{self.unit.key}")
        self.umpire.tell(text, "R16", public=self.umpire.in_the_open(self.unit), unit=self.unit.key, news=news)
        return list(kept.values())

    def _homing(self, figure: Figure) -> bool:
        """R23: a defender who has the regalia goes nowhere but back with it."""
        return figure.key == self.raid.bearer and not regalia.takes_prize(self.umpire.scenario, figure.side)

    def _rejoining(self, figure: Figure) -> bool:
        return figure.command is not None and figure.command.do == "rejoin"

    def _plan(self, stride: Stride) -> Walk:
        """As far as the figure's time and the enemy allow. Its arrivals say which goals it reaches."""
        figure, time = stride.figure, self.clock[stride.figure.key]
        pace = min(self.moving.sneak, self.pace) if self.raid.command_of(figure).do == "sneak" else self.pace
        walk = Walk(self.ground, pace, self.moving.rough, [figure.at], side=figure.side)
        walk.visit(stride.goals, time + stride.short / min(pace, self.ground.paces.slowest))
        if stride.short and len(walk.arrivals) == len(stride.goals):
            arrivals, walk = walk.arrivals, walk.short_by(stride.short)
            walk.arrivals = [min(arrival, walk.time) for arrival in arrivals]
        walk = walk.until(time)
        if self.unit.nerve == "routed":
            return walk
        reach, start = walk.top_pace + REACH, figure.at
        for foe in self.foes:
            if dist(foe.at, start) <= reach and foe is not stride.foe and foe.pose == "up":
                met = walk.first_within(foe.at, REACH)
                if met < walk.time and self.ground.clear(walk.until(met).end, foe.at):
                    walk = walk.until(met)
        return walk

    def _advance(self, strides: Sequence[Stride]) -> list[Stride]:
        """Walk the strides, and give back those that follow from what was done on arrival."""
        self.ground.ways_for(self.unit.side).expect([(each.figure.at, each.goals[0]) for each in strides if each.goals])
        plans = [(stride, self._plan(stride)) for stride in strides if stride.goals]
        frozen_at = self.watch.pass_by([(stride.figure, walk) for stride, walk in plans])
        onward = []
        # The foremost go first, so that the rest fall in behind them.
        for stride, plan in sorted(plans, key=lambda pair: dist(pair[1].end, pair[0].goals[-1]) + pair[1].time):
            figure, walk = stride.figure, plan.until(frozen_at) if frozen_at < inf else plan
            figure.leg += min(stride.waypoints, len(walk.arrivals))
            arrived = len(walk.arrivals) == len(stride.goals)
            aim = walk.end
            self._step(stride, walk, min(frozen_at, self.clock[figure.key]))
            if frozen_at < inf:
                self.umpire.busy.add(figure.key)
            elif arrived and stride.then and self._within_reach(stride, aim):
                spent, following = stride.then(self.clock[figure.key])
                self.tried_fuse.add(figure.key)
                self.clock[figure.key] -= spent
                onward += [following] if following else []
        return onward

    def _within_reach(self, stride: Stride, aim: Spot) -> bool:
        at = stride.figure.at
        return at == aim or dist(at, stride.goals[-1]) <= self.moving.contact

    def _step(self, stride: Stride, walk: Walk, limit: float) -> None:
        figure, prize = stride.figure, self.raid.regalia
        leaving = self.raid.command_of(figure).do == "leave" and self.ground.on_edge(walk.end)
        leaving = leaving and figure.leg >= len(self.raid.command_of(figure).route) and not self._homing(figure)
        self.crowd.remove(figure.at)
        walk = walk if leaving else self.crowd.fit(walk, limit)
        if walk.time:
            self.umpire.tracks.setdefault(figure.key, [figure.at]).extend(walk.points[1:])
            if stride.foe:
                self.umpire.charged.add(figure.key)
        figure.at = walk.end
        self.clock[figure.key] -= walk.time
        if prize and prize.carrier == figure.key:
            prize.at = figure.at
            if self._homing(figure) and regalia.can_be_put_back(self.umpire, figure.at, 2 * REACH):
                regalia.put_back(self.umpire, figure)
        if leaving:
            figure.pose, figure.command, figure.seen = "gone", None, False
            figure.fled = self.unit.nerve == "routed"
            self.left.append(figure)
        else:
            self.crowd.add(figure.at)

    def _report_leavers(self) -> None:
        if not self.left:
            return
        prize, spoils = self.raid.regalia, []
        if prize and any(prize.carrier == figure.key for figure in self.left):
            prize.carrier, prize.carried_off, prize.taken_by = None, True, self.unit.side
            spoils.append(self.umpire.prize.name)
        if guns := sum(figure.guns for figure in self.left):
            spoils.append(counted(guns, "captured gun"))
        text = f"Off the table{f' with {listed(spoils)}' if spoils else ''}: {listed(each.name for each in self.left)}."
        headline = f"{self.unit.name}: {len(self.left)} left the table{f' with {listed(spoils)}' if spoils else ''}"
        rule, news = ("R24", good(headline)) if spoils else ("RH2", notable(headline, f"deed-{self.unit.key}"))
        self.umpire.tell(text, rule, public=self.umpire.in_the_open(self.unit), unit=self.unit.key, news=news)

    def _snatch_fuses(self) -> None:
        """A defender who finds a fuse at their feet needs no order to try it."""
        if self.unit.side == ATTACKERS or self.unit.nerve == "routed":
            return
        for figure in self.figures:
            for fuse in list(self.raid.fuses):
                near = dist(figure.at, fuse.at) <= self.moving.contact and self.ground.clear(figure.at, fuse.at)
                if near and figure.pose == "up" and figure.key not in self.tried_fuse:
                    dynamite.pull(self.umpire, figure, fuse)

    def _tidy_orders(self) -> None:
        """A march that everyone has finished gives way to holding."""
        members = self.raid.members(self.unit.key, *IN_PLAY)
        followers = [figure for figure in members if not figure.command and not figure.posted]
        groups = [(self.unit.key, followers), *((figure.key, [figure]) for figure in members if figure.command)]
        for owner, figures in groups:
            command = self.raid.command_of(figures[0]) if figures else Command()
            if command.do in ("go", "sneak") and all(figure.leg >= len(command.route) for figure in figures):
                if command.do == "sneak":
                    self.umpire.busy.update(figure.key for figure in figures)
                self.raid.order(owner, Command(target=command.target))
