"""Rulings on what figures carry. The GM isn't bound by how much a figure may carry."""

from collections.abc import Mapping

from skirmish.rules.rulings.base import OnFigures
from skirmish.rules.scenario import Scenario
from skirmish.rules.state import ATTACKERS, IN_PLAY, Figure
from skirmish.rules.umpire import Umpire
from skirmish.rules.view import RaidView, Token
from tabletop.fields import Choice, Field, Number, Option
from tabletop.offers import Move


def _change_field(label: str) -> list[Field]:
    return [Number("by", label, -10, 10, help="For each figure. A minus sign takes them away.")]


class Arm(OnFigures, verb="arm", label="Change figures' weapons"):
    def details(self, view: RaidView) -> list[Field]:
        weapons = [Option(key, weapon.name.capitalize()) for key, weapon in view.tables.weapons.items()]
        return [Choice("weapon", "Weapon", weapons)]

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        """A captured gun that is no longer in use is still carried."""
        figure.weapon, figure.loaded_on = move["weapon"], 0
        figure.spares, figure.took_gun = figure.guns, False


class Reload(OnFigures, verb="reload", label="Load or empty weapons"):
    def details(self, view: RaidView) -> list[Field]:
        return [Number("turns", "Turns until they can shoot", 0, 10, help="With 0, they are loaded now.")]

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        figure.loaded_on = umpire.raid.turn + move["turns"]


class GiveSticks(OnFigures, verb="sticks", label="Give or take dynamite"):
    def applies(self, scenario: Scenario) -> bool:
        return scenario.parts.sticks > 0

    def suits(self, view: RaidView, figure: Token) -> bool:
        return figure.side == ATTACKERS

    def details(self, view: RaidView) -> list[Field]:
        return _change_field("Sticks")

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        by = max(move["by"], -figure.sticks)
        figure.sticks += by
        umpire.raid.granted.sticks += by


class GiveGuns(OnFigures, verb="guns", label="Give or take captured guns"):
    help = "Those of a figure that has left count toward victory."
    poses = (*IN_PLAY, "gone")

    def applies(self, scenario: Scenario) -> bool:
        return scenario.counts_guns

    def suits(self, view: RaidView, figure: Token) -> bool:
        return figure.side == ATTACKERS

    def details(self, view: RaidView) -> list[Field]:
        return _change_field("Guns")

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        """The gun in use is the last to go."""
        by = max(move["by"], -figure.guns)
        umpire.raid.granted.guns += by
        figure.spares += by
        if figure.spares < 0:
            figure.spares, figure.took_gun, figure.weapon = 0, False, umpire.troop(figure).weapon

    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        return {**super().shows(view, move), **({"Guns carried off": str(view.guns_off)} if view.all_seeing else {})}
