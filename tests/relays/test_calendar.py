import pytest
from django.test import Client
from icalendar import Calendar

from campaigns.models import Campaign
from relays.models import Feed
from tests.harness.party import Party

pytestmark = pytest.mark.django_db


def feed_of(party, seat):
    party.browser(seat).post("/account/calendar/")
    return Feed.objects.get(person=party.people[seat]).get_absolute_url()


def events_at(url):
    response = Client().get(url)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    calendar = Calendar.from_ical(response.content)
    assert calendar.subcomponents
    return calendar.walk("VEVENT")


def test_the_feed_follows_the_deadlines_of_every_campaign():
    party = Party("wager")
    other = Party("wager", like=party, turn_hours=72)
    Campaign.objects.filter(pk=other.id).update(name="Salt, iron; BEGIN:VEVENT \\ " + "é" * 50)
    url = feed_of(party, "p1")
    first, second = events_at(url)
    assert (first["summary"], second["summary"]) == ("Due: Stakes (The trial)", f"Due: Stakes ({other.campaign.name})")
    assert [first.start, second.start] == [party.visit("p1").deadline, other.visit("p1").deadline]
    assert first["uid"] != second["uid"]
    assert first["url"].endswith(party.url)
    assert len(first.walk("VALARM")) == 1

    for each in (party, other):
        each.browser("gm").post(each.url + "manage/pause/")
    assert events_at(url) == []
    party.browser("gm").post(party.url + "manage/resume/")
    assert [event["uid"] for event in events_at(url)] == [first["uid"]]
    party.play("p1", "stake")
    (waiting,) = events_at(url)
    assert (waiting["summary"], waiting.walk("VALARM")) == ("Next deadline, nothing owed (The trial)", [])


def test_an_address_dies_when_it_is_replaced_or_turned_off_or_its_account_is_closed():
    party = Party("wager")
    old, new, bobs = feed_of(party, "p1"), feed_of(party, "p1"), feed_of(party, "p2")
    unsigned = f"/calendar/{Feed.objects.get(person=party.people['p1']).code}/deadlines.ics"
    assert [Client().get(url).status_code for url in (old, unsigned, new, bobs)] == [404, 404, 200, 200]
    party.browser("p1").post("/account/calendar/", {"off": "1"})
    party.people["p2"].is_active = False
    party.people["p2"].save()
    assert [Client().get(url).status_code for url in (new, bobs)] == [404, 404]
