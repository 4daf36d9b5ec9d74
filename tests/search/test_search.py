"""Search, on whichever database the tests use."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns import jobs
from campaigns.models import Job
from history.undo import undo
from library import editing
from search import finding, indexing
from search.models import Document
from talk import revising, scenes
from talk.posting import post
from talk.whispers import Aside
from tests.archives.files import Arrived, exported, leave, regnal
from tests.harness.party import Party
from tests.harness.secrecy import comparable
from tests.library.shelf import write
from tests.talk.chat import replace, say, thread_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    return Party("wager")


def ask(party, seat, query, **more):
    return party.api(seat).get(f"{party.api_url}/search", {"q": query, **more})


def hits(party, seat, query, **more):
    return [each["text"] for each in ask(party, seat, query, **more).json()["hits"]]


def test_talk_the_library_and_the_journal_are_found_and_each_hit_opens(party):
    say(party, "p1", "I have **gifts**: who gives?")
    write(party, "gm", "The mint", "Where all give freely", "*")
    party.play("p1", "give", to="p2", coins=2)
    found = ask(party, "p2", "give").json()["hits"]
    assert list(dict.fromkeys(each["source"] for each in found)) == ["library", "talk", "journal"]
    assert [each["text"] for each in found[:2]] == ["Where all give freely", "I have gifts: who gives?"]
    bob = party.browser("p2")
    assert all("give" in bob.get(each["url"]).text for each in found)
    assert "<mark>gives</mark>" in bob.get(f"{party.url}search/?q=give").text


def test_case_and_accents_count_for_nothing_and_every_word_is_needed(party):
    text = "ÉOWYN’s Straße runs by Łódź, Sø and ΟΔΌΣ to the black road 東京都 2d6"
    say(party, "p1", text)
    for query in [
        "eowyn",
        "E\u0301owyn's",
        "STRASSE lodz",
        "so",
        "οδος",
        '"black road"',
        "“Black roads”",
        "bla*",
        "東京",
        "2D6",
    ]:
        assert hits(party, "p2", query) == [text], query
    for query in ["eowyn white", '"road black"', "bla", "京東", "", "*", '" OR NOT (', "eowyn OR x", "words : eowyn"]:
        assert hits(party, "p2", query) == [], query
    assert ask(party, "p2", "x" * 201).status_code == 422


def test_any_text_can_be_searched_for_and_finds_itself(party):
    visit = party.visit("p2")
    posted = say(party, "p1", "Start")

    @settings(max_examples=40, deadline=None, derandomize=True)
    @given(st.text(max_size=12))
    def check(text):
        posted.text = f"anchor {text}".replace("\0", " ")
        posted.save()
        indexing.follow_post(posted)
        query = posted.text.replace("*", " ")
        assert len(finding.find(visit, query, "talk").found[0].hits) == 1

    check()


def test_users_text_stays_text_and_a_spoiler_stays_hidden(party):
    say(party, "p1", "<script>butler</script> ||did it||")
    page = party.browser("p2").get(f"{party.url}search/", {"q": 'butler"><script>'}).text
    assert ("<script>" in page, "&lt;<mark>script</mark>&gt;<mark>butler" in page, "did it" in page) == (
        False,
        True,
        False,
    )


@pytest.mark.slow
def test_twin_campaigns_that_differ_in_secrets_give_the_same_results(party, monkeypatch):
    monkeypatch.setattr(finding, "HITS_A_PAGE", 2)
    monkeypatch.setattr("search.matching.ROWS_AT_ONCE", 2)
    twin, sights = Party("wager", like=party), []
    for each, secret in [(party, "odd jewel"), (twin, "")]:
        for number in range(3):
            asides = [Aside(["p2"], secret)] if secret else []
            post(thread_of(each, "p1"), each.people["p1"], f"An odd one, {number}", None, asides=asides)
            post(thread_of(each, "p1"), each.people["p1"], "Nothing", None, asides=asides)
            if secret:
                say(each, "p1", secret, "p2", "gm")
        write(each, "gm", "Odd things", f"For all\n:::gm\n{secret or 'none'}\n:::", "*")
        write(each, "gm", "Plans", secret, "p2")
        each.play("p1", "stake", on={"odd" if secret else "even": 1})
        cleo, sight = each.browser("p3"), []
        for query in ("odd", "jewel", "odd jewel", "even"):
            for page in (1, 2):
                sight += [ask(each, "p3", query, page=page).text]
                sight += [cleo.get(f"{each.url}search/", {"q": query, "page": page}).text]
        slug = each.campaign.pages.get(title="Odd things").slug
        sights.append([comparable(each, text).replace(slug, "PAGE") for text in sight])
    assert sights[0] == sights[1]
    assert hits(party, "p3", "odd one") == ["An odd one, 2", "An odd one, 1"]
    assert hits(party, "p3", "odd one", page=2) == ["An odd one, 0"]
    assert [len(hits(party, seat, "jewel")) for seat in ("p2", "gm")] == [3, 4]
    assert "journal" in [each["source"] for each in ask(party, "p1", "odd").json()["hits"]]


def test_results_follow_the_cast_and_the_seat(party):
    thread = say(party, "p1", "Old jewel", "p2").thread
    scenes.bring_in(thread, party.people["p1"], "p3", with_the_past=False)
    post(thread, party.people["p1"], "New jewel", None, cast="p1 p2 p3")
    assert hits(party, "p3", "jewel") == ["New jewel"]
    old = replace(party, "p2")
    assert hits(party, "p2", "jewel") == ["New jewel", "Old jewel"]
    party.campaign.members.create(person=old)
    party.people["old"] = old
    assert hits(party, "old", "jewel") == []


def test_edits_withdrawals_and_hiding_are_followed_and_leave_the_index(party):
    ann = party.people["p1"]
    posts = [say(party, "p1", f"Jewel {word}\n/roll d6 for the jewel") for word in ("one", "two", "three")]
    page = write(party, "gm", "Lore", "A jewel", "*")
    assert len(hits(party, "p2", "jewel")) == 4
    revising.edit(posts[0], ann, "Crown\n/roll d6 for the jewel")
    revising.withdraw(posts[1], ann)
    revising.hide(posts[2], party.gm)
    editing.edit(party.visit("gm"), page, editing.Wording("Lore", "A crown"), 1)
    assert [len(hits(party, "p2", query)) for query in ("jewel", "crown", "one", "three")] == [1, 2, 0, 0]
    assert Document.objects.filter(words__contains="jewel").count() == 1
    revising.show_again(posts[2], party.gm)
    editing.delete(party.visit("gm"), page.slug)
    assert [len(hits(party, "p2", query)) for query in ("jewel three", "crown")] == [1, 1]


def test_erased_words_leave_the_index(party):
    say(party, "p2", "Regrettable")
    write(party, "p2", "Diary", "Regrettable", "*")
    assert len(hits(party, "p1", "regrettable")) == 2
    leave(party.people["p2"], erase_words="on")
    assert not Document.objects.filter(words__contains="regrettable").exists()


def test_an_undone_entry_is_not_found(party):
    seq = party.play("p1", "give", to="p2", coins=3)
    before = ask(party, "p2", "3").json()["hits"]
    undo(party.id, party.people["p1"], seq)
    after = ask(party, "p2", "3").json()["hits"]
    assert [any(each["url"].endswith(f"entry={seq}") for each in found) for found in (before, after)] == [True, False]


def test_nothing_is_indexed_until_someone_searches_and_a_job_finishes_a_long_history(party, monkeypatch):
    for number in range(4):
        say(party, "p1", f"Jewel {number}", *["p2"] * (number % 2))
    assert not Document.objects.exists()
    monkeypatch.setattr(indexing, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(indexing, "SECONDS_A_TURN", -1)
    assert "still being indexed" in party.browser("p2").get(f"{party.url}search/?q=jewel").text
    jobs.sweep("post")
    assert not Job.objects.filter(kind=indexing.INDEX).exists()
    assert ask(party, "p2", "jewel").json()["complete"]
    assert hits(party, "p2", "jewel") == ["Jewel 3", "Jewel 2", "Jewel 1", "Jewel 0"]


def test_an_imported_campaign_is_searched_apart_from_its_original(party, tmp_path):
    say(party, "gm", "Jewel")
    hits(party, "gm", "jewel")
    copy = Arrived(exported(party, tmp_path))
    say(party, "gm", "Jewel again")
    assert (hits(copy, "gm", "jewel"), len(hits(party, "gm", "jewel"))) == (["Jewel"], 2)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_search_works_after_a_restore(party, tmp_path):
    say(party, "p1", "Jewel kept")
    hits(party, "p2", "jewel")
    regnal("backup", tmp_path / "backup.gz")
    say(party, "p1", "Jewel lost")
    hits(party, "p2", "jewel")
    regnal("restore", tmp_path / "backup.gz")
    say(party, "p1", "Jewel new")
    assert hits(party, "p2", "jewel") == ["Jewel new", "Jewel kept"]
