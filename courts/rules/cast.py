"""Making people: the court at the start, and those who come later."""

import re
from random import Random

from courts.rules.state import Court, House, Person, Rank, Secrets, State
from courts.rules.tables import Tables
from courts.rules.view import CourtTable
from tabletop import names
from tabletop.names import Sex, plain_letters

TITLES = {"lord", "lady", "sir", "dame", "count", "countess", "duke", "duchess", "baron", "baroness", "the", "of", "de"}
BYNAMES = ("Knife", "Quiet", "Fox", "Tall", "Smiler", "Cudgel", "Lame", "Eel", "Red", "Deacon", "Moth", "Crow")


def new_person(state: State, tables: Tables, rng: Random, rank: Rank, sex: Sex | None = None) -> Person:
    cast, people = tables.cast, state.court.people
    sex = sex or rng.choice(names.SEXES)
    given = names.person(rng, sex, [*people, *state.court.departed])
    last_names = {person.name.split()[-1] for person in people.values()}
    ability, status = cast.ability.pick(rng), cast.status.pick(rng)
    if rank == "royal":
        name, status = given, cast.royal_status.pick(rng)
    elif rank == "henchman":
        byname = rng.choice([byname for byname in BYNAMES if byname not in last_names] or BYNAMES)
        name, status = f"{given} the {byname}", cast.henchman_status
    else:
        name = f"{given} {names.house(rng, last_names)}"
    if rank == "noble":
        ability, status = tables.start.ability, tables.start.status
    people[given.lower()] = Person(key=given.lower(), name=name, sex=sex, rank=rank, ability=ability, status=status)
    return people[given.lower()]


def newcomer(table: CourtTable, rank: Rank, sex: Sex | None = None) -> Person:
    return new_person(table.state, table.tables, table.generator("a newcomer to court"), rank, sex)


def first_state(table: CourtTable) -> State:
    tables, seats, rng = table.tables, table.players, table.generator("the court")
    first = seats.index(table.pick(seats, "the first player"))
    court = Court(order=seats[first:] + seats[:first])
    state = State(court=court, secrets={seat: Secrets() for seat in seats})
    for seat in seats:
        noble = new_person(state, tables, rng, "noble")
        noble.house = seat
        court.houses[seat] = House(noble=noble.key, pp=tables.start.pp, ip=tables.start.ip)
    royals = [new_person(state, tables, rng, "royal") for _ in range(tables.cast.royals + 2)]
    court.monarch, *court.line, court.pretender = (royal.key for royal in royals)
    royals[-1].place = rng.choice(list(tables.countries))
    for number in range(tables.cast.courtiers):
        new_person(state, tables, rng, "courtier", names.SEXES[number % 2])
    masters = seats * tables.start.henchmen
    for number in range(max(tables.cast.henchmen, len(masters))):
        new_person(state, tables, rng, "henchman").house = masters[number] if number < len(masters) else None
    return state


def christen(state: State, seat: str, name: str, sex: Sex) -> Person:
    """Give a noble the name that the player chose."""
    court, noble = state.court, state.court.noble(seat)
    others = [each for each in (*court.people.values(), *court.departed.values()) if each is not noble]
    while name.casefold() in {person.name.casefold() for person in others}:
        name += " the Younger"
    noble.name, noble.sex = name, sex
    rekey(court, noble)
    court.houses[seat].noble = noble.key
    return noble


def rekey(court: Court, person: Person) -> None:
    """Give someone whom nothing names yet a key that is made from their name, and can be typed in a letter."""
    del court.people[person.key]
    plain = plain_letters(person.name)
    words = [word[:16] for word in re.findall("[a-z]+", plain.replace("'", "")) if word not in TITLES]
    keys = ("-".join(words[:count]) for count in (1, 2, 3))
    person.key = next((key for key in keys if key and key not in (*court.people, *court.departed)), person.key)
    court.people[person.key] = person
