"""Who is served a picture."""

import pytest
from django.test import Client

from campaigns import substitutes
from campaigns.change import locked
from campaigns.lobby import Refused
from campaigns.models import Member
from pictures import arms, portraits
from rulings.petitions import petition
from rulings.ruling import make_ruling
from tabletop.characters import Character
from tabletop.errors import Illegal
from tabletop.offers import Move
from tests.harness.party import Party, browser_of, new_person
from tests.pictures.files import uploaded

pytestmark = pytest.mark.django_db
GRANT = [Move(verb="grant", args={"to": "p1", "coins": 1})]


@pytest.fixture
def party():
    party = Party("wager")
    party.add_spectator()
    return party


def seers(party, picture):
    statuses = {seat: party.api(seat).get(picture.get_absolute_url()).status_code for seat in party.people}
    assert set(statuses.values()) <= {200, 404}
    return {seat for seat, status in statuses.items() if status == 200}


def test_a_confided_reason_shows_its_picture_to_its_readers_alone(party):
    picture = uploaded(party, "gm")
    assert seers(party, picture) == {"gm"}
    make_ruling(party.id, party.gm, GRANT, f"See {picture.markdown}", confided=["p1"])
    assert seers(party, picture) == {"gm", "p1"}


def test_a_petition_shows_its_picture_to_those_who_may_read_it(party):
    private, public = uploaded(party, "p1"), uploaded(party, "p1", "blue")
    petition(party.id, party.people["p1"], private.markdown)
    petition(party.id, party.people["p1"], public.markdown, private=False)
    assert (seers(party, private), seers(party, public)) == ({"p1", "gm"}, set(party.people))


def test_a_picture_that_is_hidden_looks_like_one_that_is_not_there(party):
    theirs, bob = uploaded(party, "p1"), party.browser("p2")
    answers = [bob.get(f"{party.url}pictures/{key}/") for key in (theirs.key, "0" * 36)]
    assert [each.status_code for each in answers] == [404, 404]
    assert len(answers[0].content) == len(answers[1].content)
    assert Client().get(theirs.get_absolute_url()).status_code == 404
    assert uploaded(party, "p2").key != theirs.key
    assert seers(party, theirs) == {"p1"}


def test_typing_the_key_of_a_rivals_picture_gives_no_sight_of_it():
    party = Party("civilized", 2)
    secret = uploaded(party, "gm")
    make_ruling(party.id, party.gm, [], secret.markdown, confided=["p1"])
    for typed in (secret.markdown, secret.markdown.replace("picture:", "pic\0ture:")):
        with pytest.raises(Illegal, match="You have no picture"):
            party.play("p2", "write", title="Stolen", text=typed)
    with pytest.raises(Refused, match="You have no picture"):
        petition(party.id, party.people["p2"], secret.markdown)
    assert seers(party, secret) == {"gm", "p1"}
    party.play("p1", "write", title="A survey", text=secret.markdown)
    assert seers(party, secret) == {"gm", "p1", "p2"}


def test_a_replaced_player_loses_even_the_copy_in_their_browser(party):
    picture = uploaded(party, "p1")
    petition(party.id, party.people["p1"], picture.markdown)
    ann, address, substitute = party.browser("p1"), picture.get_absolute_url(), new_person("Sue")
    first = ann.get(address)
    kept = {"If-None-Match": first["ETag"]}
    assert (first["Cache-Control"], ann.get(address, headers=kept).status_code) == ("private, no-cache", 304)
    with locked(party.id) as draft:
        Member.objects.create(campaign=draft.campaign, person=substitute)
        substitutes.seat_person(draft, draft.seat("p1"), substitute)
    assert ann.get(address, headers=kept).status_code == 404
    assert browser_of(substitute).get(address).status_code == 200


def test_own_arms_take_the_place_of_the_generated_ones_until_they_are_removed(party):
    picture, visit = uploaded(party, "p1"), party.visit("p1")
    arms.set_arms(visit, visit.seat, picture)
    page = party.browser("public").get(party.url).text
    assert f'src="{picture.get_absolute_url()}?size=arms"' in page
    assert ('id="own-arms-0"' in page, "/arms/0.svg" in page, "/arms/1.svg" in page) == (True, False, True)
    assert seers(party, picture) == set(party.people)
    assert party.browser("p2").post(f"{party.url}pictures/", {"seat": "0", "remove": "1"}).status_code == 422
    party.browser("gm").post(f"{party.url}pictures/", {"seat": "0", "remove": "1"})
    assert ("/arms/0.svg" in party.browser("p1").get(party.url).text, seers(party, picture)) == (True, {"p1"})


def test_a_portrait_is_seen_by_those_who_know_of_its_character(party, monkeypatch):
    gms_view = party.visit("gm").view

    def characters(rules, view, seat):
        spy = [Character("spy", "The Spy")] if view is gms_view else []
        return {"p1": [Character("king", "The King")], "gm": spy}.get(seat, [])

    monkeypatch.setattr(type(party.campaign.hosted.rules), "characters", characters)
    king, spy = uploaded(party, "p1"), uploaded(party, "gm", "black")
    portraits.set_portrait(party.visit("p1"), "king", king)
    portraits.set_portrait(party.visit("gm"), "spy", spy)
    assert portraits.keys(party.visit("gm")) == {"king": king.key, "spy": spy.key}
    assert (seers(party, king), seers(party, spy)) == (set(party.people), {"gm"})
    refused = party.browser("p2").post(f"{party.url}pictures/", {"character": "king", "remove": "1"})
    assert "That isn’t one of your characters." in refused.text
