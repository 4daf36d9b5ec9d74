"""A small court with plain names, for tests that set up a position and load the dice."""

from courts.rules import RULES
from courts.rules.options import Options
from courts.rules.plans import Activities
from courts.rules.results import befall
from courts.rules.state import SEA, House, Person, Secrets, Voyage
from tabletop.testing import Sitting

CAST = [
    ("ann", "female", "noble", 3, 3, "p1"),
    ("bob", "male", "noble", 3, 3, "p2"),
    ("cid", "male", "noble", 3, 3, "p3"),
    ("king", "male", "royal", 3, 5, None),
    *((key, "male", "royal", 3, 4, None) for key in ("heir", "spare", "third", "fourth", "claimant")),
    ("dan", "male", "courtier", 4, 2, None),
    ("eve", "female", "courtier", 2, 3, None),
    ("fay", "female", "courtier", 3, 1, None),
    ("gus", "male", "courtier", 3, 1, None),
    ("hook", "male", "henchman", 5, 1, "p1"),
    ("ike", "male", "henchman", 2, 1, "p2"),
]


def faces(total):
    """Two dice that make a total."""
    return [total // 2, total - total // 2]


class Salon(Sitting):
    """Turn 3. Ann, Bob and Cid have 20 PP, 20 IP and no cards. Every office is vacant, and no problem is open."""

    def __init__(self, tables=None, **options):
        super().__init__(RULES, 3, Options(**options), tables)
        self.tables, court = self.table.tables, self.state.court
        self.court = court
        court.people = {
            key: Person(key=key, name=key.title(), sex=sex, rank=rank, ability=ability, status=status, house=house)
            for key, sex, rank, ability, status, house in CAST
        }
        court.houses = {seat: House(noble=key, pp=20, ip=20) for key, *_, seat in CAST[:3]}
        court.monarch, court.line, court.pretender = "king", ["heir", "spare", "third", "fourth"], "claimant"
        court.people["claimant"].place = "tarsia"
        court.order, court.turn, court.stage = ["p1", "p2", "p3"], 3, "resolving"
        self.state.secrets = {seat: Secrets() for seat in court.houses}
        self.house, self.secrets = court.houses["p1"], self.state.secrets["p1"]
        self.table.events.clear()

    def __getitem__(self, key):
        return self.court.people[key]

    def appoint(self, key, office, house=None):
        self[key].office, self[key].place = office, self.tables.offices[office].country
        self[key].house = house or self[key].house

    def put_to_sea(self, cargo=0, captain=None):
        self.court.problems = ["pirates"]
        self.house.voyage = Voyage(cargo=cargo, captain=captain)
        if captain:
            self[captain].place = SEA

    def run(self, step, dice=()):
        super().run(step, dice)
        assert not list(RULES.broken(self.table))

    def do(self, key, *dice, seat="p1"):
        self.run(Activities(seat=seat, planned=[key], left=1), dice)

    def befall(self, key, effect, *dice, bribe=0):
        self.run(befall(self[key], effect, "FH5", bribe), dice)

    def purse(self, seat="p1"):
        return self.court.houses[seat].pp, self.court.houses[seat].ip

    def said(self, words, viewer="public"):
        return any(words in line for event in self.told(viewer) for line in (event.text, *event.working))
