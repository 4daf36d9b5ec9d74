"""Two campaigns that differ only in their whispers, and what travels in an export."""

import io
import zipfile

import pytest

from archives.exporting import write_members_copy
from campaigns.models import Job, Member
from postal.conversation import talk_letter
from talk import revising, scenes, unread
from talk.models import Post, Revision, Whisper
from talk.posting import post
from talk.whispers import Aside
from tests.archives.files import Arrived, exported, leave, own_data
from tests.harness.party import Party
from tests.harness.secrecy import assert_looks_the_same, comparable
from tests.talk.chat import read, say, thread_of

pytestmark = pytest.mark.django_db


def members_copy(party, seat):
    file = io.BytesIO()
    write_members_copy(party.visit(seat), file)
    return zipfile.ZipFile(file).read("talk.jsonl").decode()


@pytest.mark.slow
@pytest.mark.parametrize("seat", ["p3", "gm"])
def test_a_whisper_and_its_edits_leave_no_trace_for_anyone_else(seat):
    party = Party("wager")
    twin, sights = Party("wager", like=party), []
    for each, asides in [(party, [Aside(["p2"], "Ruin Cleo")]), (twin, [])]:
        first = post(thread_of(each, "p1", title="The feast"), each.people["p1"], "To us all", None, asides=asides)
        say(each, "p2", "Later", title="The hunt")
        revising.edit(first, each.people["p1"], "To us all", {0: "Ruin Cleo slowly"})
        visit = each.visit(seat)
        letter = talk_letter(visit, 0, {"post": first.pk})
        sight = [
            unread.posts_heard(each.id, visit.person.pk),
            [(one.title, one.unread) for one in unread.threads_of(visit)],
            Job.objects.filter(campaign=each.id).count(),
            (letter.content, letter.details["whispered"]),
            [one | {"at": 0} for one in read(each, seat, first.thread)],
            each.browser(seat).get(f"{first.thread.get_absolute_url()}1/").text,
        ]
        sights.append([comparable(each, str(part)) for part in sight])
    assert sights[0] == sights[1]
    assert read(party, "p2", thread_of(party, "p1", title="The feast"))[0]["edited"]
    assert "Ruin" not in party.browser(seat).get("/account/data.json").getvalue().decode()
    assert_looks_the_same(party, twin, seat)


def test_a_members_copy_has_no_whisper_and_nothing_hidden_or_withdrawn():
    party = Party("wager")
    ann = party.people["p1"]
    post(thread_of(party, "p1"), ann, "Kept", None, asides=[Aside(["p2"], "Secret")])
    rude, rash = say(party, "p1", "Secret\n/roll d6 secretly"), say(party, "p1", "Secret")
    revising.edit(rude, ann, "Secret too\n/roll d6 secretly")
    revising.hide(rude, party.gm)
    revising.withdraw(rash, ann)
    party.play_on()
    talk = members_copy(party, "p3")
    assert (talk.count("\n"), "Kept" in talk, "secret" in talk.lower()) == (3, True, False)


def test_a_scene_moves_to_another_server_whole(tmp_path):
    party = Party("wager")
    ann, thread = party.people["p1"], thread_of(party, "p1", "p2", title="Plot")
    revising.edit(post(thread, ann, "One", None, asides=[Aside(["p2"], "Psst")]), ann, "Uno", {0: "Hush"})
    scenes.bring_in(thread, ann, "gm", with_the_past=False)
    revising.hide(post(thread, ann, "Rude", None, ooc=True, cast="gm p1 p2"), party.gm)
    scenes.wait_for(thread, ann, ["p2"])
    say(party, "p1", "The same cast and title again", "p2", title="Plot")
    copy = Arrived(exported(party, tmp_path))

    def stored(campaign):
        def rows(found):
            names = [field.name for field in found.model._meta.fields if not (field.primary_key or field.is_relation)]
            return sorted(map(repr, found.values_list(*(name for name in names if name != "key"))))

        revisions = Revision.objects.filter(post__thread__campaign=campaign)
        found = [
            Post.objects.filter(thread__campaign=campaign),
            Whisper.objects.filter(post__thread__campaign=campaign),
        ]
        return [rows(each) for each in (campaign.threads.all(), *found, revisions, revisions.filter(whisper=None))]

    assert stored(copy.campaign) == stored(party.campaign)


def test_erasing_ones_words_takes_whispers_and_earlier_versions_too():
    party = Party("wager")
    bob = party.people["p2"]
    revising.edit(post(thread_of(party, "p2"), bob, "One", None, asides=[Aside(["p1"], "Psst")]), bob, "Uno")
    mine = own_data(party.browser("p2"))
    assert ([each["text"] for each in mine["whispers"]], len(mine["replaced_by_edits"])) == (["Psst"], 1)
    leave(bob, erase_words="on")
    assert (Whisper.objects.count(), Revision.objects.count()) == (0, 0)


def test_a_co_gm_who_plays_hears_no_whisper_between_the_gm_and_a_rival():
    party = Party("wager")
    Member.objects.filter(person=party.people["p3"]).update(co_gm=True)
    for writer, hearer in [("gm", "p1"), ("p1", "gm")]:
        made = post(thread_of(party, writer), party.people[writer], "Hm", None, asides=[Aside([hearer], "Cleo lies")])
    heard = {seat: [len(each["whispers"]) for each in read(party, seat, made.thread)] for seat in party.people}
    assert heard == {"gm": [1, 1], "p1": [1, 1], "p2": [0, 0], "p3": [0, 0]}
    assert party.api("p3").get(f"{party.api_url}/search?q=lies").json()["hits"] == []


def test_a_gm_who_plays_hears_a_whisper_to_the_gm():
    party = Party("wager", gm_plays=True)
    made = post(thread_of(party, "p2"), party.people["p2"], "Hm", None, asides=[Aside(["gm"], "A question")])
    assert [len(read(party, seat, made.thread)[0]["whispers"]) for seat in ("p1", "p2", "p3")] == [1, 1, 0]
