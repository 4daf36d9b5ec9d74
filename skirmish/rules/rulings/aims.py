"""Rulings on hidden units, reinforcements and the places that are held."""

from collections.abc import Mapping

from skirmish.rules.aim_words import place_name
from skirmish.rules.forces import MOST_TURNS, SIDES
from skirmish.rules.progress import Aim, hold_key
from skirmish.rules.rulings.base import RaidRuling, aim_lines
from skirmish.rules.scenario import Scenario
from skirmish.rules.umpire import Umpire
from skirmish.rules.view import RaidView, view_of
from tabletop.fields import Choice, Number, Option
from tabletop.offers import Move
from tabletop.rulings import Fields
from tabletop.seats import GM, PUBLIC


class Reveal(RaidRuling, verb="reveal", label="Bring a unit out of hiding"):
    """Not for a GM who plays, whose preview of it would find the unit."""

    def applies(self, scenario: Scenario) -> bool:
        return any(company.hidden for company in scenario.companies)

    def fields(self, view: RaidView) -> Fields:
        hidden = [Option(unit.key, unit.name) for unit in view.units if unit.hidden]
        return [Choice("unit", "Unit", hidden)] if hidden and view.turn and view.me == GM else None

    def change(self, umpire: Umpire, move: Move) -> None:
        umpire.reveal(move["unit"], "shown by the GM")

    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        return {unit.name: "hidden" if unit.hidden else "not hidden" for unit in view.units if unit.key == move["unit"]}


class SetArrival(RaidRuling, verb="arrival", label="Hasten or delay reinforcements"):
    def applies(self, scenario: Scenario) -> bool:
        return any(company.arrives for company in scenario.companies)

    def fields(self, view: RaidView) -> Fields:
        now = max(1, view.turn)
        due = [Option(unit.key, unit.name, f"turn {unit.arrives}") for unit in view.units if unit.arrives >= now]
        return [Choice("unit", "Unit", due), Number("turn", "Arrives on turn", now, MOST_TURNS)] if due else None

    def change(self, umpire: Umpire, move: Move) -> None:
        umpire.raid.units[move["unit"]].arrives = move["turn"]

    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        return {f"Turn of arrival of {unit.name}": str(unit.arrives) for unit in view.units if unit.key == move["unit"]}


def _holds(view: RaidView) -> dict[str, Aim]:
    holds = [aim for aim in view.aims if aim.objective.kind == "hold"]
    return {f"place-{number}": aim for number, aim in enumerate(holds, 1)}


class SetHeld(RaidRuling, verb="held", label="Say how long a place has been held"):
    help = "The count goes on if the side still holds it when this turn ends."

    def applies(self, scenario: Scenario) -> bool:
        return any(scenario.victory.aims(side, "hold") for side in SIDES)

    def fields(self, view: RaidView) -> Fields:
        name = view.tables.scenario.side_title
        places = [Option(key, f"{name(aim.side)}: {place_name(aim.objective)}") for key, aim in _holds(view).items()]
        return [Choice("place", "Place", places), Number("turns", "Turns held", 0, MOST_TURNS)] if view.turn else None

    def change(self, umpire: Umpire, move: Move) -> None:
        aim = _holds(view_of(umpire.table, PUBLIC))[move["place"]]
        umpire.raid.held[hold_key(aim.side, aim.objective)] = move["turns"]

    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        return aim_lines(view)
