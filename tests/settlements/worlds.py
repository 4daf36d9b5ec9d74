"""Small scenarios for tests, and random casts."""

from settlements.rules import RULES
from settlements.rules.campaign import CampaignPhase
from settlements.rules.options import Options
from settlements.rules.scenario.model import ROLES, STANDINGS, TOWNS, TREATIES, RoyalScenario
from settlements.rules.tables import read_tables
from tabletop.setup import Setup
from tabletop.testing import Sitting

TABLES = read_tables()
PLAIN = {"constitution": 0, "charisma": 0, "prowess": 0}
# Dover is at C2 and Calais at I2, with five hexes of sea between. Rye is a free town at A4.
CHANNEL = "/".join(["ppp~~~~~ppp"] * 6)


def channel(england=(), france=(), map=(), **more):
    sites = [
        {"key": "dover", "kind": "capital", "hex": "C2", "name": "Dover"},
        {"key": "calais", "kind": "capital", "hex": "I2", "name": "Calais"},
        {"key": "rye", "kind": "settlement", "hex": "A4", "name": "Rye"},
    ]
    sides = [
        {"key": "england", "name": "Wessex", "faith": "sun", "ruler": {"name": "Harold", **PLAIN}, **dict(england)},
        {"key": "france", "name": "Normandy", "faith": "sun", "ruler": {"name": "William", **PLAIN}, **dict(france)},
    ]
    map = {"grid": CHANNEL, "sites": sites, "owners": {"C2": "england", "I2": "france"}, **dict(map)}
    return RoyalScenario.model_validate({"sides": sides, "map": map, **more})


def problems(scenario):
    return Setup(RULES, Options(), TABLES, scenario).problems()


class World(Sitting):
    def __init__(self, scenario, **options):
        assert [each.message for each in problems(scenario) if not each.warning] == []
        super().__init__(RULES, len(scenario.sides), Options(**options), scenario=scenario)
        self.realm = self.state.realm
        self.people = {who.name: who for who in self.realm.characters.values()}

    def open_campaign(self, die=6):
        self.realm.phase = "campaign"
        self.run(CampaignPhase(), [die])
        return self

    def march(self, *dice, **orders):
        """One leg of the campaign, with orders by court. Dover acts first."""
        for key, order in orders.items():
            self.play(self.realm.courts[key].seat, "march", **{key: order})
        self.table.events.clear()
        self.load(*[1] * (len(self.realm.armies) - 1), *dice)
        self.close()
        assert list(RULES.broken(self.table)) == []

    def trail(self, key):
        """Where the army stood after each turn of the last leg."""
        turns = next(event for event in self.table.events if event.kind == "marched").data["turns"]
        return [army["hex"] for turn in turns if turn["number"] for army in turn["armies"] if army["key"] == key]

    def said(self, words):
        return [event for event in self.table.events if words in event.text]


def random_cast(rng, map, keys):
    """Most fields are left alone, and the rest are anything that the model takes."""
    often = rng.choice((0.05, 0.3, 0.6))

    def some(**fields):
        return {name: value for name, value in fields.items() if rng.random() < often}

    def few(most):
        return range(rng.randint(0, most))

    def name():
        return rng.choice(["Ælfric", "Иван", "Anne", "found", "O’Neill, the 2nd", "<b>", f"N{rng.random()}"])

    def person():
        traits = {each: rng.choice((-5, 0, 5)) for each in PLAIN}
        return some(name=name(), sex=rng.choice(("male", "female")), age=rng.choice((0, 9, 30, 50, 120)), **traits)

    def town():
        buildings = rng.sample(list(TABLES.upgrades), rng.randint(0, 6))
        return some(growth=rng.choice((1, 40, 200)), buildings=buildings, faith=rng.choice(list(TABLES.faiths)))

    def purse():
        return some(treasury=rng.choice((0, 100)), troops=rng.choice((0, 8, 30)))

    def goal():
        kind, points = rng.choice(list(RULES.scenarios.goals)), rng.choice((-50, 10, 1000))
        site = rng.choice(["", *(site.key for site in map.sites if site.kind in TOWNS)])
        return {"kind": kind, "points": points, "site": site, "side": rng.choice(keys), "number": rng.randint(0, 30)}

    def house(key):
        sites = [site.key for site in map.sites_of(key, "settlement")]
        # The map may have been repainted since the cast was written.
        sites += some(stale=[rng.choice(["gone", *(site.key for site in map.sites)])]).get("stale", [])

        def member():
            ties = some(role=rng.choice(list(ROLES)), title=rng.choice(list(TABLES.titles)))
            return person() | ties | (some(**{rng.choice(("rules", "at")): rng.choice(sites)}) if sites else {})

        held = [{"site": site, **some(standing=rng.choice(list(STANDINGS))), **town(), **purse()} for site in sites]
        lists = {"male": [name() for _ in few(2)], "female": [name() for _ in few(2)]}
        return {"key": key, "ruler": person(), **town(), **purse()} | some(
            name=f"{name()} {key}",
            family=[member() for _ in few(5)],
            settlements=held,
            names=lists,
            goals=[goal() for _ in few(3)],
        )

    treaties = [
        {"kind": rng.choice(list(TREATIES)), "one": rng.choice(keys), "other": rng.choice(keys)} for _ in few(4)
    ]
    free = [{"site": site.key, **town()} for site in map.sites_of(None, *TOWNS)]
    more = some(treaties=treaties, free_towns=free, year=rng.choice((-9999, 0, 1066)))
    return RoyalScenario.model_validate({"map": map, "sides": [house(key) for key in keys], **more})
