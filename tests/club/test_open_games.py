import pytest

from accounts.limits import Limited
from accounts.models import Person
from campaigns import jobs
from campaigns.joining import INVITATIONS
from campaigns.models import Campaign
from club import admitting, agreeing, announcing, browsing, listing
from club.models import Application, Profile
from postal.models import Letter
from tests.clock.scenes import story
from tests.club.scenes import JSON, finish, listed, new_lobby, party_of, sit, sitters
from tests.harness.party import Party, api_of, browser_of, new_person

pytestmark = pytest.mark.django_db


def open_games(person):
    return api_of(person).get("/api/v1/open-games").json()["games"]


def test_a_server_that_lists_nothing_shows_a_newcomer_nothing_and_nobody():
    party, nina = Party("wager"), new_person("Nina")
    finish(party, "p1")
    client = browser_of(nina)
    pages = "".join(client.get(path).text for path in ("/", "/open-games/", "/people/", "/ladders/wager/"))
    assert [word for word in ("The trial", "Ann", "Gwen", ">Club<", "Looking for players") if word in pages] == []
    assert client.get(f"/people/{party.people['p1'].pk}/").status_code == 404
    assert open_games(nina) == []


def test_the_api_lists_a_lobby_and_takes_it_off():
    campaign, nina = new_lobby(), new_person("Nina")
    gm, url = api_of(campaign.gm), f"/api/v1/campaigns/{campaign.pk}/listing"
    assert api_of(nina).put(url, {"pitch": "Mine"}, JSON).status_code == 404
    for body, status in [
        ({}, 422),
        ({"pitch": 3}, 422),
        ({"pitch": "x" * 1001}, 413),
        ({"pitch": "", "players": 13}, 409),
    ]:
        assert gm.put(url, body, JSON).status_code == status
    assert open_games(nina) == []
    assert gm.put(url, {"pitch": "First", "players": 3}, JSON).status_code == 200
    assert gm.put(url, {"pitch": "<b>Bold\x00\ud800</b>"}, JSON).status_code == 200
    sit(nina, campaign)
    wanted = {"id": str(campaign.pk), "ruleset": "wager", "name": "Friday", "pitch": "<b>Bold</b>", "free_seats": 2}
    assert [{name: game[name] for name in wanted} for game in open_games(nina)] == [wanted]
    assert "&lt;b&gt;Bold" in browser_of(nina).get("/open-games/").text
    assert [api_of(nina).put(url, {"pitch": "Mine"}, JSON).status_code, api_of(nina).delete(url).status_code] == [
        403
    ] * 2
    assert [gm.delete(url).status_code, gm.delete(url).status_code] == [200, 200]
    assert open_games(nina) == []


def test_it_starts_by_itself_when_full_and_takes_nobody_more():
    campaign = listed(players=2, starts_itself=True)
    ann, bob, cleo = map(new_person, ("Ann", "Bob", "Cleo"))
    sit(ann, campaign)
    sit(ann, campaign)
    jobs.sweep("game")
    assert not Campaign.objects.get().started
    sit(bob, campaign)
    assert "Every seat is taken" in sit(cleo, campaign).text
    jobs.sweep("game")
    assert (Campaign.objects.get().status, sitters(campaign)) == ("running", ["Ann", "Bob"])
    assert (sit(cleo, campaign).status_code, campaign.members.count(), open_games(cleo)) == (404, 3, [])


def test_a_rated_game_starts_by_itself_only_when_all_have_agreed():
    campaign, ann, bob = listed(players=2, starts_itself=True), new_person("Ann"), new_person("Bob")
    sit(ann, campaign)
    agreeing.choose(campaign.pk, campaign.gm, "propose")
    sit(bob, campaign, rated="1")
    jobs.sweep("game")
    assert "because Ann has not agreed" in browser_of(bob).get(campaign.get_absolute_url()).text
    agreeing.choose(campaign.pk, ann, "agree")
    jobs.sweep("game")
    assert Campaign.objects.get().rated.state == "agreed"


def test_applicants_wait_outside_and_each_gets_an_answer():
    campaign = listed(players=2, by_application=True)
    people = {name: new_person(name) for name in ("Ann", "Bob", "Cleo", "Dai")}
    for person in people.values():
        sit(person, campaign, words="Please")
    assert browser_of(people["Ann"]).get(campaign.get_absolute_url()).status_code == 404
    gm = browser_of(campaign.gm)
    assert "Ann asks for a seat" in gm.get("/desk/").text

    def decide(name, answer):
        number = Application.objects.get(person=people[name]).pk
        return gm.post(f"{campaign.get_absolute_url()}applications/{number}/", {"answer": answer}, follow=True).text

    decide("Ann", "accept")
    decide("Bob", "decline")
    assert "already declined" in sit(people["Bob"], campaign).text
    gm.post(f"{campaign.get_absolute_url()}lobby/add-bot/")
    assert "No seat is free" in decide("Cleo", "accept")
    gm.post(f"{campaign.get_absolute_url()}lobby/start/")
    assert sitters(campaign) == ["Ann", None]
    assert sorted(Letter.objects.filter(about="club").values_list("person__name", flat=True)) == ["Bob", "Cleo", "Dai"]
    assert not Application.objects.exists()


