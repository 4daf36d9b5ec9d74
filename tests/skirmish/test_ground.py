"""What each kind of ground does to movement, sight and cover, and how gates are passed and forced."""

from itertools import pairwise

import pytest
from shapely import LineString, box

from skirmish.rules import shooting
from skirmish.rules.forecast import forecasts
from skirmish.rules.ground import ground_of
from skirmish.rules.reel import TurnSeen
from skirmish.rules.terrain import Terrain
from skirmish.rules.umpire import Umpire
from tests.skirmish.field import ATTACKER, DEFENDER, Field, field, unit

RIVER = {"key": "leam", "points": [(0, 18), (48, 18)], "width": 4}
WALL = {"key": "curtain", "points": [(0, 18), (48, 18)]}


def area(kind, left=0, top=10, right=48, bottom=26):
    return {"key": kind, "kind": kind, "points": [(left, top), (right, top), (right, bottom), (left, bottom)]}


def crossing(kind, x):
    return {"key": kind, "kind": kind, "points": [(x, 15.5), (x, 20.5)]}


def gate(**details):
    return {"key": "gate", "points": [(22.5, 18), (25.5, 18)], **details}


def battle(ours="levy", count=1, **terrain):
    """The defenders' one man stands out of the way."""
    game = Field(field([unit("reds", ours, count)], [unit("blues", count=1)], terrain), blues=(45, 1))
    if not game.raid.turn:
        game.sitting.close()
    return game


def ground(**terrain):
    return ground_of(Terrain.model_validate(terrain))


def man(game, unit="reds"):
    return game.raid.members(unit, "up")[0]


def walked(game, turns, who="reds"):
    key, track = man(game, who).key, []
    for _ in range(turns):
        game.turn()
        reel = next(fact.reel for event in game.sitting.table.events if (fact := TurnSeen.of(event)))
        track += [spot for act in reel.acts for spot in act.tracks.get(key, [])]
    return track


def preview(game, do, *to):
    (forecast,) = forecasts(game.sitting.view(ATTACKER), [{"who": "reds", "do": do, "to": list(to), "at": None}])
    return forecast


@pytest.mark.rule("RH9")
@pytest.mark.parametrize(
    ("kind", "inches"), [("woods", 4), ("rough", 4), ("marsh", 3), ("field", 6), ("hill", 6), ("fallow", 8)]
)
def test_each_kind_of_ground_has_its_pace(kind, inches):
    game = battle(areas=[area(kind)])
    game.put("reds", 24, 25)
    game.order("reds", "go", (24, 12))
    game.turn()
    assert man(game).at == pytest.approx((24, 25 - inches))


@pytest.mark.rule("RH9")
def test_a_road_is_quicker_than_open_ground_even_through_a_wood():
    game = battle(areas=[area("woods")], roads=[{"key": "road", "points": [(24, 36), (24, 0)]}])
    game.put("reds", 24, 25)
    game.order("reds", "go", (24, 12))
    game.turn()
    assert man(game).at == pytest.approx((24, 15))


def test_the_paces_are_house_rules_and_the_way_follows_them():
    game = battle(areas=[area("marsh", 20, 10, 28, 26)])
    tables = game.sitting.table.tables
    assert len(Umpire(game.sitting.table).ground.ways.way((24, 28), (24, 8))) > 1
    quick = tables.model_copy(update={"ground": tables.ground.model_copy(update={"marsh": 8})})
    assert ground_of(tables.scenario.terrain, (), quick).ways.way((24, 28), (24, 8)) == [(24, 8)]


def test_there_is_no_open_strip_along_the_edge_of_a_wood_that_reaches_it():
    wood = ground(areas=[area("woods", top=0, bottom=36)])
    assert {wood.going_at(spot) for spot in [(0, 5), (48, 5), (5, 0), (5, 36), (48, 36)]} == {"woods"}
    assert wood.ways.time((0, 1), (0, 11)) == pytest.approx(20)


def test_a_later_area_lies_over_an_earlier_but_a_hill_lifts_what_is_on_it():
    table = ground(areas=[area("woods"), area("clearing", 0, 10, 10, 26), area("hill", 5, 10, 20, 26)])
    assert [table.going_at((x, 18)) for x in (2, 7, 15)] == ["open", "hill", "woods"]
    assert table.on_hill((15, 18))


