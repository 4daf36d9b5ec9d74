"""How each objective stands, as far as someone knows (RH14). The rules ask with the eyes of both sides."""

from collections.abc import Callable, Sequence
from math import ceil, dist
from typing import Literal

from skirmish.rules import sight
from skirmish.rules.aim_words import aim_words, name_of
from skirmish.rules.objectives import Edge, Kind, Objective
from skirmish.rules.state import (
    ATTACKERS,
    IN_PLAY,
    SIDES,
    Eyes,
    Figure,
    Raid,
    RaidTable,
    Side,
    enemy_of,
    last_turn,
    turns_played,
)
from skirmish.rules.terrain import Spot, Terrain
from tabletop.model import Model
from tabletop.wording import counted

Status = Literal["met", "open", "lost"]
Standing = tuple[Status, str]


class Aim(Model):
    """An objective in words, and how it stands. One that is `lost` can no longer be met."""

    side: Side
    objective: Objective
    words: str
    status: Status
    state: str

    @property
    def met(self) -> bool:
        return self.status == "met"


def aims_of(table: RaidTable, eyes: Eyes = SIDES) -> list[Aim]:
    scenario, judge = table.tables.scenario, Judge(table, eyes)
    aims = []
    for side in SIDES:
        for objective in scenario.victory.terms(side).objectives:
            status, state = judge.standing(side, objective)
            words = aim_words(scenario, side, objective, last_turn(table))
            aims.append(Aim(side=side, objective=objective, words=words, status=status, state=state))
    return aims


def on_edge(terrain: Terrain, spot: Spot, edge: Edge) -> bool:
    gaps = {"north": spot[1], "east": terrain.width - spot[0], "south": terrain.depth - spot[1], "west": spot[0]}
    return gaps.get(edge, min(gaps.values())) < 0.01


def hold_key(side: Side, objective: Objective) -> str:
    return f"{side} {objective.at} {objective.radius:g}"


def count_holds(table: RaidTable) -> None:
    """At the end of a turn. Until the last, no count may betray a figure to those who are told it.

    So hidden units don't count, and in a raid the attackers' count is their own secret.
    """
    raid, held = table.state, {}
    last = raid.turn >= last_turn(table)
    for side in SIDES:
        for objective in table.tables.scenario.victory.aims(side, "hold"):
            judge, key = Judge(table, SIDES if last else (side,)), hold_key(side, objective)
            if judge.present(side, objective, hidden=last) and not judge.present(enemy_of(side), objective):
                held[key] = raid.held.get(key, 0) + 1
    raid.held = held


def known_holds(raid: Raid, eyes: Eyes) -> dict[str, int]:
    informed = sight.informed(raid, eyes)
    return {key: turns for key, turns in raid.held.items() if informed or not key.startswith(ATTACKERS)}


