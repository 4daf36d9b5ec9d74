"""The faults and warnings of a scenario. One with no fault plays to its end."""

from collections import defaultdict
from collections.abc import Iterator

from settlements.rules.numbers import RESOURCES
from settlements.rules.scenario.filling import CHILDREN, growth_needed, living_at
from settlements.rules.scenario.model import CAPITAL, TOWNS, House, Person, RoyalScenario, Town
from settlements.rules.scenario.placing import missing_seats
from settlements.rules.state import Settlement
from settlements.rules.tables import Tables
from settlements.rules.upgrades import outside_slots, pay_towards, plurality, slotless_limit
from settlements.rules.ways import Ways, ways_over
from tabletop import hexes
from tabletop.hexes import Hex
from tabletop.scenario_maps import HexScenarioRules, Site
from tabletop.scenarios import Problem, repeated
from tabletop.wording import listed

MOST_SETTLEMENTS = 150
MOST_COURTS = 20
MANY_COURTS = 6
# A house that starts with this many times another's growth is all but sure to outscore it.
LOPSIDED = 3


class Check:
    def __init__(self, rules: HexScenarioRules[RoyalScenario], scenario: RoyalScenario, tables: Tables) -> None:
        self.scenario, self.map, self.tables = scenario, scenario.map, tables
        self.towns = [site for site in self.map.sites if site.kind in TOWNS]
        self.site_names = rules.site_names(scenario)
        self.house_names = {house.key: rules.called(scenario, house.key) for house in scenario.sides}

    def problems(self) -> Iterator[Problem]:
        if len(self.towns) > MOST_SETTLEMENTS:
            yield Problem(f"There are {len(self.towns)} settlements, and the limit is {MOST_SETTLEMENTS}.")
            return
        yield from self._sites()
        yield from self._seats()
        for house in self.scenario.sides:
            yield from self._lands(house)
            yield from self._people(house)
            yield from self._goals(house)
        unclaimed = self.scenario.unclaimed()
        yield from self._rows(self.scenario.free_towns, [site for site, _ in unclaimed], "the free towns", "")
        for site, town in unclaimed:
            yield from self._town(self.site_names[site.key], town, [site.hex], "", ruled=False)
        yield from self._treaties()
        yield from self._balance()

    def _sites(self) -> Iterator[Problem]:
        for index, site in enumerate(self.towns):
            for other in self.towns[:index]:
                both = f"{self.site_names[other.key]} and {self.site_names[site.key]}"
                if hexes.distance(site.hex, other.hex) < 2:
                    yield Problem(f"There must be an empty hex between {both}.", [other.hex, site.hex])
                elif site.name and site.name.casefold() == other.name.casefold():
                    yield Problem(f"Two settlements are called {site.name}.", [other.hex, site.hex])
            if site.name.upper() in self.map.ground and site.name.upper() != site.hex:
                yield Problem(f"In an order, “{site.name}” means a hex. Give the settlement another name.", [site.hex])
            if site.kind == CAPITAL and site.hex not in self.map.owners:
                text = f"Nobody owns the land under {self.site_names[site.key]}, so it will be a free town."
                yield Problem(text, [site.hex], warning=True)
        for hex in repeated(site.hex for site in self.map.sites if site.kind in RESOURCES):
            yield Problem(f"A hex can have only one resource, and {hex} has more.", [hex])

    def _seats(self) -> Iterator[Problem]:
        placed, ground = missing_seats(self.scenario), self.map.ground
        rivers, roads = self.map.rivers, self.map.roads
        ways = ways_over(ground, rivers, roads, self.tables.campaign.sailing)
        towns = [*(site.hex for site in self.towns), *filter(None, placed.values())]
        for key, name in self.house_names.items():
            seat = self.scenario.seat_of(key)
            hex = seat.hex if seat else placed[key]
            if hex is None:
                text = f"{name} has no settlement, and there is no room for one. Give it more land."
                yield Problem(text, self.map.lands_of(key), key)
                continue
            if seat is None:
                yield Problem(f"{name} has no settlement, so it will be given one at {hex}.", [hex], key, warning=True)
            if len(capitals := self.map.sites_of(key, CAPITAL)) > 1:
                yield Problem(f"{name} can have only one seat.", [site.hex for site in capitals], key)
            if hex in ground.land and len(towns) > 1 and not self._reaches_any(ways, hex, towns):
                text = f"No campaign is long enough for an army of {name} to reach another settlement."
                yield Problem(text, [hex], key, warning=True)

    def _reaches_any(self, ways: Ways, start: Hex, towns: list[Hex]) -> bool:
        within = ways.within(start, self.tables.campaign.base_turns + 6)
        return any(hex in within for hex in towns if hex != start)

    def _rows(self, rows: list[Town], sites: list[Site], among: str, side: str) -> Iterator[Problem]:
        """A row for a settlement that has left the map goes with it, and needs no word."""
        keys = {site.key for site in sites}
        for row in rows:
            if not row.site:
                yield Problem(f"A row of {among} names no settlement, so it is ignored.", side=side, warning=True)
            elif row.site in self.site_names and row.site not in keys:
                text = f"{self.site_names[row.site]} isn’t among {among} now, so its row there is ignored."
                yield Problem(text, [site.hex for site in self.towns if site.key == row.site], side, warning=True)
        for key in repeated(row.site for row in rows if row.site in keys):
            yield Problem(f"There are two rows for {self.site_names[key]}.", side=side)

    def _lands(self, house: House) -> Iterator[Problem]:
        name, seat, holdings = (
            self.house_names[house.key],
            self.scenario.seat_of(house.key),
            self.scenario.holdings(house),
        )
        sites = [site for site, _ in holdings]
        yield from self._rows(list(house.settlements), sites, f"the other settlements of {name}", house.key)
        yield from self._town(f"the seat of {name}", house, [seat.hex] if seat else [], house.key, ruled=True)
        for site, town in holdings:
            called, ruled = self.site_names[site.key], town.standing == "vassal"
            yield from self._town(called, town, [site.hex], house.key, ruled)
            if not ruled and (town.treasury or town.troops):
                text = f"Nobody rules {called}, so its treasury and extra troops are ignored."
                yield Problem(text, [site.hex], house.key, warning=True)
        courts = 1 + sum(town.standing == "vassal" for _, town in holdings)
        if courts > MANY_COURTS:
            most = f"the limit is {MOST_COURTS}" if courts > MOST_COURTS else "each needs orders in every phase"
            text = f"{name} rules {courts} settlements, and {most}. Some could be occupied, or free towns."
            yield Problem(text, [site.hex for site in sites], house.key, warning=courts <= MOST_COURTS)

    def _town(self, name: str, said: Town | House, place: list[Hex], side: str, ruled: bool) -> Iterator[Problem]:
        tables = self.tables
        if said.faith and said.faith not in tables.faiths:
            yield Problem(f"The faith of {name}, “{said.faith}”, isn’t in this campaign’s catalogue.", place, side)
            return
        if unknown := [f"“{key}”" for key in said.buildings if key not in tables.upgrades]:
            yield Problem(f"This campaign’s catalogue has no {listed(unknown)} for {name}.", place, side)
            return
        if said.growth and said.growth < (needed := growth_needed(tables, said.buildings)):
            yield Problem(f"The buildings of {name} need a growth of {needed}, and it has {said.growth}.", place, side)
        town = Settlement(key="", name="", hex="", growth=1, faith=said.faith, upgrades={})
        for key in [*said.buildings, *([tables.start.seat] if ruled else [])]:
            pay_towards(tables, town, key)
        if (outside := len(outside_slots(tables, town))) > (most := slotless_limit(tables, town)):
            yield Problem(
                f"Only {most} buildings of {name} can stand outside its slots, and {outside} do.", place, side
            )
        if said.faith and (faith := plurality(tables, town)) != said.faith:
            text = f"The buildings of {name} will turn it to the {tables.faiths[faith].name}."
            yield Problem(text, place, side, warning=True)

    def _people(self, house: House) -> Iterator[Problem]:
        name = self.house_names[house.key]
        fiefs = {site.key: town for site, town in self.scenario.holdings(house) if town.standing == "vassal"}
        for who in house.family:
            called = who.name or f"Someone in {name}"
            if any(site and site not in fiefs for site in (who.rules, who.at)):
                text = f"{called} is placed where no vassal of {name} rules, so will live at its seat."
                yield Problem(text, side=house.key, warning=True)
            if who.rules and (who.at or who.title):
                yield Problem(f"{called} rules a settlement, so can’t have a title or live at another.", side=house.key)
            if who.faith and who.faith not in self.tables.faiths:
                yield Problem(f"{called} has a faith that isn’t in this campaign’s catalogue.", side=house.key)
            if who.title and who.title not in self.tables.titles:
                yield Problem(f"{called} has a title that isn’t in this campaign’s catalogue.", side=house.key)
            elif who.title:
                title, home = self.tables.titles[who.title], fiefs.get(who.at) or house
                if title.needs not in (*home.buildings, self.tables.start.seat):
                    needs = self.tables.upgrades[title.needs].name
                    text = f"{called} will lose the title of {title.name}, which needs the {needs}."
                    yield Problem(text, side=house.key, warning=True)
        for site in repeated(who.rules for who in house.family if who.rules in fiefs):
            yield Problem(f"Two people rule {self.site_names[site]}.", side=house.key)
        yield from self._court(house, house.ruler, "", name)
        for site in fiefs:
            vassal = next((who for who in house.family if who.rules == site), Person())
            yield from self._court(house, vassal, site, self.site_names[site])

    def _court(self, house: House, ruler: Person, site: str, place: str) -> Iterator[Problem]:
        people, called = living_at(house, site), ruler.name or f"the ruler of {place}"
        faults = []
        for role, most, many in (("spouse", 1, "one spouse"), ("parent", 2, "two parents")):
            if sum(who.role == role for who in people) > most:
                faults.append(f"There is more than {many} for {called}.")
        for title in repeated(who.title for who in people if who.title in self.tables.titles):
            faults.append(f"Two people are {self.tables.titles[title].name} to {called}.")
        for who in people:
            if ruler.age is None or who.age is None:
                continue
            if who.role in CHILDREN and who.age >= ruler.age:
                faults.append(f"{who.name or 'A child'} must be younger than their parent, {called}.")
            if who.role == "parent" and who.age <= ruler.age:
                faults.append(f"{who.name or 'A parent'} must be older than their child, {called}.")
        for fault in faults:
            yield Problem(fault, side=house.key)

    def _goals(self, house: House) -> Iterator[Problem]:
        if any(goal.kind in ("vassal", "marry", "oust") and goal.side == house.key for goal in house.goals):
            yield Problem(f"A goal of {self.house_names[house.key]} must name another house.", side=house.key)

    def _treaties(self) -> Iterator[Problem]:
        names, lieges = self.house_names, dict[str, str]()
        kinds: dict[frozenset[str], list[str]] = defaultdict(list)
        for treaty in self.scenario.treaties:
            one, other = treaty.one, treaty.other
            if one not in names or other not in names or one == other:
                yield Problem("A treaty or a war needs two different houses.", side=one if one in names else "")
                continue
            if kinds[frozenset((one, other))]:
                yield Problem(f"{names[one]} and {names[other]} can have only one treaty or war.", side=one)
            elif treaty.kind == "homage":
                chain = [other]
                while chain[-1] in lieges:
                    chain.append(lieges[chain[-1]])
                if one in lieges or one in chain:
                    yield Problem(f"{names[one]} can’t kneel to two houses, or to its own vassal.", side=one)
                else:
                    lieges[one] = other
            kinds[frozenset((one, other))].append(treaty.kind)

    def _balance(self) -> Iterator[Problem]:
        start, growth = self.tables.start, {}
        for house in self.scenario.sides:
            fiefs = [town for _, town in self.scenario.holdings(house) if town.standing == "vassal"]
            growth[house.key] = (house.growth or start.growth) + sum(
                town.growth or start.free_town_growth for town in fiefs
            )
        most = max(growth, key=growth.__getitem__, default="")
        for house in self.scenario.sides:
            if growth[house.key] * LOPSIDED <= growth[most] and not house.goals:
                text = f"{self.house_names[house.key]} starts with {growth[house.key]} growth, and "
                text += f"{self.house_names[most]} with {growth[most]}. Goals would give it a way to win."
                yield Problem(text, side=house.key, warning=True)