@pytest.mark.rule("RH9")
def test_a_unit_keeps_to_a_road_when_that_is_quicker_and_not_when_it_is_slower():
    def share_on_road(bend):
        road = {"key": "road", "points": [(10, 30), (bend, 18), (10, 6)]}
        way = LineString([(10, 30), *ground(areas=[area("woods")], roads=[road]).ways.way((10, 30), (10, 6))])
        return way.intersection(LineString(road["points"]).buffer(1.3)).length / way.length

    assert share_on_road(20) > 0.9
    assert share_on_road(46) < 0.5


@pytest.mark.rule("RH9")
@pytest.mark.parametrize(("start", "by"), [(12, 10), (36, 38), (25, 10)], ids=["bridge", "ford", "the quicker"])
def test_a_river_is_crossed_by_the_bridge_or_the_ford_and_the_preview_shows_the_same_way(start, by):
    game = battle(rivers=[RIVER], crossings=[crossing("bridge", 10), crossing("ford", 38)])
    game.put("reds", start, 30)
    shown = preview(game, "go", (start, 6))
    game.order("reds", "go", (start, 6))
    track = walked(game, 5)
    assert track[-1] == (start, 6)
    assert box(by - 1.5, 0, by + 1.5, 36).contains(LineString(track) & box(0, 16, 48, 20))
    assert LineString(shown.points).hausdorff_distance(LineString(track)) < 0.02


def test_an_order_across_a_river_with_no_crossing_is_warned_of_and_nobody_swims():
    game = battle(rivers=[{**RIVER, "points": [(0, 12), (10, 12), (10, 22), (0, 22)]}])
    game.put("reds", 24, 30)
    assert any("no way there" in note.text and note.warning for note in preview(game, "go", (3, 17)).notes)
    game.order("reds", "go", (3, 17))
    assert walked(game, 1) == []


@pytest.mark.rule("RH9")
@pytest.mark.parametrize(
    ("kind", "start", "end", "seen"),
    [
        ("woods", 30, 23.5, True),
        ("woods", 30, 22.5, False),
        ("woods", 20, 18, True),
        ("field", 30, 19, True),
        ("field", 30, 17, False),
        ("hill", 30, 6, False),
        ("hill", 30, 11, True),
        ("hill", 25, 2, True),
        ("marsh", 30, 6, True),
        ("rough", 30, 6, True),
    ],
)
def test_woods_crops_and_hills_hide_what_is_deep_in_them_or_behind_them(kind, start, end, seen):
    table = ground(areas=[area(kind)])
    assert table.in_sight((24, start), [(24, end)]) == table.in_sight((24, end), [(24, start)]) == [seen]


@pytest.mark.rule("RH9")
@pytest.mark.parametrize(
    ("kind", "change"), [("woods", -10), ("field", -10), ("rough", -10), ("hill", -10), ("marsh", 10), ("fallow", 0)]
)
def test_the_ground_that_a_target_stands_on_changes_the_chance_to_hit(kind, change):
    game = battle("archer", areas=[area(kind, right=20)])

    def chance(x):
        game.put("reds", x, 30)
        game.put("blues", x, 25)
        return shooting.percent_to_hit(Umpire(game.sitting.table), man(game), man(game, "blues"))

    assert chance(10) - chance(30) == change


@pytest.mark.rule("RH9")
def test_the_higher_ground_wins_an_even_fight():
    game = battle(areas=[area("hill")])
    game.put("reds", 24, 26.5)
    game.put("blues", 24, 25.5)
    game.turn(5, 5)
    assert man(game).wounded
    assert "higher ground" in game.told(ATTACKER, "RH5")[0].working[0]


@pytest.mark.parametrize("gates", [[], [gate(held_by="defenders", strength=10)]], ids=["wall", "barred gate"])
def test_no_blow_or_shot_passes_a_thin_wall_or_a_barred_gate(gates):
    game = battle("archer", walls=[{**WALL, "kind": "thin", "points": [(10, 18), (40, 18)]}], gates=gates)
    game.put("reds", 24, 18.4)
    game.put("blues", 24, 17.6)
    game.order("reds", "sneak")
    game.turn()
    assert not game.told(ATTACKER, "RH5")
    assert not shooting.can_hit(Umpire(game.sitting.table), [man(game)], man(game, "blues"))


@pytest.mark.rule("RH10")
def test_anyone_walks_through_a_door_but_sees_through_it_only_from_beside_it():
    game = battle(walls=[WALL], gates=[gate()])
    table = Umpire(game.sitting.table).ground
    assert table.in_sight((24, 28), [(24, 8), (24, 17), (20, 17)]) == [False, True, False]
    game.put("reds", 24, 22)
    game.order("reds", "go", (24, 8))
    assert walked(game, 1)[-1] == (24, 14)


