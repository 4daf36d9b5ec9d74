"""Makes up whatever the GM left alone. Each thing has chance of its own, so typing one name changes no other."""

from random import Random

from settlements.rules.numbers import OLDEST
from settlements.rules.people import given_name, trait
from settlements.rules.scenario.generating import public_buildings
from settlements.rules.scenario.model import TOWNS, Holding, House, Member, Person, RoyalScenario, Town
from settlements.rules.scenario.placing import place_sites
from settlements.rules.tables import Tables
from settlements.rules.upgrades import GROWTH_PER_SLOT
from tabletop import names
from tabletop.names import Sex

CHILDREN = ("child", "earlier-child")
GENERATION = 20
OTHER_SEX: dict[Sex | None, Sex] = {"male": "female", "female": "male"}


def fill(scenario: RoyalScenario, rng: Random, tables: Tables) -> RoyalScenario:
    return _Filler(scenario.model_copy(deep=True), rng.random(), tables).fill()


def growth_needed(tables: Tables, buildings: list[str]) -> int:
    known = [tables.upgrades[key] for key in set(buildings) if key in tables.upgrades]
    return GROWTH_PER_SLOT * sum(each.takes_slot for each in known)


def usual_court(tables: Tables) -> list[Member]:
    """The family and courtiers of BH1, with all else left to the dice."""
    start = tables.start
    family = [Member(role="spouse", age=start.spouse_age), Member(role="child", age=start.child_age)]
    return family + [Member(title=title, age=start.courtier_age) for title in start.titles]


def living_at(house: House, site: str) -> list[Member]:
    """Those whose role is said of the vassal there. With no site, those whose role is said of the house's ruler."""
    return [who for who in house.family if who.at == site]


class _Filler:
    def __init__(self, scenario: RoyalScenario, seed: float, tables: Tables) -> None:
        self.scenario, self.seed, self.tables, self.start = scenario, seed, tables, tables.start
        self.people = [who.name for house in scenario.sides for who in (house.ruler, *house.family) if who.name]

    def chance(self, *what: object) -> Random:
        return Random(f"{self.seed} {what}")

    def fill(self) -> RoyalScenario:
        scenario = self.scenario
        place_sites(scenario, self.chance("sites"), self.tables)
        scenario.year = self.start.year if scenario.year is None else scenario.year
        for site in scenario.map.sites:
            if site.kind in TOWNS and not site.name:
                site.name = names.place(self.chance(site.key), (each.name for each in scenario.map.sites))
        for house in scenario.sides:
            house.name = house.name or names.house(self.chance(house.key), (each.name for each in scenario.sides))
            self.lands(house)
            self.courts(house)
        scenario.free_towns += [town for _, town in scenario.unclaimed() if town not in scenario.free_towns]
        for _, town in scenario.unclaimed():
            self.free_town(town)
        return scenario

    def ruled(self, town: House | Holding, usual_growth: int) -> None:
        town.buildings = list(dict.fromkeys([*town.buildings, self.start.seat]))
        town.growth = town.growth or max(usual_growth, growth_needed(self.tables, town.buildings))
        town.treasury, town.troops = town.treasury or 0, town.troops or 0

    def free_town(self, town: Town) -> None:
        rng = self.chance(town.site, "town")
        faith = rng.choice(list(self.tables.faiths))
        town.faith = town.faith or faith
        town.growth = town.growth or max(self.start.free_town_growth, growth_needed(self.tables, town.buildings))
        town.buildings = town.buildings or public_buildings(rng, self.tables, town.growth, town.faith)

    def lands(self, house: House) -> None:
        self.ruled(house, self.start.growth)
        house.settlements += [town for _, town in self.scenario.holdings(house) if town not in house.settlements]
        for _, town in self.scenario.holdings(house):
            if town.standing == "vassal":
                self.ruled(town, self.start.free_town_growth)
            else:
                self.free_town(town)

    def courts(self, house: House) -> None:
        fiefs = [site.key for site, town in self.scenario.holdings(house) if town.standing == "vassal"]
        for who in house.family:
            if who.at and who.at not in fiefs:
                who.at, who.role, who.title = "", "courtier", ""
            if who.rules not in fiefs:
                who.rules = ""
        house.family += [Member(rules=site) for site in fiefs if all(who.rules != site for who in house.family)]
        self.court(house, house.ruler, "")
        for vassal in [who for who in house.family if who.rules]:
            self.court(house, vassal, vassal.rules)

    def court(self, house: House, ruler: Person, site: str) -> None:
        """A ruler with no relatives gets a spouse and a child, and a house's seat gets its usual titles."""
        listed = living_at(house, site)
        children = [who.age + GENERATION for who in listed if who.role in CHILDREN and who.age is not None]
        parents = [who.age - 1 for who in listed if who.role == "parent" and who.age is not None]
        spouse = next((who for who in listed if who.role == "spouse"), None)
        if ruler.sex is None and spouse and spouse.sex:
            ruler.sex = OTHER_SEX[spouse.sex]
        if not site:
            self.person(house, ruler, "ruler", max(0, min(OLDEST, max([self.start.ruler_age, *children]), *parents)))
        assert ruler.age is not None
        lone = all(who.role == "courtier" for who in (ruler, *listed) if isinstance(who, Member))
        for who in usual_court(self.tables):
            if who.title:
                wanted = not site and all(each.title != who.title for each in listed)
            else:
                wanted = lone and ruler.age - (who.age or 0) * (who.role == "child") >= self.tables.dynasty.adult
            if wanted:
                house.family.append(who.model_copy(update={"at": site}))
        for number, who in enumerate(living_at(house, site)):
            if who.role == "spouse":
                who.sex = who.sex or OTHER_SEX[ruler.sex]
            self.person(house, who, f"{site} {number}", min(OLDEST, self.usual_age(who, ruler.age)))

    def usual_age(self, who: Member, rulers_age: int) -> int:
        if who.role in CHILDREN:
            return max(0, min(self.start.child_age, rulers_age - 1))
        ages = {"spouse": self.start.spouse_age, "sibling": max(0, rulers_age - 2), "parent": rulers_age + GENERATION}
        return ages.get(who.role, self.start.ruler_age if who.rules else self.start.courtier_age)

    def person(self, house: House, who: Person, place: str, age: int) -> None:
        rng = self.chance(house.key, place)
        sex = rng.choice(names.SEXES)
        who.sex, who.age = who.sex or sex, age if who.age is None else who.age
        for name in ("constitution", "charisma", "prowess"):
            rolled = trait(self.tables, sum(rng.randint(1, 6) for _ in range(3)))
            if getattr(who, name) is None:
                setattr(who, name, rolled)
        if not who.name:
            listed = given_name(rng, who.sex, [house.names, self.scenario.names], self.people)
            who.name = listed or names.person(rng, who.sex, self.people)
            self.people.append(who.name)
