"""Summer and autumn: armies and fleets (CH6)."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from realms.rules.automata import all_orders
from realms.rules.battle import Battle
from realms.rules.bot.marching import marching_orders
from realms.rules.clerk import annal, tell
from realms.rules.geography import alarmed_by_muster, holder, march_cost, march_route, place
from realms.rules.landings import blockader, embark, run_blockade
from realms.rules.marching_orders import VERB, check_marching, destination, marching_offer, squadron, victim, voyage_of
from realms.rules.pillage import STANCES, Pillage
from realms.rules.sieges import fight_at_sea
from realms.rules.state import Country, World
from realms.rules.treaties import attack, clash
from realms.rules.view import Campaign, View, view_of
from realms.rules.ways import Voyage
from tabletop import hexes
from tabletop.news import Marks, bad, minor, notable
from tabletop.offers import Move, Offer
from tabletop.steps import Flow, Window, call, fork

Blockade = Callable[[Campaign, Country, Country], bool]


def in_the_field(world: World) -> list[Country]:
    """Those with something to decide: the mustered, the threatening, their neighbours or targets, and all at war."""
    stirred: set[str] = set()
    for key, country in world.countries.items():
        if threatened := [other for other, relation in country.relations.items() if relation.threat]:
            stirred.update([key, *threatened])
        if country.mustered:
            stirred.update([key, *(alarmed_by_muster(world, key) if world.season == "summer" else [])])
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

    def advance(
        self, table: Campaign, given: list[tuple[Country, Move]], gets_past: Blockade = run_blockade
    ) -> list[Battle]:
        """Move the armies, and give the battles that follow. Only `gets_past` draws, so a preview can call this."""
        view, armies = view_of(table), [(country, move) for country, move in given if country.army]
        self.stances = {country.key: move["stance"] or "fight" for country, move in given}
        victims = {country.key: victim(view, country.key, move) for country, move in armies}
        voyages = {country.key: way for country, move in armies if (way := voyage_of(view, country.key, move))}
        marched = self._march(table, armies, victims, voyages)
        landed = self._sail(table, voyages, victims, marched, gets_past)
        return self._battles(view.world, marched, landed)

    def _march(
        self,
        table: Campaign,
        given: list[tuple[Country, Move]],
        victims: Mapping[str, str | None],
        voyages: Mapping[str, Voyage],
    ) -> dict[str, int]:
        """All armies step together, and halt when they meet an enemy. Returns how far each went."""
        view, world = view_of(table), table.state.world
        trails: dict[str, list[str]] = {country.key: [] for country, _ in given}
        for pace in range(1, view.pace + 1):
            free = [each for each in given if each[1]["march"] and (pace == 1 or not self._halted(world, each[0]))]
            for country, move in free:
                key = country.key
                goal = voyages[key].port if key in voyages else destination(view, key, move["march"])
                route = march_route(view, key, goal, victims[key]) if goal != country.camp else None
                if route and march_cost(view, [*trails[key], route[0]]) <= pace:
                    country.camp = route[0]
                    trails[country.key].append(route[0])
                    _trespass(table, country, victims[country.key])
        for country, _ in given:
            _trespass(table, country, victims[country.key])
            if trail := trails[country.key]:
                text = f"{country.general.name} leads the army of {country.name} to camp {place(world, country.camp)}."
                tell(table, text, "CH6", country, [" → ".join(trail)], news=_arrival(world, country))
        return {key: len(trail) for key, trail in trails.items()}

    def _sail(
        self,
        table: Campaign,
        voyages: Mapping[str, Voyage],
        victims: Mapping[str, str | None],
        marched: Mapping[str, int],
        gets_past: Blockade,
    ) -> list[str]:
        """Those that came to their ports without meeting an enemy put to sea. Returns the ones that land (CH11)."""
        world, landed = table.state.world, []
        armies = [world.countries[key] for key in voyages]
        caught = [each.key for each in armies if marched[each.key] and self._halted(world, each)]
        for country in armies:
            voyage = voyages[country.key]
            if country.camp != voyage.port or country.key in caught:
                text = f"The army of {country.name} is stopped before it can take ship."
                tell(table, text, "CH11", country, news=bad("Your army is stopped before it can take ship"))
                continue
            embark(table, country, voyage)
            if holder(world, voyage.beach) == victims[country.key]:
                attack(table, country, world.countries[holder(world, voyage.beach)], declared=False)
            guard = blockader(world, country, voyage.beach)
            if guard is None or gets_past(table, country, guard):
                country.camp = voyage.beach
                landed.append(country.key)
                text = f"{country.general.name} lands the army of {country.name} {place(world, country.camp)}."
                tell(table, text, "CH11", country, fact=annal(table, country), news=_arrival(world, country, "lands"))
                _trespass(table, country, None)
        return landed

    def _exposed(self, world: World, country: Country) -> bool:
        if self.stances.get(country.key) != "shelter":
            return bool(country.army)
        return bool(country.army) and all(city.hex != country.camp for city in world.cities_of(country.key))

    def _meet(self, world: World, one: Country, other: Country) -> bool:
        near = hexes.distance(one.camp, other.camp) <= 1 and world.war(one.key, other.key)
        return bool(near) and self._exposed(world, one) and self._exposed(world, other)

    def _halted(self, world: World, country: Country) -> bool:
        return any(self._meet(world, country, other) for other in world.countries.values())

    def _battles(self, world: World, marched: Mapping[str, int], landed: list[str]) -> list[Battle]:
        """An army fights once a season. The defender is the one on its own land, or else the one that moved less."""

        def boldness(country: Country) -> tuple[bool, bool, int]:
            return holder(world, country.camp) != country.key, country.key in landed, marched.get(country.key, 0)

        battles: list[Battle] = []
        for pair in combinations(world.countries.values(), 2):
            engaged = [key for battle in battles for key in (battle.attacker, battle.defender)]
            if self._meet(world, *pair) and not any(country.key in engaged for country in pair):
                defender, attacker = sorted(pair, key=boldness)
                ashore = [country.key for country in pair if country.key in landed]
                battles.append(Battle(attacker=attacker.key, defender=defender.key, landed=ashore))
        return battles

    def afterward(self, table: Campaign) -> Flow:
        """Armies that weren't beaten raid and besiege."""
        beaten = table.result
        stances = {key: stance for key, stance in self.stances.items() if key not in beaten and stance in STANCES}
        return call(Pillage(stances=stances))


def _trespass(table: Campaign, country: Country, invaded: str | None) -> None:
    world = table.state.world
    owner = world.countries.get(holder(world, country.camp))
    if owner is None:
        return
    if owner.key == invaded:
        attack(table, country, owner, declared=False)
    if world.war(country.key, owner.key):
        clash(table, country, owner)


def _arrival(world: World, country: Country, deed: str = "camps") -> Marks:
    where, owner = place(world, country.camp), world.countries.get(holder(world, country.camp), country)
    weight, topic = bad if world.war(country.key, owner.key) else minor, f"army-{country.key}"
    news = {owner.seat: weight(f"The army of {country.name} {deed} in your land, {where}", topic)}
    return news | {country.seat: notable(f"Your army {deed} {where}", topic)}
