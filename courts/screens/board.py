"""The court, and each house's sheet."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from courts.rules.attempts import percent
from courts.rules.cards import USES
from courts.rules.goals import in_words, is_met
from courts.rules.problems import harm
from courts.rules.state import HOME, SEA, House, Person
from courts.rules.view import View
from tabletop.wording import ordinal


@dataclass(frozen=True)
class Figure:
    """A person as a page shows them. A noble has no page until presented at court."""

    key: str
    name: str
    house: str | None
    status: int
    ability: int
    role: str
    marks: list[str]
    has_page: bool


def figure(view: View, person: Person) -> Figure:
    court, place = view.court, view.tables.place(person.place)
    spouse = person.house is not None and court.houses[person.house].spouse == person.key
    role = view.tables.offices[person.office].name if person.office else person.rank.title()
    if person.rank == "royal":
        role = "Monarch" if person.key == court.monarch else "Pretender"
        role = f"{ordinal(court.line.index(person.key) + 1)} in line" if person.key in court.line else role
    marks = {
        "Spouse": spouse,
        "Counselor": person.counselor,
        "Ill": court.ill and person.key == court.monarch,
        f"{person.plight.title()}{f' through turn {person.until}' if person.until else ''}": bool(person.plight),
        "At sea" if person.place == SEA else f"In {place}": person.place != HOME and place not in role,
        "Bought this turn": person.key in court.bought,
        "Your claim": view.me in view.secrets and person.key in view.mine.counters,
    }
    has_page = person.rank == "royal" or person.house is None or court.turn > 0
    shown = [mark for mark, holds in marks.items() if holds]
    return Figure(
        person.key, court.name(person), person.house, view.status(person), person.ability, role, shown, has_page
    )


def neutrals(view: View) -> list[Figure]:
    people = [person for person in view.court.members(None) if person.rank != "royal"]
    people.sort(key=lambda person: (not person.office, person.rank, person.name))
    return [figure(view, person) for person in people]


def board(view: View) -> dict[str, Any]:
    court, tables = view.court, view.tables
    holders = {key: figure(view, person) for key, person in court.holders().items()}
    problems = {key: tables.problems[key] for key in court.problems}
    return {
        "monarch": figure(view, court.people[court.monarch]),
        "ruler": figure(view, court.noble(court.ruler)) if court.ruler else None,
        "line": [figure(view, court.people[key]) for key in (*court.line, court.pretender)],
        "offices": [
            {"key": key, "office": office, "holder": holders.get(key)} for key, office in tables.offices.items()
        ],
        "problems": [
            {
                "key": key,
                "problem": problem,
                "harm": harm(problem),
                "unaided": percent(max(0, min(6, 7 - problem.solved_on)) / 6),
                "officers": [(tables.offices[each].name, holders.get(each)) for each in problem.offices],
            }
            for key, problem in problems.items()
        ],
        "ships": [
            {"seat": seat, "voyage": voyage, "captain": voyage.captain and figure(view, court.people[voyage.captain])}
            for seat, house in court.houses.items()
            if (voyage := house.voyage)
        ],
    }


@dataclass(frozen=True)
class Sheet:
    """`hand` and `claims` are None where the reader may not see them."""

    seat: str
    house: House
    noble: Figure
    allies: list[Figure]
    followers: int
    limit: int
    income: int
    power: int
    sources: dict[str, int]
    states: list[str]
    goals: list[tuple[str, int, bool]]
    modifiers: dict[str, int]
    cards: int
    hand: list[tuple[str, int, str]] | None
    claims: list[Figure] | None


def sheets(view: View) -> list[Sheet]:
    """In turn order."""
    return [_sheet(view, seat) for seat in view.court.order]


def _sheet(view: View, seat: str) -> Sheet:
    court, house, secrets, power = view.court, view.court.houses[seat], view.secrets.get(seat), view.power(seat)
    states = {
        f"Gout in turn {house.gout}": house.gout >= max(court.turn, 1),
        f"In favour through turn {house.favoured}": court.in_favour(seat),
    }
    pastimes = view.tables.pastimes
    return Sheet(
        seat=seat,
        house=house,
        noble=figure(view, court.noble(seat)),
        allies=[figure(view, person) for person in court.members(seat) if person.rank != "noble"],
        followers=len(court.followers(seat)),
        limit=view.limit(seat),
        income=view.income(seat),
        power=sum(power.values()),
        sources={source: points for source, points in power.items() if points},
        states=[state for state, holds in states.items() if holds],
        goals=[(in_words(court, view.tables, goal), goal.points, is_met(court, seat, goal)) for goal in house.goals],
        modifiers={pastimes[key].name: modifier for key, modifier in house.modifiers.items() if key in pastimes},
        cards=view.hands[seat],
        hand=[(card, count, USES[card]) for card, count in sorted(Counter(secrets.hand).items())] if secrets else None,
        claims=[figure(view, court.people[key]) for key in secrets.counters] if secrets else None,
    )
