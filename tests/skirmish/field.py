"""A plain battle on open ground, for tests to change."""

from skirmish.rules import RULES
from skirmish.rules.scenario import Scenario
from skirmish.rules.state import Command
from tabletop.testing import Sitting

ATTACKER, DEFENDER = "p1", "p2"
TROOPS = {
    "levy": {"name": "Levy", "weapon": "club"},
    "archer": {"name": "Archer", "weapon": "longbow"},
    "pikeman": {"name": "Pikeman", "weapon": "pike"},
    "sergeant": {"name": "Sergeant", "weapon": "sword", "armour": "mail", "shield": True},
    "knight": {"name": "Knight", "weapon": "lance", "armour": "plate", "mount": "horse"},
}


def unit(key, troop="levy", count=4, **details):
    figures = (
        [{"troop": troop, "count": count}] if count > 1 else [{"troop": troop, "key": f"{key}-man", "name": "Odo"}]
    )
    return {"key": key, "name": key.capitalize(), "quality": 10, "figures": figures, **details}


def zone(key, side, left, top, right, bottom):
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return {"key": key, "name": f"the {key} bank", "side": side, "points": corners}


def terms(*objectives, needs=1):
    return {"objectives": list(objectives), "needs": needs}


def field(attackers=None, defenders=None, terrain=None, **changes):
    """48 by 36 inches. The Barons attack from the south."""
    return Scenario.model_validate(
        {
            "name": "Stony Field",
            "sides": [{"key": "attackers", "name": "The Barons"}, {"key": "defenders", "name": "The Crown"}],
            "terrain": {"width": 48, "depth": 36, **(terrain or {})},
            "troops": TROOPS,
            "attackers": attackers or [unit("reds")],
            "defenders": defenders or [unit("blues")],
            "zones": [zone("south", "attackers", 2, 28, 46, 36), zone("north", "defenders", 2, 0, 46, 8)],
            **changes,
        }
    )


def stony_field():
    """Riders, armour, a hidden unit, reinforcements, and objectives of four kinds."""
    cross = {"kind": "hold", "place": "the market cross", "at": (24, 18), "turns": 2, "words": "Seize the market cross"}
    guard = [{"troop": "sergeant", "key": "odo", "name": "King Odo", "leader": True}, {"troop": "pikeman", "count": 8}]
    return field(
        [unit("sergeants", "sergeant", 8), unit("knights", "knight", 5), unit("levies", count=6, arrives=3)],
        [{**unit("guard"), "figures": guard}, unit("archers", "archer", 6, hidden=True)],
        {"areas": [{"key": "copse", "kind": "woods", "points": [(3, 1), (13, 1), (13, 7), (3, 7)]}]},
        victory={
            "attackers": terms(cross, {"kind": "kill", "who": "odo"}),
            "defenders": terms({"kind": "escape", "edge": "east", "who": "odo"}, {"kind": "break"}),
        },
    )


class Field:
    """The battle at its first orders. `places` are where units deploy."""

    def __init__(self, scenario, seed=0, players=2, **places):
        self.sitting = sitting = Sitting(RULES, players, None, seed=seed, scenario=scenario)
        for seat in sitting.awaited():
            mine = {unit.key for unit in sitting.view(seat).my_units}
            sitting.play(seat, "place", units=[{"unit": key, "at": at} for key, at in places.items() if key in mine])
        sitting.close()

    @property
    def raid(self):
        return self.sitting.state

    @property
    def outcome(self):
        return self.sitting.table.outcome

    def put(self, who, x, y):
        """A unit stands in a rank that runs east from the place."""
        for number, figure in enumerate(self.raid.members(who, "up")):
            figure.at = (x + number, y)

    def order(self, who, do, *to, at=None):
        self.raid.order(who, Command(do=do, route=list(to), target=at))

    def turn(self, *dice):
        self.sitting.table.events.clear()
        self.sitting.load(*dice)
        self.sitting.close()
        assert not self.sitting.dice.faces
        assert not list(RULES.broken(self.sitting.table))

    def finish(self):
        while not self.outcome:
            self.turn()
        return self.outcome.text

    def told(self, viewer, rule):
        return [event for event in self.sitting.told(viewer) if event.rule == rule]

    def aims(self, viewer):
        return [(aim.words, aim.state) for aim in self.sitting.view(viewer).aims]
