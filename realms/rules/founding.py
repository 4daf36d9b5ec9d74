"""The first state, from a scenario or from a generated one: the world, its families and its treaties (CH1, CH4)."""

from random import Random

from realms.rules.clerk import draw, tell
from realms.rules.facts import Founded
from realms.rules.people import described, draw_person, titled
from realms.rules.proposals import Proposal
from realms.rules.scenarios.layout import by_side, lay_out
from realms.rules.scenarios.making import HOUSES, fill, generate
from realms.rules.scenarios.model import Agreement, Realm, Scenario
from realms.rules.state import Country, Person, State, identity
from realms.rules.terms import a
from realms.rules.treaties import conclude, go_to_war
from realms.rules.view import Campaign
from tabletop import names
from tabletop.cards import RANKS, Card
from tabletop.news import notable
from tabletop.scenarios import seat_of
from tabletop.wording import listed


def found_world(table: Campaign) -> State:
    rng = table.generator("the map")
    table.phase = "The founding"
    if table.scenario:
        _found_as_written(table, fill(table.scenario, rng, table.options, table.tables))
        return table.state
    scenario = generate(rng, table.options, table.tables, len(table.players))
    table.state = State(world=lay_out(scenario, table.options, table.tables))
    for city in table.state.world.cities.values():
        # In the order in which they were generated, so that a finished campaign's start can be played again exactly.
        city.lands.sort(key=list(scenario.map.owners).index)
    countries = table.state.world.countries.values()
    for country, seat in zip(countries, table.players, strict=False):
        country.seat, country.arms = seat, table.seats[seat].arms_seed
    for country in countries:
        _draw_court(table, country, rng)
    return table.state


def _found_as_written(table: Campaign, scenario: Scenario) -> None:
    table.state = State(world=lay_out(scenario, table.options, table.tables))
    countries = by_side(table.state.world)
    for side in scenario.sides:
        countries[side.key].seat = seat_of(table.seats, side.key)
        _seat_court(table, countries[side.key], side)
    for treaty in scenario.treaties:
        _make_treaty(table, treaty, countries[treaty.one], countries[treaty.other])
    for war in scenario.wars:
        attacker, defender = countries[war.one], countries[war.other]
        go_to_war(table, attacker, defender, f"{attacker.name} is at war with {defender.name}.", blamed=False)


def _draw_court(table: Campaign, country: Country, rng: Random) -> None:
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
    school = draw(table, "the first school")
    table.state.world.cities[country.capital].buildings.append("university" if school.red else "staff-college")
    _proclaim(table, country, [*cards, school], secret)


def _seat_court(table: Campaign, country: Country, side: Realm) -> None:
    secret: list[Card] = []
    loyalty = table.state.loyalty[country.key] = {}
    for written in (side.ruler, *side.family):
        person = Person(**identity(written.name, country.people), **written.model_dump(exclude={"name", "loyalty"}))
        country.people[person.key] = person
        if written.loyalty is None:
            secret.append(draw(table, f"{person.name}'s Loyalty"))
        loyalty[person.key] = written.loyalty or table.tables.people.by_card[RANKS[secret[-1] - 1]]
    _proclaim(table, country, [], secret)


def _proclaim(table: Campaign, country: Country, cards: list[Card], secret: list[Card]) -> None:
    """The first of a country's people is its ruler."""
    country.ruler = next(iter(country.people))
    country.sovereign.title = country.title
    capital, ruler = table.state.world.cities[country.capital], titled(country.sovereign)
    played = f"played by {table.name(country.seat)}" if country.seat else "which is automated"
    buildings = listed([a(table.tables.buildings[key].label.lower()) for key in capital.buildings])
    text = f"{ruler} rules {country.name}, {played}. "
    text += f"Its capital, {capital.name}, has {buildings}." if buildings else f"Its capital is {capital.name}."
    fact = Founded(
        country=country.key,
        name=country.name,
        number=country.number,
        seat=country.seat,
        capital=capital.name,
        ruler=ruler,
    )
    tell(table, text, "CH1", country, map(described, country.people.values()), cards, fact, news=notable())
    loyalties = [f"{country.people[key].name}: {value}" for key, value in table.state.loyalty[country.key].items()]
    text = f"The Loyalty of the great families of {country.name} is drawn in secret."
    table.whisper(text, country.seat, rule="CH4", working=loyalties, dice=secret)


def _make_treaty(table: Campaign, written: Agreement, sender: Country, host: Country) -> None:
    """Its road, if it has one, is built already."""
    terms: dict[str, object] = {"kind": written.kind}
    if written.kind in ("road", "sea"):
        terms = {"kind": "trade", "by": written.kind, "border": "ours" if written.kind == "road" else None}
    elif written.kind in ("pact", "alliance"):
        terms["contingents"] = 1
    elif written.kind == "passage":
        terms["ask"] = ["passage"]
    conclude(table, Proposal.model_validate({"sender": sender.key, "host": host.key, "envoy": "", **terms}))
    treaty = table.state.world.treaties[-1]
    treaty.built = [key for key, sections in treaty.sections.items() if sections]
