"""Making up a whole court, or the parts of one that its GM left alone."""

from random import Random

from courts.rules.cast import family_name, make_up
from courts.rules.scenario.model import (
    Claimant,
    Country,
    Courtier,
    CourtScenario,
    Figure,
    Follower,
    Henchman,
    NobleHouse,
)
from courts.rules.state import Rank, Realm
from courts.rules.tables import Tables
from tabletop import names
from tabletop.fields import tidy_text
from tabletop.names import Sex

MEN = {"lord", "sir", "count", "duke", "baron", "father", "brother", "master"}
WOMEN = {"lady", "dame", "countess", "duchess", "baroness", "mother", "sister", "mistress", "madame"}


def generate(rng: Random, tables: Tables, players: int) -> CourtScenario:
    """The order of the draws is fixed, since a campaign that has no scenario is verified by making them again."""
    taken: list[str] = []

    def person(rank: Rank, sex: Sex | None = None) -> dict[str, object]:
        made = make_up(rng, tables, rank, sex, [name.split()[0] for name in taken], taken)
        taken.append(made.name)
        return made.model_dump(include={"name", "sex"} if rank == "noble" else {"name", "sex", "ability", "status"})

    nobles = [Courtier.model_validate(person("noble")) for _ in range(players)]
    monarch = Figure.model_validate(person("royal"))
    *heirs, pretender = (Claimant.model_validate(person("royal")) for _ in range(tables.cast.royals + 1))
    refuge = rng.choice(list(tables.countries))
    courtiers = [person("courtier", names.SEXES[number % 2]) for number in range(tables.cast.courtiers)]
    hired = players * tables.start.henchmen
    henchmen = [person("henchman") for _ in range(max(tables.cast.henchmen, hired))]
    houses = [
        NobleHouse(
            key=f"house-{number + 1}",
            noble=noble,
            followers=[Follower.model_validate(each | {"role": "henchman"}) for each in henchmen[number:hired:players]],
        )
        for number, noble in enumerate(nobles)
    ]
    return CourtScenario(
        sides=houses,
        monarch=monarch,
        heirs=heirs,
        pretender=pretender,
        countries=[Country(refuge=key == refuge) for key in tables.countries],
        courtiers=[Courtier.model_validate(each) for each in courtiers],
        henchmen=[Henchman.model_validate(each) for each in henchmen[hired:]],
    )


def fill(scenario: CourtScenario, rng: Random, tables: Tables) -> CourtScenario:
    """Each person has dice of their own, so that naming one leaves the others as the editor showed them."""
    filled, seed = scenario.model_copy(deep=True), rng.random()
    _make_up_numbers(filled, tables)
    _fill_realm(filled, Random(f"{seed} realm"), tables)
    for figure, _, _ in filled.cast():
        figure.name = tidy_text(figure.name)
    taken = [figure.name for figure, _, _ in filled.cast() if figure.name]

    def complete(figure: Figure, rank: Rank, place: str, sex: Sex | None = None, surname: str = "") -> None:
        dice = Random(f"{seed} {place}")
        sex = figure.sex or _sex_by_name(figure.name) or sex or Random(f"{seed} {place} sex").choice(names.SEXES)
        ability, status = tables.cast.ability.pick(dice), _status(dice, tables, rank)
        figure.sex = sex
        figure.status = status if figure.status is None else figure.status
        if figure.ability is None:
            figure.ability = tables.start.ability if rank == "noble" else ability
        if not figure.name:
            given = [name.split()[0] for name in taken]
            figure.name = make_up(dice, tables, rank, sex, given, taken, filled.names, surname).name
            taken.append(figure.name)

    for house in filled.sides:
        surname = family_name(house.name)
        complete(house.noble, "noble", house.key, surname=surname)
        for number, follower in enumerate(house.followers or []):
            follower.role = follower.role or "courtier"
            other: Sex = "female" if house.noble.sex == "male" else "male"
            rank: Rank = "henchman" if follower.role == "henchman" else "courtier"
            complete(follower, rank, f"{house.key} {number}", other if follower.role == "spouse" else None)
    for place, royal in [("monarch", filled.monarch), ("pretender", filled.pretender), *enumerate(filled.heirs)]:
        complete(royal, "royal", f"royal {place}")
    for number, courtier in enumerate(filled.courtiers):
        complete(courtier, "courtier", f"courtier {number}", names.SEXES[number % 2])
    for number, henchman in enumerate(filled.henchmen):
        complete(henchman, "henchman", f"henchman {number}")
    _name_houses(filled)
    return filled


def _make_up_numbers(scenario: CourtScenario, tables: Tables) -> None:
    for house in scenario.sides:
        house.pp = tables.start.pp if house.pp is None else house.pp
        house.ip = tables.start.ip if house.ip is None else house.ip
        if house.followers is None:
            house.followers = [Follower(role="henchman") for _ in range(tables.start.henchmen)]
    scenario.crowd = tables.cast.courtiers if scenario.crowd is None else scenario.crowd
    henchmen = sum(rank == "henchman" for _, rank, _ in scenario.cast())
    scenario.heirs += [Claimant() for _ in range(tables.cast.royals - len(scenario.heirs))]
    scenario.courtiers += [Courtier() for _ in range(scenario.crowd - len(scenario.courtiers))]
    scenario.henchmen += [Henchman() for _ in range(tables.cast.henchmen - henchmen)]


def _fill_realm(scenario: CourtScenario, rng: Random, tables: Tables) -> None:
    scenario.realm = scenario.realm or Realm().name
    for title, standard in Realm().titles.items():
        setattr(scenario.titles, title, getattr(scenario.titles, title) or standard)
    countries, standards = scenario.countries, list(tables.countries.values())
    countries += [Country() for _ in standards[len(countries) :]]
    if not any(country.refuge for country in countries):
        rng.choice(countries).refuge = True
    for number, country in enumerate(countries):
        taken = [scenario.realm, *(each.name for each in countries)]
        if not country.name and number < len(standards) and standards[number] not in taken:
            country.name = standards[number]
        country.name = country.name or names.country(rng, taken)
    scenario.offices = scenario.office_names(tables)


def _status(rng: Random, tables: Tables, rank: Rank) -> int:
    if rank in ("noble", "henchman"):
        return tables.start.status if rank == "noble" else tables.cast.henchman_status
    return (tables.cast.royal_status if rank == "royal" else tables.cast.status).pick(rng)


def _sex_by_name(name: str) -> Sex | None:
    """A guess, which the editor shows. It is right more often than a coin."""
    if not name:
        return None
    first = name.split()[0].lower()
    return "female" if first in WOMEN or (first not in MEN and first.endswith(("a", "e", "eth", "ith"))) else "male"


def _name_houses(scenario: CourtScenario) -> None:
    for house in scenario.sides:
        name = f"House {house.noble.name.split()[-1]}"[:40]
        if not house.name:
            house.name = house.noble.name if name in [each.name for each in scenario.sides] else name
