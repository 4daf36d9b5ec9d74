"""Leaving the rest of a battle to the bot, and taking it back (RH18)."""

from skirmish.rules import captains
from skirmish.rules.state import IN_PLAY, RaidTable
from skirmish.rules.usual_plan import usual_unit_plans
from skirmish.rules.view import RaidView, view_of
from tabletop.actions import FreeAction
from tabletop.offers import Move, Offer
from tabletop.waiting import join_window, leave_windows


class HandOver(FreeAction[RaidTable, RaidView]):
    def offer(self, view: RaidView) -> Offer | None:
        if view.fought != "plans-and-turns" or view.handed_over or not view.obedient_units:
            return None
        help = "You won't be waited for again. Whatever you have already sealed is played first."
        return Offer("hand_over", "Hand the rest to your bot", help=help, rule="RH18")

    def take(self, table: RaidTable, seat: str, move: Move) -> None:
        raid = table.state
        raid.handed_over.append(seat)
        leave_windows(table.snapshot, seat)
        table.tell(f"{table.name(seat)} hands the rest of the battle to a bot.", rule="RH18", seat=seat)
        if raid.turn:
            for key, plan in usual_unit_plans(view_of(table, seat)).items():
                raid.units[key].plan = plan
            for figure in raid.figures.values():
                if raid.units[figure.unit].seat == seat and raid.units[figure.unit].nerve != "routed":
                    figure.command = None
            captains.direct(table, [seat])


class TakeBack(FreeAction[RaidTable, RaidView]):
    def offer(self, view: RaidView) -> Offer | None:
        if not view.handed_over:
            return None
        return Offer("take_back", "Take back command from your bot", rule="RH18")

    def take(self, table: RaidTable, seat: str, move: Move) -> None:
        raid = table.state
        raid.handed_over.remove(seat)
        units = [unit for unit in raid.units.values() if unit.seat == seat and unit.nerve != "routed"]
        if any(raid.members(unit.key, *IN_PLAY) for unit in units):
            join_window(table.snapshot, "orders" if raid.turn else "battle-plan", seat, awaited=True)
        table.tell(f"{table.name(seat)} takes back command.", rule="RH18", seat=seat)
