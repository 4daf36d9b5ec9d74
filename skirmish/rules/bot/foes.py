"""The enemy's units as one of the bot's own sees them: how soon each can be reached, and how a fight would go."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from statistics import mean

from skirmish.rules import arms
from skirmish.rules.bot.squad import Squad, mostly_shoot
from skirmish.rules.state import Figure
from skirmish.rules.view import Token

CONSIDERED = 5  # Finding a way is dear, so only the nearest few units are weighed.
PER_POINT = 1.35  # What one point on the die is worth, as a ratio of numbers.
SAMPLE = 3


@dataclass
class Foe:
    """An enemy unit, or one figure that an objective names. The nearest of `figures` is first."""

    squad: Squad
    key: str
    figures: list[Token]
    wanted: bool

    @property
    def at(self) -> tuple[float, float]:
        return self.figures[0].at

    @property
    def gap(self) -> float:
        return dist(self.squad.at, self.at)

    @property
    def shoots(self) -> bool:
        return mostly_shoot(self.squad.view, self.figures)

    @property
    def pace(self) -> float:
        return arms.pace_of(self.squad.view.tables, (figure.troop for figure in self.figures))

    @cached_property
    def turns(self) -> float:
        """Until the unit's front is among them."""
        return self.squad.turns_to_walk(self.at, short=2)

    @cached_property
    def engaged(self) -> bool:
        view = self.squad.view
        ours = [each.at for each in view.of_side(self.squad.unit.side, "up") if dist(each.at, self.at) < 10]
        return any(dist(at, figure.at) <= view.tables.moving.contact for at in ours for figure in self.figures)

    @cached_property
    def odds(self) -> float:
        """Above 1, a charge should go well."""
        ours, theirs = self.squad.figures, self.figures
        lead = self._prowess(ours, theirs[0], charging=True) - self._prowess(theirs, ours[0], charging=False)
        numbers = min(2, len(ours) / len(theirs) + 0.5 * self.engaged)
        return float(PER_POINT**lead * numbers**0.7)

    def _prowess(self, figures: Sequence[Token], against: Token, charging: bool) -> float:
        tables, other = self.squad.view.tables, _figure(against)
        scores = []
        for figure in map(_figure, figures[-SAMPLE:]):
            score = sum(arms.fighting_modifiers(tables, self.squad.ground, figure, other, charging).values())
            score += tables.melee.shield * tables.scenario.troops[figure.troop].shield
            score += tables.melee.wounded * figure.wounded + tables.melee.charging * charging
            scores.append(score + 0.7 * arms.protection(tables, figure, other.weapon))
        return mean(scores) + tables.camp.sleeper_bonus * (against.pose == "asleep")


def _figure(token: Token) -> Figure:
    return Figure(**token.model_dump(include={"key", "name", "troop", "side", "unit", "weapon", "at", "wounded"}))


def foes_of(squad: Squad, wanted: str | None) -> list[Foe]:
    """The nearest units that still fight, and whoever is wanted. Those in rout count only when nobody else is left."""
    routed = {unit.key for unit in squad.view.units if unit.nerve == "routed"}
    groups: dict[str, list[Token]] = {}
    for figure in squad.foes:
        alone = figure.key == wanted or figure.posted
        groups.setdefault(figure.key if alone else figure.unit, []).append(figure)
    keys = [key for key in groups if key not in routed][:CONSIDERED] or list(groups)[:CONSIDERED]
    if wanted in groups and wanted not in keys:
        keys.append(wanted)
    return [Foe(squad, key, groups[key], key == wanted) for key in keys]
