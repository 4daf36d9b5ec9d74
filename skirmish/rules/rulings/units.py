"""Rulings on whole units: their nerve, their make-up and who commands them."""

from collections.abc import Mapping

from skirmish.rules.morale import rout
from skirmish.rules.rulings.base import OnFigures, RaidRuling, aim_lines, refusal
from skirmish.rules.state import ATTACKERS, IN_PLAY, Command, Figure
from skirmish.rules.umpire import Umpire
from skirmish.rules.view import Banner, RaidView
from tabletop.fields import Choice, Field, Number, Option
from tabletop.offers import Move
from tabletop.rulings import Fields

NERVES = {"steady": "steady", "halted": "halted", "falling-back": "falling back", "routed": "routed"}


def _unit_field(units: list[Banner]) -> Choice:
    return Choice("unit", "Unit", [Option(unit.key, unit.name) for unit in units])


def _unit(view: RaidView, move: Move) -> Banner:
    return next(unit for unit in view.units if unit.key == move["unit"])


class OnUnit(RaidRuling):
    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        unit = _unit(view, move)
        lines = {f"Quality of {unit.name}": str(unit.quality), f"Commander of {unit.name}": view.names[unit.seat]}
        return lines | ({f"Nerve of {unit.name}": NERVES[unit.nerve]} if unit.nerve else {}) | aim_lines(view)


class SetNerve(OnUnit, verb="nerve", label="Set a unit's nerve"):
    help = "A unit that is brought back from a rout holds where it is."

    def fields(self, view: RaidView) -> Fields:
        units = [unit for unit in view.units if view.things.alarm or unit.side == ATTACKERS]
        nerve = Choice("nerve", "Is now", [Option(key, words.capitalize()) for key, words in NERVES.items()])
        return [_unit_field(units), nerve] if view.turn else None

    def change(self, umpire: Umpire, move: Move) -> None:
        raid, unit = umpire.raid, umpire.raid.units[move["unit"]]
        if unit.nerve == "routed":
            for figure in raid.members(unit.key, *IN_PLAY):
                figure.command = None
            raid.order(unit.key, Command())
        unit.nerve = move["nerve"]
        if unit.nerve == "routed":
            rout(umpire, unit)


class SetQuality(OnUnit, verb="quality", label="Set a unit's quality"):
    def fields(self, view: RaidView) -> Fields:
        return [_unit_field(view.units), Number("quality", "Quality", 1, 10)]

    def change(self, umpire: Umpire, move: Move) -> None:
        umpire.raid.units[move["unit"]].quality = move["quality"]


class HandOver(OnUnit, verb="command", label="Give a unit to another player"):
    help = "An order that its last commander has sealed for it is dropped."

    def fields(self, view: RaidView) -> Fields:
        sides = list(view.sides.values())
        units = [unit for unit in view.units if sides.count(unit.side) > 1]
        if not view.turn or not units:
            return None
        seats = [Option(seat, view.names[seat], side) for seat, side in view.sides.items() if sides.count(side) > 1]
        return [_unit_field(units), Choice("to", "To", seats)]

    def check(self, view: RaidView, move: Move) -> None:
        if view.sides[move["to"]] != (unit := _unit(view, move)).side:
            raise refusal(f"{unit.name} can only go to one of the {unit.side}.", "to")

    def change(self, umpire: Umpire, move: Move) -> None:
        umpire.raid.units[move["unit"]].seat = move["to"]


class Transfer(OnFigures, verb="transfer", label="Move figures to another unit"):
    help = "They take up its order. Only those of its side go."

    def details(self, view: RaidView) -> list[Field]:
        return [_unit_field(view.units)]

    def change_figure(self, umpire: Umpire, figure: Figure, move: Move) -> None:
        unit = umpire.raid.units[move["unit"]]
        # A GM who plays could preview the move, and so find a hidden figure.
        secret = umpire.raid.units[figure.unit].hidden and not umpire.table.moderated
        if unit.side == figure.side and not secret:
            figure.unit, figure.command, figure.leg = unit.key, None, 0
            if unit.nerve == "routed":
                rout(umpire, unit)
