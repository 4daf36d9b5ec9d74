"""Rulings on the alarm, the mist, the time that is left and the ending."""

from collections.abc import Mapping

from skirmish.rules import victory
from skirmish.rules.alarm import sound_alarm
from skirmish.rules.forces import MOST_TURNS
from skirmish.rules.reel import AlarmStilled
from skirmish.rules.rulings.base import RULE, RaidRuling, aim_lines
from skirmish.rules.scenario import NOBODY, Scenario
from skirmish.rules.state import ATTACKERS, DEFENDERS, Command, last_turn
from skirmish.rules.umpire import Umpire
from skirmish.rules.view import RaidView
from tabletop.fields import Choice, Number, Option
from tabletop.offers import Move
from tabletop.rulings import Fields


class OnBattle(RaidRuling):
    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        return {
            "The alarm": "raised"
            if view.things.alarm
            else "to be raised this turn"
            if view.alarm_due
            else "not raised",
            "The air": "misty" if view.things.mist else "clear",
            "The last turn": str(view.last_turn),
            "The battle": "over" if view.over else "going on",
        }


class SetAlarm(OnBattle, verb="alarm", label="Raise or still the alarm"):
    def applies(self, scenario: Scenario) -> bool:
        return scenario.parts.asleep

    def fields(self, view: RaidView) -> Fields:
        if view.things.alarm or view.alarm_due:
            now = Option("stilled", "Stilled", "all but the sentries go back to sleep, and forget their orders")
        else:
            now = Option("raised", "Raised", "the camp starts to wake")
        return [Choice("state", "The alarm is", [now], initial=now.key)] if view.turn else None

    def change(self, umpire: Umpire, move: Move) -> None:
        if move["state"] == "raised":
            _raise_alarm(umpire, "the GM so rules")
        else:
            _still_alarm(umpire)


def _raise_alarm(umpire: Umpire, cause: str) -> None:
    """The camp finds its dead at the alarm, which a GM who plays mustn't be able to preview."""
    if umpire.table.moderated:
        sound_alarm(umpire, cause)
    else:
        umpire.raid.alarm_due = cause


def _still_alarm(umpire: Umpire) -> None:
    raid = umpire.raid
    raid.alarm, raid.alarm_due = None, ""
    for figure in raid.side(ATTACKERS, "up"):
        figure.seen = False
    for figure in raid.side(DEFENDERS, "asleep", "up"):
        figure.pose, figure.command = figure.pose if figure.posted else "asleep", None
        if raid.bearer == figure.key:
            umpire.regalia.carrier = None
    for unit in raid.units.values():
        if unit.side == DEFENDERS:
            unit.command, unit.nerve = Command(), "steady"
    umpire.tell("The camp goes back to sleep.", RULE, fact=AlarmStilled())


class SetMist(OnBattle, verb="mist", label="Lift or bring down the mist"):
    def applies(self, scenario: Scenario) -> bool:
        return scenario.parts.mist

    def fields(self, view: RaidView) -> Fields:
        if view.things.mist:
            now = Option(
                "lifts", "Lifts", "" if view.things.alarm else "which raises the alarm, once the raid has begun"
            )
        else:
            now = Option("falls", "Falls", "and is rolled for again each turn")
        return [Choice("state", "The mist", [now], initial=now.key)]

    def change(self, umpire: Umpire, move: Move) -> None:
        raid = umpire.raid
        raid.mist = move["state"] == "falls"
        if not raid.mist and raid.turn and not raid.alerted:
            _raise_alarm(umpire, "the mist lifts")


class SetLastTurn(OnBattle, verb="turns", label="Allow more or fewer turns"):
    def fields(self, view: RaidView) -> Fields:
        last = Number("last", "Last turn", max(1, view.turn), max(MOST_TURNS, view.last_turn), initial=view.last_turn)
        return [last]

    def change(self, umpire: Umpire, move: Move) -> None:
        umpire.raid.granted.turns += move["last"] - last_turn(umpire.table)


class End(OnBattle, verb="end", label="End the battle"):
    help = "Orders that are still sealed are dropped."

    def wording(self, view: RaidView) -> tuple[str, str]:
        return self.label, " ".join([self.help, *(f"{aim} ({state})." for aim, state in aim_lines(view).items())])

    def fields(self, view: RaidView) -> Fields:
        sides = [Option(side, view.tables.scenario.side_title(side)) for side in (ATTACKERS, DEFENDERS)]
        return [Choice("winner", "Won by", [*sides, Option(NOBODY, "Neither side")])]

    def change(self, umpire: Umpire, move: Move) -> None:
        winner = None if move["winner"] == NOBODY else move["winner"]
        victory.declare(umpire.table, victory.reckoning(umpire.table, winner, "ruling"))
