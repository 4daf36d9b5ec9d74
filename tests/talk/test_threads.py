import pytest
from django.http import Http404
from django.utils import timezone

from accounts.limits import Limited
from campaigns import games, lobby
from campaigns.lobby import Refused
from campaigns.models import Job
from tabletop.setup import Setup
from talk import threads, unread
from talk.models import Post, Thread
from talk.posting import MOST_POSTS_A_MINUTE, post
from talk.readers import may_read, who_can_read
from tests.harness.party import Party, browser_of, new_person
from tests.harness.secrecy import assert_looks_the_same, comparable, everything_seen
from tests.talk.chat import notified, replace, say, take_sides

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    party = Party("wager")
    party.add_spectator()
    return party


def reading(party, thread):
    allowed = {seat for seat, person in party.people.items() if may_read(thread, person)}
    opened = {seat for seat in party.people if party.browser(seat).get(thread.get_absolute_url()).status_code == 200}
    assert allowed == opened
    return allowed


@pytest.mark.parametrize(
    ("seat", "others", "readers", "sentence"),
    [
        ("p1", [], {"p1", "p2", "p3", "gm", "public"}, "Everyone in the campaign can read this, spectators too."),
        ("p1", ["p2"], {"p1", "p2"}, "Only Ann and Bob can read this"),
        ("p1", ["gm"], {"p1", "gm"}, "Only Ann and the GM can read this"),
        ("gm", ["p2", "p3"], {"gm", "p2", "p3"}, "Only Bob, Cleo and the GM can read this"),
    ],
)
def test_a_thread_is_read_by_those_its_page_names_and_the_others_are_told(party, seat, others, readers, sentence):
    posted = say(party, seat, "Hello", *others)
    assert reading(party, posted.thread) == readers
    assert notified(party, posted) == readers - {seat}
    assert sentence in party.browser(seat).get(posted.thread.get_absolute_url()).text


def test_a_side_thread_follows_the_side(party):
    take_sides(party, p1="Red", p2="Red", p3="Blue")
    assert threads.my_side(party.visit("p3")) is None
    party.browser("p1").post(party.url + "talk/new/", {"readers": "side:Red", "text": "Flank them"})
    assert party.browser("p3").post(party.url + "talk/new/", {"readers": "side:Red", "text": "Hi"}).status_code == 422
    thread = Post.objects.get().thread
    assert reading(party, thread) == {"p1", "p2"}
    take_sides(party, p2="Blue", p3="Red")
    assert reading(party, thread) == {"p1", "p3"}


def test_the_page_says_when_the_gm_is_also_a_player():
    party = Party("wager", gm_plays=True)
    thread = say(party, "p2", "A question", "gm").thread
    assert reading(party, thread) == {"p1", "gm", "p2"}
    assert who_can_read(thread, party.visit("p2")).startswith("Only Ann (the GM) and Bob can read this")
    assert reading(party, say(party, "p2", "Let's gang up", "p3").thread) == {"p2", "p3"}


def test_a_substitute_inherits_the_threads_and_the_old_player_loses_them(party):
    thread = say(party, "p1", "Our pact", "p2").thread
    old = replace(party, "p1")
    party.campaign.members.create(person=old)  # Even if they come back as a spectator.
    assert "Our pact" in party.browser("p1").get(thread.get_absolute_url()).text
    assert browser_of(old).get(thread.get_absolute_url()).status_code == 404
    with pytest.raises(Http404):
        post(thread, old, "Still here", None)
    say(party, "p2", "Welcome", "p1")
    assert not Job.objects.filter(details__person=str(old.pk), details__about="talk").exists()


def test_outsiders_and_the_owner_cannot_read_and_spectators_cannot_write(party):
    thread = say(party, "p1", "Hello").thread
    owner = new_person("Olga", is_superuser=True)
    assert not may_read(thread, owner)
    assert browser_of(owner).post(thread.get_absolute_url(), {"text": "Hi"}).status_code == 404
    with pytest.raises(Refused, match="Spectators"):
        say(party, "public", "Hi")
    assert Post.objects.count() == 1


