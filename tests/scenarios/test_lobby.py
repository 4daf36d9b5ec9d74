"""The lobby shows the world that will be played, and its players choose their sides."""

import pytest

from campaigns import lobby as lobbies
from campaigns import storage
from campaigns.change import locked
from campaigns.lobby import Refused
from campaigns.models import Campaign
from scenarios.campaign_world import world_of
from scenarios.lobbies import begin_editing
from scenarios.models import StoredScenario
from scenarios.sources import all_shipped
from scenarios.working import Work
from tests.harness.party import browser_of, new_person
from tests.scenarios.worlds import Lobby, saved, world

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("ruleset", ["civilized", "blood-royale", "fandonia"])
def test_the_world_that_the_lobby_shows_is_the_one_that_is_played(ruleset, edited):
    lobby = Lobby(ruleset=ruleset)

    def picture():
        return browser_of(lobby.ann).get(f"{lobby.url}scenario/world.svg").text

    first = picture()
    lobby.post(lobby.gm, "scenario/", roll="")
    assert "<svg" in first
    assert first != picture()
    shown = world_of(lobby.campaign, storage.setup_of(lobby.campaign), 2)
    if edited:
        begin_editing(lobby.id, lobby.gm)
    lobby.start()
    game = storage.load_game(lobby.campaign)
    state = game.table.state.model_dump_json()
    assert (game.setup.scenario is not None) == edited
    if ruleset == "fandonia":
        facts = [shown.monarch.name, *(side.noble.name for side in shown.sides)]
    else:
        facts = [shown.map.grid, *(site.name for site in shown.map.sites)]
    assert [fact for fact in facts if fact not in state] == []


def test_editing_a_rolled_world_leaves_alone_all_that_the_lobby_did_not_show():
    lobby = Lobby()
    scenario = begin_editing(lobby.id, lobby.gm).scenario
    assert (scenario.scale, len(scenario.open_sides)) == (None, 4)
    assert {(side.ruler.name, side.ruler.sex, len(side.family)) for side in scenario.sides} == {("", None, 0)}


def test_players_choose_or_are_given_a_side_and_bots_play_the_rest():
    lobby = Lobby(scenario := world())
    first, second, third = (side.key for side in scenario.sides)
    assert "The old king is <strong>dead</strong>" in lobby.choose(lobby.ann, third).text
    assert "Ann has already chosen that" in lobby.choose(lobby.bob, third).text
    assert "only for your own seat" in lobby.choose(lobby.bob, first, lobby.ann).text
    lobby.choose(lobby.gm, second, lobby.bob)
    lobby.post(lobby.gm, "lobby/start/")
    seats = [(seat.key, seat.side, seat.person, seat.bot) for seat in lobby.campaign.seats.all()]
    assert seats == [("p1", first, None, True), ("p2", second, lobby.bob, False), ("p3", third, lobby.ann, False)]


def test_a_seat_keeps_its_side_when_the_sides_are_renamed_and_put_in_another_order():
    lobby = Lobby(scenario := world())
    chosen = scenario.sides[0].key
    lobby.choose(lobby.bob, chosen)

    def rearranged(data):
        data["sides"][0]["name"] = "Mercia"
        return data | {"sides": data["sides"][::-1]}

    Work(lobby.stored, lobby.gm).change(rearranged)
    lobby.start()
    bob = lobby.campaign.seats.get(person=lobby.bob)
    countries = storage.load_game(lobby.campaign).table.state.world.countries.values()
    assert (bob.key, bob.side, [each.name for each in countries if each.seat == "p3"]) == ("p3", chosen, ["Mercia"])


def test_no_more_sit_down_than_the_scenario_has_sides_for():
    scenario = world()
    scenario.sides[2].run_by = "bot"
    lobby = Lobby(scenario)
    with pytest.raises(Refused, match="takes at most 2 players"), locked(lobby.id) as draft:
        lobbies.add_bot(draft)
    Work(lobby.stored, lobby.gm).save(
        *({"sides": [{"key": scenario.sides[1].key, "run_by": by}]} for by in ("player", "bot"))
    )
    with pytest.raises(Refused, match="Remove a seat"):
        lobby.start()


def test_a_campaign_whose_world_has_a_fault_does_not_start():
    scenario = world()
    scenario.sides[0].name = scenario.sides[1].name = "Mercia"
    lobby = Lobby(scenario)
    assert "Two countries are called Mercia" in lobby.post(lobby.gm, "lobby/start/").text
    assert not lobby.campaign.started
    assert "still making this world" in browser_of(lobby.ann).get(lobby.url).text


def test_edited_work_goes_to_the_account_when_another_world_takes_its_place():
    lobby = Lobby(world())
    lobby.choose(lobby.ann, lobby.stored.scenario.sides[0].key)
    Work(lobby.stored, lobby.gm).save({"name": "Three Crowns"}, {"name": "Hours of work"})
    assert "kept among your scenarios" in lobby.post(lobby.gm, "scenario/", roll="").text
    assert [(each.name, each.owner) for each in StoredScenario.objects.all()] == [("Hours of work", lobby.gm)]
    assert [seat.side for seat in lobby.campaign.seats.all()] == ["", ""]


def test_a_scenario_brings_its_options_but_for_those_that_the_gm_chose():
    lobby, scenario = Lobby(), world()
    with locked(lobby.id) as draft:
        lobbies.change_options(draft, draft.campaign.hosted.rules.options_model(years=7))
    scenario.options = {"years": "30", "storms": "false"}
    assert "“Winter storms” is No" in lobby.post(lobby.gm, "scenario/", take=saved(lobby.gm, scenario).pk).text
    options = storage.setup_of(lobby.campaign).options
    assert (options.years, options.storms) == (7, False)
    lobby.post(lobby.gm, "scenario/", roll="")
    assert storage.setup_of(lobby.campaign).options.storms


@pytest.mark.slow
def test_each_shipped_scenario_is_offered_when_a_campaign_is_made_and_the_standard_game_comes_first():
    browser = browser_of(new_person("Gwen"))
    assert {source.game.key for source in all_shipped()} >= {"civilized", "blood-royale", "fandonia"}
    for source in all_shipped():
        page = browser.get(url := f"/games/{source.game.key}/new/")
        # A game that is always played on a scenario offers its usual one as the standard game.
        assert f'value="{source.key}"' in page.text or source.key == source.game.key
        assert 'name="scenario" value="" checked' in page.text
        forms = [page.context["form"], page.context["options_form"]]
        typed = {field.html_name: field.value() for form in forms for field in form if field.value() is not None}
        browser.post(url, typed | {"scenario": source.key})
        assert StoredScenario.objects.get(campaign=Campaign.objects.latest("created")).scenario == source.scenario
