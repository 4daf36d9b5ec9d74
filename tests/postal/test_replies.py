from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import game_cache
from campaigns.models import Member, Prompt
from postal.models import Arrival, Letter
from postal.reading import MAX_BYTES, MessageTooLarge
from postal.replies import Outcome, receive
from postal.replies.receiving import MOST_REFUSALS_RUNNING
from tabletop.fields import Choice, Option
from tabletop.offers import Offer
from tests.postal.raw_mail import mail, multipart, part
from tests.tabletop import wager


def next_round(table):
    for seat in (table.ann, table.bob):
        table.party.play(seat, "stake")
    table.party.run_jobs()
    table.office.collect()


def test_a_reply_is_played_and_its_one_receipt_repeats_what_was_understood(table):
    receive(table.letter.reply("Hello all,\n\nSTAKE  od 4\n\nAnn", Message_ID="<mine@example.org>"))
    (receipt,) = table.office.collect()
    assert table.stakes == {"odd": 4}
    for wanted in ("stake odd 4", table.party.ask(table.ann).order.receipt, "Hello all,"):
        assert wanted in receipt.text
    assert receipt.mail["In-Reply-To"] == "<mine@example.org>"
    assert receipt.mail["References"].startswith(table.letter.mail["References"])
    table.answer_to("stake even 2", receipt)
    assert table.stakes == {"even": 2}


def test_the_same_message_twice_acts_once_and_is_answered_once(table):
    raw = table.letter.reply(f"give {table.bob} 2")
    assert [receive(raw), receive(b"Received: by another route\n" + raw)] == [Outcome.ANSWERED, Outcome.REPEATED]
    assert (table.coins, len(table.office.collect())) == (8, 1)


def test_several_commands_are_played_together(table):
    table.answer_to(f"give {table.bob} 1\nstake odd 2\ngive {table.bob} 1\nstake even 3 final")
    assert (table.coins, table.stakes, table.party.ask(table.ann).order.move.final) == (8, {"odd": 2, "even": 3}, True)


@pytest.mark.parametrize(
    ("second", "why", "nearest"),
    [
        ("stkae odd 4", "stake", "stake odd 4"),
        ("stake odd 7, even 1", "Seven on odd is unlucky. (W1)", "stake even 1"),
        ("stake odd 10", "1 more than your 9", "stake"),
    ],
)
def test_one_bad_line_is_named_with_the_nearest_command_and_nothing_is_played(table, second, why, nearest):
    answer = table.answer_to(f"give {table.bob} 1\n{second}")
    assert (table.coins, table.stakes) == (10, None)
    assert f"Line 2, “{second}”" in answer.prose
    assert why in answer.prose
    assert f"nearest valid command is: {nearest}" in answer.prose
    table.answer_to("stake odd 1", answer)
    assert table.stakes == {"odd": 1}


def test_a_second_command_never_silently_replaces_the_first(table):
    assert "Line 1 already answers" in table.answer_to("stake odd 1\nstake odd 2").prose
    assert table.stakes is None


def test_a_later_line_cannot_be_used_to_see_a_roll_without_keeping_it(table, monkeypatch):
    monkeypatch.setattr(wager.Give, "take", lambda self, at, seat, move: at.d6("luck"))
    assert "must be the last command" in table.answer_to(f"give {table.bob} 1\nstake odd 1").prose
    assert table.party.campaign.draws == 0
    table.answer_to(f"stake odd 1\ngive {table.bob} 1")
    assert table.party.campaign.draws == 1


@pytest.mark.parametrize("text", ["", "Good luck, everyone!", "> stake odd 4"])
def test_nothing_quoted_is_run_though_the_letter_holds_examples(table, text):
    assert "No command was found" in table.answer_to(text).prose
    assert table.party.campaign.seq == 1


def test_our_own_html_quoted_whole_is_never_run(table):
    heads = {"From": table.letter.to, "To": table.letter.mail["Reply-To"]}
    for opening in ("", "<blockquote>", "<hr><b>From:</b> Regnal<br><b>Sent:</b> Monday<br>"):
        receive(mail(f"<div>Thanks</div>{opening}{table.letter.html}", "text/html; charset=utf-8", **heads))
    assert table.party.campaign.seq == 1
    html = part(
        f"<p>stake odd&nbsp;3</p><p>Envoyé de mon iPhone</p>{table.letter.html}".encode("cp1252", "ignore"),
        "text/html; charset=windows-1252",
    )
    receive(multipart("mixed", html, part("stake odd 9", Content_Disposition="attachment"), **heads))
    assert table.stakes == {"odd": 3}


def test_a_late_reply_is_refused_whole_and_never_played_in_the_next_round(table):
    next_round(table)
    answer = table.answer_to(f"stake odd 4\ngive {table.bob} 1")
    assert "“Stakes” had closed" in answer.prose
    assert (table.stakes, table.coins) == (None, 10)
    table.answer_to("stake odd 4", answer)
    assert table.stakes == {"odd": 4}


@pytest.mark.slow
def test_help_and_status_work_from_any_letter_even_after_the_end(table):
    next_round(table)
    assert "a number from 1 to 10" in table.answer_to("help").prose
    assert "You have 10 coins." in table.answer_to("Status please").prose
    next_round(table)
    assert "is the richest" in table.answer_to("status").prose
    assert "no move for you" in table.answer_to("help").prose
    assert "had closed" in table.answer_to("stake odd 1").prose


