"""A view as labelled lines. A ruling's effects, direct or not, are the lines that differ before and after it."""

from collections.abc import Iterator

from courts.rules.cards import hand_in_words
from courts.rules.state import SEA, Person
from courts.rules.view import View
from tabletop.wording import counted, listed, signed

Lines = Iterator[tuple[str, object]]


def position(view: View) -> dict[str, str]:
    court = view.court
    lines = [line for person in (*court.people.values(), *court.departed.values()) for line in _person(view, person)]
    lines += _realm(view)
    lines += [line for seat in court.houses for line in _house(view, seat)]
    return {label: str(value) for label, value in lines}


def _person(view: View, person: Person) -> Lines:
    yield person.name, _lot(view, person)
    yield f"{person.name}'s rank", person.rank
    yield f"{person.name}'s allegiance", f"{view.players[person.house]}'s house" if person.house else "neutral"
    yield f"{person.name}'s Ability", person.ability
    yield f"{person.name}'s own Status", person.status


def _lot(view: View, person: Person) -> str:
    if person.key in view.court.departed:
        return "dead or gone"
    where = "at sea" if person.place == SEA else f"in {view.tables.place(person.place)}"
    return f"{person.plight} {where}{f' through turn {person.until}' if person.until else ''}".strip()


def _realm(view: View) -> Lines:
    court, holders = view.court, view.court.holders()
    yield "The monarch", court.people[court.monarch].name
    yield "The monarch's health", "ill" if court.ill else "well"
    yield "Turns that the throne has been held", court.reign
    yield "The line of succession", ", ".join(court.people[key].name for key in court.line)
    yield "The pretender", court.people[court.pretender].name
    yield "Open problems", listed([view.tables.problems[key].name for key in court.problems]) or "none"
    yield "Turn order", ", ".join(view.players[seat] for seat in court.order)
    for key, office in view.tables.offices.items():
        yield office.name, holders[key].name if key in holders else "vacant"


def _house(view: View, seat: str) -> Lines:
    court, house, whose = view.court, view.court.houses[seat], f"{view.players[seat]}'s"
    yield f"{whose} noble", court.noble(seat).name
    yield f"{whose} noble's spouse", court.people[house.spouse].name if house.spouse else "none"
    yield f"{whose} PP", house.pp
    yield f"{whose} IP", house.ip
    yield f"{whose} Counselor card", "held" if court.noble(seat).counselor else "none"
    yield f"{whose} gout", f"in turn {house.gout}" if house.gout >= max(court.turn, 1) else "none"
    yield f"{whose} favour", f"through turn {house.favoured}" if house.favoured >= max(court.turn, 1) else "none"
    yield f"{whose} bribe this turn", "tried" if 0 < court.turn == house.bribed else "not tried"
    for key, pastime in view.tables.pastimes.items():
        yield f"{whose} modifier for {pastime.name}", signed(house.modifiers.get(key, 0))
    if voyage := house.voyage:
        captain = court.people[voyage.captain].name if voyage.captain else "a hired captain"
        yield f"{whose} privateer", f"under {captain}, with {voyage.cargo} IP aboard, at {signed(voyage.modifier)}"
    yield f"{whose} hand", counted(view.hands[seat], "card")
    if secrets := view.secrets.get(seat):
        yield f"{whose} secret cards", hand_in_words(secrets.hand) or "none"
        yield f"{whose} loyalty counters", listed([court.people[key].name for key in secrets.counters]) or "none"
