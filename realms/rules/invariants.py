from collections.abc import Iterator

from realms.rules.state import Country
from realms.rules.view import Campaign


def broken(table: Campaign) -> Iterator[str]:
    state, world = table.state, table.state.world
    claimed = [hex for city in world.cities.values() for hex in city.lands]
    if len(set(claimed)) < len(claimed) or not set(claimed) <= world.map.land:
        yield "A hex is in two provinces, or a province is in the sea."
    if any(city.hex not in city.lands or key != city.key for key, city in world.cities.items()):
        yield "A city is outside its province, or has lost its key."
    if any(city.people < 1 or len(set(city.buildings)) < len(city.buildings) for city in world.cities.values()):
        yield "A city is empty, or has a building twice."
    cards = [*state.deck.left, *state.deck.held]
    if len(set(cards)) < len(cards) or sorted(state.deck.held) != sorted(each.face for each in state.foreseen.values()):
        yield "A card is in two places, or in none."
    if any(world.between(war.attacker, war.defender) for war in world.wars):
        yield "Countries at war have a treaty."
    if len({frozenset((war.attacker, war.defender)) for war in world.wars}) < len(world.wars):
        yield "A war is being fought twice."
    for country in world.countries.values():
        yield from (f"{country.name}: {fault}" for fault in _faults(table, country))


def _faults(table: Campaign, country: Country) -> Iterator[str]:
    world, people = table.state.world, country.people.values()
    if country.opening + sum(country.ledger.values()) != country.treasury or country.treasury < 0:
        yield "the accounts don't add up, or the treasury is overdrawn."
    if any(count < 1 for count in country.army.values()):
        yield "the army has an empty unit."
    if min(country.transports, country.warships, *(each.donations for each in country.relations.values()), 0) < 0:
        yield "a count is below zero."
    if country.ruler not in country.people or country.people.keys() != table.state.loyalty[country.key].keys():
        yield "the throne is empty, or someone has no Loyalty."
    posts = [(person.post, person.at) for person in people if person.post in ("general", "governor", "envoy")]
    if len(set(posts)) < len(posts):
        yield "two people hold one post."
    governed = [country.capital, *(person.at for person in people if person.post == "governor")]
    if any(world.cities[key].owner != country.key for key in governed) or country.camp not in world.map.land:
        yield "it governs a foreign city, or its army is at sea."
    treaties = [treaty.key(country.key) for treaty in world.treaties_of(country.key)]
    if len(set(treaties)) < len(treaties):
        yield "it has the same treaty twice."