def test_a_reply_that_lay_in_the_mailbox_does_not_undo_a_later_order(table):
    earlier = timezone.now() - timedelta(minutes=10)
    for minutes, coins in [(0, 1), (1, 2)]:
        receive(table.letter.reply(f"stake odd {coins}"), earlier + timedelta(minutes=minutes))
    assert table.stakes == {"odd": 2}
    table.party.play(table.ann, "stake", on={"even": 5})
    assert receive(table.letter.reply("stake odd 3"), earlier + timedelta(minutes=2)) == Outcome.REFUSED
    assert table.stakes == {"even": 5}


def test_a_reply_needs_the_token_and_the_seats_own_sender_and_strangers_get_no_answer(table):
    rival = table.first[table.bob]
    for sender in ("mallory@example.com", rival.to, f'"{table.letter.to}" <mallory@example.com>'):
        receive(table.letter.reply("stake odd 4", From=sender))
    assert [(each.to, "wasn't read" in each.prose) for each in table.office.collect()] == [(table.letter.to, True)]
    assert "wasn't read" in table.answer_to("stake odd 4", To="play@example.net").prose
    guessed = mail("stake odd 4", From=table.letter.to, To=f"play+{'a' * 24}@example.net")
    assert (receive(guessed), table.office.collect()) == (Outcome.STRANGER, [])
    assert table.party.campaign.seq == 1
    shouted = {"From": table.letter.to.upper(), "To": table.letter.mail["Reply-To"].upper()}
    table.answer_to("stake odd 4", **shouted, Reply_To="mallory@example.com", Cc="eve@example.com")
    assert table.stakes == {"odd": 4}


def test_a_replaced_player_can_neither_play_nor_look(table):
    Member.objects.filter(person=table.party.people[table.ann]).delete()
    for text in ("stake odd 4", "status"):
        answer = table.answer_to(text)
        assert "no longer in this campaign" in answer.prose
        assert "coins" not in answer.text
    assert table.party.campaign.seq == 1


def test_an_auto_reply_is_neither_played_nor_answered(table):
    assert receive(table.letter.reply("stake odd 4", Auto_Submitted="auto-replied")) == Outcome.AUTOMATIC
    assert (table.stakes, table.office.collect()) == (None, [])


@pytest.mark.slow
def test_a_machine_that_passes_for_a_person_is_not_answered_for_ever(table):
    letters, answers = [table.letter], 0
    while letters and answers < 50:
        receive(letters[0].reply("Thank you for your message."))
        letters = table.office.collect()
        answers += len(letters)
    assert answers == MOST_REFUSALS_RUNNING


@pytest.mark.slow
@pytest.mark.parametrize("returned", [True, False])
def test_a_bounce_reaches_the_gm_once_and_ends_when_the_player_writes(table, returned):
    status = f"Reporting-MTA: dns; mx\n\nFinal-Recipient: rfc822; {table.letter.to}\nAction: failed\nStatus: 5.2.2\n"
    parts = [part("stake odd 4"), part(status + "Diagnostic-Code: smtp; 552 Mailbox full\n", "message/delivery-status")]
    parts += [part(table.letter.raw, "message/rfc822")] * returned
    report = multipart("report", *parts, From="MAILER-DAEMON@example.org", To="play@example.net", Subject="Undelivered")
    assert [receive(report), receive(report)][0] == Outcome.BOUNCE
    assert {seat: each.about for seat, each in table.office.letters(table.party).items()} == {"gm": "bounce"}
    manage = f"{table.party.url}manage/"
    assert "Mailbox full" in table.party.browser("gm").get(manage).text
    assert table.stakes is None
    table.answer_to("status")
    assert "Mailbox full" not in table.party.browser("gm").get(manage).text


def test_a_message_over_10_mb_is_refused_and_its_player_told(table):
    with pytest.raises(MessageTooLarge):
        receive(table.letter.reply("stake odd 4") + b"x" * MAX_BYTES)
    assert "larger than 30 MB" in table.office.letters(table.party)[table.ann].prose
    assert table.stakes is None


def test_a_move_is_kept_only_with_its_receipt(table, monkeypatch):
    raw = table.letter.reply("stake odd 4")
    with monkeypatch.context() as patch:
        patch.setattr("postal.outbox.post", lambda letter: Letter.objects.create(code=None))
        with pytest.raises(Exception, match=r"(?i)not.null"):
            receive(raw)
    assert (table.stakes, Arrival.objects.count(), Prompt.objects.filter(awaited=True).count()) == (None, 0, 2)
    assert receive(raw) == Outcome.ANSWERED


def test_a_bug_in_the_rules_is_answered_and_changes_nothing(table, monkeypatch):
    monkeypatch.setattr(wager.Give, "take", lambda *_: 1 / 0)
    assert "The server failed" in table.answer_to(f"give {table.bob} 1").prose
    assert table.party.campaign.seq == 1


def test_help_lists_every_choice_that_a_turn_letter_cuts_short(table, monkeypatch):
    towns = Choice("town", "Town", [Option(f"town{number}", f"Town{number}") for number in range(40)])
    monkeypatch.setattr(wager.Stakes, "offers", lambda step, view: [Offer("visit", "Visit", [towns])])
    monkeypatch.setattr(wager.Wager, "bot", lambda *_: None)
    game_cache.game_of(table.party.campaign).forget_views()
    assert ["town39" in table.answer_to(text).text.lower() for text in ("status", "help")] == [False, True]