@pytest.mark.rule("RH10")
def test_a_barred_gate_lets_its_holders_out_and_is_battered_by_three_of_their_enemies_until_it_gives():
    game = battle(count=5, walls=[WALL], gates=[gate(held_by="defenders")])
    game.put("reds", 22, 23)
    assert "Batters the gate at 24/18 this turn: 66% to force it." in [
        n.text for n in preview(game, "go", (24, 8)).notes
    ]
    game.order("reds", "go", (24, 8))
    game.turn(7, 7, 1)
    assert all(each.at[1] > 18 for each in game.raid.members("reds", "up"))
    assert [each.text for each in game.told(DEFENDER, "RH10")] == ["The gate at 24/18 is battered, and holds."]
    game.turn(1, 8, 1)
    assert game.raid.ruined == ["gate-1"]
    game.turn()
    assert all(each.at[1] < 18 for each in game.raid.members("reds", "up"))

    sally = battle(walls=[WALL], gates=[gate(held_by="defenders")])
    sally.put("reds", 3, 34)
    sally.put("blues", 24, 14)
    sally.order("blues", "go", (24, 30))
    assert (walked(sally, 1, "blues")[-1], sally.raid.ruined) == ((24, 22), [])


@pytest.mark.rule("RH10")
@pytest.mark.parametrize(("wall_ends", "goes_round"), [(30, True), (45, False)])
def test_an_enemy_goes_round_a_barred_gate_only_if_the_way_is_short(wall_ends, goes_round):
    table = ground(walls=[{**WALL, "points": [(0, 18), (wall_ends, 18)]}], gates=[gate(held_by="defenders")])
    assert (len(table.ways_for("attackers").way((24, 24), (24, 12))) > 1) == goes_round
    assert table.ways_for("defenders").way((24, 24), (24, 12)) == [(24, 12)]


def test_a_gate_drawn_a_little_off_its_wall_opens_it_and_leaves_no_chink():
    table = ground(walls=[WALL], gates=[gate(held_by="defenders", points=[(22.5, 18.5), (25.5, 18.4)])])
    assert table.ways.joins((24, 24), (24, 12))
    assert not any(table.in_sight((10, 19), [(x / 10, 17.6) for x in range(200, 480)]))


def test_a_unit_files_along_a_one_inch_corridor_and_through_a_narrow_door():
    corridor = [
        [(0, 26), (10, 26), (10, 14), (30, 14), (30, 10), (0, 10)],
        [(48, 26), (11, 26), (11, 15), (31, 15), (31, 10), (48, 10)],
    ]
    walls = [
        {"key": f"side-{n}", "kind": "thin", "points": points}
        for n, points in enumerate([*corridor, [(30, 12), (31, 12)]])
    ]
    game = battle(count=6, walls=walls, gates=[{"key": "door", "kind": "door", "points": [(30.2, 12), (30.8, 12)]}])
    game.put("reds", 8, 30)
    game.order("reds", "go", (20, 4))
    track = walked(game, 9)
    assert all(each.at[1] < 10 for each in game.raid.members("reds", "up"))
    assert not any(LineString(step).intersects(LineString(side)) for step in pairwise(track) for side in corridor)


def test_a_routed_unit_finds_its_way_off_when_the_nearest_edge_is_walled_off():
    game = battle(
        count=2, walls=[{**WALL, "kind": "thin", "points": [(0, 20), (0.3, 20), (0.3, 35), (20, 35), (20, 36)]}]
    )
    game.put("reds", 3, 32)
    game.order("reds", "leave")
    for _ in range(3):
        if not game.outcome:
            game.turn()
    assert len(game.raid.members("reds", "gone")) == 2


def test_a_group_too_big_for_its_room_spreads_out_by_the_door_and_never_through_a_wall():
    cell = {"key": "cell", "kind": "thin", "points": [(10, 10), (13, 10), (13, 13), (10, 13), (10, 10)]}
    door = {"key": "door", "kind": "door", "points": [(10, 11), (10, 12)]}
    assert all(10 < x < 13 and 10 < y < 13 for x, y in ground(walls=[cell]).room_around((11.5, 11.5), 20, 1.8))
    assert len(set(ground(walls=[cell], gates=[door]).room_around((11.5, 11.5), 20, 1.8))) == 20
