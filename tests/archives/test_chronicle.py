import re

import pytest

from archives.chronicle import chapters
from campaigns.models import Job
from history.rewind import rewind
from pictures import arms
from rulings.ruling import make_ruling
from tabletop.offers import Move
from talk import posting
from talk.models import Thread
from talk.whispers import Aside
from tests.archives.files import Arrived, exported, leave, say
from tests.harness import party as harness
from tests.harness.party import Party
from tests.pictures.files import uploaded

pytestmark = pytest.mark.django_db
MARKUP = "</style><script>A</script>"


@pytest.fixture
def party(monkeypatch):
    monkeypatch.setattr(harness, "NAMES", [MARKUP, "Bob", "Cleo"])
    party = Party("wager")
    party.play("p2", "give", to="p3", coins=4)
    rewind(party.id, party.gm, 1, "Bob misread the rule.")
    make_ruling(party.id, party.gm, [Move(verb="grant", args={"to": "p3", "coins": 2})], f"Fair play {MARKUP}")
    say(party, "p1", f"**Well** played {MARKUP} ![x](https://example.org/x.png)")
    say(party, "p1", "A plot.", "p1 p2")
    party.play_on()
    return party


def test_the_chronicle_tells_the_whole_story_and_needs_nothing_else(party):
    response = party.browser("p3").get(f"{party.url}journal/chronicle.html")
    assert response["Content-Disposition"] == 'attachment; filename="the-trial-chronicle.html"'
    text = response.getvalue().decode()
    assert re.findall(r"<h2>(Round \d)", text) == ["Round 1", "Round 2"]
    assert text.count('class="face d6"') == 2
    assert "Bob gives 4." in re.search(r'<details class="aside undone">.*?</details>', text, re.S)[0]
    ruled = re.findall(r'<div class="ruled">.*?</ol>', text, re.S)
    assert [("Bob misread" in each, "Fair play" in each) for each in ruled] == [(True, False), (False, True)]
    assert "<strong>Well</strong> played &lt;/style&gt;" in text
    assert party.campaign.head in text
    assert [words for words in ("A plot.", "<script", "<img", "<link") if words in text] == []
    assert set(re.findall(r'url\("?(.{5})', text)) == {"data:"}


def test_a_chapter_that_is_written_in_pieces_reads_the_same(party, monkeypatch):
    def read():
        text = party.browser("p3").get(f"{party.url}journal/chronicle.html").getvalue().decode()
        return text.count("<section"), re.findall(r'<h2>.*?</h2>|<li><a .*?</li>|<li class="line.*?</li>', text, re.S)

    whole = read()
    monkeypatch.setattr(chapters, "CHARACTERS_A_PIECE", 40)
    sections, parts = read()
    assert (sections > whole[0], parts) == (True, whole[1])


def book_for(party, seat="p3"):
    return party.browser(seat).get(f"{party.url}journal/chronicle.html").getvalue().decode()


def agree(party, seat, thread, **sent):
    page = f"{party.url}journal/chronicle/"
    return party.browser(seat).post(page, {"scene": thread.slug, **(sent or {"agree": "1"})}).status_code


def test_a_private_scene_goes_in_as_far_as_all_its_writers_agree_and_a_whisper_never(party):
    say(party, "p1", "At the mill.", "gm p1 p2", "The mill")
    thread, bob = Thread.objects.get(title="The mill"), party.people["p2"]
    posting.post(thread, bob, "I come alone.", None, asides=[Aside(["gm"], "With a knife.")])
    assert [agree(party, seat, thread) for seat in ("p1", "p3", "gm")] == [302, 404, 404]
    assert [job.details["person"] for job in Job.objects.filter(name__endswith=":chronicle")] == [str(bob.pk)]
    assert "mill" not in book_for(party, "p1")
    agree(party, "p2", thread)
    posting.post(thread, bob, "Afterwards.", None)
    agree(party, "p2", thread)
    book = book_for(party, "gm")
    assert [words in book for words in ("At the mill.", "I come alone.", "knife", "Afterwards.")] == [1, 1, 0, 0]
    assert book == book_for(party, "p3")
    agree(party, "p1", thread, keep_out="1")
    assert "mill" not in book_for(party)
    agree(party, "p1", thread)
    leave(bob)
    assert "mill" not in book_for(party)


def test_the_writers_of_an_imported_scene_can_agree_from_their_new_accounts(party, tmp_path):
    copy = Arrived(exported(party, tmp_path))
    writer, thread = copy.people["p1"], copy.campaign.threads.get(audience="p1 p2")
    writer.name = "A substitute"
    writer.save()
    assert agree(copy, "p1", thread) == 404
    writer.name = MARKUP
    writer.save()
    assert (agree(copy, "p1", thread), "A plot." in book_for(copy)) == (302, True)


def test_the_book_holds_the_public_pictures_and_no_other(party):
    public, secret, shield = (uploaded(party, "p1", colour) for colour in ("green", "black", "gold"))
    say(party, "p1", public.markdown)
    say(party, "p1", secret.markdown, "p1 p2")
    arms.set_arms(party.visit("p1"), party.visit("p1").seat, shield)
    book = book_for(party, "p1")
    assert [each.copy_at("small").data_url in book for each in (public, secret, shield)] == [True, False, True]
    assert set(re.findall(r'\b(?:src|href)="(#|.{5})', book)) == {"data:", "#", "https"}


def test_a_chapter_shows_the_position_in_its_own_phase_and_not_the_next(party, monkeypatch):
    rules = type(party.campaign.hosted.rules)
    view = rules.view
    monkeypatch.setattr(
        rules, "view", lambda own, table, who: view(own, table, who).model_copy(update={"me": table.phase})
    )
    monkeypatch.setattr(rules, "picture", lambda own, view: f"Drawn in {view.me}")
    assert re.findall(r"<figure>Drawn in ([^<]*)<figcaption>([^<]*)", book_for(party)) == [("Round 1", "Round 1")]
