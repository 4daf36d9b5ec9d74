"""Rough values, in points of power. Standing answers, desertions and the bot all choose by them."""

from courts.rules.state import Person
from courts.rules.view import View


def worth_of(view: View, person: Person) -> float:
    """What someone adds to a house."""
    power = view.tables.power
    if person.rank == "royal":
        return power.monarch if person.key == view.court.monarch else power.royal
    office = view.tables.offices[person.office].power if person.office else 0
    return power.ally + office + (person.ability if person.rank == "henchman" else person.status) / 20


def _powers(view: View) -> dict[str, int]:
    return view.powers


def threat(view: View, seat: str | None) -> float:
    """What it is worth to the viewer that this house lose a point."""
    if seat is None:
        return 0.05
    powers = view.once(_powers)
    best = max(powers[rival] for rival in view.rivals)
    if seat == view.court.ruler:
        return 1
    return (0.7 if powers[seat] >= best else 0.35 if powers[seat] >= best - 3 else 0.15) + 0.3 * (len(powers) == 2)
