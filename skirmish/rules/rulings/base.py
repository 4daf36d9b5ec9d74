from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from skirmish.rules.ground import Ground
from skirmish.rules.scenario import Scenario
from skirmish.rules.state import IN_PLAY, Figure, RaidTable
from skirmish.rules.terrain import Spot
from skirmish.rules.umpire import Umpire
from skirmish.rules.view import RaidView, Token, view_of
from tabletop.errors import Illegal
from tabletop.fields import Field, Option, Subset
from tabletop.offers import Move, Offer
from tabletop.rulings import Fields, FormRuling
from tabletop.seats import GM, PUBLIC

RULE = "RH8"
refusal = partial(Illegal.by, RULE)
POSES = {"waiting": "waiting to come on", "asleep": "asleep", "up": "standing", "out": "out", "gone": "off the table"}
Lines = Iterator[tuple[str, str]]


class RaidRuling(FormRuling[RaidTable, RaidView]):
    rule = RULE
    help_asleep = ""  # More help, for a scenario whose camp starts asleep.

    def applies(self, scenario: Scenario) -> bool:
        """One on a part that the scenario leaves out isn't offered."""
        return True

    def offer(self, view: RaidView) -> Offer | None:
        return super().offer(view) if self.applies(view.tables.scenario) else None

    def wording(self, view: RaidView) -> tuple[str, str]:
        more = self.help_asleep if view.tables.scenario.parts.asleep else ""
        return self.label, f"{self.help} {more}".strip()

    def make(self, table: RaidTable, move: Move) -> None:
        umpire = Umpire(table)
        self.change(umpire, move)
        if table.moderated:
            umpire.look()

    @abstractmethod
    def change(self, umpire: Umpire, move: Move) -> None: ...


class OnFigures(RaidRuling):
    """The same change to each of some figures, from the first turn on. Until then, deployment and the plan set them."""

    poses: Sequence[str] = IN_PLAY
    reaches_the_unseen = True

    def suits(self, view: RaidView, figure: Token) -> bool:
        return True

    def details(self, view: RaidView) -> list[Field]:
        """The fields that follow the choice of figures."""
        return []

    def fields(self, view: RaidView) -> Fields:
        by_unit = self._choices(view)
        if not view.turn or not by_unit:
            return None
        whole = [
            Option(unit.key, unit.name, f"all {len(by_unit[unit.key])} that are listed")
            for unit in view.units
            if len(by_unit.get(unit.key, ())) > 1
        ]
        who = Subset("who", "Units or figures", [*whole, *chain(*by_unit.values())], least=1)
        return [who, *self.details(view)]

    def _choices(self, view: RaidView) -> dict[str, list[Option]]:
        """By unit. The figures that the view lacks come from the scenario's list."""
        by_unit: dict[str, list[Option]] = defaultdict(list)
        for figure in view.figures:
            if figure.pose in self.poses and self.suits(view, figure):
                by_unit[figure.unit].append(option_of(figure))
        known = {figure.key for figure in view.figures}
        for company, _, key, name in view.tables.scenario.roster() if self.reaches_the_unseen else ():
            if key not in known:
                by_unit[company.key].append(Option(key, name, "not in sight"))
        return by_unit

    def change(self, umpire: Umpire, move: Move) -> None:
        for figure in self.named(umpire, move):
            if figure.pose in self.poses or figure.seems in self.poses:
                self.change_figure(umpire, figure, move)

    def named(self, umpire: Umpire, move: Move) -> list[Figure]:
        by_unit = self._choices(view_of(umpire.table, GM if umpire.table.moderated else PUBLIC))
        keys = (each.key for unit in by_unit for each in by_unit[unit] if {unit, each.key} & set(move["who"]))
        return [umpire.raid.figures[key] for key in keys]

    @abstractmethod
    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        """The figure may be a defender who is dead, and only seems not to be."""

    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        touched = {*move["who"], move.args.get("unit")}
        named = [figure for figure in view.figures if {figure.key, figure.unit} & touched]
        return dict(line for figure in named for line in _figure_lines(view, figure)) | aim_lines(view)


def aim_lines(view: RaidView) -> dict[str, str]:
    return {f"{view.tables.scenario.side_title(aim.side)}: {aim.words}": aim.state for aim in view.aims}


def option_of(figure: Token) -> Option:
    return Option(figure.key, figure.name, _condition(figure))


def _condition(figure: Token) -> str:
    place = "" if figure.pose in ("waiting", "gone") else f" at {spot_words(figure.at)}"
    return f"{POSES[figure.pose]}{place}{', on watch' * figure.posted}{', wounded' * figure.wounded}"


def _figure_lines(view: RaidView, figure: Token) -> Lines:
    name = figure.name
    yield name, _condition(figure)
    if view.me == GM or view.side == figure.side:
        yield f"{name}’s sticks of dynamite", str(figure.sticks)
        yield f"{name}’s captured guns", str(figure.guns)
        yield f"{name} is reloading", "yes" if figure.reloading else "no"
    yield f"{name}’s weapon", view.tables.weapons[figure.weapon].name
    yield f"{name}’s unit", next(unit.name for unit in view.units if unit.key == figure.unit)
    if view.things.carrier == figure.key:
        yield f"Bearer of {view.tables.scenario.prize_name}", name


def spot_words(spot: Spot) -> str:
    return f"{round(spot[0], 1):g}/{round(spot[1], 1):g}"


def free_spot(ground: Ground, near: Sequence[float]) -> Spot:
    spot = near[0], near[1]
    return ground.beside(spot, ground.edge_near(spot))
