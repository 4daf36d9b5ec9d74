"""A changing cast, and scenes that are pinned, closed or waiting."""

from importlib import import_module

import pytest
from django.apps import apps
from django.http import Http404

from campaigns.lobby import Refused
from talk import readers, scenes, unread
from talk.models import Thread
from talk.posting import post
from talk.whispers import Aside
from talk.writing import shown_parts
from tests.harness.party import Party
from tests.talk.chat import notified, read, replace, say, thread_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    return Party("wager")


def run(party, seat, thread, **sent):
    return party.browser(seat).post(f"{party.url}talk/{thread.slug}/scene/", sent)


def texts(party, seat, thread):
    return [each["text"] for each in read(party, seat, thread)]


def heard(party, seat):
    return unread.posts_heard(party.id, party.people[seat].pk)


def test_a_seat_is_brought_in_with_what_went_before_but_not_its_whispers(party):
    thread = thread_of(party, "p1", "p2", "gm", title="The stairs")
    post(thread, party.people["p1"], "Up we go", None, asides=[Aside(["gm"], "I lag behind")])
    assert run(party, "gm", thread, do="bring", who="p3", past="yes").status_code == 302
    assert texts(party, "p3", thread) == ["Up we go", "Cleo joins the scene, and can read what went before."]
    assert "lag behind" not in party.browser("p3").get(thread.get_absolute_url()).text
    assert notified(party, thread.posts.get(number=2)) == {"p1", "p2", "p3"}


def test_a_seat_brought_in_without_the_past_reaches_none_of_it(party):
    first = say(party, "p1", "Cleo is a fool", "p2")
    thread, cleo = first.thread, party.browser("p3")
    run(party, "p1", thread, do="bring", who="p3", past="no")
    assert unread.unread_count(party.visit("p3")) == 1
    assert texts(party, "p3", thread) == ["Cleo joins the scene, and can't read what went before."]
    for address in (thread.get_absolute_url(), f"{thread.get_absolute_url()}?upto=1", "/account/data.json"):
        assert b"a fool" not in cleo.get(address).getvalue()
    assert cleo.get(f"{thread.get_absolute_url()}1/").status_code == 404


def test_nobody_shows_a_newcomer_more_than_they_may_read_themselves(party):
    thread = say(party, "p1", "Before the GM came", "p2").thread
    scenes.bring_in(thread, party.people["p1"], "gm", with_the_past=False)
    scenes.bring_in(thread, party.gm, "p3", with_the_past=True)
    assert [each["number"] for each in read(party, "p3", thread)] == [2, 3]


def test_posts_from_before_casts_could_change_stay_closed_and_read_as_they_did(party):
    old = say(party, "p2", "||a|| [[b]] | c |", "p1")
    Thread.objects.update(starter="")
    import_module("talk.migrations.0003_older_talk").mark_as_older(apps, None)
    old.refresh_from_db()
    assert shown_parts(old) == ['<div class="prose"><p>||a|| [[b]] | c |</p>\n</div>']
    say(party, "p1", "Since then", "p2")
    scenes.bring_in(old.thread, party.people["p2"], "p3", with_the_past=True)
    assert texts(party, "p3", old.thread) == [
        "Since then",
        "Cleo joins the scene, and can read what went before, except the first 1 post.",
    ]


def test_what_is_meant_for_the_old_cast_never_reaches_the_new(party):
    thread = say(party, "p1", "One", "p2").thread
    scenes.bring_in(thread, party.people["p1"], "p3", with_the_past=False)
    private = say(party, "p2", "Just us", "p1").thread
    assert (private.audience, private.slug != thread.slug) == ("p1 p2", True)
    assert say(party, "p1", "Indeed", "p2").thread == private
    late = party.browser("p2").post(thread.get_absolute_url(), {"text": "Typed earlier", "_cast": "p1 p2"})
    assert (late.status_code, "now includes Cleo" in late.text, ">Typed earlier<" in late.text) == (422, True, True)
    assert len(texts(party, "p3", thread)) == 1


def test_a_seat_that_is_let_go_loses_the_thread_and_its_open_pages_follow(party):
    thread = say(party, "p1", "Hello", "p2", "p3").thread
    before = heard(party, "p3")
    run(party, "p1", thread, do="let-go", who="p3")
    assert texts(party, "p2", thread) == ["Hello", "Cleo leaves the scene."]
    assert party.browser("p3").get(thread.get_absolute_url()).status_code == 404
    assert heard(party, "p3") > before
    with pytest.raises(Http404):
        post(thread, party.people["p3"], "Wait", None)


def test_only_the_starter_and_a_gm_who_is_in_it_run_a_scene(party):
    thread = say(party, "p1", "Hello", "p2").thread
    assert [run(party, seat, thread, do="close").status_code for seat in ("p2", "p3", "gm")] == [403, 404, 404]
    assert run(party, "p1", say(party, "p1", "Hello").thread, do="close").status_code == 403
    for sent in (
        {"do": "bring", "who": "p3"},
        {"do": "bring", "who": "p9", "past": "no"},
        {"do": "let-go", "who": "p1"},
    ):
        assert run(party, "p1", thread, **sent).status_code == 422
    replace(party, "p1")
    assert run(party, "p1", thread, do="close").status_code == 302
    assert "brought in by Ann" in readers.who_can_read(thread, party.visit("p2"))


def test_a_closed_scene_takes_no_post_until_it_is_opened_again(party):
    thread = say(party, "gm", "Night falls", title="The gate").thread
    for _ in range(2):
        run(party, "gm", thread, do="close")
    with pytest.raises(Refused, match="closed"):
        post(thread, party.people["p1"], "One more", None)
    run(party, "gm", thread, do="reopen")
    post(thread, party.people["p1"], "One more", None)
    assert [each["event"] for each in read(party, "p2", thread)] == [None, "closed", "reopened", None]


def test_a_scene_is_on_the_home_page_while_it_waits_for_you_or_is_pinned(party):
    thread = say(party, "gm", "Who goes there?", "p1", "p2", title="The gate").thread
    say(party, "gm", "Later", title="Other")

    def home(seat):
        lists = unread.for_home(party.people[seat])
        return [name for name, found in lists.items() for _, each in found if each.title == "The gate"]

    run(party, "gm", thread, do="wait", who=["p1"])
    assert "Scenes waiting for you" in party.browser("p1").get("/").text
    post(thread, party.people["p1"], "Back soon", None, ooc=True)
    assert (home("p1"), home("p2"), home("p3")) == (["awaited"], ["unread"], [])
    post(thread, party.people["p1"], "A friend", None)
    assert home("p1") == []
    say(party, "gm", "Later still", title="Other")
    run(party, "gm", thread, do="pin")
    assert (home("p1"), home("p3")) == (["pinned"], [])
    listed = party.api("p1").get(f"{party.api_url}/threads").json()["threads"]
    assert [each["title"] for each in listed] == ["The table", "The gate", "Other"]
    assert run(party, "gm", thread, do="wait", who=["p3"]).status_code == 422
