"""A view as labelled lines. A ruling's effects, direct or not, are the lines that differ before and after it."""

from collections.abc import Iterator

from realms.rules.forces import roll_call
from realms.rules.geography import place
from realms.rules.people import post_title
from realms.rules.state import TREATIES, City, Country, Treaty
from realms.rules.terms import styled
from realms.rules.view import View
from tabletop.wording import counted, listed

Lines = Iterator[tuple[str, object]]


def position(view: View) -> dict[str, str]:
    world = view.world
    lines = [
        line for country in world.countries.values() for line in (*_country(view, country), *_court(view, country))
    ]
    lines += [line for city in world.cities.values() for line in _city(view, city)]
    lines += _ground(view)
    lines += [(f"{view.name(war.attacker)} against {view.name(war.defender)}", "war") for war in world.wars]
    for treaty in world.treaties:
        lines.append((treaty_name(view, treaty), "in force"))
        lines += [(f"The road of {view.name(key)} to {view.name(treaty.other(key))}", "built") for key in treaty.built]
    return {label: str(value) for label, value in lines}


def treaty_name(view: View, treaty: Treaty) -> str:
    return f"The {treaty.title} of {view.name(treaty.sender)} and {view.name(treaty.host)}"


def _until(view: View, year: int) -> str:
    return f"through {view.world.date(year)}" if year >= view.world.year else "none"


def _country(view: View, country: Country) -> Lines:
    of = f"of {country.name}"
    yield f"The treasury {of}", country.treasury
    yield f"The tax {of}", view.tables.taxes[country.tax].label
    yield f"The capital {of}", view.world.cities[country.capital].name
    yield f"The army {of}", roll_call(view, country.army)
    yield f"The camp {of}", place(view.world, country.camp)
    yield f"The transports {of}", country.transports
    yield f"The warships {of}", country.warships
    yield f"The patrols {of}", min(country.patrol, country.warships)
    yield f"The ruler {of}", country.sovereign.name
    yield f"Broken faith by the ruler {of}", "yes" if country.faithless else "no"
    yield f"An invasion without warning by {country.name}", "yes" if country.treacherous else "no"
    yield f"Schism in {country.name}", _until(view, country.schism_until)
    for key, relation in country.relations.items():
        notes = [f"{counted(relation.donations, 'donation')} to count"] * bool(relation.donations)
        notes += [f"its {TREATIES[kind]} was refused" for kind in relation.refusals]
        notes += [f"it threatens {'a raid' if relation.threat == 'raid' else 'war'}"] * bool(relation.threat)
        notes += [f"unwelcome {_until(view, relation.unwelcome_until)}"] * (relation.unwelcome_until >= view.world.year)
        yield f"The standing {of} in {view.name(key)}", listed(notes) or "none"


def _court(view: View, country: Country) -> Lines:
    for key, person in country.people.items():
        who, post = f"{person.name} of {country.name}", post_title(view, country, person)
        yield who, f"{post}, aged {person.age}"
        qualities = f"Popularity {person.popularity}, Military {person.military}, Political {person.political}"
        yield f"The qualities of {who}", qualities
        yield f"The spouse of {who}", person.spouse or "none"
        if country.key in view.loyalty:
            yield f"The Loyalty of {who}", view.loyalty[country.key][key]
    yield f"The learned of {country.name}", listed([styled(view, each) for each in country.scholars.values()]) or "none"


def _city(view: View, city: City) -> Lines:
    yield f"The holder of {city.name}", view.name(city.owner)
    yield f"The population of {city.name}, before buildings", city.people
    yield f"The natural size of {city.name}", city.size
    yield f"Unrest in {city.name}", _until(view, city.unrest_until)
    yield (
        f"The buildings of {city.name}",
        listed([view.tables.buildings[key].label for key in city.buildings]) or "none",
    )
    yield f"The Wonders of {city.name}", len(city.wonders)
    yield f"The artworks of {city.name}", len(city.artworks)


def _ground(view: View) -> Lines:
    provinces = {hex: f" in the province of {city.name}" for city in view.world.cities.values() for hex in city.lands}
    for hex, terrain in view.world.map.terrain.items():
        yield f"Hex {hex}", terrain + provinces.get(hex, "" if terrain == "sea" else ", unclaimed")