@pytest.mark.slow
def test_private_talk_leaves_no_trace_for_anyone_else(party):
    twin = Party("wager", like=party)
    twin.people["public"] = party.people["public"]
    twin.campaign.members.create(person=party.people["public"])
    revision, home = party.campaign.revision, comparable(party, party.browser("p3").get("/").text)
    gms = everything_seen(party, "gm")
    for title in ("", "The plot"):
        say(party, "p1", "Let's ruin Cleo", "p2", title=title)
    assert party.campaign.revision == revision
    assert comparable(party, party.browser("p3").get("/").text) == home
    assert everything_seen(party, "gm") == gms
    for each in (party, twin):
        say(each, "p1", "Dear friend", "p3", "gm", title="Peace")
        say(each, "p2", "Good luck, all")
    for seat in ("p3", "public"):
        assert_looks_the_same(party, twin, seat)


def test_the_same_request_posts_once_and_the_same_readers_share_a_thread(party):
    first = say(party, "p1", "Hello", "p2", key="k")
    assert say(party, "p1", "Hello", "p2", key="k") == first
    assert say(party, "p2", "Hello", "p1", key="k").number == 2
    for text in ("One", "One", "Two"):
        party.browser("p1").post(first.thread.get_absolute_url(), {"text": text, "_key": "form"})
    assert [each.text for each in Thread.objects.get().posts.order_by("number")] == ["Hello", "Hello", "One", "Two"]


def test_unread_posts_are_counted_on_the_tab_and_at_home_until_they_are_seen(party):
    say(party, "p1", "One")
    private = [say(party, "p1", text, "p2") for text in ("Two", "Three")][-1]
    bob, url = party.browser("p2"), private.thread.get_absolute_url()
    assert 'Talk <span class="count">3<' in bob.get(party.url).text
    assert [(each.title, each.unread) for _, each in bob.get("/").context["unread"]] == [
        ("With Ann", 2),
        ("The table", 1),
    ]
    assert unread.unread_count(party.visit("p1")) == 0
    bob.head(url)
    bob.get(url, headers={"Regnal-Live": "hidden"})
    assert unread.is_unread(private, party.people["p2"])
    assert 'Talk <span class="count">1<' in bob.get(url).text
    bob.get(party.url + "talk/")
    assert "Unread talk" not in bob.get("/").text


@pytest.mark.parametrize(
    ("text", "fault"), [(" \n\0", "Write something"), ("x" * 10_001, "at most 10,000"), ("Hi\n/roll 2x6", "Line 2")]
)
def test_a_refused_post_keeps_its_words_and_leaves_no_thread(party, text, fault):
    page = party.browser("p1").post(party.url + "talk/", {"text": text})
    assert page.status_code == 422
    assert fault in page.text
    assert f">{text}</textarea>" in page.text
    assert not Thread.objects.exists()


@pytest.mark.parametrize(
    "sent",
    [
        {"readers": "chosen"},
        {"readers": "chosen", "chosen": ["p9"]},
        {"readers": "*"},
        {"readers": "*", "title": "Meant for Bob", "chosen": ["p2"]},
        {"readers": "p2 p3"},
    ],
)
def test_a_thread_whose_readers_are_in_doubt_is_not_started(party, sent):
    assert party.browser("p1").post(party.url + "talk/new/", {"text": "Hi", **sent}).status_code == 422
    assert not Thread.objects.exists()


def test_a_flood_is_refused(party, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    for number in range(MOST_POSTS_A_MINUTE):
        say(party, "p1", str(number))
    with pytest.raises(Limited, match="a minute"):
        say(party, "p1", "More")


def test_a_long_thread_is_paged(party, monkeypatch):
    monkeypatch.setattr("talk.views.thread.POSTS_A_PAGE", 2)
    for number in range(5):
        say(party, "p1", str(number))
    pages = [party.browser("p2").get(f"{party.url}talk/?upto={upto}").context for upto in ("", "3", "1")]
    assert [[each.post.number for each in page["posts"]] for page in pages] == [[4, 5], [2, 3], [1]]
    assert [(page["earlier"], page["later"]) for page in pages] == [(3, None), (1, 5), (0, 3)]


def test_people_can_talk_in_the_lobby_but_not_roll():
    gm, rules = new_person("Gwen"), games.hosted("wager").rules
    url = lobby.create_campaign(gm, Setup.new(rules, rules.demo_options(3)), "Soon").get_absolute_url() + "talk/"
    assert "Who is in?" in browser_of(gm).post(url, {"text": "Who is in?"}, follow=True).text
    assert "once the campaign has started" in browser_of(gm).post(url, {"text": "/roll d6"}).text
    assert browser_of(gm).get(url + "new/").status_code == 200
