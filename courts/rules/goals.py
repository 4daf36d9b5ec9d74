"""The goals that a scenario can set a house (FH10). Each counts as power for as long as it is met."""

from courts.rules.state import Aim, Court
from courts.rules.tables import Tables
from tabletop.scenarios import GoalKind

GOALS = {
    "office": GoalKind("Hold an office", "Hold the office of {site}"),
    "offices": GoalKind("Hold several offices", "Hold {number} or more offices"),
    "outrank": GoalKind("Outrank a rival", "Hold more offices than {side}"),
    "royals": GoalKind("Win over royals", "Have {number} or more royals in the house"),
    "pretender": GoalKind("Win over the pretender", "Have the pretender in the house"),
    "married": GoalKind("Marry", "Have a married noble"),
    "prestige": GoalKind("Gain prestige", "Have {number} PP or more"),
    "influence": GoalKind("Grow rich", "Have {number} IP or more"),
}


def is_met(court: Court, seat: str, goal: Aim) -> bool:
    house, members = court.houses[seat], court.members(seat)
    offices = [person.office for person in members if person.office]
    match goal.kind:
        case "office":
            return goal.office in offices
        case "offices":
            return len(offices) >= goal.number
        case "outrank":
            return len(offices) > sum(person.office is not None for person in court.members(goal.rival))
        case "royals":
            return sum(person.rank == "royal" for person in members) >= goal.number
        case "pretender":
            return any(person.key == court.pretender for person in members)
        case "married":
            return house.spouse is not None
    return (house.pp if goal.kind == "prestige" else house.ip) >= goal.number


def in_words(court: Court, tables: Tables, goal: Aim) -> str:
    office = tables.offices[goal.office].name if goal.office in tables.offices else "a minister who is no more"
    rival = court.houses[goal.rival].name if goal.rival else ""
    return GOALS[goal.kind].text.format(site=office, side=rival, number=goal.number)
