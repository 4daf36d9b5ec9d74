import pytest

from campaigns.models import Job
from moderation.models import Mute
from postal.replies import receive
from talk import posting, threads, unread
from talk.models import Post


def bob_says(table, text, to=None):
    visit = table.party.visit(table.bob)
    thread = threads.thread_for(visit, threads.between(visit, to)) if to else threads.thread_for(visit)
    return posting.post(thread, visit.person, text, key=None)


def test_private_talk_is_mailed_to_its_readers_and_a_reply_posts_only_its_own_words(table):
    said = bob_says(table, "Let us rob the dealer.", to=[table.ann])
    letters = table.office.letters(table.party)
    assert list(letters) == [table.ann]
    assert "Let us rob the dealer." in letters[table.ann].text
    receive(letters[table.ann].reply("Agreed, at dawn.\n/roll 2d6+1"))
    answer = Post.objects.get(number=2)
    assert (answer.thread, answer.text, len(answer.rolls)) == (said.thread, "Agreed, at dawn.\n/roll 2d6+1", 1)
    letters = table.office.letters(table.party)
    assert {seat: each.about for seat, each in letters.items()} == {table.ann: "answer", table.bob: "talk"}
    assert all("Dice: Ann" in each.text for each in letters.values())


@pytest.mark.parametrize("text", ["", "stake odd 4", "stkae odd 4", "say: Good luck\nstake odd 4", "tell Zed: hello"])
def test_neither_a_quote_nor_an_order_sent_to_a_talk_letter_is_published(table, text):
    bob_says(table, "Good evening.")
    assert "nothing was posted" in table.answer_to(text, table.office.letters(table.party)[table.ann]).prose
    assert (Post.objects.count(), table.stakes) == (1, None)


def test_a_refused_post_goes_to_its_own_thread_when_it_is_sent_again(table):
    said = bob_says(table, "What will you do?", to=[table.ann])
    refusal = table.answer_to("stake odd 4", table.office.letters(table.party)[table.ann])
    table.answer_to("say: stake odd 4", refusal)
    assert Post.objects.get(text="stake odd 4").thread == said.thread


@pytest.mark.parametrize(
    ("opening", "audience"), [("Say:", "*"), ("tell bo:", "p1 p2"), ("Tell Bob and the GM:", "gm p1 p2")]
)
def test_a_player_starts_talk_from_any_letter(table, opening, audience):
    table.answer_to(f"{opening} Well met.")
    assert [(post.thread.audience, post.text) for post in Post.objects.all()] == [(audience, "Well met.")]


def test_a_post_that_was_read_on_the_web_is_not_mailed(table):
    said = bob_says(table, "Seen already.", to=[table.ann])
    assert Job.objects.filter(details__about="talk").exists()
    unread.mark_read(said.thread, table.party.people[table.ann], 1)
    assert table.office.collect() == []


def test_a_muted_players_reply_posts_nothing_but_their_order_is_played(table):
    Mute.objects.create(campaign_id=table.party.id, person=table.party.people[table.ann])
    refusal = table.answer_to("say: You are all cheats.")
    assert ("has muted you" in refusal.prose, Post.objects.count()) == (True, 0)
    table.answer_to("stake odd 4", refusal)
    assert table.stakes
