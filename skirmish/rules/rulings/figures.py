"""Rulings on where figures are, and on how they fare."""

from collections.abc import Mapping
from itertools import count

from skirmish.rules import regalia
from skirmish.rules.forces import MOST_FIGURES
from skirmish.rules.harm import fell
from skirmish.rules.plan import place_field
from skirmish.rules.rulings.base import OnFigures, RaidRuling, free_spot, refusal
from skirmish.rules.scenario import Scenario
from skirmish.rules.state import ATTACKERS, DEFENDERS, Figure, Pose
from skirmish.rules.terrain import Spot
from skirmish.rules.umpire import Umpire
from skirmish.rules.view import RaidView, Token
from tabletop.fields import Choice, Field, Number, Option
from tabletop.offers import Move
from tabletop.rulings import Fields

GAP = 1.2  # The room between figures that are put down together.


def _stand(umpire: Umpire, figures: list[Figure], near: Spot) -> None:
    """Round a place, clear of the others. For a GM who plays, a gap mustn't betray one who is hidden."""
    raid, moved = umpire.raid, {figure.key for figure in figures}
    scene = (umpire.whole if umpire.table.moderated else umpire.public).last
    taken = [(mark.x, mark.y) for mark in scene.marks if mark.key not in moved and mark.pose != "out"]
    spots = umpire.ground.room_around(free_spot(umpire.ground, near), len(figures), GAP, taken)
    for figure, spot in zip(figures, spots, strict=True):
        figure.at = spot
        if raid.bearer == figure.key:
            umpire.regalia.at = spot


def _let_go(umpire: Umpire, figure: Figure) -> None:
    if umpire.raid.bearer == figure.key:
        regalia.drop(umpire, figure)


def _arriving(umpire: Umpire, figure: Figure) -> Pose:
    return "up" if figure.side == ATTACKERS or umpire.raid.alerted or figure.posted else "asleep"


def _pose(figure: Figure, pose: Pose) -> None:
    """One who was killed in silence goes on seeming to be as the GM says."""
    if figure.seems:
        figure.seems = pose
    else:
        figure.pose = pose


class Place(OnFigures, verb="move", label="Move figures"):
    help = "They gather round the place, and keep their orders."
    reaches_the_unseen = False

    def details(self, view: RaidView) -> list[Field]:
        return [place_field(view, "to", "To")]

    def change(self, umpire: Umpire, move: Move) -> None:
        super().change(umpire, move)
        _stand(umpire, self.named(umpire, move), move["to"])

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        if figure.pose == "waiting":
            figure.pose = "up"


class Wound(OnFigures, verb="wound", label="Wound figures"):
    help = "One who is wounded already stays so, and isn't put out."

    def suits(self, view: RaidView, figure: Token) -> bool:
        """Before the alarm, a wound that didn't show would betray a defender who is dead."""
        return not figure.wounded and (view.all_seeing or view.things.alarm)

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        figure.wounded = True


class Heal(OnFigures, verb="heal", label="Heal figures"):
    def suits(self, view: RaidView, figure: Token) -> bool:
        return figure.wounded

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        figure.wounded = False


class Fell(OnFigures, verb="fell", label="Put figures out"):
    help = "They count as losses."
    help_asleep = "Before the alarm, the camp doesn't notice."

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        fell(umpire, figure)


class Remove(OnFigures, verb="remove", label="Take figures off the table"):
    def wording(self, view: RaidView) -> tuple[str, str]:
        scenario = view.tables.scenario
        guns = ", and their captured guns count" if scenario.counts_guns else ""
        prize = " The prize stays behind." if scenario.parts.prize else ""
        return self.label, f"As if they had left: they aren't losses{guns}.{prize}"

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        _let_go(umpire, figure)
        umpire.raid.granted.guns += figure.pose == "out"  # Its gun may have been taken.
        figure.pose, figure.seems, figure.command, figure.seen = "gone", None, None, False


class Restore(OnFigures, verb="restore", label="Bring figures back"):
    help = "Where they fell or left, and unhurt."
    poses, reaches_the_unseen = ("out", "gone"), False

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        raid, unit = umpire.raid, umpire.raid.units[figure.unit]
        raid.granted.guns += (figure.side, figure.pose) == (DEFENDERS, "out")  # Its gun may have been taken.
        figure.at = free_spot(umpire.ground, figure.at)
        figure.pose, figure.seems, figure.wounded, figure.seen = _arriving(umpire, figure), None, False, False
        unit.losses_tested = min(unit.losses_tested, len(raid.members(unit.key, "out")))
        unit.leader_mourned &= not figure.leader


class Wake(OnFigures, verb="wake", label="Wake defenders"):
    help = "Before the alarm, one who wakes stands watch where they are."
    poses, reaches_the_unseen = ("asleep",), False

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        _pose(figure, "up")
        figure.posted |= not umpire.raid.alerted


class Sleep(OnFigures, verb="sleep", label="Put defenders to sleep"):
    poses, reaches_the_unseen = ("up",), False

    def applies(self, scenario: Scenario) -> bool:
        return scenario.parts.asleep

    def suits(self, view: RaidView, figure: Token) -> bool:
        return figure.side == DEFENDERS

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        _let_go(umpire, figure)
        _pose(figure, "asleep")


class Reinforce(RaidRuling, verb="reinforce", label="Add figures"):
    help_asleep = "Before the alarm, defenders arrive asleep."

    def fields(self, view: RaidView) -> Fields:
        troops = [Option(key, each.name) for key, each in view.tables.scenario.troops.items() if not each.leader]
        fields = [
            Choice("unit", "To join", [Option(unit.key, unit.name) for unit in view.units]),
            Choice("kind", "Kind", troops),
            Number("count", "How many", 1, 12),
            place_field(view, "at", "At"),
        ]
        return fields if view.turn and troops else None

    def change(self, umpire: Umpire, move: Move) -> None:
        raid, unit, kind = umpire.raid, umpire.raid.units[move["unit"]], move["kind"]
        if len(raid.figures) + move["count"] > MOST_FIGURES:
            raise refusal(f"There is room for {MOST_FIGURES} figures in all.", "count")
        troop, arrivals = umpire.scenario.troops[kind], []
        for _ in range(move["count"]):
            number = next(each for each in count(1) if f"{kind}-{each}" not in {*raid.figures, *raid.units})
            key, name = f"{kind}-{number}", f"{troop.name} {number}"
            figure = Figure(key=key, name=name, troop=kind, side=unit.side, unit=unit.key, weapon=troop.weapon)
            figure.pose, raid.figures[key] = _arriving(umpire, figure), figure
            arrivals.append(figure)
        raid.granted.figures += len(arrivals)
        _stand(umpire, arrivals, move["at"])

    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        unit = next(unit for unit in view.units if unit.key == move["unit"])
        known = "Figures" if unit.nerve else "Figures in sight"
        return {f"{known} of {unit.name}": str(len(view.members(unit.key)))}
