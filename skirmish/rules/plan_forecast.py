"""What a plan would waste or give up, for its form to show."""

from collections.abc import Iterator
from math import dist

from skirmish.rules.bot.planning import entrants, usual_plan
from skirmish.rules.course import Note
from skirmish.rules.plan import arms_in, places_to_enter
from skirmish.rules.state import DEFENDERS
from skirmish.rules.view import RaidView
from tabletop.offers import Move
from tabletop.wording import counted, listed


def plan_notes(view: RaidView, move: Move) -> Iterator[Note]:
    usual, tables, parts = usual_plan(view), view.tables, view.tables.scenario.parts
    entries = {row["unit"]: row["at"] for row in (*usual["enter"], *move["enter"])}
    sentries = [] if view.things.alarm else view.of_side(DEFENDERS, "up")
    for unit in entrants(view):
        places = places_to_enter(view.ground, entries[unit.key], len(view.members(unit.key)))
        near = [each.name for each in sentries if any(dist(each.at, at) <= tables.sentry.reach for at in places)]
        if near:
            yield Note(f"{unit.name}: inside the ring of {listed(near)}, so their first step needs a roll.", "R12")
    if not view.commander:
        return
    muskets, sticks = arms_in(move, usual)
    if spare := parts.sticks - sum(sticks.values()):
        yield Note(f"{counted(spare, 'stick')} of dynamite would be left behind.", "R17", True)
    if spare := len(usual["muskets"]) - len(muskets):
        yield Note(f"{counted(spare, tables.weapons[parts.musket].name)} would be left behind.", "R2", True)
    armed = [each for each in view.figures if each.key in muskets]
    if archers := [each.name for each in armed if not tables.weapons[each.weapon].thrown]:
        yield Note(f"Giving up a silent bow for a gun: {listed(archers)}.", "R2", True)
