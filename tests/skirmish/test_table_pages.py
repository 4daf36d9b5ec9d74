"""The table editor's pages, without its script."""

import base64
import math

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import games
from regnal.body_limit import limit_for
from scenarios import illustrations, keeping
from scenarios.models import StoredScenario
from skirmish.battle_maps import MOST_BYTES
from skirmish.editor.things import layout_of, with_layout
from skirmish.rules import RULES
from skirmish.rules.scenario import Scenario
from skirmish.rules.shipped import standard
from skirmish.rules.terrain import MOST_SEGMENTS
from tabletop.scenario_files import shipped
from tests.harness.party import browser_of, new_person
from tests.scenarios.worlds import png
from tests.skirmish.test_battle_maps import line, written

HOLD = {"kind": "hold", "points": [[9, 9]], "radius": 4, "turns": 1, "at_once": False, "words": ""}


class Desk:
    def __init__(self, scenario, person=None):
        self.stored = keeping.keep(games.hosted(RULES.key), scenario, person or new_person("Gwen"))
        self.client, self.url = browser_of(self.stored.owner), f"{self.stored.get_absolute_url()}table/"

    def save(self, before, after):
        return self.client.post(f"{self.url}data/", {"before": before, "after": after}, "application/json")

    def start(self, way, **data):
        return self.client.post(f"{self.url}new/", {"way": way, **data}, headers={"Accept": "application/json"})

    def bring(self, data):
        return self.start("map", map=SimpleUploadedFile("inn.dd2vtt", data))

    @property
    def scenario(self):
        return StoredScenario.objects.get(pk=self.stored.pk).scenario

    @property
    def layout(self):
        return layout_of(self.scenario.model_dump(mode="json"))


@pytest.fixture
def desk(db):
    return Desk(standard("regalia-raid"))


def changed(layout, key, /, **changes):
    return layout | {"things": [thing | changes if thing["key"] == key else thing for thing in layout["things"]]}


def added(layout, *things):
    return layout | {"things": [*layout["things"], *things]}


@pytest.mark.parametrize("key", shipped(RULES))
def test_a_scenario_is_the_same_after_a_trip_through_the_editor(key):
    scenario = standard(key)
    layout = layout_of(scenario.model_dump(mode="json"))
    assert len({thing["key"] for thing in layout["things"]}) == len(layout["things"])
    assert Scenario.model_validate(with_layout(scenario.model_dump(mode="json"), layout)) == scenario


def test_two_gms_changes_are_both_kept_unless_they_change_one_thing(desk):
    opened = desk.layout
    assert not desk.save(opened, changed(opened, "prize:", points=[[33, 29]])).json()["elsewhere"]
    assert desk.save(opened, changed(opened, "pens:west-pen", captives=3)).json()["elsewhere"]
    assert desk.save(opened, changed(opened, "prize:", points=[[31, 29]])).status_code == 409
    assert (desk.scenario.parts.prize.at, desk.scenario.terrain.pens[0].captives) == ((33, 29), 3)


def test_a_place_to_hold_is_an_objective_of_each_side_that_it_is_for(desk):
    opened, others = desk.layout, desk.scenario.victory
    well = HOLD | {"key": "holds:both/the well", "name": "the well", "side": "both"}
    mill = HOLD | {"key": "holds:defenders/the mill", "name": "the mill", "side": "defenders"}
    saved = desk.save(opened, added(opened, well, mill)).json()["document"]
    assert [thing for thing in saved["things"] if thing["kind"] == "hold"] == [well, mill]
    places = [[aim.place for aim in desk.scenario.victory.aims(side, "hold")] for side in ("attackers", "defenders")]
    assert places == [["the well"], ["the well", "the mill"]]
    desk.save(saved, opened)
    assert desk.scenario.victory == others


