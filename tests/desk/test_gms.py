import pytest

from accounts.models import Person
from campaigns import lobby
from campaigns.change import locked
from campaigns.models import Campaign
from desk.models import CoGmLink
from postal import bounces
from postal.models import Letter
from tabletop.setup import Setup
from talk import posting, threads
from talk.models import Post
from talk.readers import may_read, who_can_read
from talk.unread import posts_heard
from tests.archives.files import say
from tests.clock.scenes import after, deadline, manage, seat_of, story, take_notices
from tests.desk.scenes import arrange, in_review, member, with_co_gm
from tests.harness.party import PASSWORD, Party, browser_of, new_person
from tests.tabletop.wager import WAGER, Options

pytestmark = pytest.mark.django_db


def test_a_co_gm_is_appointed_and_removed_in_sight_of_the_players_and_is_told():
    party = Party("wager", 2)
    take_notices()
    with_co_gm(party)
    assert take_notices() == [("Sam", "You are now a co-GM")]
    assert party.visit("public").view.coins == {"p1": 10, "p2": 10}
    manage(party, "remove-spectator", member=member(party, "public"))
    assert party.visit("public").is_gm
    arrange(party, "remove", "public")
    assert take_notices() == [("Sam", "You are no longer a co-GM")]
    assert party.visit("public").view.coins == {}
    assert story(party, "p1").endswith("Sam is now a co-GM.\nSam is no longer a co-GM.")


@pytest.mark.slow
def test_a_co_gm_can_step_down_but_cannot_choose_the_gms_and_a_player_can_do_neither():
    party = with_co_gm(Party("wager", 2))
    take_notices()
    for action in ("invite", "withdraw", "appoint", "remove", "hand-over"):
        assert "Only the GM can" in arrange(party, action, "public", by="public").text
        assert arrange(party, action, "p1", by="p1").status_code == 403
    assert "Gwen is not a co-GM" in arrange(party, "step-down").text
    arrange(party, "step-down", by="public")
    assert take_notices() == [("Gwen", "A co-GM has stepped down")]
    assert not party.visit("public").is_gm


def test_open_prompts_their_letters_and_a_whole_turn_go_to_the_new_gm(time):
    party = in_review()
    sam = party.add_spectator()
    time.wait(20, party)
    take_notices()
    arrange(party, "hand-over", "public")
    assert party.campaign.gm == party.campaign.prompts.get(seat="gm").person == sam
    assert deadline(party, "gm") == after(20 + 24)
    new = "The campaign has a new GM"
    assert take_notices() == [("Ann", new), ("Bob", new), ("Sam", "You are now the GM"), ("Sam", "turn")]
    assert "The GM has handed the campaign over. Sam is now the GM." in story(party, "p2")
    assert (party.visit("gm").member.co_gm, party.visit("public").member.co_gm) == (True, False)
    party.play("public", "release")


def test_a_finished_campaign_changes_hands_and_its_journal_stays_as_it_ended():
    party = Party("wager", 2)
    party.play_on()
    head = party.campaign.head
    arrange(with_co_gm(party), "hand-over", "public")
    assert (party.campaign.gm.name, party.campaign.head) == ("Sam", head)


def test_a_thread_with_the_gm_is_read_by_whoever_is_a_gm_now():
    party = Party("wager", 2)
    ann = party.visit("p1")
    thread = posting.post(threads.thread_for(ann, threads.between(ann, ["gm"])), ann.person, "Psst", None).thread

    def reads(seat):
        return may_read(thread, party.people[seat]), posts_heard(party.id, party.people[seat].pk)

    with_co_gm(party)
    assert (reads("public"), reads("p2")) == ((True, 1), (False, 0))
    assert who_can_read(thread, party.visit("p1")).startswith("Only Ann, the GM and the co-GMs can read this")
    arrange(party, "hand-over", "public")
    arrange(party, "step-down")
    assert (reads("public"), reads("gm")) == ((True, 1), (False, 0))


@pytest.mark.parametrize("action", ["appoint", "hand-over", "link"])
def test_nobody_with_a_seat_becomes_a_gm_who_sees_all(action):
    party = Party("wager", 2)
    arrange(party, "invite")
    link = CoGmLink.objects.get().get_absolute_url()
    answer = party.browser("p1").post(link) if action == "link" else arrange(party, action, "p1")
    assert "Ann has a seat" in answer.text
    assert not party.visit("p1").is_gm
    assert CoGmLink.objects.exists()


