"""A view's countries, cities and people, as the pages show them."""

from typing import Any

from realms.rules import economy
from realms.rules.forces import defences, roll_call, strength
from realms.rules.geography import place
from realms.rules.people import post_title, temper, titled
from realms.rules.scholars import stations
from realms.rules.state import TREATIES, City, Country
from realms.rules.terms import ranks, styled
from realms.rules.view import View
from tabletop.sums import total
from tabletop.wording import counted

Sheet = dict[str, Any]
OFTEN = {1: "once", 2: "twice"}


def standing(view: View, country: Country) -> Sheet:
    score = economy.score(view, country)
    return {
        "country": country,
        "ruler": titled(country.sovereign),
        "temper": temper(country),
        "population": economy.inhabitants(view, country),
        "surplus": total(economy.forecast(view, country)),
        "score": total(score),
        "scoring": score,
        "army": roll_call(view, country.army),
        "camp": place(view.world, country.camp),
        "open": strength(view, country.army),
        "rough": strength(view, country.army, in_the_open=False),
        "patrols": economy.patrolling(country),
        "piracy": economy.piracy_percent(view, economy.patrolling(country)),
        "berths": len(economy.berths(view, country)),
        "enemies": view.world.enemies(country.key),
    }


def standings(view: View) -> list[Sheet]:
    return sorted(
        (standing(view, country) for country in view.world.countries.values()), key=lambda each: -each["score"]
    )


def city_sheet(view: View, city: City) -> Sheet:
    disorder = economy.disorder(view, city)
    return {
        "city": city,
        "population": economy.population(view, city),
        "production": economy.production(view, city),
        "tax": economy.tax_from(view, city),
        "disorder": disorder,
        "riots": ranks(1, total(disorder)),
        "defence": total(defences(view, city)),
        "buildings": [view.tables.buildings[key].label for key in city.buildings],
        "governor": view.world.countries[city.owner].holder("governor", city.key),
        "lands": [f"{hex} {view.world.map.terrain[hex]}" for hex in city.lands],
    }


def people(view: View, country: Country) -> list[Sheet]:
    """House by house, the royal one first. `loyalty` is None where it is a secret."""
    ruler = country.sovereign
    ordered = sorted(
        country.people.values(), key=lambda each: (each.house != ruler.house, each.house, each is not ruler, -each.age)
    )
    return [
        {
            "person": person,
            "house": person.house,
            "name": titled(person) if person is ruler else person.name,
            "post": post_title(view, country, person),
            "loyalty": view.loyalty.get(country.key, {}).get(person.key),
            "taught": [view.tables.specialities[key].label for key in person.taught],
        }
        for person in ordered
    ]


def scholars(view: View, country: Country) -> list[Sheet]:
    return [
        {
            "scholar": scholar,
            "name": styled(view, scholar),
            "speciality": view.tables.specialities[scholar.speciality],
            "city": view.world.cities[scholar.city].name,
            "post": stations(view, country, scholar).get(scholar.at, ""),
        }
        for scholar in country.scholars.values()
    ]


def relations(view: View) -> list[Sheet]:
    """Where the reader's own country stands at each other court."""
    return [{"country": rival, "notes": _notes(view, rival)} for rival in view.rivals] if view.me else []


def _notes(view: View, rival: Country) -> list[str]:
    country, world = view.country, view.world
    relation, envoy = country.toward(rival.key), country.holder("envoy", rival.key)
    notes = ["At war"] * bool(world.war(country.key, rival.key))
    notes += [treaty.title.capitalize() for treaty in world.between(country.key, rival.key)]
    notes += [f"{envoy.name} leads your mission"] if envoy else []
    notes += [f"{counted(relation.donations, 'donation')} still to count"] * bool(relation.donations)
    notes += [f"You threatened {'a raid' if relation.threat == 'raid' else 'war'}, due by winter"] * bool(
        relation.threat
    )
    notes += [f"No mission is welcome until {world.date(relation.unwelcome_until + 1)}"] * (
        world.year <= relation.unwelcome_until
    )
    return notes + [
        f"Refused your {TREATIES[kind]} {OFTEN.get(refusal.times, 'often')}, last at a target of {refusal.target}"
        for kind, refusal in relation.refusals.items()
        if refusal.times
    ]