class Judge:
    """Weighs objectives by the figures that `eyes` know of, each in the pose that it seems to have."""

    def __init__(self, table: RaidTable, eyes: Eyes) -> None:
        self.table, self.raid, self.scenario, self.eyes = table, table.state, table.tables.scenario, eyes
        self.poses = dict(zip(self.raid.figures, sight.poses(self.raid, eyes), strict=True))
        self.sides = {side: [each for each in self.raid.figures.values() if each.side == side] for side in SIDES}
        self.informed = sight.informed(self.raid, eyes)

    def standing(self, side: Side, objective: Objective) -> Standing:
        judges: dict[Kind, Callable[[Side, Objective], Standing]] = {
            "hold": self._hold,
            "carry": self._carry,
            "guns": self._guns,
            "escape": self._escape,
            "kill": self._kill,
            "protect": self._protect,
            "break": self._break,
            "last": self._last,
        }
        return judges[objective.kind](side, objective)

    def present(self, side: Side, objective: Objective, hidden: bool = True) -> bool:
        """Whether the side has a figure in the place that is awake and not in rout."""
        return any(
            dist(figure.at, objective.at or figure.at) <= objective.radius
            for figure in self._figures(side)
            if self.poses[figure.key] == "up"
            and not self._routed(figure)
            and (hidden or not self.raid.units[figure.unit].hidden)
        )

    def _figures(self, side: Side, who: str | None = None) -> list[Figure]:
        return [each for each in self.sides[side] if who in (each.key, each.unit)] if who else self.sides[side]

    def _count(self, figures: Sequence[Figure], *poses: str) -> int:
        return len([figure for figure in figures if self.poses[figure.key] in poses])

    def _routed(self, figure: Figure) -> bool:
        unit = self.raid.units[figure.unit]
        return unit.nerve == "routed" and sight.knows_unit(self.raid, unit, self.eyes)

    def _escaped(self, figure: Figure, edge: Edge) -> bool:
        return self.poses[figure.key] == "gone" and not figure.fled and on_edge(self.scenario.terrain, figure.at, edge)

    def _hold(self, side: Side, objective: Objective) -> Standing:
        if side == ATTACKERS and not self.informed:
            return "open", "not known"
        turns = self.raid.held.get(hold_key(side, objective), 0)
        if turns >= objective.turns:
            return "met", "held"
        if turns:
            return "open", f"held for {turns} of {objective.turns} turns"
        return "open", "contested" if all(self.present(each, objective) for each in SIDES) else "not held"

    def _carry(self, side: Side, objective: Objective) -> Standing:
        prize, things = self.raid.regalia, sight.things(self.raid, self.eyes)
        if prize and prize.carried_off and self.informed:
            return ("met", "carried off") if prize.taken_by == side else ("lost", "the enemy has carried it off")
        if things.carrier:
            return "open", f"{self.raid.figures[things.carrier].name} has it"
        return "open", "not carried off" if things.regalia else "it is missing"

    def _guns(self, side: Side, objective: Objective) -> Standing:
        if not self.informed:
            return "open", "not known"
        guns = self.raid.guns_off if side == ATTACKERS else 0
        return "met" if guns >= objective.count else "open", f"{guns} of {objective.count} carried off"

    def _escape(self, side: Side, objective: Objective) -> Standing:
        figures = self._figures(side, objective.who)
        away = sum(self._escaped(figure, objective.edge) for figure in figures)
        if away >= objective.count:
            return "met", f"{away} got away"
        if away + len(figures) - self._count(figures, "out", "gone") < objective.count:
            return "lost", f"{away} of {objective.count} got away, and too few are left"
        if side == ATTACKERS and not self.informed:
            return "open", "not known"
        return "open", f"{away} of {objective.count} got away"

    def _fate(self, side: Side, objective: Objective) -> tuple[bool, bool, str]:
        """Whether all who are named are out, whether any has left the table alive, and the same in words."""
        figures = self._figures(side, objective.who)
        out, gone = self._count(figures, "out"), self._count(figures, "gone")
        if objective.who not in self.raid.figures:
            return out == len(figures), bool(gone), f"{out} of {len(figures)} out"
        name = name_of(self.scenario, objective.who)
        return bool(out), bool(gone), f"{name} {'has fallen' if out else 'has got away' if gone else 'lives'}"

    def _kill(self, side: Side, objective: Objective) -> Standing:
        dead, gone, words = self._fate(enemy_of(side), objective)
        return "met" if dead else "lost" if gone else "open", words

    def _protect(self, side: Side, objective: Objective) -> Standing:
        dead, _, words = self._fate(side, objective)
        return "lost" if dead else "met", words

    def _break(self, side: Side, objective: Objective) -> Standing:
        """A figure that gets away as its side meant it to isn't broken."""
        enemy = enemy_of(side)
        figures, edges = self._figures(enemy), [each.edge for each in self.scenario.victory.aims(enemy, "escape")]
        broken = self._count(figures, "out", "gone")
        broken -= sum(any(self._escaped(figure, edge) for edge in edges) for figure in figures) if edges else 0
        if objective.percent < 100:
            broken += sum(self.poses[figure.key] in IN_PLAY and self._routed(figure) for figure in figures)
        needed = ceil(len(figures) * objective.percent / 100)
        unsure = ", as far as is known" if enemy == ATTACKERS and not self.informed else ""
        return "met" if broken >= needed else "open", f"{min(broken, needed)} of {needed} out or fled{unsure}"

    def _last(self, side: Side, objective: Objective) -> Standing:
        figures, goal = self._figures(side), min(objective.turn or last_turn(self.table), last_turn(self.table))
        if self._count(figures, "out", "gone") == len(figures):
            return "lost", "nobody is left"
        if turns_played(self.table) >= goal:
            return "met", "lasted"
        return "open", f"{counted(goal - turns_played(self.table), 'turn')} to go"