def test_members_filter_and_page_the_list():
    gm = new_person("Gwen")
    clocks = {"day": {"turn_hours": 24}, "days": {}, "never": {"turn_hours": None}, "daily": {"due_hour": 18}}
    for name, clock in (clocks | {"weekly": {"due_hour": 18, "due_days": "0", "turn_hours": 3}}).items():
        listed(new_lobby(gm, name, **clock))
    listed(new_lobby(gm, "amber", "throne-war"))
    listed(Party("wager").campaign)

    def names(most=10, **wanted):
        found, following = browsing.page_of(browsing.Filter(**wanted), most)
        return [each.campaign.name for each in found] + (
            names(most, **wanted | {"before": following}) if following else []
        )

    assert names(pace="quick") == ["daily", "day"]
    assert names(pace="slow", kind="seats", ruleset="wager") == ["weekly", "days"]
    assert (names(pace="free"), names(kind="watch"), names(kind="rated")) == (["never"], ["The trial"], [])
    assert names(2) == names() == ["The trial", "amber", "weekly", "daily", "never", "days", "day"]
    assert browser_of(gm).get("/open-games/?pace=odd&before=x&ruleset=%00").status_code == 200
    Person.objects.filter(pk=gm.pk).update(is_active=False)
    assert names() == ["The trial"]


def test_a_running_game_is_listed_for_watching_and_its_players_are_told():
    party, nina = Party("wager"), new_person("Nina")
    listed(party.campaign)
    assert "any member of this server can come in to watch" in story(party, "p1")
    assert "has started" in sit(nina, party.campaign).text
    assert browser_of(nina).post(f"/open-games/{party.id}/", {"do": "watch"}).url == party.url
    party.people["public"] = nina
    assert party.visit("public").viewer == "public"
    finish(party, "p1")
    assert open_games(nina) == []


def test_those_who_asked_hear_of_a_new_game_once(office, monkeypatch):
    monkeypatch.setattr(announcing, "LETTERS_AT_ONCE", 2)
    asked = [new_person(name) for name in ("Ann", "Bob", "Cleo")]
    for person in asked:
        browser_of(person).post("/open-games/", {"hears_of_games": "on"})
    Profile.objects.create(person=new_person("Dai"), volunteers=True)
    campaign = listed()
    letters = office.collect()
    assert sorted(Letter.objects.filter(state="sent").values_list("person__name", flat=True)) == ["Ann", "Bob", "Cleo"]
    assert all(f"/open-games/{campaign.pk}/" in each.paths and "Come and play." in each.text for each in letters)
    listing.take_off(campaign.pk, campaign.gm)
    listed(campaign)
    assert (len(letters), office.collect()) == (3, [])


def test_all_that_writes_to_anyone_has_a_limit(monkeypatch):
    def refuse(limit, key):
        raise Limited(limit.rule, 60)

    party, campaign, nina = party_of(Party("wager", bots=1).campaign), listed(), new_person("Nina")
    over = Party("wager")
    finish(over, "p1")
    gm = browser_of(campaign.gm)
    gm.post(f"{campaign.get_absolute_url()}invite/", {"invite-name": "Nina", "invite-part": "*play"})
    party.browser("gm").post(f"{party.url}calls/", {"seat": "p3"})
    call = browsing.calls().get().get_absolute_url()
    monkeypatch.setattr(type(INVITATIONS), "spend", refuse)
    url, newcomer = campaign.get_absolute_url(), browser_of(nina)
    answers = {
        listing.LISTINGS: [
            gm.post(f"{url}listing/", {"listing-players": 2}),
            api_of(campaign.gm).delete(f"/api/v1{url}listing"),
            party.browser("gm").post(f"{party.url}calls/", {"seat": "p3"}),
        ],
        admitting.REQUESTS: [sit(nina, campaign), newcomer.post(call, {"do": "sit"})],
        admitting.ANSWERS: [
            newcomer.post(f"/invitations/{campaign.pk}/", {"answer": "decline"}),
            gm.post(f"{url}applications/1/", {"answer": "decline"}),
        ],
        INVITATIONS: [
            gm.post(f"{url}invite/", {"invite-name": "Nina", "invite-part": "*play"}),
            over.api("p1").post(f"{over.api_url}/rematch"),
        ],
        agreeing.CHANGES: [gm.post(f"{url}rated/", {"choice": "propose"})],
    }
    for limit, responses in answers.items():
        assert {(each.status_code, limit.rule in each.text) for each in responses} == {(429, True)}, limit
