"""Summer and autumn: armies and fleets (CH6)."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from realms.rules.automata import all_orders
from realms.rules.battle import Battle
from realms.rules.bot.marching import marching_orders
from realms.rules.clerk import tell
from realms.rules.geography import going, march_route, neighbours, place, province
from realms.rules.marching_orders import VERB, check_marching, destination, marching_offer, squadron, victim
from realms.rules.sieges import besiege, fight_at_sea, raid
from realms.rules.state import City, Country, World
from realms.rules.treaties import attack, clash
from realms.rules.view import Campaign, View, view_of
from tabletop import hexes
from tabletop.news import Marks, bad, minor, notable
from tabletop.offers import Move, Offer
from tabletop.steps import Flow, Window, fork

DEEDS = {"raid": raid, "siege": besiege}


def in_the_field(world: World) -> list[Country]:
    """Those with something to decide: the mustered, the threatening, their neighbours or targets, and all at war."""
    stirred: set[str] = set()
    for key, country in world.countries.items():
        if threatened := [other for other, relation in country.relations.items() if relation.threat]:
            stirred.update([key, *threatened])
        if country.mustered:
            stirred.update([key, *(neighbours(world, key) if world.season == "summer" else [])])
    return [country for key, country in world.countries.items() if key in stirred or world.enemies(key)]


class Marching(Window[Campaign, View], name="marching"):
    """`stances` holds each army's stance from the march until the sieges, since battles may wait in between."""

    season: str
    stances: dict[str, str] = {}

    def start(self, table: Campaign) -> Flow:
        if self.awaited(table):
            return self.ask()
        return self.resolve(table, {}) if in_the_field(table.state.world) else None

    def title(self) -> str:
        return f"{self.season.capitalize()} orders"

    def awaited(self, table: Campaign) -> Sequence[str]:
        return [country.seat for country in in_the_field(table.state.world) if country.seat in table.players]

    def admitted(self, table: Campaign) -> Sequence[str]:
        return table.players

    def offers(self, view: View) -> Sequence[Offer]:
        return [marching_offer(view)]

    def check(self, view: View, move: Move) -> None:
        check_marching(view, move)

    def default(self, view: View) -> Move:
        return Move(verb=VERB)

    def resolve(self, table: Campaign, orders: Mapping[str, Move]) -> Flow:
        view, given = view_of(table), all_orders(table, self, orders, marching_orders)
        battles = self.advance(table, given)
        fought: list[set[str]] = []
        for country, move in given:
            enemy = move.args.get("sail")
            if enemy and {country.key, enemy} not in fought and (ships := squadron(view, country.key, move)):
                fought.append({country.key, enemy})
                fight_at_sea(table, country, view.world.countries[enemy], ships)
        return fork(*battles, then=self.afterward)

    def advance(self, table: Campaign, given: list[tuple[Country, Move]]) -> list[Battle]:
        """March the armies, and give the battles that follow. No card is drawn, so a preview can call this."""
        self.stances = {country.key: move["stance"] or "fight" for country, move in given}
        marched = self._march(table, [(country, move) for country, move in given if country.army])
        return self._battles(table.state.world, marched)

    def objective(self, world: World, country: Country) -> City | None:
        """The city that the army raids or besieges from where it has camped."""
        city, stance = province(world, country.camp), self.stances[country.key]
        in_reach = stance == "raid" or (stance == "siege" and city.hex == country.camp)
        return city if in_reach and country.army and world.war(country.key, city.owner) else None

    def _march(self, table: Campaign, given: list[tuple[Country, Move]]) -> dict[str, int]:
        """All armies step together, and halt when they meet an enemy. Returns how far each went."""
        view, world = view_of(table), table.state.world
        victims = {country.key: victim(view, country.key, move) for country, move in given}
        trails: dict[str, list[str]] = {country.key: [] for country, _ in given}
        for pace in range(1, view.by_turn(table.tables.war.march) + 1):
            free = [each for each in given if each[1]["march"] and (pace == 1 or not self._halted(world, each[0]))]
            for country, move in free:
                route = march_route(
                    view, country.key, destination(view, country.key, move["march"]), victims[country.key]
                )
                if route and sum(going(view, hex) for hex in (*trails[country.key], route[0])) <= pace:
                    country.camp = route[0]
                    trails[country.key].append(route[0])
                    _trespass(table, country, victims[country.key])
        for country, _ in given:
            _trespass(table, country, victims[country.key])
            if trail := trails[country.key]:
                text = f"{country.general.name} leads the army of {country.name} to camp {place(world, country.camp)}."
                tell(table, text, "CH6", country, [" → ".join(trail)], news=_arrival(world, country))
        return {key: len(trail) for key, trail in trails.items()}

    def _exposed(self, world: World, country: Country) -> bool:
        city = province(world, country.camp)
        sheltered = self.stances.get(country.key) == "shelter" and (city.hex, city.owner) == (country.camp, country.key)
        return bool(country.army) and not sheltered

    def _meet(self, world: World, one: Country, other: Country) -> bool:
        near = hexes.distance(one.camp, other.camp) <= 1 and world.war(one.key, other.key)
        return bool(near) and self._exposed(world, one) and self._exposed(world, other)

    def _halted(self, world: World, country: Country) -> bool:
        return any(self._meet(world, country, other) for other in world.countries.values())

    def _battles(self, world: World, marched: Mapping[str, int]) -> list[Battle]:
        """An army fights once a season. The defender is the one on its own land, or else the one that moved less."""

        def boldness(country: Country) -> tuple[bool, int]:
            return province(world, country.camp).owner != country.key, marched.get(country.key, 0)

        battles: list[Battle] = []
        for pair in combinations(world.countries.values(), 2):
            engaged = [key for battle in battles for key in (battle.attacker, battle.defender)]
            if self._meet(world, *pair) and not any(country.key in engaged for country in pair):
                defender, attacker = sorted(pair, key=boldness)
                battles.append(Battle(attacker=attacker.key, defender=defender.key))
        return battles

    def afterward(self, table: Campaign) -> Flow:
        """Armies that weren't beaten raid and besiege."""
        world, beaten = table.state.world, table.result
        for key, stance in self.stances.items():
            country = world.countries[key]
            if key in beaten or stance not in DEEDS:
                continue
            if city := self.objective(world, country):
                DEEDS[stance](table, country, city)
            else:
                text = f"The army of {country.name} camps {place(world, country.camp)}, where it can make no {stance}."
                table.whisper(
                    text,
                    country.seat,
                    rule="CH6",
                    news={
                        country.seat: bad(
                            f"Your army camps {place(world, country.camp)}, and can make no {stance}", f"army-{key}"
                        )
                    },
                )


def _trespass(table: Campaign, country: Country, invaded: str | None) -> None:
    world = table.state.world
    owner = world.countries[province(world, country.camp).owner]
    if owner.key == invaded:
        attack(table, country, owner, declared=False)
    if world.war(country.key, owner.key):
        clash(table, country, owner)


def _arrival(world: World, country: Country) -> Marks:
    where, owner = place(world, country.camp), world.countries[province(world, country.camp).owner]
    weight, topic = bad if world.war(country.key, owner.key) else minor, f"army-{country.key}"
    news = {owner.seat: weight(f"The army of {country.name} camps in your land, {where}", topic)}
    return news | {country.seat: notable(f"Your army camps {where}", topic)}
