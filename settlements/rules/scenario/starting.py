"""The first state of a game, from its scenario or from a generated one (BH1, BH13)."""

from settlements.rules.numbers import RESOURCES
from settlements.rules.scenario import model
from settlements.rules.scenario.filling import fill
from settlements.rules.scenario.generating import generate
from settlements.rules.scenario.model import RoyalScenario
from settlements.rules.start import new_settlement
from settlements.rules.state import Aim, Founding, House, Pact, Realm, RoyalTable, Settlement, State
from settlements.rules.tables import Tables
from settlements.rules.upgrades import pay_towards, plurality, slots
from tabletop import hexes
from tabletop.scenario_maps import Site


def first_state(table: RoyalTable) -> State:
    """The players' seats come first among the settlements, in seat order."""
    tables, start, rng = table.tables, table.tables.start, table.generator("the map")
    scenario = fill(table.scenario, rng, tables) if table.scenario else generate(rng, tables, len(table.players))
    map, seats = scenario.map, dict(zip((house.key for house in scenario.seated), table.players, strict=True))
    resources = {site.hex: site.kind for site in map.sites if site.kind in RESOURCES}
    year = start.year if scenario.year is None else scenario.year
    realm = Realm.model_validate({"map": map.ground, "resources": resources, "year": year})
    realm.gm_campaigns = table.options.campaigns == "entered"
    state, towns = State(realm=realm), dict[str, str]()
    for house in scenario.seated:
        site = scenario.seat_of(house.key)
        assert site
        realm.houses[seats[house.key]] = House(name=house.name.removeprefix("House "))
        towns[site.key] = _settle(realm, tables, site, house, start.growth, house.buildings or [start.seat]).key
    for house in scenario.seated:
        for site, holding in scenario.holdings(house):
            towns[site.key] = _other_town(realm, tables, site, holding, holding.standing == "vassal")
    for site, town in scenario.unclaimed():
        towns[site.key] = _other_town(realm, tables, site, town, ruled=False)
    if table.scenario:
        _chart(realm, scenario, towns)
        state.foundings = {seats[house.key]: _founding(scenario, house, towns) for house in scenario.seated}
        _bind(state, scenario, seats, towns)
    return state


def _settle(
    realm: Realm, tables: Tables, site: Site, said: model.Town | model.House, growth: int, buildings: list[str]
) -> Settlement:
    town = new_settlement(realm, site.name, site.hex, said.growth or growth, said.faith or next(iter(tables.faiths)))
    for key in buildings:
        pay_towards(tables, town, key)
    town.faith = plurality(tables, town)
    return town


def _other_town(realm: Realm, tables: Tables, site: Site, said: model.Town, ruled: bool) -> str:
    town = _settle(realm, tables, site, said, tables.start.free_town_growth, said.buildings)
    town.decided = 0 if ruled else slots(town.growth)
    return town.key


def _chart(realm: Realm, scenario: RoyalScenario, towns: dict[str, str]) -> None:
    """Each hex of a house's land goes with the nearest settlement there, whoever comes to hold that."""
    map, free = scenario.map, scenario.free_sites()
    realm.ships, realm.rivers, realm.roads = True, map.rivers, map.roads
    for house in scenario.seated:
        sites = [site for site in map.sites_of(house.key, *model.TOWNS) if site.key not in free]
        for hex in map.lands_of(house.key):
            nearest = min(sites, key=lambda site: hexes.distance(site.hex, hex))
            realm.shires.setdefault(towns[nearest.key], []).append(hex)


def _founding(scenario: RoyalScenario, house: model.House, towns: dict[str, str]) -> Founding:
    """From here on, a settlement goes by its key in the realm."""
    keys = {"": "", **towns}
    return Founding(
        ruler=house.ruler,
        family=[who.model_copy(update={"rules": keys[who.rules], "at": keys[who.at]}) for who in house.family],
        treasury=house.treasury or 0,
        troops=house.troops or 0,
        settlements=[town.model_copy(update={"site": keys[town.site]}) for _, town in scenario.holdings(house)],
    )


def _bind(state: State, scenario: RoyalScenario, seats: dict[str, str], towns: dict[str, str]) -> None:
    realm = state.realm
    for house in scenario.seated:
        realm.houses[seats[house.key]].goals = [
            Aim(
                kind=goal.kind,
                points=goal.points,
                number=goal.number,
                town=towns.get(goal.site),
                seat=seats.get(goal.side),
            )
            for goal in house.goals
        ]
    for treaty in scenario.treaties:
        one, other = seats[treaty.one], seats[treaty.other]
        if treaty.kind == "homage":
            state.foundings[one].liege = other
        else:
            realm.pacts.append(Pact(kind=treaty.kind, seats=(one, other), until=treaty.rounds))
