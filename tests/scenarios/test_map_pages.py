import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import games
from campaigns.models import Member
from pictures import references
from scenarios import illustrations, keeping
from scenarios.models import StoredScenario
from tests.harness.party import Party, browser_of, new_person
from tests.scenarios.mapping import kept_channel, painted_isle
from tests.scenarios.worlds import Lobby, world

BRITAIN = {"west": -11, "south": 49, "east": 4, "north": 59.5, "columns": 20}


class Desk:
    def __init__(self, stored, person=None):
        self.stored, self.client = stored, browser_of(person or stored.owner)

    def post(self, path, data, **more):
        return self.client.post(f"{self.stored.get_absolute_url()}map/{path}", data, **more)

    def save(self, before, after):
        return self.post("data/", {"before": before, "after": after}, content_type="application/json")

    @property
    def scenario(self):
        return StoredScenario.objects.get(pk=self.stored.pk).scenario


@pytest.fixture
def desk(db):
    return Desk(kept_channel(england={"secret_briefing": "The Danes will help."}))


def test_the_editor_is_given_no_secret_and_saving_leaves_the_cast_alone(desk):
    assert "Danes" not in desk.client.get(desk.stored.get_absolute_url() + "map/").text
    before = desk.save({}, {}).json()["document"]
    after = {"map": before["map"] | {"owners": {}}, "sides": [*before["sides"], {"key": "new", "name": "<Kent>"}]}
    answer = desk.save(before, after)
    assert answer.json()["document"] == after
    assert "Danes" not in answer.text
    assert desk.save(before, after).json()["document"] == after
    assert (desk.scenario.sides[0].ruler.name, desk.scenario.sides[0].secret_briefing) == (
        "Harold",
        "The Danes will help.",
    )


def test_a_change_to_a_map_that_has_since_been_replaced_is_not_put_on_the_new_one(desk):
    before = desk.save({}, {}).json()["document"]
    desk.post("new/", {"way": "blank", "columns": 5, "rows": 5, "ground": "p"})
    answer = desk.save(before, before | {"map": before["map"] | {"owners": {"A1": "england"}}})
    assert answer.status_code == 409
    assert (answer.json()["document"]["map"]["grid"], desk.scenario.map.owners) == ("/".join(["ppppp"] * 5), {})


def test_a_map_of_100_by_100_is_taken_and_a_larger_one_is_refused_by_name(desk):
    blank = {"way": "blank", "columns": 100, "rows": 100, "ground": "~"}
    assert desk.post("new/", blank).status_code == 302
    before = desk.save({}, {}).json()["document"]
    for refusal in (
        desk.post("new/", blank | {"rows": 101}),
        desk.post("earth/", BRITAIN | {"columns": 101}),
        desk.post("earth/", BRITAIN | {"columns": 100, "east": -5}),
        desk.save(before, before | {"map": before["map"] | {"grid": "p" * 101}}),
    ):
        assert refusal.status_code == 422
        assert "100 by 100" in refusal.text
    assert len(desk.scenario.map.ground.sea) == 10_000


def test_a_generated_map_is_shared_among_the_sides_that_there_are_and_adds_what_is_missing(desk):
    desk.post("new/", {"way": "generated", "players": 3})
    scenario = desk.scenario
    assert [side.name for side in scenario.sides] == ["Wessex", "Normandy", ""]
    assert all(scenario.map.lands_of(side.key) for side in scenario.sides)
    assert [each for each in desk.save({}, {}).json()["problems"] if not each["warning"]] == []


@pytest.mark.parametrize(
    ("path", "sent", "said"),
    [
        ("earth/", {"columns": 30}, "Drag a box"),
        ("earth/", BRITAIN | {"north": 10}, "must be less than north"),
        ("new/", {"way": "picture"}, "required"),
        ("new/", {"way": "picture", "picture": SimpleUploadedFile("isle.png", b"Not a picture")}, "isle.png"),
        ("new/", {"way": "generated", "players": 99}, "less than or equal"),
    ],
)
def test_a_start_that_is_refused_says_why_and_keeps_the_old_map(desk, path, sent, said):
    old, answer = desk.scenario, desk.post(path, sent)
    assert (answer.status_code, desk.scenario) == (422, old)
    assert said in answer.text


def test_only_a_member_can_copy_a_campaigns_map_and_the_other_game_says_what_it_cant_use(db):
    party, person = Party("blood-royale", 2), new_person("Nosy")
    game = games.hosted("civilized")
    desk = Desk(keeping.keep(game, game.rules.scenarios.model(), person))
    asked = {"way": "campaign", "campaign": party.id, "rename": "on"}
    refusal = desk.post("new/", asked)
    assert refusal.status_code == 422
    assert "The trial" not in refusal.text
    Member.objects.create(campaign=party.campaign, person=person)
    page = desk.post("new/", asked, follow=True)
    realm = party.game.table.state.realm
    assert desk.scenario.map.grid == realm.map.grid
    assert [side.name for side in desk.scenario.sides] == [house.name for house in realm.houses.values()]
    assert {site.hex for site in desk.scenario.map.sites} == {town.hex for town in realm.settlements.values()}
    assert "Left out, since this game has none: " in page.text


@pytest.mark.parametrize(("wide", "high"), [(1500, 20), (20, 1500)])
def test_a_picture_of_any_shape_gets_a_grid_within_the_limit(desk, wide, high):
    desk.post("new/", {"way": "picture", "picture": SimpleUploadedFile("isle.jpg", painted_isle(wide, high))})
    rows = desk.scenario.map.grid.split("/")
    assert sorted([len(rows), len(rows[0])]) in ([2, 100], [3, 100])
    assert illustrations.pictures_of(desk.stored).get().key == desk.scenario.map.backdrop.picture


@pytest.mark.slow
@pytest.mark.parametrize("shown", [True, False])
def test_players_get_the_picture_only_if_it_is_played_on(db, shown):
    lobby = Lobby(world())
    desk = Desk(lobby.stored, lobby.gm)
    old = desk.save({}, {}).json()["document"]
    desk.post("new/", {"way": "picture", "picture": SimpleUploadedFile("notes.jpg", painted_isle(90, 60))})
    new = desk.save({}, {}).json()["document"]
    backdrop = new["map"]["backdrop"] | {"shown": shown}
    assert backdrop["picture"] in desk.save(new, old | {"map": old["map"] | {"backdrop": backdrop}}).json()["drawing"]
    answer = browser_of(lobby.ann).get(references.address(lobby.id, backdrop["picture"]))
    assert answer.status_code == (200 if shown else 404)
