"""How one unit goes about its task this turn."""

from collections.abc import Sequence
from math import dist, inf, log
from random import Random

from skirmish.rules.bot.foes import Foe, foes_of
from skirmish.rules.bot.squad import Row, Squad
from skirmish.rules.bot.tasks import Task
from skirmish.rules.ground import between, ring
from skirmish.rules.state import CARRY_ON
from skirmish.rules.terrain import Spot

FAIR, EASY = 0.8, 1.6  # Odds.
SALLY = 2  # How far outside its place a unit that must stay there will go to meet the enemy.


class Tactics:
    """`mates` are all the units that share the task, this one among them."""

    def __init__(self, squad: Squad, task: Task, mates: Sequence[Squad], rng: Random) -> None:
        self.squad, self.task, self.mates, self.rng = squad, task, mates, rng
        self.view, self.ground = squad.view, squad.ground
        self.foes = foes_of(squad, task.who if task.kind == "attack" else None)
        self.turns_left = self.view.last_turn - self.view.turn + 1

    def order(self) -> Row:
        task = self.task
        if task.kind == "escape":
            return self._escape()
        if task.kind == "keep-safe":
            return self._keep_safe()
        if task.kind == "stand":
            return self._stand()
        if task.at is None or task.kind == "attack":
            return self._attack()
        if task.kind == "take":
            return self._take(task.at)
        return self._hold(task.at) if task.kind == "hold" else self._escort(task.at)

    def can_strike(self) -> bool:
        """Whether it could now fall on the enemy that it is after, or shoot at them from close by."""
        foes = [foe for foe in self.foes if foe.wanted] or self.foes
        if self.squad.shoots:
            return any(foe.gap <= self.squad.range / 2 for foe in self._targets(foes))
        return any(foe.turns <= 1 for foe in foes)

    def _escape(self) -> Row:
        """While there is time, it lets its escort clear the way."""
        squad, way_out = self.squad, self._way_out(self.squad.at)
        ahead = squad.along(way_out, 1.5 * squad.pace)
        escorted = any(each.unit != squad.unit.key for each in self.view.of_side(squad.unit.side, "up"))
        if escorted and ahead and self.turns_left > squad.turns_to_walk(way_out) + 2:
            blocking = [foe for foe in self.foes if not foe.shoots and foe.odds < FAIR and foe.gap > 2]
            if any(dist(foe.at, ahead[-1]) < min(foe.gap, foe.pace) for foe in blocking):
                return squad.order("hold")
        return squad.order("leave")

    def _attack(self) -> Row:
        if not self.foes:
            return self._search()
        if self.squad.shoots:
            return self._skirmish() or self._close_to_range(self._best(self.foes).at)
        foe = self._best(self.foes)
        if foe.turns == inf:
            return self.squad.order("hold")
        if self.squad.rides and not (foe.wanted and self.task.urgent) and self._should_wait_for_foot(foe):
            return self._give_ground() or self.squad.order("hold")
        return self.squad.order("charge", at=foe.key)

    def _best(self, foes: Sequence[Foe]) -> Foe:
        """Riders can pick their fight, and others take what is near."""
        choosy = 1.5 if self.squad.rides else 0.5
        keen = 1.5 if self.task.urgent else 0.3

        def appeal(foe: Foe) -> float:
            return choosy * log(foe.odds) + keen * foe.wanted - foe.turns + 0.5 * (foe.turns <= 1)

        return max(foes, key=appeal)

    def _should_wait_for_foot(self, foe: Foe) -> bool:
        """Riders don't go in alone, unless the fight is an easy one."""
        foot = [each for each in self.mates if not (each.rides or each.shoots or each.unit.hidden) and each.steady]
        if not foot or foe.engaged or self.turns_left <= foe.turns + 2:
            return False
        if foe.turns <= 1:
            return foe.odds < FAIR
        support = min(each.turns_to(foe.at) for each in foot)
        return foe.odds < EASY and support > foe.turns + 1 and foe.turns < 2.5

    def _targets(self, foes: Sequence[Foe]) -> list[Foe]:
        seen = {figure.key for figure in self.squad.in_range()}
        return [foe for foe in foes if any(figure.key in seen for figure in foe.figures)]

    def _target(self) -> str | None:
        """Nobody can shoot into a fight, so those who aren't in one come first."""
        targets = self._targets(self.foes)
        return min(targets, key=lambda foe: (foe.engaged, not foe.wanted, foe.gap)).key if targets else None

    def _skirmish(self) -> Row | None:
        """Shoot, and keep out of reach meanwhile."""
        target = self._target()
        return self._give_ground() or (self.squad.order("fire", at=target) if target else None)

    def _give_ground(self) -> Row | None:
        """A step back from whoever could charge it next and win, if that gains anything."""
        squad = self.squad
        threats = [
            foe
            for foe in self.foes
            if foe.gap <= foe.pace + 2 and foe.odds < 1 and not foe.shoots and not foe.engaged
            if foe.turns * squad.pace <= foe.pace
        ]
        if not threats or (squad.shoots and squad.ground.sheltered(squad.at) and threats[0].pace > squad.pace):
            return None

        def safety(spot: Spot) -> float:
            return min(dist(spot, foe.at) for foe in threats)

        spots = ring(squad.at, squad.pace * 0.7, 12)
        spots = [spot for spot in spots if self.ground.free(spot) and self.ground.clear(squad.at, spot)]
        back = max(spots, key=safety, default=squad.at)
        return squad.order("fire", [back], self._target()) if safety(back) > safety(squad.at) + 2 else None

    def _close_to_range(self, goal: Spot) -> Row:
        """As far along the way as it takes to have a shot at the place."""
        squad = self.squad
        reach = min(squad.range, self.view.tables.mist.sight) if self.view.things.mist else squad.range
        spots = [spot for spot in squad.along(goal, squad.pace) if dist(spot, goal) <= 0.75 * reach]
        clear = [spot for spot, seen in zip(spots, self.ground.in_sight(goal, spots), strict=True) if seen]
        return squad.order("fire", [clear[0] if clear else goal], self._target())

    def _stand(self) -> Row:
        """Stay put, but charge rather than be charged. A unit behind a gate stays behind it."""
        if self.squad.shoots:
            return self._skirmish() or self.squad.order("hold")
        return self._pounce(self.foes) or self.squad.order("hold")

    def _pounce(self, foes: Sequence[Foe]) -> Row | None:
        near = [foe for foe in foes if foe.gap <= self.squad.pace + 2 and self.ground.clear(self.squad.at, foe.at)]
        near = [foe for foe in near if foe.turns <= 1 and (foe.odds >= FAIR or not self.squad.rides)]
        return self.squad.order("charge", at=self._best(near).key) if near else None

    def _hold(self, place: Spot) -> Row:
        """The nearest unit keeps to the place, and the others fight round it. In the last turns all go in."""
        squad, radius = self.squad, self.task.radius
        keeper = min(self.mates, key=lambda each: (not each.steady, each.turns_to(place) + 3 * each.shoots))
        needed = squad is keeper or self.turns_left <= squad.turns_to(place) + 1
        inside = dist(squad.at, place) <= max(1, radius - 1.5)
        intruders = [foe for foe in self.foes if any(dist(each.at, place) <= radius + SALLY for each in foe.figures)]
        if squad.shoots and not needed:
            shot = self._skirmish()
            covers = dist(squad.at, place) <= 0.75 * squad.range and self.ground.in_sight(squad.at, [place])[0]
            return shot or (squad.order("hold") if covers else self._close_to_range(place))
        if squad.shoots:
            return squad.order("fire", [] if inside else [place], self._target())
        if within := [foe for foe in intruders if any(dist(each.at, place) <= radius for each in foe.figures)]:
            return self._pounce([] if inside else self.foes) or squad.order("charge", at=self._best(within).key)
        in_the_way = [foe for foe in self.foes if dist(foe.at, place) < dist(squad.at, place)]
        if charge := self._pounce([*intruders, *in_the_way] if needed else self.foes):
            return charge
        close = inside or (not needed and dist(squad.at, place) <= radius + 1)
        return squad.order("hold") if close else squad.order("go", [place])

    def _take(self, prize: Spot) -> Row:
        squad = self.squad
        nearest = min(self.mates, key=lambda each: each.turns_to(prize) + each.shoots)
        if squad.turns_to_walk(prize, short=1) <= 0.5:
            return squad.order("take")
        if squad.shoots:
            return (None if squad is nearest else self._skirmish()) or squad.order("take")
        return self._pounce(self.foes) or squad.order("take")

    def _escort(self, ward: Spot) -> Row:
        """Meet whoever comes near the ward, and otherwise keep up with it."""
        squad = self.squad
        threats = [foe for foe in self.foes if dist(foe.at, ward) <= 3 * self.view.tables.moving.open]
        if squad.shoots and (shot := self._skirmish()) and dist(squad.at, ward) <= squad.range:
            return shot
        if threats and not squad.shoots:
            foe = min(threats, key=lambda each: each.turns + dist(each.at, ward) / squad.pace - log(each.odds) / 2)
            return squad.order("charge", at=foe.key)
        return squad.order("go", [self._ahead_of(ward)])

    def _ahead_of(self, ward: Spot) -> Spot:
        """Two moves along the way that the ward will go, but not off the table."""
        unit = next(each.unit for each in self.view.figures if self.task.who in (each.key, each.unit))
        route = self.view.routes.get(unit) or [self._way_out(ward)]
        spots = self.squad.along(route[-1], 2 * self.view.tables.moving.open, start=ward)
        inland = [spot for spot in spots if not self.ground.on_edge(spot)]
        return inland[-1] if inland else ward

    def _way_out(self, start: Spot) -> Spot:
        edges = dict(zip(("north", "east", "south", "west"), self.ground.edges_from(start), strict=True))
        aims = self.view.tables.scenario.victory.aims(self.squad.unit.side, "escape")
        return next((edges[aim.edge] for aim in aims if aim.edge in edges), self.ground.edge_near(start))

    def _keep_safe(self) -> Row:
        """Join only a fight that is well in hand, and otherwise keep away."""
        if not self.squad.shoots and (charge := self._pounce([foe for foe in self.foes if foe.odds >= 1.5 * EASY])):
            return charge
        return self._give_ground() or self.squad.order("hold")

    def _search(self) -> Row:
        """With no enemy in sight, beat the cover where they could have set up."""
        squad, terrain = self.squad, self.ground.terrain
        if squad.unit.command and squad.unit.command.do == "go" and squad.unit.command.route:
            return squad.order(CARRY_ON)
        zones = [zone.points for zone in self.view.tables.scenario.zones if zone.side != squad.unit.side]
        corners = self.rng.choice(
            zones or [((0, 0), (terrain.width, 0), (terrain.width, terrain.depth), (0, terrain.depth))]
        )
        spots = []
        for _ in range(6):
            first, second, third = self.rng.sample(corners, 3)
            spots.append(between(between(first, second, self.rng.random()), third, self.rng.random()))
        spots = [spot for spot in spots if self.ground.free(spot) and self.ground.ways.joins(squad.at, spot)]
        return squad.order("go", [max(spots, key=self.ground.sheltered)]) if spots else squad.order("hold")
