import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed

from archives.models import Claim
from campaigns import joining, substitutes
from campaigns.change import locked
from campaigns.models import Job
from members.resigning import substitutes_wanted
from owner import people
from postal.models import Letter, State
from postal.replies import receive
from relays.models import Feed
from talk.models import Post
from tests.accounts.people import who_signs_in
from tests.club.scenes import new_lobby
from tests.harness.live import open_socket
from tests.harness.party import Party, new_person
from tests.relays.hooking import connected, run_webhooks
from tests.talk.chat import say


def test_a_suspended_member_loses_every_way_in_until_it_is_lifted(owner, mail):
    party = Party("wager")
    ann, browser, api = party.people["p1"], party.browser("p1"), party.api("p1")
    feed = Feed.objects.create(person=ann).get_absolute_url()
    letter = Letter.objects.create(person=ann, campaign_id=party.id, about="turn", state=State.WAITING)

    def answers():
        return [each.status_code for each in (browser.get(party.url), api.get(party.api_url), Client().get(feed))]

    assert answers() == [200, 200, 200]
    people.suspend(owner, ann, free_seats=False)
    assert (answers(), who_signs_in(ann.email)) == ([302, 401, 404], None)
    for page in ("/account/link/", "/account/password/reset/"):
        Client().post(page, {"email": ann.email})
    letter.refresh_from_db()
    assert (letter.state, mail) == (State.KEPT, [])
    assert Job.objects.get(details__subject="The player of Ann is suspended").details["person"] == str(party.gm.pk)
    people.lift(owner, ann)
    assert (answers(), party.visit("p1").seat.key) == ([200, 200, 200], "p1")


def test_no_letter_reaches_them_and_no_reply_of_theirs_is_read(owner, table):
    party = table.party
    say(party, table.bob, "Psst", table.ann)
    letter = table.office.letters(party)[table.ann]
    people.suspend(owner, party.people[table.ann], free_seats=False)
    party.campaign.jobs.filter(details__subject="The invitation links have changed").delete()
    say(party, table.bob, "Are you there?", table.ann)
    receive(letter.reply("I am."))
    assert (list(table.office.letters(party)), Post.objects.count()) == (["gm"], 2)


def test_their_own_webhook_and_that_of_a_campaign_they_run_fall_silent(owner, chat):
    party = Party("wager")
    assert connected(party, chat, chat.discord)
    assert connected(party, chat, chat.slack, "p1")
    for seat in ("p1", "gm"):
        people.suspend(owner, party.people[seat], free_seats=False)
    for seat in ("p1", "p2", "p3"):
        party.play(seat, "stake")
    party.run_jobs()
    run_webhooks()
    assert chat.take() == []


def test_their_open_page_is_cut_off_at_once(live):
    party, owner = Party("wager"), new_person("Olga", is_superuser=True)
    with open_socket(live, party, party.people["p1"]) as socket:
        socket.recv(30)
        people.suspend(owner, party.people["p1"], free_seats=False)
        with pytest.raises(ConnectionClosed):
            [socket.recv(30) for _ in range(5)]


def test_their_seat_is_refilled_and_the_game_finishes(owner):
    party, sue = Party("wager"), new_person("Sue")
    for _ in range(2):
        people.suspend(owner, party.people["p1"], free_seats=True)
    assert [each.seat.key for each in substitutes_wanted([party.id])] == ["p1"]
    assert "suspend" not in party.browser("p2").get(f"{party.url}journal/").text
    with locked(party.id) as draft:
        invitation = substitutes.invite(draft, draft.seat("p1"))
    joining.accept(invitation, sue)
    party.people["p1"] = sue
    party.play_on()
    assert party.campaign.status == "finished"


@pytest.mark.parametrize("gm_plays", [False, True])
def test_a_suspended_gms_campaign_goes_on_and_their_links_let_nobody_in(owner, gm_plays):
    party = Party("wager", gm_plays=gm_plays)
    link = party.campaign.invitations.get(plays=False).get_absolute_url()
    people.suspend(owner, party.gm, free_seats=True)
    assert (party.campaign.gm, party.campaign.status, Client().get(link).status_code) == (None, "running", 404)
    assert party.campaign.seats.filter(bot=True).count() == gm_plays
    assert party.browser("p2").get(f"{party.url}new-gm/").status_code == 200


def test_neither_their_address_nor_a_link_that_they_know_makes_a_new_account(owner):
    party, other = Party("wager"), new_lobby()
    ann, known = party.people["p1"], party.campaign.invitations.get(plays=False).get_absolute_url()
    claim = Claim.objects.create(campaign=new_lobby(gm=ann), gm=True).get_absolute_url()
    people.suspend(owner, ann, free_seats=False)
    assert [Client().get(link).status_code for link in (known, claim)] == [404, 404]
    assert party.campaign.jobs.filter(details__subject="The invitation links have changed").count() == 1
    form = {"name": "Ann", "email": ann.email.upper(), "password": "a long new phrase", "time_zone": "UTC"}
    page = Client().post(other.invitations.get(plays=True).get_absolute_url(), form)
    assert "This address already has an account" in page.text
