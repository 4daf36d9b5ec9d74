"""From a scenario in which nothing is blank to the first state."""

from collections.abc import Mapping

from courts.rules.cast import rekey
from courts.rules.naming import rename
from courts.rules.scenario.model import Courtier, CourtScenario, Follower
from courts.rules.state import HOME, SEA, Aim, Court, House, Person, Realm, Secrets, State
from courts.rules.tables import Tables
from tabletop.names import plain_letters


def build(scenario: CourtScenario, tables: Tables, seats: Mapping[str, str], order: list[str]) -> State:
    """`seats` has the seat of each house, by the house's key."""
    court, royals = Court(order=order), []
    purses = {side.key: side.model_dump(include={"pp", "ip"}) for side in scenario.sides}
    for number, (figure, rank, side) in enumerate(scenario.cast(), 1):
        traits = figure.model_dump(include={"name", "sex", "ability", "status"})
        person = Person(key=f"{rank}-{number}", rank=rank, house=seats.get(side), **traits)
        court.people[person.key] = person
        rekey(court, person)
        if isinstance(figure, Courtier) and figure.office:
            person.office, person.place = figure.office, tables.offices[figure.office].country
        if rank == "royal":
            royals.append(person.key)
        elif rank == "noble":
            court.houses[seats[side]] = House(noble=person.key, **purses[side])
        elif isinstance(figure, Follower) and figure.role == "spouse":
            court.houses[seats[side]].spouse = person.key
    court.monarch, *court.line, court.pretender = royals
    countries = zip(_country_keys(scenario, tables), scenario.countries, strict=True)
    court.people[court.pretender].place = next(key for key, country in countries if country.refuge)
    court.problems = list(dict.fromkeys(scenario.problems))
    return State(court=court, secrets={seat: Secrets() for seat in court.houses})


def add_story(court: Court, scenario: CourtScenario, tables: Tables, seats: Mapping[str, str]) -> None:
    """What only a GM's own court has: names for the realm and its parts, and goals."""
    realm = court.realm = Realm(name=scenario.realm, year=scenario.year, titles=scenario.titles.model_dump())
    for key, country in zip(_country_keys(scenario, tables), scenario.countries, strict=True):
        if key in tables.countries:
            rename(realm.countries, key, tables.countries[key], country.name)
        else:
            realm.more_countries[key] = country.name
    for key, office in tables.offices.items():
        rename(realm.offices, key, office.name, scenario.offices[key])
    for side in scenario.sides:
        house = court.houses[seats[side.key]]
        house.name = side.name
        house.goals = [
            Aim(
                kind=goal.kind, points=goal.points, office=goal.site, rival=seats.get(goal.side, ""), number=goal.number
            )
            for goal in side.goals
        ]


def _country_keys(scenario: CourtScenario, tables: Tables) -> list[str]:
    keys = list(tables.countries)
    for country in scenario.countries[len(keys) :]:
        key = "".join(filter(str.isalpha, plain_letters(country.name))) or "abroad"
        while key in (HOME, SEA, *keys):
            key += "x"
        keys.append(key)
    return keys
