"""A reply is used whole, or its answer names what was left out."""

import email
import email.policy
from types import SimpleNamespace

import pytest
from django.utils import timezone

from postal.content import words
from postal.models import Letter
from postal.reading import REPLY_MARKER, read_message
from postal.replies import left_out, receive
from tabletop.fields import Text
from tabletop.offers import Offer
from talk import posting, threads
from talk.models import Post
from tests.harness.party import Party
from tests.postal.raw_mail import mail, quoted

FOOTER = "This email is confidential. If you are not its recipient, delete it.\nGive Ltd, 4 Odd Street. Tel 555 0100"


def answer_to_body(table, body, letter=None):
    letter = letter or table.letter
    receive(mail(body, From=letter.to, To=letter.mail["Reply-To"]))
    (answer,) = [each for each in table.office.collect() if each.about == "answer"]
    return answer


@pytest.fixture
def talk(table):
    visit = table.party.visit(table.bob)
    posting.post(threads.thread_for(visit), visit.person, "Good evening.", key=None)
    return table.office.letters(table.party)[table.ann]


@pytest.mark.parametrize("between", ["—", "--", "-", "\nAt turn 2 my rival said:\nno more.\n", "\nFrom: Me\nTo: You\n"])
def test_both_halves_of_an_order_are_sealed(table, between):
    answer = table.answer_to(f"stake odd 2\n{between}\nstake even 3")
    assert table.stakes == {"odd": 2, "even": 3}
    assert "Left out" not in answer.text


@pytest.mark.parametrize(
    "rest",
    ["-- \nstake even 3", "-- \neven 3", "--\nFinal", "-- \nAnn\nI stake even 3", "Original message:\nstake even 3"],
)
def test_an_order_that_runs_into_a_signature_or_a_forward_is_refused_whole(table, rest):
    assert "reads like part of your order" in table.answer_to(f"stake odd 2\n{rest}").prose
    assert table.stakes is None


def test_a_command_below_the_letter_joins_those_above_it(table):
    answer_to_body(table, f"Stake odd 2\n\n{quoted(table.letter.text)}\n\nStake even 3\n\n{FOOTER}")
    assert table.stakes == {"odd": 2, "even": 3}


@pytest.mark.parametrize("quote", [quoted, str])
def test_a_command_typed_into_the_quote_stops_the_order(table, quote):
    edited = table.letter.text.replace("What you can send", "stake even 7\nWhat you can send")
    assert "“stake even 7” reads like part" in answer_to_body(table, f"stake odd 2\n\n{quote(edited)}").prose
    assert table.stakes is None


def test_our_deadline_is_no_command_though_its_decision_is_named_like_a_verb(table):
    visit = table.party.visit(table.ann)
    visit.asks = [SimpleNamespace(offers=[Offer("report", "Report", [Text("text", "Text")])])]
    letter = Letter(title="Your turn")
    letter.blocks = [words("Report: due by", at=timezone.now())]
    quote = quoted(f"{REPLY_MARKER}\nYour turn\nReport: due by Friday 1 January, 18:00 UTC.\nReport: All is well.")
    pieces = left_out.pieces_of(visit, letter, read_message(mail(quote)))
    assert [piece.text for piece in pieces] == ["Report: All is well."]


def test_a_letter_quoted_with_no_mark_at_all_is_never_run(table):
    unmarked = table.letter.text.partition("\n")[2]
    assert "no mark of a quote" in answer_to_body(table, f"Thanks\n{unmarked}").prose
    assert table.stakes is None


@pytest.mark.parametrize("quote", [quoted, str])
def test_a_signature_and_a_footer_are_named_and_stop_no_order(table, quote):
    answer = answer_to_body(table, f"stake odd 2\n-- \nAnn Lee\n07700 900123\n\n{quote(table.letter.text)}\n\n{FOOTER}")
    assert table.stakes == {"odd": 2}
    assert "A signature: “Ann Lee 07700 900123”" in answer.prose
    assert "Below the quoted letter: “This email is confidential." in answer.prose


def test_a_posts_receipt_says_what_was_posted_to_whom_and_what_was_not(table, talk):
    words = "A rider comes.\n\nFrom: Ann\nTo: Bob\nDate: Spring 1901\n\nWe hold."
    reply = email.message_from_bytes(talk.reply(f"> An old saying\n\n{words}"), policy=email.policy.default)
    reply.set_content(f"{reply.get_content()}\n{FOOTER}")
    reply.add_attachment(b"x", "image", "png", filename="map.png")
    receive(reply.as_bytes())
    receipt = table.office.letters(table.party)[table.ann].prose
    assert Post.objects.get(number=2).text == words
    for wanted in ("Everyone in the campaign", "| We hold.", "“map.png”: That", "“An old saying”", "Tel 555 0100"):
        assert wanted in receipt


def test_a_refusal_names_the_attachment_that_was_not_read(table):
    reply = email.message_from_bytes(table.letter.reply("See the file."), policy=email.policy.default)
    reply.add_attachment("stake odd 2", filename="orders.txt")
    receive(reply.as_bytes())
    assert "never read: orders.txt" in table.office.collect()[0].prose


