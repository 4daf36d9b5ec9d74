"""Whom each kind of scheme can be aimed at, and who can reach them."""

from courts.rules.state import SEA, Person
from courts.rules.view import View


def rivals_people(view: View) -> list[Person]:
    return [person for person in view.court.people.values() if person.house not in (None, view.me)]


def matches(view: View) -> list[Person]:
    """Those whom the noble could marry."""
    if view.house.spouse:
        return []
    sex, neutrals = view.noble.sex, view.court.members(None)
    return [person for person in neutrals if person.rank == "courtier" and person.sex != sex and not person.plight]


def card_holders(view: View) -> list[Person]:
    nobles = {seat: view.court.noble(seat) for seat in view.rivals}
    return [noble for seat, noble in nobles.items() if view.hands[seat] or noble.counselor]


def accusable(view: View) -> list[Person]:
    """Rivals' people and neutral officers. Royals are above the law."""
    return [
        person
        for person in view.court.people.values()
        if person.house != view.me and (person.house or person.office)
        if person.rank != "royal" and not person.plight and person.place != SEA
    ]


def accusable_allies(view: View) -> list[Person]:
    return [person for person in accusable(view) if person.house and person.rank != "noble"]


def turnable(view: View) -> list[Person]:
    spouses = [house.spouse for house in view.court.houses.values()]
    return [each for each in rivals_people(view) if each.rank in ("courtier", "henchman") and each.key not in spouses]


def agents(view: View) -> list[Person]:
    """Who can do a house's dirty work: its henchmen, the ablest first, and then the noble."""
    henchmen = [person for person in view.court.members(view.me) if person.rank == "henchman"]
    return [each for each in (*sorted(henchmen, key=lambda each: -each.ability), view.noble) if each.can_act]


def agent_in(view: View, place: str) -> Person | None:
    return next((person for person in view.once(agents) if person.place == place), None)
