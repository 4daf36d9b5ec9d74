from importlib import import_module

import pytest
from django.apps import apps

from campaigns import games, jobs, substitutes
from campaigns.change import locked
from campaigns.draft import Actor
from campaigns.lobby import Refused
from campaigns.models import Member, Seat
from campaigns.moves import come_back
from club import admitting, calls, inviting, sittings
from club.models import Application, Call, Profile, Sitting
from desk import succession
from history.rewind import rewind
from members.resigning import resign
from postal import seating
from postal.models import Letter
from tests.clock.scenes import manage, seat_of, substitute, take_notices
from tests.club.scenes import finish
from tests.harness.party import Party, browser_of, new_person
from tests.harness.secrecy import comparable

pytestmark = pytest.mark.django_db


def posted(party, seat):
    party.browser("gm").post(f"{party.url}calls/", {"seat": seat})
    return Call.objects.get(campaign=party.id, seat__key=seat)


def by_link(party, person, seat):
    manage(party, "invite-substitute", seat=seat)
    return browser_of(person).post(seat_of(party, seat).invitation.get_absolute_url(), follow=True).text


def test_volunteers_are_told_and_the_one_accepted_is_briefed():
    party = Party("wager")
    ann, sue, tom, una = party.people["p1"], new_person("Sue"), new_person("Tom"), new_person("Una")
    for person in (ann, party.people["p2"], sue, tom):
        Profile.objects.create(person=person, volunteers=True)
    Profile.objects.create(person=una, hears_of_games=True)
    assert "still playing" in party.browser("gm").post(f"{party.url}calls/", {"seat": "p1"}, follow=True).text
    resign(party.id, ann, "web")
    call = posted(party, "p1")
    jobs.sweep("post")
    assert sorted(Letter.objects.filter(about="club").values_list("person__name", flat=True)) == ["Sue", "Tom"]
    take_notices()
    for person in (sue, tom):
        browser_of(person).post(call.get_absolute_url(), {"do": "sit"})
    assert take_notices() == [("Gwen", "Sue asks for the seat of Ann"), ("Gwen", "Tom asks for the seat of Ann")]
    admitting.decide(party.id, party.gm, Application.objects.get(person=sue).pk, accepted=True)
    assert (seat_of(party, "p1").person, take_notices()) == (sue, [("Sue", "briefing")])
    assert Letter.objects.filter(about="club").last().person == tom
    assert browser_of(una).get(call.get_absolute_url()).status_code == 404
    assert [(each.left, each.rescued) for each in map(sittings.reliability_of, (ann, sue))] == [(1, 0), (0, 1)]


def test_a_call_shows_nothing_of_anyones_secrets():
    one = Party("wager")
    other, sue, pages = Party("wager", like=one), browser_of(new_person("Sue")), []
    for party, amount in ((one, 1), (other, 4)):
        party.play("p1", "give", to="p2", coins=amount)
        party.play("p1", "stake", on={"odd": amount})
        resign(party.id, party.people["p1"], "web")
        pages.append(comparable(party, sue.get(posted(party, "p1").get_absolute_url()).text))
    assert pages[0] == pages[1]
    assert "The position" in pages[0]


@pytest.mark.parametrize("who", ["resigned", "replaced", "former GM"])
def test_nobody_who_has_seen_secrets_takes_a_rivals_seat_by_any_way(office, who):
    party = Party("wager")
    knower = party.people["p1"]
    if who == "resigned":
        resign(party.id, knower, "web", watch=True)
    elif who == "replaced":
        substitute(party, "p1")
    else:
        knower = new_person("Hal")
        with locked(party.id) as draft:
            succession.appoint(draft, Actor("gm", party.gm), knower)
            succession.remove(draft, Actor("gm", party.gm), knower)
        resign(party.id, knower, "web")
    resign(party.id, party.people["p2"], "web")
    assert "secrets" in by_link(party, knower, "p2")
    for way in (
        lambda: admitting.answer_call(posted(party, "p2"), knower, ""),
        lambda: inviting.invite(party.id, party.gm, knower, "p2"),
        lambda: seating.seat_by_mail(party.id, party.gm, "Again", knower.email, "UTC", "p2"),
    ):
        with pytest.raises(Refused, match="secrets"):
            way()
    assert seat_of(party, "p2").bot


def test_the_gm_can_give_a_player_their_own_seat_back_and_it_is_no_rescue():
    party = Party("wager")
    ann = party.people["p1"]
    resign(party.id, ann, "web")
    with pytest.raises(Refused, match="secrets"):
        admitting.answer_call(posted(party, "p1"), ann, "")
    by_link(party, ann, "p1")
    reliability = sittings.reliability_of(ann)
    assert (seat_of(party, "p1").person, reliability.left, reliability.rescued) == (ann, 0, 0)
    assert not Call.objects.exists()


def test_a_seat_that_is_away_can_be_posted_until_its_player_is_back():
    party = Party("wager")
    Seat.objects.filter(key="p1").update(away=True)
    Seat.objects.filter(key="p2").update(secret_misses=2)
    with pytest.raises(Refused, match="still playing"):
        calls.post(party.id, party.gm, "p2")
    posted(party, "p1")
    come_back(party.id, party.people["p1"])
    assert not Call.objects.exists()


def test_an_upgrade_finds_the_players_who_were_replaced_before_it():
    party = Party("wager")
    party.play("p1", "stake")
    party.play("p3", "stake")
    with locked(party.id) as draft:
        for key in ("p1", "p2"):
            substitutes.seat_bot(draft, draft.seat(key), Actor("gm", party.gm))
    jobs.sweep("post")
    Sitting.objects.all().delete()
    import_module("club.migrations.0002_earlier_players").find_them(apps, None)
    assert sorted(Sitting.objects.values_list("person__name", "seat")) == [("Ann", "p1"), ("Bob", "")]


@pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)
def test_every_games_position_can_be_posted(game):
    party = Party(game.key, 3, bots=1)
    seat = party.campaign.seats.get(bot=True)
    page = browser_of(new_person("Sue")).get(posted(party, seat.key).get_absolute_url())
    assert page.context["position"].lines == game.rules.summary(party.game.view("public"))
    assert "Offer to take the seat" in page.text


@pytest.mark.parametrize("leaves", [False, True])
def test_a_spectator_who_saw_the_ending_gets_no_seat_after_a_rewind(leaves):
    party, sue = Party("wager"), new_person("Sue")
    Member.objects.create(campaign=party.campaign, person=sue)
    party.play("p1", "stake")
    finish(party, "p1")
    if leaves:
        Member.objects.filter(person=sue).delete()
    rewind(party.id, party.gm, 1, "Again.")
    resign(party.id, party.people["p2"], "web")
    with pytest.raises(Refused, match="secrets"):
        admitting.answer_call(posted(party, "p2"), sue, "")
    assert "can’t take a seat" in by_link(party, sue, "p2")
    assert sittings.reliability_of(sue) == sittings.Reliability(0, 0, 0, 0)