@pytest.mark.parametrize("greeting", ["Hi,\n\n", "Hello all!\n", "Good evening, friends\n\n", "Hi Bob, "])
def test_a_greeting_before_tell_leaves_the_post_private(table, talk, greeting):
    receipt = table.answer_to(f"{greeting}tell Bob: I will back you.", talk)
    assert [(each.thread.audience, each.text) for each in Post.objects.filter(seat=table.ann)] == [
        ("p1 p2", "I will back you.")
    ]
    assert "Only Ann and Bob can read this" in receipt.prose
    assert "Your greeting" in receipt.prose


PRIVATE = [
    "Well played.\n\ntell Bob: {}",
    "Well played. Tell Bob: {}",
    "Well played, and please tell\nBob: {}",
    "Well played.\n**tell the GM:** {}",
    "Well played.\ntell Bbo: {}",
    "Well played.\ntell Zed: {}",
    "Well played.\npetition: {}",
    "Hi,\ntell Rob: {}",
    "tel Bob: {}",
    "tlel Bob: {}",
    "tellBob: {}",
    "tell Bob {}",
    "tell Bob, {}",
    "Tell Bob - {}",
    "tell: Bob {}",
    "- tell Bob; {}",
    "/w Bob {}",
    "Well played. whisper to Bob: {}",
    "Well played.\nwhisper Zed: {}",
    "Well played.\nwisper Bob: {}",
    "Well played.\nwhisper Bob {}",
    "PM Bob: {}",
    "To Bob: {}",
    "say to Bob: {}",
    "say: Well played.\ntell Bob: {}",
    "say: tell Bob: {}",
    "tell GM: Well played.\ntell Bob: {}",
    "tell Bob: {}\nsay: Well played.",
    "open petition: May I?\ntell Bob: {}",
    "tell Ann: {}",
    "tell him: {}",
    "tell me and Bob: {}",
    "twll Bob {}",
    "tel Zed: {}",
    "Bob only: {}",
    "Well played. [Bob only] {}",
    "Just for Bob: {}",
    "@Bob (private): {}",
    "GM only - {}",
    "Well played.\n\nNote to the GM\n{}",
    "Hi,\nPetition - {}",
]


@pytest.mark.slow
def test_a_private_line_is_never_posted_with_the_rest(table, talk):
    for text in PRIVATE:
        assert "nothing was posted" in table.answer_to(text.format("I will back you."), talk).prose, text
    assert Post.objects.count() == 1


def test_talk_that_only_uses_the_word_is_posted(table, talk):
    for text in [
        "I tell you: we march.",
        "Tell me: why?",
        "Well Bob: you win.",
        "Time will tell.",
        "Sell Bob a horse.",
        "Bob only has one horse: mine.",
        "Who is left? Just Bob.",
    ]:
        table.answer_to(text, talk)
        assert Post.objects.filter(text=text, thread__audience="*").exists(), text
    table.answer_to("say: Tell Bob that he is late.", talk)
    assert Post.objects.filter(text="Tell Bob that he is late.").exists()


def test_a_name_that_is_the_writers_own_is_not_taken_for_a_longer_one(table):
    table.party.campaign.seats.filter(key=table.bob).update(name="Annabel")
    assert "doesn't name one player" in table.answer_to("tell Ann: Remember this.").prose


def test_private_talk_among_orders_is_neither_played_nor_posted(table):
    assert "separate letters" in table.answer_to("stake odd 2\n\ntell Bob: next time I will\n\nstake even 3").prose
    assert (table.stakes, Post.objects.count()) == (None, 0)


def test_a_roll_whose_reason_is_a_word_of_the_game_is_no_order(office):
    party = Party("throne-war", 3)
    office.collect()
    visit = party.visit("p2")
    posting.post(threads.thread_for(visit), visit.person, "Roll for it.", key=None)
    receive(office.letters(party)["p1"].reply("/roll 1d20 +2 psyche\n/r 2d6 + 1 warfare"))
    assert len(Post.objects.get(number=2).rolls) == 2


@pytest.mark.parametrize(
    ("text", "sealed"),
    [
        ("bid psyche 40\n—\nbid pattern 50", "Psyche 40, Pattern 50"),
        ("bid pattern 50\n\nOn turn 2 my rival said:\nenough.\n\nbid psyche 40", "Psyche 40, Pattern 50"),
        ("bid psyche 40\nbid psyche 41, pattern 50", None),
        ("bid psyche 40\nwarfair 7 more\nbid pattern 50", None),
        ("bid psyche 9000\nbid pattern 50", None),
    ],
)
def test_a_bid_that_is_illegal_alone_joins_the_rest_of_its_order(office, text, sealed):
    party = Party("throne-war", 3)
    receive(office.letters(party)["p1"].reply(text))
    order = party.ask("p1").order
    assert (order and order.lines) == (sealed and [f"Bids: {sealed}"])
