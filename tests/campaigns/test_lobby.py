import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Person
from campaigns.models import Campaign
from campaigns.visit import Visit
from tests.harness.party import PASSWORD, Party, browser_of, new_person

pytestmark = pytest.mark.django_db


def settings_of(page):
    """What a page's forms would send untouched."""
    forms = [page.context[name] for name in ("form", "options_form") if page.context[name]]
    return {field.html_name: field.value() for form in forms for field in form if field.value() not in (None, False)}


@pytest.fixture
def gm():
    return new_person("Gwen")


def create(gm, **chosen):
    browser, url = browser_of(gm), reverse("new-campaign", args=["wager"])
    return browser.post(url, settings_of(browser.get(url)) | chosen)


@pytest.fixture
def campaign(gm):
    create(gm, **{"option-rounds": 5})
    return Campaign.objects.get()


def link(campaign, plays=True):
    return campaign.invitations.get(plays=plays, seat=None).get_absolute_url()


def joined(campaign, name, plays=True):
    person = new_person(name)
    browser_of(person).post(link(campaign, plays))
    return person


def press(person, campaign, action, **sent):
    return browser_of(person).post(reverse("arrange", args=[campaign.pk, action]), sent, follow=True)


def test_a_campaign_keeps_the_options_that_were_chosen(gm, campaign):
    assert Visit.of(campaign.pk, gm).setup.options.rounds == 5


def test_a_bad_option_is_refused_beside_its_field_and_the_rest_is_kept(gm):
    page = create(gm, name="Kept", **{"option-rounds": 0})
    assert "greater than or equal to 1" in page.text
    assert 'value="Kept"' in page.text
    assert not Campaign.objects.exists()


def test_a_newcomer_makes_an_account_and_sits_down_in_one_step_and_only_on_post(campaign):
    browser = Client()
    assert browser.get(link(campaign)).status_code == browser.head(link(campaign)).status_code == 200
    assert not campaign.seats.exists()
    details = {"name": "Ann", "email": "Ann@Example.org", "password": PASSWORD, "time_zone": "Asia/Tokyo"}
    assert "Seats" in browser.post(link(campaign), details, follow=True).text
    assert campaign.seats.get().person == Person.objects.get(email="ann@example.org", time_zone="Asia/Tokyo")


def test_a_full_table_refuses_a_newcomer_and_leaves_no_account(gm, campaign):
    for _ in range(13):
        page = press(gm, campaign, "add-bot")
    assert "The table is full" in page.text
    details = {"name": "Ann", "email": "ann@example.org", "password": PASSWORD, "time_zone": "UTC"}
    assert "Every seat is taken" in Client().post(link(campaign), details).text
    assert (campaign.seats.count(), Person.objects.count()) == (12, 1)


def test_an_altered_or_replaced_link_lets_nobody_in(gm, campaign):
    old = link(campaign)
    assert Client().get(old[:-3] + "/").status_code == 404
    browser_of(gm).post(reverse("manage-action", args=[campaign.pk, "new-links"]))
    assert (Client().get(old).status_code, Client().get(link(campaign)).status_code) == (404, 200)


def test_two_players_of_one_name_can_be_told_apart(campaign):
    joined(campaign, "Ann")
    joined(campaign, "ann")
    assert [seat.name for seat in campaign.seats.all()] == ["Ann", "ann 2"]


def test_the_gm_arranges_the_seats_and_a_player_only_their_own(gm, campaign):
    ann, bob = joined(campaign, "Ann"), joined(campaign, "Bob")
    anns, bobs = campaign.seats.all()
    for action in ("start", "add-bot", "remove", "rename", "move-up"):
        assert press(ann, campaign, action, seat=bobs.pk, name="x").status_code == 403
    press(ann, campaign, "rename", seat=anns.pk, name="Queen\r\nAnn")
    press(gm, campaign, "move-up", seat=bobs.pk)
    assert [seat.name for seat in campaign.seats.all()] == ["Bob", "Queen Ann"]
    press(gm, campaign, "remove", seat=bobs.pk)
    assert [(seat.number, seat.name) for seat in campaign.seats.all()] == [(0, "Queen Ann")]
    assert browser_of(bob).get(campaign.get_absolute_url()).status_code == 404


def test_a_campaign_starts_once_and_only_with_enough_players(gm, campaign):
    assert "needs at least 2" in press(gm, campaign, "start").text
    press(gm, campaign, "sit")
    press(gm, campaign, "add-bot")
    press(gm, campaign, "start")
    assert "already started" in press(gm, campaign, "start").text
    campaign.refresh_from_db()
    assert (campaign.status, campaign.seq, campaign.moderated) == ("running", 1, False)


def test_a_spectator_has_the_public_view_and_no_seat():
    party = Party("wager")
    visit = Visit.of(party.id, joined(party.campaign, "Sam", plays=False))
    assert (visit.seat, visit.asks, visit.view.coins) == (None, [], {})


def test_a_newcomer_can_join_a_running_game_that_allows_it_but_its_gm_cannot():
    party = Party("wager")
    assert "seen this game" in party.browser("gm").post(link(party.campaign), follow=True).text
    visit = Visit.of(party.id, joined(party.campaign, "Dai"))
    assert (visit.seat.key, visit.seat.name, visit.view.coins) == ("p4", "Dai", {"p4": 10})


def test_the_home_page_lists_what_is_owed_most_urgent_first():
    slow = Party("wager", turn_hours=300)
    quick = Party("wager", like=slow, turn_hours=100)
    page = slow.browser("p1").get("/")
    assert [owed.prompt.campaign_id for owed, _ in page.context["owed"]] == [quick.id, slow.id]
    assert "<title>(2) Regnal</title>" in page.text
    quick.play("p1", "stake")
    assert "<title>(1) Regnal</title>" in slow.browser("p1").get("/").text
