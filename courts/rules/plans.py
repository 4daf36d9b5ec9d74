"""The plans window: two activities and a fallback, a counsel, and bribes taken and given."""

from collections.abc import Mapping, Sequence
from typing import Any

from courts.rules.activities import carry_out
from courts.rules.bribes import Bribe, Solicit, bribe_fields, check_bribe
from courts.rules.counsel import GiveCounsel, counsels, spokesman
from courts.rules.menu import Activity, kind_of, menu, name_of, planned
from courts.rules.view import CourtTable, View, look
from tabletop.errors import Illegal
from tabletop.fields import Choice, Field, Number, Option
from tabletop.news import bad
from tabletop.offers import Move, Offer
from tabletop.steps import Call, Flow, Step, Window, call

SLOTS = {"first": "First activity", "second": "Second activity", "fallback": "Fallback"}
HELP = {"first": "A table by its name, or a scheme and the first name of anyone it could be aimed at."}


def slots(view: View) -> list[str]:
    allowed = view.activities_allowed
    return [*list(SLOTS)[:allowed], "fallback"] if allowed else []


def _one_of_each_first(activities: Sequence[Activity]) -> list[Option]:
    """A letter lists only the first few choices, and those should show every kind."""
    first = {activity.kind: activity for activity in reversed(activities)}
    return [activity.option() for activity in sorted(activities, key=lambda each: first[each.kind] is not each)]


def plan_offer(view: View) -> Offer:
    fields: list[Field] = []
    if view.activities_allowed:
        options = _one_of_each_first(view.once(menu))
        fields += [
            Choice(slot, SLOTS[slot], options, optional=True, help=HELP.get(slot, ""), rule="FH4")
            for slot in slots(view)
        ]
    speaker = spokesman(view)
    advice = [counsel.option(view, speaker) for counsel in view.once(counsels)]
    if speaker and advice:
        fields.append(Choice("counsel", "Counsel", advice, optional=True, help=f"{speaker.name} speaks.", rule="FH4"))
    if view.noble.may_counsel:
        most, help = view.tables.printed.most_solicited, "A die above the amount gains it. Otherwise you are accused."
        fields.append(Number("solicit", "Solicit a bribe", 1, most, optional=True, help=help, rule="F22"))
    holders = view.court.holders()
    errands = [Option(option.key, option.label) for option in advice]
    fields += bribe_fields(view, [key for key in view.tables.offices if key in holders], errands)
    help = "The fallback is used if an activity is left out, or has become impossible by your turn."
    return Offer("plan", "Seal your plans", fields, help=help, rule="FH3")


class Plans(Window[CourtTable, View], name="plans"):
    def start(self, table: CourtTable) -> Flow:
        table.state.court.stage = "plans"
        return self.ask()

    def title(self) -> str:
        return "Your plans"

    def awaited(self, table: CourtTable) -> Sequence[str]:
        return table.players

    def offers(self, view: View) -> Sequence[Offer]:
        return [view.once(plan_offer)]

    def check(self, view: View, move: Move) -> None:
        seen = set()
        for slot in slots(view):
            if key := move[slot]:
                pastime = view.tables.pastimes.get(kind_of(key))
                same = kind_of(key) if pastime else key
                if same in seen:
                    message = (
                        f"{pastime.name} can be rolled on only once a turn." if pastime else "That is planned twice."
                    )
                    raise Illegal.by("FH4", message, slot)
                seen.add(same)
        check_bribe(view, move.args.get("bribe"))

    def default(self, view: View) -> Move:
        harmless = any(activity.key == "socialise" and not activity.barred for activity in view.once(menu))
        return Move(verb="plan", args={"first": "socialise"} if harmless else {})

    def resolve(self, table: CourtTable, orders: Mapping[str, Move]) -> Flow:
        court = table.state.court
        court.stage = "resolving"
        steps: list[Step[CourtTable]] = []
        for seat in court.order:
            steps += steps_of(look(table, seat), orders[seat].args if seat in orders else {})
        return call(*steps)


def steps_of(view: View, args: Mapping[str, Any]) -> list[Step[CourtTable]]:
    """One house's plans, in the order in which they are carried out."""
    steps: list[Step[CourtTable]] = []
    if args.get("solicit"):
        steps.append(Solicit(seat=view.me, ip=args["solicit"]))
    if args.get("counsel"):
        steps.append(GiveCounsel(seat=view.me, key=args["counsel"]))
    if args.get("bribe"):
        steps.append(Bribe(seat=view.me, **args["bribe"]))
    keys = [args[slot] for slot in SLOTS if args.get(slot)]
    return [*steps, Activities(seat=view.me, planned=keys, left=view.activities_allowed)]


class Activities(Step[CourtTable], name="activities"):
    """Takes the planned activities in order, passing over any that has become impossible, until none are `left`."""

    seat: str
    planned: list[str]
    left: int

    def start(self, table: CourtTable) -> Flow:
        while activity := self.take(table):
            if not activity.barred and isinstance(flow := carry_out(table, self.seat, activity), Call):
                return call(*flow.steps, then=self.start)

    def take(self, table: CourtTable) -> Activity | None:
        """The next to be carried out. One that is barred has been passed over instead."""
        if not (self.left and self.planned):
            return None
        view = look(table, self.seat)
        activity = planned(view, self.planned.pop(0))
        if activity.barred:
            text = f"{view.noble.name} has to give up a plan ({activity.label}): {activity.barred}"
            news = bad(f"You gave up a plan ({name_of(view, activity.kind)}): {activity.barred.rstrip('.')}")
            table.whisper(text, self.seat, rule=activity.rule, news=news)
        else:
            self.left -= 1
        return activity
