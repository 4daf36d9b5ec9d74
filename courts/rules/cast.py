"""Making people: the court at the start, and those who come later."""

import re
from collections.abc import Collection
from random import Random

from courts.rules.state import Court, Person, Rank, State
from courts.rules.tables import Tables
from courts.rules.view import CourtTable
from tabletop import names
from tabletop.fields import tidy_text
from tabletop.names import Sex, plain_letters
from tabletop.scenarios import Names

LONGEST_NAME = 40
TITLES = {"lord", "lady", "sir", "dame", "count", "countess", "duke", "duchess", "baron", "baroness", "the", "of", "de"}
BYNAMES = ("Knife", "Quiet", "Fox", "Tall", "Smiler", "Cudgel", "Lame", "Eel", "Red", "Deacon", "Moth", "Crow")


def make_up(
    rng: Random,
    tables: Tables,
    rank: Rank,
    sex: Sex | None,
    given_names: Collection[str],
    full_names: Collection[str],
    lists: Names | None = None,
    surname: str = "",
) -> Person:
    """Someone with a given name that isn't yet taken, from the GM's `lists` for as long as those last."""
    cast, sex = tables.cast, sex or rng.choice(names.SEXES)
    taken = {name.casefold() for name in (*given_names, *(name.split()[0] for name in full_names))}
    listed = [tidy_text(name) for name in getattr(lists, sex, [])]
    unused = [name for name in listed if name and name.split()[0].casefold() not in taken]
    given = rng.choice(unused) if unused else names.person(rng, sex, given_names)
    last_names = {name.split()[-1] for name in full_names}
    ability, status = cast.ability.pick(rng), cast.status.pick(rng)
    if rank == "royal":
        name, status = given, cast.royal_status.pick(rng)
    elif rank == "henchman":
        byname = rng.choice([byname for byname in BYNAMES if byname not in last_names] or BYNAMES)
        name, status = f"{given} the {byname}", cast.henchman_status
    else:
        name = f"{given} {surname or names.house(rng, last_names)}"
    if rank == "noble":
        ability, status = tables.start.ability, tables.start.status
    name = name[:LONGEST_NAME].strip()
    return Person(key=given.lower(), name=name, sex=sex, rank=rank, ability=ability, status=status)


def family_name(house: str) -> str:
    """Of a house that is called "House Talmont", "The House of Talmont" or "Talmont". Other names give none."""
    words = [word for word in tidy_text(house).split() if word.lower() not in ("house", "of")]
    words = words[1:] if words[:1] == ["The"] and "House" in house else words
    return words[0] if len(words) == 1 else ""


def newcomer(table: CourtTable, rank: Rank, sex: Sex | None = None) -> Person:
    court, rng = table.state.court, table.generator("a newcomer to court")
    keys, living = [*court.people, *court.departed], [person.name for person in court.people.values()]
    if not table.scenario:
        person = make_up(rng, table.tables, rank, sex, keys, living)
        court.people[person.key] = person
        return person
    # A GM's names may have any letters, so they can't serve as keys.
    everyone = [*living, *(person.name for person in court.departed.values())]
    person = make_up(rng, table.tables, rank, sex, keys, everyone, table.scenario.names)
    person.key = f"{rank}-{len(keys) + 1}"
    court.people[person.key] = person
    rekey(court, person)
    return person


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
