"""How the rules write in the journal."""

import re
from collections.abc import Iterable
from typing import Any

from courts.rules.facts import THRONE, Deed, Portrait
from courts.rules.state import Person
from courts.rules.view import CourtTable
from tabletop.events import Chance
from tabletop.news import Marks
from tabletop.roll_tables import Rolled


def tell(
    table: CourtTable,
    text: str,
    rule: str,
    *people: Person,
    working: Iterable[str] = (),
    dice: Iterable[Chance] = (),
    row: tuple[str, int] = ("", 0),
    news: Marks | None = None,
) -> None:
    """Tell everyone. Name all whom it concerns, the doer first: the record of their lives is kept from this alone."""
    portraits = [_portrait(table, person) for person in {person.key: person for person in people}.values()]
    deed = Deed(turn=table.state.court.turn, people=portraits, table=row[0], row=row[1])
    seat = people[0].house if people else None
    table.tell(text, rule=rule, seat=seat, working=working, dice=dice, fact=deed if people else None, news=news)


def _portrait(table: CourtTable, person: Person) -> Portrait:
    court = table.state.court
    gone, reigns = person.key not in court.people, person.key == court.monarch
    office = None if gone else THRONE if reigns else person.office
    return Portrait(
        key=person.key,
        name=court.name(person),
        sex=person.sex,
        rank=person.rank,
        ability=person.ability,
        status=person.status,
        house=person.house,
        office=office,
        office_name="" if not office else "The Throne" if reigns else table.tables.offices[office].name,
        gone=gone,
    )


def story(table: CourtTable, rolled: Rolled[Any], person: Person, captain: str = "") -> str:
    """A row's story, without a full stop. A GM's row may have none."""
    court = table.state.court
    words = {
        "name": court.name(person),
        "his": person.his,
        "him": person.him,
        "monarch": court.name(court.people[court.monarch]),
        "captain": captain,
    }
    return re.sub(r"\{(\w+)\}", lambda found: words.get(found[1], found[0]), rolled.row.story)
