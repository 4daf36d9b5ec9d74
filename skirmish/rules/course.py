"""One order's part in a rehearsal, which the notes on it are written from."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from skirmish.rules.rehearsal import Aim, RehearsedTurn
from skirmish.rules.state import ATTACKERS, Figure
from skirmish.rules.terrain import Spot
from skirmish.rules.view import RaidView
from tabletop.wording import listed

MOST_NAMED = 3


class Note(NamedTuple):
    text: str
    rule: str
    warning: bool = False


def few(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    if len(names) > MOST_NAMED + 1:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} others"]
    return listed(names)


class Course:
    """One order's part in a rehearsal, as far as its first close combat. After that all depends on the dice."""

    def __init__(
        self, view: RaidView, turns: list[RehearsedTurn], who: str, figures: list[Figure], given: bool
    ) -> None:
        self.view, self.who, self.figures, self.given = view, who, figures, given
        self.keys = {figure.key for figure in figures}
        self.raid = raid = turns[0].before
        self.unit = raid.units.get(who) or raid.units[figures[0].unit]
        self.command = raid.command_of(figures[0]) if figures else self.unit.command
        fighting = next((index for index, turn in enumerate(turns) if self.foes_in(turn)), len(turns))
        self.turns = turns[: fighting + 1]
        self.prize = view.tables.scenario.prize_name

    def when(self, turn: RehearsedTurn) -> str:
        return "this turn" if turn.number == self.view.turn else f"on turn {turn.number}"

    def order_done(self, turn: RehearsedTurn) -> bool:
        return all(turn.after.command_of(turn.after.figures[key]).do == "hold" for key in self.keys)

    @cached_property
    def first_volley(self) -> tuple[str, list[Aim]] | None:
        for turn in self.turns:
            for timing, aims in ((", before anyone moves", turn.arrows), ("", turn.shots)):
                if ours := [aim for aim in aims if aim.shooter.key in self.keys]:
                    return f"{self.when(turn)}{timing}", ours
        return None

    def foes_in(self, turn: RehearsedTurn) -> list[Figure]:
        pairs = turn.fights if self.unit.side == ATTACKERS else [(other, one) for one, other in turn.fights]
        return list({foe.key: foe for ours, foe in pairs if ours.key in self.keys}.values())

    def sticks_lit(self) -> Iterator[tuple[RehearsedTurn, Figure, Spot]]:
        for turn in self.turns:
            for sapper in self.figures:
                if sapper.key in turn.lit:
                    yield turn, sapper, turn.lit[sapper.key]
