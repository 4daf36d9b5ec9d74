"""Editing, withdrawing and hiding."""

import pytest

from campaigns.lobby import Refused
from talk import revising, unread
from talk.models import Revision, Whisper
from talk.posting import post
from talk.whispers import Aside
from tests.harness.party import Party
from tests.pictures.files import uploaded
from tests.talk.chat import read, replace, say, thread_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    return Party("wager")


def page_of(party, posted):
    return f"{party.url}talk/{posted.thread.slug}/{posted.number}/"


def change(party, seat, posted, **sent):
    return party.browser(seat).post(page_of(party, posted), sent)


def test_readers_see_an_edit_at_once_and_can_read_what_it_replaced(party):
    posted = say(party, "p1", "I will back you")
    before = unread.posts_heard(party.id, party.people["p2"].pk)
    for _ in range(2):
        assert change(party, "p1", posted, do="edit", text="I may back you").status_code == 302
    assert unread.posts_heard(party.id, party.people["p2"].pk) == before + 1
    bob = party.browser("p2")
    thread = bob.get(party.url + "talk/").text
    assert ("I may back" in thread, "I will back" in thread, ">Edited<" in thread) == (True, False, True)
    assert bob.get(page_of(party, posted)).text.count("I will back you") == 1


@pytest.mark.parametrize("text", ["I leap", "I leap\n/roll 3d6", "/roll 2d6\n/roll 2d6", "/roll 2d6 to win"])
def test_an_edit_cannot_change_add_or_remove_a_roll(party, text):
    refused = change(party, "p1", say(party, "p1", "I leap\n/roll 2d6"), do="edit", text=text)
    assert (refused.status_code, "Leave each /roll line" in refused.text) == (422, True)
    assert f">{text}</textarea>" in refused.text


def test_a_roll_keeps_its_result_through_an_edit_and_a_withdrawal(party):
    posted = say(party, "p1", "I leap\n/roll 2x 9d100")
    (before,), draws = read(party, "p2", posted.thread), party.campaign.draws
    revising.edit(posted, party.people["p1"], "I run\nand leap\n/roll 2x 9d100\nand land")
    posted.refresh_from_db()
    assert [roll["line"] for roll in posted.rolls] == [2, 2]
    change(party, "p1", posted, do="withdraw")
    (after,) = read(party, "p2", posted.thread)
    assert (after["rolls"], after["text"], after["withdrawn"]) == (before["rolls"], "", True)
    assert (party.campaign.draws, Revision.objects.count()) == (draws, 0)
    assert "Withdrawn by its writer" in party.browser("p2").get(party.url + "talk/").text


def test_only_its_writer_changes_a_post_and_only_a_gm_hides_it(party):
    posted = say(party, "p1", "Mine")
    replace(party, "p1")
    for seat, do in [("p1", "edit"), ("p2", "withdraw"), ("gm", "edit"), ("gm", "withdraw"), ("p2", "hide")]:
        assert change(party, seat, posted, do=do, text="Theirs").status_code == 422
    assert read(party, "p2", posted.thread)[0]["text"] == "Mine"


def test_a_hidden_post_leaves_a_marker_and_nothing_else_until_it_is_shown_again(party):
    picture, ann = uploaded(party, "p1"), party.people["p1"]
    posted = post(thread_of(party, "p1"), ann, "Rude\n/roll d6[rude] rudely", None, asides=[Aside(["p2"], "Ruder")])
    revising.edit(posted, ann, f"Rudest {picture.markdown}\n/roll d6[rude] rudely")
    bob = party.browser("p2")
    assert bob.get(picture.get_absolute_url()).status_code == 200
    change(party, "gm", posted, do="hide")
    assert "rude" not in bob.get(party.url + "journal/").text.lower()
    for address in (party.url + "talk/", page_of(party, posted)):
        page = bob.get(address).text
        assert ("Hidden by the GM" in page, "rude" in page.lower()) == (True, False)
    assert bob.get(picture.get_absolute_url()).status_code == 404
    with pytest.raises(Refused, match="hidden"):
        revising.edit(posted, ann, "Back again")
    change(party, "gm", posted, do="show")
    assert "Ruder" in bob.get(party.url + "talk/").text


def test_one_picture_can_be_hidden_and_an_edit_does_not_bring_it_back(party):
    bad, good = uploaded(party, "p1"), uploaded(party, "p1", "blue")
    posted, bob = say(party, "p1", f"{bad.markdown} and {good.markdown}"), party.browser("p2")
    change(party, "gm", posted, do="hide", picture=bad.key)
    revising.edit(posted, party.people["p1"], f"![a [b]](picture:{bad.key}) {bad.markdown} {good.markdown}")
    assert [bob.get(each.get_absolute_url()).status_code for each in (bad, good)] == [404, 200]
    page = bob.get(page_of(party, posted)).text
    assert ("The GM hid this picture" in page, bad.key in page, good.key in page) == (True, False, True)


def test_a_withdrawal_deletes_whispers_and_closes_pictures(party):
    picture = uploaded(party, "p1")
    posted = post(thread_of(party, "p1"), party.people["p1"], "Hm", None, asides=[Aside(["p2"], picture.markdown)])
    sight = [party.browser(seat).get(picture.get_absolute_url()).status_code for seat in ("p2", "p3", "gm")]
    assert sight == [200, 404, 404]
    with pytest.raises(Refused, match="no picture"):
        say(party, "p3", picture.markdown)
    revising.withdraw(posted, party.people["p1"])
    assert party.browser("p2").get(picture.get_absolute_url()).status_code == 404
    assert not Whisper.objects.exists()
