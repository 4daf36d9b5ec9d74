"""What cities and trade yield, what it all costs, and how restless it leaves people (CH3, C3)."""

from math import prod
from typing import NamedTuple

from realms.rules.geography import shares_water
from realms.rules.goals import goal_terms
from realms.rules.state import City, Country
from realms.rules.terms import learned
from realms.rules.view import View
from tabletop.sums import Term, total
from tabletop.wording import counted


class Route(NamedTuple):
    """A road or one transport, with a year's trade on it. `key` is where a Trader can be posted."""

    key: str
    label: str
    terms: list[Term]
    pirates: int = 0

    @property
    def gross(self) -> int:
        return total(self.terms)


def _multiplied(people: int, percentages: list[int]) -> int:
    divisor: int = 100 ** len(percentages)
    return people * prod(percentages) // divisor


def population(view: View, city: City, *planned: str) -> int:
    buildings = view.tables.buildings
    return _multiplied(city.people, [buildings[key].population for key in (*city.buildings, *planned)])


def production(view: View, city: City, *planned: str) -> int:
    buildings = [view.tables.buildings[key] for key in (*city.buildings, *planned)]
    return _multiplied(
        city.people, [each for building in buildings for each in (building.population, building.production)]
    )


def tax_from(view: View, city: City, tax: str | None = None) -> int:
    rate = view.tables.taxes[tax or view.world.countries[city.owner].tax]
    return production(view, city) * rate.percent // 100


def popularity(view: View, country: Country) -> list[Term]:
    """The ruler's, with a Counselor's help."""
    ruler = country.sovereign
    return [Term(f"{ruler.name}'s Popularity", ruler.popularity), *learned(view, country, "counselor", at="entourage")]


def disorder(view: View, city: City, tax: str | None = None) -> list[Term]:
    """The city riots on a card no higher than the total."""
    world, tables, rules = view.world, view.tables, view.tables.disorder
    country, specialities = world.countries[city.owner], tables.specialities
    rate, governor, liked = (
        tables.taxes[tax or country.tax],
        country.holder("governor", city.key),
        popularity(view, country),
    )
    married = any(treaty.kind == "marriage" for treaty in world.treaties_of(country.key))
    advised = "".join(f", advised by {term.label}" for term in liked[1:])
    terms = [
        Term("Every city", rules.base),
        Term(f"{rate.label} tax", rate.disorder),
        Term("Crowded", rules.crowded * (population(view, city) >= rules.crowded_from)),
        Term("Lately raided or conquered", rules.unrest * (world.year <= city.unrest_until)),
        Term("Schism", specialities["priest"].value * (world.year <= country.schism_until)),
        Term(f"The ruler's Popularity of {total(liked)}{advised}", _calm(view, total(liked))),
        Term(f"Governed by {governor.name if governor else ''}", _calm(view, governor.popularity) if governor else 0),
        Term("A royal marriage", -rules.royal_marriage * (married and city.capital)),
        *(Term(tables.buildings[key].label, -tables.buildings[key].calm) for key in city.buildings),
        *(Term(wonder, -specialities["architect"].value) for wonder in city.wonders),
        *(Term(artwork, -specialities["artist"].value) for artwork in city.artworks),
        *learned(view, country, "poet", -1),
        *learned(view, country, "musician", -1),
        *learned(view, country, "governor", -1, at=city.key),
    ]
    return [term for term in terms if term.value]


def _calm(view: View, popularity: int) -> int:
    """One less disorder for each point of Popularity from the threshold up, and one more if it is very low."""
    rules = view.tables.disorder
    return 1 if popularity <= rules.unpopular_to else -max(0, popularity - rules.popular_from + 1)


def patrolling(country: Country) -> int:
    return 0 if country.patrol_fought else min(country.patrol, country.warships)


def piracy_percent(view: View, patrols: int) -> int:
    printed = view.tables.printed
    return max(0, printed.piracy_percent - printed.patrol_percent * patrols) if view.options.piracy else 0


def berths(view: View, country: Country) -> list[str]:
    """The port open to each transport that the country's sea agreements have room for."""
    treaties = view.world.treaties_of(country.key)
    partners = [treaty.other(country.key) for treaty in treaties if treaty.kind == "trade" and not treaty.road]
    partners = [partner for partner in partners if shares_water(view.world, country.key, partner)]
    return partners * view.tables.economy.transports_an_agreement


def routes(view: View, country: Country) -> list[Route]:
    def earning(key: str, term: Term) -> list[Term]:
        return [term, *learned(view, country, "scientist"), *learned(view, country, "trader", at=key)]

    found = []
    for treaty in view.world.treaties_of(country.key):
        if country.key in treaty.built:
            key, sections = treaty.key(country.key), treaty.sections[country.key]
            term = Term(counted(sections, "section"), sections * view.tables.economy.road_trade)
            found.append(Route(key, f"Road to {view.name(treaty.other(country.key))}", earning(key, term)))
    percent = piracy_percent(view, patrolling(country))
    for number, partner in enumerate(berths(view, country)[: country.transports], 1):
        key = f"transport-{number}"
        terms = earning(key, Term("Cargo", view.tables.printed.transport_trade))
        found.append(Route(key, f"Transport {number}, to {view.name(partner)}", terms, total(terms) * percent // 100))
    return found


def upkeep(view: View, country: Country) -> list[Term]:
    tables, economy = view.tables, view.tables.economy
    buildings = sum(len(city.buildings) for city in view.world.cities_of(country.key))
    missions = sum(person.post == "envoy" for person in country.people.values())
    ships = country.transports * economy.transport_upkeep + country.warships * economy.warship_upkeep
    terms = [
        Term("Upkeep of buildings", -buildings * economy.building_upkeep),
        Term("Upkeep of the army", -country.elements * tables.war.element_upkeep),
        Term("Upkeep of ships", -ships),
        Term("Upkeep of missions", -missions * tables.diplomacy.mission_upkeep),
    ]
    return [term for term in terms if term.value]


def forecast(view: View, country: Country) -> list[Term]:
    """This turn's revenue and upkeep, if nothing changes."""
    trade = routes(view, country)
    terms = [
        Term("Taxes", sum(tax_from(view, city) for city in view.world.cities_of(country.key))),
        Term("Trade", sum(route.gross for route in trade)),
        Term("Lost to pirates", -sum(route.pirates for route in trade)),
        Term("Upkeep", total(upkeep(view, country))),
    ]
    return [Term(term.label, term.value * view.options.span) for term in terms if term.value]


def inhabitants(view: View, country: Country) -> int:
    return sum(population(view, city) for city in view.world.cities_of(country.key))


def score(view: View, country: Country) -> list[Term]:
    rules, people = view.tables.score, inhabitants(view, country)
    wonders = sum(len(city.wonders) for city in view.world.cities_of(country.key))
    return [
        Term(f"Population {people} × {rules.population}", people * rules.population),
        Term(f"Treasury {country.treasury} ÷ {rules.treasury_a_point}", country.treasury // rules.treasury_a_point),
        Term(f"{counted(wonders, 'Wonder')} × {rules.wonder}", wonders * rules.wonder),
        *([Term("Head start", country.head_start)] if country.head_start else []),
        *goal_terms(view, country, inhabitants),
    ]
