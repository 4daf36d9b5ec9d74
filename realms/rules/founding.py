"""The map and the first families (CH1, CH4)."""

from random import Random

from realms.rules.clerk import draw, tell
from realms.rules.facts import Founded
from realms.rules.people import described, draw_person, titled
from realms.rules.state import City, Country, State, World
from realms.rules.view import Campaign
from tabletop import hexes, mapmaking, names
from tabletop.cards import Card
from tabletop.news import notable
from tabletop.sites import fair_sites

# The ages within each house, the royal one first. The eldest of each is married.
HOUSES = ((44, 21, 17), (47, 22), (38, 18))


def found_world(table: Campaign) -> State:
    start, rng = table.tables.start, table.generator("the map")
    seats: list[str | None] = [*table.players, *[None] * (table.options.countries - len(table.players))]
    land = mapmaking.countries(rng, len(seats), size=start.hexes)
    sites = [land.starts]
    for _ in range(table.options.cities):
        sites.append(fair_sites(rng, land, taken=[hex for each in sites[1:] for hex in each]))
    world = World(map=land.map, countries={}, cities={})
    for number, seat in enumerate(seats):
        _found_country(table, world, rng, seat, land.homes[number], [each[number] for each in sites])
    table.state = State(world=world)
    table.phase = "The founding"
    for country in world.countries.values():
        _found_court(table, country, rng)
    return table.state


def _found_country(
    table: Campaign, world: World, rng: Random, seat: str | None, home: list[str], sites: list[str]
) -> None:
    start, taxes = table.tables.start, table.tables.taxes
    name = names.country(rng, [*world.countries, *world.cities], "ancient")
    for site in sites:
        size = start.capital if site == sites[0] else start.city
        # Where two cities are as near, the hex goes to the lesser one, so that each has land to lose.
        lands = [hex for hex in home if min(sites[::-1], key=lambda each: hexes.distance(each, hex)) == site]
        called = names.place(rng, [name, *world.countries, *world.cities], "ancient")
        city = City(
            name=called, hex=site, lands=lands, owner=name.lower(), capital=site == sites[0], size=size, people=size
        )
        world.cities[city.key] = city
    treasury = start.treasury.five_year if table.options.five_year else start.treasury.yearly
    world.countries[name.lower()] = Country(
        name=name,
        number=len(world.countries),
        arms=table.name(seat) if seat else name,
        seat=seat,
        capital=world.cities_of(name.lower())[0].key,
        treasury=treasury,
        opening=treasury,
        tax=min(taxes, key=lambda key: abs(taxes[key].disorder)),
        army=dict(start.army),
        camp=sites[0],
        warships=start.warships,
        patrol=start.warships,
    )


def _found_court(table: Campaign, country: Country, rng: Random) -> None:
    cards: list[Card] = []
    secret: list[Card] = []
    for ages in HOUSES:
        house = names.house(rng, [person.house for person in country.people.values()], "ancient")
        for age in ages:
            person, public, loyalty = draw_person(table, country, house, age)
            cards += public
            secret.append(loyalty)
            if age == ages[0]:
                person.spouse = names.person(rng, "female" if person.sex == "male" else "male", (), "ancient")
    country.ruler = next(iter(country.people))
    capital, ruler = table.state.world.cities[country.capital], titled(country.sovereign)
    school = draw(table, "the first school")
    capital.buildings.append("university" if school.red else "staff-college")
    played = f"played by {table.name(country.seat)}" if country.seat else "which is automated"
    seat_of_learning = table.tables.buildings[capital.buildings[0]].label.lower()
    text = f"{ruler} rules {country.name}, {played}. Its capital, {capital.name}, has a {seat_of_learning}."
    fact = Founded(
        country=country.key,
        name=country.name,
        number=country.number,
        seat=country.seat,
        capital=capital.name,
        ruler=ruler,
    )
    tell(table, text, "CH1", country, map(described, country.people.values()), [*cards, school], fact, news=notable())
    loyalties = [f"{country.people[key].name}: {value}" for key, value in table.state.loyalty[country.key].items()]
    text = f"The Loyalty of the great families of {country.name} is drawn in secret."
    table.whisper(text, country.seat, rule="CH4", working=loyalties, dice=secret)
