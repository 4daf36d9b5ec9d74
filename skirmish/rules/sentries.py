"""Slipping past the watch (R12, RH4)."""

from collections.abc import Sequence
from math import dist, inf

from skirmish.rules.harm import fell
from skirmish.rules.loot import take_gun
from skirmish.rules.reel import Stroke
from skirmish.rules.state import DEFENDERS, Figure
from skirmish.rules.umpire import Hurt, Umpire
from skirmish.rules.walk import Walk
from tabletop.news import bad, good
from tabletop.sums import modified


class Watch:
    """One unit's dealings with the sentries in one turn. An awake pen guard counts as a sentry."""

    def __init__(self, umpire: Umpire) -> None:
        self.umpire = umpire
        self.rolled: set[str] = set()
        self.spotter: Figure | None = None
        self.within_knife = True  # Nothing solid stands between the figure and the sentry that it is passing.

    def pass_by(self, walks: Sequence[tuple[Figure, Walk]]) -> float:
        """Roll for each sentry that the walks come near. Gives the time at which the unit freezes, if it does."""
        umpire, reach = self.umpire, self.umpire.tables.sentry.reach
        if umpire.raid.alerted or self.spotter or not walks:
            return inf
        meetings = []
        for sentry in umpire.raid.side(DEFENDERS, "up"):
            near = [pair for pair in walks if dist(pair[0].at, sentry.at) <= reach + pair[1].top_pace]
            times = [(walk.first_within(sentry.at, reach), figure) for figure, walk in near]
            if times and sentry.key not in self.rolled:
                meetings.append((*min(times, key=lambda pair: pair[0]), sentry))
        for time, figure, sentry in sorted(meetings, key=lambda meeting: meeting[0]):
            if time == inf or self.spotter:
                break
            self.rolled.add(sentry.key)
            passing_at = next(walk for walker, walk in walks if walker is figure).until(time).end
            self.within_knife = umpire.ground.clear(passing_at, sentry.at)
            if self.freezes(figure, sentry):
                return time
        return inf

    def odds(self, figure: Figure, sentry: Figure) -> dict[str, int]:
        """Each result's chance, in per cent."""
        bonus = sum(self._modifiers(figure, sentry).values())
        results = [self._result(figure, face + bonus) for face in range(1, 11)]
        return {result: 10 * results.count(result) for result in ("alarm", "freeze", "slip", "knife")}

    def _modifiers(self, figure: Figure, sentry: Figure) -> dict[str, int]:
        umpire, numbers = self.umpire, self.umpire.tables.sentry
        return {
            "regular sentry": numbers.regular * umpire.troop(sentry).trained,
            "sneaking": numbers.sneaking * (umpire.raid.command_of(figure).do == "sneak"),
        }

    def _result(self, figure: Figure, total: int) -> str:
        numbers = self.umpire.tables.sentry
        if total <= numbers.alarm_up_to:
            return "alarm"
        if total <= numbers.freeze_up_to:
            return "freeze"
        hands_free = figure.key != self.umpire.raid.bearer  # R22: the bearer can't attack.
        return "knife" if total >= numbers.knifed_from and hands_free and self.within_knife else "slip"

    def freezes(self, figure: Figure, sentry: Figure) -> bool:
        umpire, numbers = self.umpire, self.umpire.tables.sentry
        name, roll = umpire.raid.units[figure.unit].name, umpire.table.d10(f"passing {sentry.name}")
        total, working = modified(roll, self._modifiers(figure, sentry))
        result = self._result(figure, total)
        frozen, knifed = result == "freeze", result == "knife"
        if result == "alarm":
            self.spotter, text = sentry, f"{name}: spotted by {sentry.name}."
        elif frozen:
            text = f"{name}: frozen where they stand, as {sentry.name} peers their way."
        else:
            text = f"{figure.name} knifes {sentry.name}." if knifed else f"{name}: past {sentry.name} unseen."
        scale = (
            f"{numbers.alarm_up_to} or less, alarm; up to {numbers.freeze_up_to}, freeze; "
            f"up to {numbers.knifed_from - 1}, slip by; more, the knife (RH4)"
        )
        strokes = [Stroke("blow" if knifed else "shout", sentry.at, sentry.at, knifed)]
        weight = bad if result in ("alarm", "freeze") else good
        umpire.tell(
            text,
            "R12",
            public=False,
            unit=figure.unit,
            working=[working, scale],
            dice=[roll],
            strokes=strokes,
            news=None if knifed else weight(topic=f"deed-{figure.unit}"),
        )
        if knifed:
            umpire.hurts.append(Hurt(sentry, figure, f"{text} {working}", [roll], public=False))
            fell(umpire, sentry)
            take_gun(umpire, figure, sentry)
        return frozen
