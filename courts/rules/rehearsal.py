"""A house's order, carried out by the rules on a copy of what it knows. Rivals do nothing, and no die is drawn."""

from dataclasses import dataclass, field
from typing import NamedTuple

from courts.rules.activities import carry_out
from courts.rules.bribes import Bribe, Solicit
from courts.rules.council import Bid, bribes_of, fill_vacancies, problems_of
from courts.rules.counsel import GiveCounsel
from courts.rules.fortunes import gain
from courts.rules.menu import Activity
from courts.rules.plans import Activities, steps_of
from courts.rules.state import Secrets, State
from courts.rules.tables import PRIVATEERING
from courts.rules.view import CourtTable, View, look
from tabletop.dice import Dice
from tabletop.model import copy_of
from tabletop.offers import Move
from tabletop.seats import numbered_seat
from tabletop.snapshot import Snapshot
from tabletop.steps import Call, Step
from tabletop.table import Table


class Luck(NamedTuple):
    """How the house's own rolls fall: its soliciting, and all the rest."""

    solicits: bool
    succeeds: bool

    def face(self, sides: int, why: str) -> int:
        lucky = self.solicits if why == "soliciting a bribe" else self.succeeds
        wants_high = why != "a bribe"
        return sides if lucky == wants_high else 1


GOOD_LUCK, BAD_LUCK, UNPAID = Luck(True, True), Luck(False, False), Luck(False, True)


class _Supposed(Dice):
    def __init__(self, luck: Luck) -> None:
        super().__init__(b"")
        self.luck = luck

    def below(self, bound: int, why: str) -> int:
        return self.luck.face(bound, why) - 1


def _copy(view: View, luck: Luck) -> CourtTable:
    """Only the size of a rival's hand is known, so any card stands in for theirs."""
    secrets = {seat: Secrets(hand=["alibi"] * cards) for seat, cards in view.hands.items()}
    secrets[view.me] = copy_of(view.mine)
    seats = {seat: numbered_seat(number, name) for number, (seat, name) in enumerate(view.players.items())}
    state = State(court=copy_of(view.court), secrets=secrets)
    snapshot = Snapshot(version=1, moderated=False, seats=seats, state=state)
    return Table(snapshot, view.options, view.tables, _Supposed(luck))


@dataclass
class CouncilRehearsal:
    """`won` has the house's own winning bids. `chances` are the problems', before any bribe, and `bought` after it."""

    won: dict[str, Bid]
    chances: dict[str, float]
    bought: dict[str, float]
    untendered: tuple[str, str] | None


def rehearse_council(view: View, move: Move) -> CouncilRehearsal:
    table, given = _copy(view, GOOD_LUCK), {view.me: move.args}
    won = {key: bid for key, bid in fill_vacancies(table, given).items() if bid.person.house == view.me}
    problems = problems_of(table, given)
    chances, untendered = {each.problem: each.chance(table) for each in problems}, None
    for bribe in bribes_of(given):
        untendered = bribe.why_not(look(table, view.me))
        bribe.start(table)
    return CouncilRehearsal(won, chances, {each.problem: each.chance(table) for each in problems}, untendered)


@dataclass
class PlanRehearsal:
    """`activities` are those that were reached, the barred ones too.

    What a table gives, and a duel, a rising or the law, are left out. `sure` counts the activities before the first of
    those, and the purse `after` is exact only if there was none, so that `sure` is None.
    """

    after: View
    activities: list[Activity] = field(default_factory=list)
    untendered: tuple[str, str] | None = None
    sure: int | None = None

    def leave_out(self) -> None:
        if self.sure is None:
            self.sure = len(self.activities)


def rehearse_plans(view: View, move: Move, luck: Luck) -> PlanRehearsal:
    table = _copy(view, luck)
    rehearsal = PlanRehearsal(view)
    for step in steps_of(view, move.args):
        if isinstance(step, Activities):
            _rehearse_activities(table, step, rehearsal)
            continue
        if isinstance(step, Bribe):
            rehearsal.untendered = step.why_not(look(table, view.me))
        _rehearse_step(table, step, rehearsal)
    rehearsal.after = look(table, view.me)
    return rehearsal


def _rehearse_step(table: CourtTable, step: Step[CourtTable], rehearsal: PlanRehearsal) -> None:
    if not isinstance(step, Solicit | GiveCounsel | Bribe):
        rehearsal.leave_out()
    elif isinstance(flow := step.start(table), Call):
        for following in flow.steps:
            _rehearse_step(table, following, rehearsal)


def _rehearse_activities(table: CourtTable, step: Activities, rehearsal: PlanRehearsal) -> None:
    while activity := step.take(table):
        rehearsal.activities.append(activity)
        if activity.barred:
            continue
        if activity.kind in table.tables.pastimes and activity.kind != PRIVATEERING:
            gain(table, step.seat, ip=-activity.cost)
            rehearsal.leave_out()
        elif isinstance(carry_out(table, step.seat, activity), Call) or activity.kind == "intrigue":
            rehearsal.leave_out()  # A stolen card is picked blind, and may be the Counselor.
