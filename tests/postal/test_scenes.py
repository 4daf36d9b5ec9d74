"""Characters, whispers and a changing cast, by mail."""

import pytest

from campaigns.models import Job
from postal.models import Letter, State
from postal.notices import write_letter
from tabletop.characters import Character
from talk import revising, scenes
from talk.models import Post
from talk.posting import post
from talk.whispers import Aside
from tests.talk.chat import say, thread_of


@pytest.fixture
def talk(table, monkeypatch):
    """Ann's letter from the table's own thread."""
    characters = {table.ann: [Character("c", "Corwin of Amber")]}
    monkeypatch.setattr(table.party.campaign.hosted.rules, "characters", lambda view, seat: characters.get(seat, []))
    say(table.party, table.bob, "Good evening.")
    return table.office.letters(table.party)[table.ann]


def latest():
    made = Post.objects.latest("at")
    whispers = [(each.to, each.text) for each in made.whispers.all()]
    return made.thread.audience, made.voice, made.ooc, made.text, whispers


def test_a_reply_can_be_in_character_or_out_and_can_whisper(table, talk):
    for text, expected in {
        "as Corwin: I draw.": ("*", "Corwin of Amber", False, "I draw.", []),
        "Say as corwin:\nI draw.": ("*", "Corwin of Amber", False, "I draw.", []),
        "tell Bob as Corwin: Yield.": ("p1 p2", "Corwin of Amber", False, "Yield.", []),
        "OOC: Away until Monday.": ("*", "", True, "Away until Monday.", []),
        "As the sun sets on Kolvir: dusk.": ("*", "", False, "As the sun sets on Kolvir: dusk.", []),
        "say: As for me: no.": ("*", "", False, "As for me: no.", []),
        "whisper to Bob: Alone.": ("p1 p2", "", False, "Alone.", []),
        "I bow.\nwhisper Bob: Now.\n\nAnd fast.\nWhisper to the GM: I lie.": (
            *("*", "", False, "I bow."),
            [("p2", "Now.\n\nAnd fast."), ("gm", "I lie.")],
        ),
    }.items():
        receipt = table.answer_to(text, talk)
        assert latest() == expected, receipt.prose
    assert "A whisper, only to Bob" in receipt.prose


def test_a_reply_whose_voice_or_listener_is_in_doubt_is_refused(table, talk):
    for text in [
        "as Corwn: I draw.",
        "say as Bleys: I draw.",
        "I bow.\nwhisper Bbo: Now.",
        "I bow.\nwhisper Bob: Now.\ntell GM: I lie.",
        "I bow.\nwhisper Bob: Now.\nsay: And to all.",
        "say: whisper Bob: Now.",
        "I cross the long hall, and when nobody at all is looking I lean in and\nwhisper to Bob: now.",
    ]:
        assert "nothing was posted" in table.answer_to(text, talk).prose, text
    assert Post.objects.count() == 1


def test_a_whisper_is_mailed_only_to_its_listener_and_a_bare_reply_to_it_is_refused(table):
    party = table.party
    post(thread_of(party, table.bob), party.people[table.bob], "Hm.", None, asides=[Aside([table.ann], "Kill him.")])
    letters = table.office.letters(party)
    assert [seat for seat, letter in letters.items() if "Kill him" in letter.text] == [table.ann]
    assert "held a whisper" in table.answer_to("Gladly.", letters[table.ann]).prose
    table.answer_to("say: A fine day.", letters[table.ann])
    assert [each.text for each in Post.objects.order_by("number")] == ["Hm.", "A fine day."]


def test_a_reply_is_refused_once_if_the_cast_has_grown_since_its_letter(table):
    thread = say(table.party, table.bob, "Between us.", table.ann).thread
    letter = table.office.letters(table.party)[table.ann]
    scenes.bring_in(thread, table.party.people[table.bob], "gm", with_the_past=True)
    assert "Between us." in table.office.letters(table.party)["gm"].text
    refusal = table.answer_to("The GM cheats.", letter)
    assert ("now includes the GM" in refusal.prose, thread.posts.count()) == (True, 2)
    table.answer_to("say: Welcome.", refusal)
    assert thread.posts.get(number=3).text == "Welcome."


def test_a_scene_that_waits_sends_a_letter_whose_reply_ends_the_wait(table):
    thread = say(table.party, table.bob, "Well?", table.ann, title="The gate").thread
    table.office.letters(table.party)
    scenes.wait_for(thread, table.party.people[table.bob], [table.ann])
    letters = table.office.letters(table.party)
    assert (list(letters), "is waiting for you" in letters[table.ann].prose) == ([table.ann], True)
    table.answer_to("I knock.", letters[table.ann])
    thread.refresh_from_db()
    assert (thread.waiting, thread.length) == ("", 2)


def test_letters_not_yet_sent_follow_an_edit_and_lose_what_is_hidden_or_withdrawn(table):
    party, bob = table.party, table.party.people[table.bob]
    posts = [say(party, table.bob, text) for text in ("Hasty", "Rude", "Rash")]
    for job in Job.objects.filter(details__about="talk"):
        write_letter(job)
    assert Letter.objects.filter(about="talk", state=State.WAITING, person=party.people[table.ann]).count() == 3
    revising.edit(posts[0], bob, "Measured")
    revising.hide(posts[1], party.gm)
    revising.withdraw(posts[2], bob)
    sent = table.office.collect()
    assert sent
    assert all("Measured" in letter.text for letter in sent)
    assert not any(word in str(each.content) for each in Letter.objects.all() for word in ("Hasty", "Rude", "Rash"))


def test_asking_for_help_in_a_private_scene_doesnt_send_the_next_post_to_the_table(table):
    say(table.party, table.bob, "Between us.", table.ann)
    helped = table.answer_to("help", table.office.letters(table.party)[table.ann])
    table.answer_to("say: I will betray Cleo.", helped)
    assert latest()[0::3] == ("p1 p2", "I will betray Cleo.")


def test_a_player_can_be_addressed_by_the_name_of_their_one_character(table, talk, monkeypatch):
    characters = {table.bob: [Character("b", "Benedict of Avalon")]}
    monkeypatch.setattr(table.party.campaign.hosted.rules, "characters", lambda view, seat: characters.get(seat, []))
    table.answer_to("tell Benedict: Yield.", talk)
    assert latest() == ("p1 p2", "", False, "Yield.", [])
    table.answer_to("I bow.\nwhisper Benedict of Avalon: Now.", talk)
    assert latest() == ("*", "", False, "I bow.", [("p2", "Now.")])
    table.answer_to("say: I bow again.\ntell Benedict: Run.", talk)
    assert not Post.objects.filter(text__contains="Run").exists()
    refusal = Letter.objects.filter(about="answer").latest("pk")
    assert ("in the same thread" in str(refusal.content), "whole table" in str(refusal.content)) == (True, False)