def test_nobody_who_is_or_has_been_such_a_gm_takes_a_seat_even_after_leaving():
    party = with_co_gm(Party("wager", 2))
    manage(party, "invite-substitute", seat="p1")
    links = [party.campaign.invitations.get(plays=True, seat=None), seat_of(party, "p1").invitation]

    def barred(seat):
        return all("seen this game" in party.browser(seat).post(link.get_absolute_url()).text for link in links)

    assert barred("gm")
    assert barred("public")
    arrange(party, "hand-over", "public")
    arrange(party, "step-down")
    party.browser("public").post(f"{party.url}manage/remove-spectator/", {"member": member(party, "gm")})
    assert barred("gm")
    assert not party.campaign.members.filter(person=party.gm).exists()


def test_where_the_gm_plays_anyone_can_be_a_gm_and_learns_no_secret():
    party = with_co_gm(Party("wager", 3, gm_plays=True))
    arrange(party, "appoint", "p2")
    arrange(party, "hand-over", "public")
    assert [party.visit(seat).view.coins for seat in ("public", "p2")] == [{}, {"p2": 10}]
    manage(party, "seat-bot", seat="p2")
    assert party.visit("p2").is_gm


@pytest.mark.parametrize("sits", [True, False])
def test_a_co_gm_who_sits_down_in_the_lobby_takes_the_secrets_from_every_gm(sits):
    gwen, sam = new_person("Gwen"), new_person("Sam")
    campaign = lobby.create_campaign(gwen, Setup.new(WAGER), "New", ["Ann", "Bob"])
    url = campaign.get_absolute_url()
    browser_of(gwen).post(f"{url}gms/invite/")
    browser_of(sam).post(CoGmLink.objects.get().get_absolute_url())
    browser_of(sam).post(f"{url}lobby/sit/")
    if not sits:
        browser_of(sam).post(f"{url}lobby/remove/", {"seat": campaign.seats.get(person=sam).pk})
    assert ("no GM sees them" in browser_of(sam).get(url).text) == sits
    with locked(campaign.pk) as draft:
        lobby.start(draft, gwen)
    assert Campaign.objects.get().moderated != sits
    assert "The GM is helped by Sam." in browser_of(gwen).get(f"{url}journal/").text


def test_the_link_makes_an_account_acts_only_on_post_and_works_once(client):
    party = Party("wager", 2)
    arrange(party, "invite")
    link = CoGmLink.objects.get().get_absolute_url()
    assert "invites you to be a co-GM" in client.get(link).text
    assert client.get(link[:-3] + "/").status_code == 404
    take_notices()
    details = {"name": "Sam", "email": "sam@example.org", "password": PASSWORD, "time_zone": "UTC"}
    assert client.post(link, details).url == party.url
    assert party.campaign.members.get(co_gm=True).person == Person.objects.get(name="Sam")
    assert take_notices() == [("Gwen", "You have a new co-GM")]
    assert browser_of(new_person("Sue")).post(link).status_code == 404


@pytest.mark.parametrize("action", ["withdraw", "hand-over"])
def test_the_link_dies_when_it_is_withdrawn_or_its_gm_hands_over(action):
    party = Party("wager", 2)
    party.add_spectator()
    arrange(party, "invite")
    link = CoGmLink.objects.get().get_absolute_url()
    arrange(party, action, "public")
    assert browser_of(new_person("Sue")).post(link).status_code == 404


def test_a_co_gm_hears_when_it_is_the_gm_who_is_away_or_whose_mail_bounces(time):
    party = with_co_gm(Party("wager", 2, options=Options(rounds=9), gm_plays=True))
    for _ in range(2):
        party.play("p2", "stake")
        time.wait(48, party)
    assert ("Sam", "Ann is away") in take_notices()
    bounces.record(Letter.objects.create(campaign=party.campaign, person=party.gm), "No such user")
    assert Letter.objects.get(about="bounce").person.name == "Sam"


def test_a_co_gm_without_a_seat_talks_as_the_gm():
    party = Party("wager")
    party.add_spectator()
    arrange(party, "appoint", "public")
    say(party, "public", "Last orders, please.")
    assert Post.objects.get().by_gm
