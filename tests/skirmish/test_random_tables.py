"""Whole games on random tables, with random forces and orders."""

from random import Random

import pytest
import shapely
from shapely import LineString

from skirmish.rules import RULES
from skirmish.rules.bot.squad import row, sealed
from skirmish.rules.checking import problems
from skirmish.rules.drawing.land import land
from skirmish.rules.reel import TurnPlayed, TurnSeen
from skirmish.rules.tables import read_numbers
from tabletop.selfplay import Playout
from tests.skirmish.field import TROOPS, field, unit, zone
from tests.skirmish.random_tables import random_terrain

ROUNDING = 0.02  # A reel's places are rounded to a hundredth of an inch.


def random_battle(rng):
    """The first that `check` passes. Even those that it doesn't must be drawn."""
    while True:
        terrain = random_terrain(rng)
        assert 'id="rr-land"' in land(terrain)
        width, depth = terrain.width, terrain.depth
        forces = [
            [
                unit(
                    f"{side}-{number}", rng.choice(list(TROOPS)), rng.randint(2, 7), quality=rng.randint(3, 8), **later
                )
                for number, later in enumerate([{}, {"hidden": rng.random() < 0.3}, {"arrives": rng.choice([0, 2])}])
            ]
            for side in ("red", "blue")
        ]
        zones = [zone("south", "attackers", 0, depth - 7, width, depth), zone("north", "defenders", 0, 0, width, 7)]
        scenario = field(*forces, terrain.model_dump(), zones=zones, victory={"turns": 8})
        if all(problem.warning for problem in problems(scenario, read_numbers())):
            return scenario


def aggressive(view, ask, rng):
    """Random orders seldom bring the sides to blows."""
    if ask.step != "orders":
        return RULES.bot(view, ask, rng)
    terrain, rows = view.tables.scenario.terrain, []
    for each in view.my_units:
        if view.members(each.key) and each.nerve != "routed":
            do = rng.choice(["charge", "charge", "charge", "go"])
            to = [(rng.uniform(0, terrain.width), rng.uniform(0, terrain.depth))] if do == "go" else []
            rows.append(row(each.key, do, to))
    return sealed(view, rows)


def barriers(terrain):
    """From the scenario's own lines, and not from the shapes that the rules use: what stops a blow, and the water."""
    doorways = shapely.union_all([LineString(gate.points).buffer(0.7, cap_style="flat") for gate in terrain.gates])
    walls = shapely.union_all([LineString(wall.points) for wall in terrain.walls]) - doorways
    houses = [shapely.make_valid(shapely.Polygon(each.points)).buffer(0) for each in terrain.buildings]
    water = shapely.union_all([LineString(each.points).buffer(each.width * 0.45) for each in terrain.rivers])
    decks = shapely.union_all([LineString(each.points).buffer(each.width / 2 + 0.3) for each in terrain.crossings])
    return shapely.union_all([walls, *houses]), water - decks


def assert_lawful(reels, scenario):
    terrain, where, fallen = scenario.terrain, {}, set()
    walls, water = barriers(terrain)
    sides = {key: scenario.side_of(company) for company, _, key, _ in scenario.roster()}
    for reel in reels:
        for mark in reel.start.marks:
            assert where.setdefault(mark.key, (mark.x, mark.y)) == (mark.x, mark.y), "moved between turns"
            assert not walls.intersects(shapely.Point(where[mark.key]))
        for act in reel.acts:
            gates = [gate for number, gate in enumerate(terrain.gates, 1) if f"{gate.kind}-{number}" not in fallen]
            for key, track in act.tracks.items():
                shut = [LineString(gate.points) for gate in gates if gate.held_by not in (None, sides[key])]
                assert not shapely.intersects(LineString(track), [walls, water, *shut]).any(), (reel.turn, key)
                assert where.get(key, track[0]) == track[0]
                assert all(map(terrain.holds, track))
                where[key] = track[-1]
            for mark in act.changed:
                assert where.setdefault(mark.key, (mark.x, mark.y)) == (mark.x, mark.y), "moved without a track"
            solid = shapely.union_all([walls, *(LineString(gate.points) for gate in gates if gate.held_by)])
            for stroke in (each for beat in act.beats for each in beat.strokes if each.start != each.end):
                # Rounding could carry a line that grazes a corner over it, but not to both sides at once.
                line = LineString([stroke.start, stroke.end])
                assert not all(solid.crosses(line.offset_curve(side * ROUNDING)) for side in (1, -1)), stroke
            fallen = set(act.things.ruined)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_every_game_on_a_random_table_finishes_and_nothing_passes_through_a_wall(seed):
    scenario, random = random_battle(Random(seed)), seed % 4 == 0
    bots = {"p1": aggressive, "p2": aggressive} if seed % 2 else {}
    playout = Playout(RULES, seed, 2, random, bots=bots, scenario=scenario, checks=False).play()
    assert playout.game.table.outcome
    assert not list(RULES.broken(playout.game.table))
    told = filter(None, (TurnSeen.of(event) or TurnPlayed.of(event) for event in playout.events))
    reels = {fact.reel.turn: fact.reel for fact in told}  # The fullest of each turn's is told last.
    assert any(act.tracks for reel in reels.values() for act in reel.acts)
    assert_lawful(reels.values(), scenario)