def test_a_unit_follows_its_zone_to_a_new_name(db):
    scenario = RULES.scenarios.blank().model_copy(deep=True)
    zone = scenario.attackers[0].zone = scenario.zones_of("attackers")[0].key
    desk = Desk(scenario)
    opened = desk.layout
    renamed = changed(opened, f"zones:{zone}", key="zones:far-bank", name="The far bank")
    assert desk.save(opened, renamed).json()["document"] == renamed
    assert desk.scenario.attackers[0].zone == "far-bank"


def test_what_is_off_the_table_is_saved_and_flagged_at_its_place(desk):
    opened = desk.layout
    problems = desk.save(opened, changed(opened, "prize:", points=[[70, 9]])).json()["problems"]
    assert [problem["hexes"] for problem in problems if "off the table" in problem["message"]] == [["70,9"]]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda layout: layout | {"things": 7},
        lambda layout: layout | {"width": "wide"},
        lambda layout: changed(layout, "prize:", points=[]),
        lambda layout: changed(layout, "prize:", kind="dragon"),
        lambda layout: changed(layout, "pens:west-pen", points=[[1, 1]]),
    ],
)
def test_what_no_editor_could_send_is_refused_and_changes_nothing(desk, spoil):
    opened = desk.layout
    assert desk.save(opened, spoil(opened)).status_code == 422
    assert desk.layout == opened


def test_a_battle_map_brings_its_picture_walls_and_doors_and_the_forces_get_zones(desk):
    units = desk.scenario.attackers
    assert desk.bring(written(image=base64.b64encode(png("red")).decode())).json() == {"next": f"{desk.url}#select"}
    scenario, terrain = desk.scenario, desk.scenario.terrain
    assert (terrain.width, terrain.depth, terrain.backdrop.width) == (10, 8, 10)
    assert [wall.points for wall in terrain.walls] == [((1, 1), (4, 1), (4, 3))]
    assert [gate.points for gate in terrain.gates] == [((4, 3), (4, 4))]
    assert illustrations.pictures_of(desk.stored).get().key == terrain.backdrop.picture
    assert ([zone.side for zone in scenario.zones], scenario.attackers) == (["attackers", "defenders"], units)
    assert terrain.holds(scenario.parts.prize.at)

    copier = Desk(standard("toll-bell"), desk.stored.owner)
    copier.start("scenario", scenario=desk.stored.pk)
    assert copier.scenario.terrain == terrain
    assert illustrations.pictures_of(copier.stored).get().key == terrain.backdrop.picture


def test_the_zones_of_a_new_skirmish_still_have_room_on_a_small_map(db):
    desk = Desk(RULES.scenarios.blank())
    desk.bring(written(resolution={"map_size": {"x": 10, "y": 10}}, image=""))
    assert desk.save({}, {}).json()["problems"] == []


def test_a_cave_is_smoothed_and_a_damaged_picture_left_out_and_the_gm_is_told_both(desk):
    cave = [(5 + 3 * math.cos(step / 1000), 4 + 3 * math.sin(step / 1000)) for step in range(MOST_SEGMENTS + 500)]
    desk.bring(written(line_of_sight=[line(*cave)]))
    page = desk.client.get(desk.url).text
    assert ("were smoothed from 5,499" in page, "picture was left out" in page) == (True, True)
    assert 10 < len(desk.scenario.terrain.walls[0].points) < 100


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"GIF89a", "not a Universal VTT map"), (written(resolution={"map_size": {"x": 300, "y": 9}}), "300 by 9")],
    ids=["a picture", "too wide"],
)
def test_a_map_that_cant_be_used_is_refused_by_name_and_the_table_stays(desk, data, words):
    opened = desk.layout
    assert words in desk.bring(data).json()["detail"]
    assert desk.layout == opened


def test_the_largest_map_gets_past_the_limit_on_requests(desk):
    assert limit_for(f"{desk.url}new/", "") > MOST_BYTES + 10_000


def test_a_picture_gives_the_table_its_shape(desk):
    desk.start("picture", picture=SimpleUploadedFile("table.png", png("green")), longest=60)
    assert (desk.scenario.terrain.width, desk.scenario.terrain.depth) == (60, 45)
