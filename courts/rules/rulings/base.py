"""What every ruling shares: its fields for houses and people, and the entry that keeps the public record right."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from courts.rules.chronicle import tell
from courts.rules.rulings.position import position
from courts.rules.state import SEA, Person
from courts.rules.view import CourtTable, View
from tabletop.dice import Dice
from tabletop.errors import Illegal
from tabletop.fields import Choice, Option
from tabletop.offers import Move
from tabletop.rulings import FormRuling
from tabletop.table import Table

RULE = "FH9"
refusal = partial(Illegal.by, RULE)


class CourtRuling(FormRuling[CourtTable, View]):
    rule = RULE

    @abstractmethod
    def change(self, table: CourtTable, move: Move) -> str | None:
        """Make the change. If it changes people without telling of them, give the words for their pages."""

    def make(self, table: CourtTable, move: Move) -> None:
        court, before = table.state.court, _lives(table)
        # An heir or a place of exile is picked with other dice than the game's, so that a preview comes true.
        dice = Dice(table.dice.derive(f"ruling:{len(court.people)}:{len(court.departed)}").encode())
        aside: CourtTable = Table(table.snapshot, table.options, table.tables, dice, table.scenario)
        aside.events = table.events
        deed = self.change(aside, move)
        changed = [court.people[key] for key, life in _lives(table).items() if life != before.get(key)]
        if deed and changed:
            changed.sort(key=lambda person: person.key != move.args.get("who"))
            tell(table, f"By the GM's ruling, {deed}.", RULE, *changed)

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        return position(view)


def _lives(table: CourtTable) -> dict[str, Any]:
    court = table.state.court
    spouses = [house.spouse for house in court.houses.values()]
    return {key: (court.name(each), each.model_dump(), key in spouses) for key, each in court.people.items()}


def between_orders(table: CourtTable) -> None:
    """Steps that are still to run name people and problems. Which ones is secret, so none may vanish."""
    if table.state.court.stage == "resolving":
        raise refusal(
            "Orders are being carried out. This can be ruled once the question that they wait on is answered."
        )


def ashore(table: CourtTable, key: str) -> Person:
    person = table.state.court.people[key]
    if person.place == SEA:
        raise refusal(f"{person.name} is at sea. Bring the ship into port first.", "who")
    return person


def presented(view: View, *ranks: str) -> list[Person]:
    """People of these ranks, or of any. Until the nobles are presented, their names and keys are not yet settled."""
    people = [each for each in view.court.people.values() if each.rank != "noble" or view.court.stage != "arrival"]
    people.sort(key=lambda each: (each.rank != "noble", each.house is None, each.name))
    return [each for each in people if not ranks or each.rank in ranks]


def who(view: View, people: Iterable[Person], label: str = "Who", **details: Any) -> Choice:
    def note(person: Person) -> str:
        return f"{view.players[person.house]}'s house" if person.house else "neutral"

    return Choice("who", label, [Option(each.key, view.title(each), note(each)) for each in people], **details)


def house_options(view: View, seats: Iterable[str] | None = None) -> list[Option]:
    return [Option(seat, view.players[seat], view.court.noble(seat).name) for seat in seats or view.court.houses]


def house(view: View, **details: Any) -> Choice:
    return Choice("house", "House", house_options(view), **details)
