"""Replies count in the order in which they reached the mail system, whatever the order of delivery."""

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import permutations

import pytest
from django.utils import timezone

from postal.arrival_time import last_received
from postal.replies import Outcome, answers, receive
from tests.harness.party import Party
from tests.postal.providers import stamped

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


@pytest.mark.parametrize(
    ("stamp", "expected"),
    [
        ("by mx (Postfix)\r\n\tid 1; Mon,  4 Jan 2027 13:00:00 +0100 (CET)", NOON),
        ("by mxa.mailgun.org with ESMTP id 5e;\n Mon, 04 Jan 2027 12:00:00 -0000 (UTC)", NOON),
        ("by mx.sendgrid.net with SMTP id t5 Mon, 04 Jan 2027 12:00:00 +0000 (UTC)", NOON),
        ("from x (helo=1 Jan 2000 00:00:00 GMT) by mx for <é@x>; 4 Jan 2027 07:00 EST", NOON),
        ("by mx; 31 Feb 2027 12:00:00 +0000", None),
        ("by mx", None),
    ],
)
def test_only_the_last_servers_stamp_is_believed(stamp, expected):
    forged = "Received: by me; 1 Jan 2100 00:00:00 +0000\nDate: 1 Jan 2100 00:00:00 +0000"
    raw = f"From ann@example.org  Fri Jan  1 00:00:00 2100\nDelivered-To: a@b\nReceived: {stamp}\n{forged}\n\nHi"
    assert last_received(raw.encode()) == expected


@pytest.mark.parametrize("order", list(permutations([1, 2, 3])))
def test_the_last_reply_to_reach_the_mail_system_stands_though_they_came_a_second_apart(table, order):
    start = ago(600)
    for coins in order:
        receive(stamped(table.letter.reply(f"stake odd {coins}"), start + timedelta(seconds=coins)))
    assert table.stakes == {"odd": 3}


def test_a_delayed_reply_does_not_replace_an_order_from_the_web_whatever_its_sender_wrote(table):
    soon = timezone.now() + timedelta(hours=1)
    raw = stamped(stamped(table.letter.reply("stake odd 1", Date=format_datetime(soon)), soon), ago(2))
    table.party.play(table.ann, "stake", on={"even": 5})
    assert (receive(raw), table.stakes) == (Outcome.REFUSED, {"even": 5})
    assert (receive(stamped(table.letter.reply("stake odd 2"), ago(0))), table.stakes) == (Outcome.ANSWERED, {"odd": 2})


def test_a_newer_reply_that_is_played_while_an_older_is_being_read_stands(table, monkeypatch):
    deed_for = answers.deed_for

    def overtaken(*arguments, **options):
        deed = deed_for(*arguments, **options)
        monkeypatch.undo()
        receive(table.letter.reply("stake odd 2"), ago(60))
        return deed

    monkeypatch.setattr(answers, "deed_for", overtaken)
    assert receive(table.letter.reply("stake odd 1"), ago(120)) == Outcome.REFUSED
    assert table.stakes == {"odd": 2}


def test_moves_that_add_up_are_all_played_in_any_order(table):
    table.party.play(table.ann, "give", to=table.bob, coins=1)
    for seconds in (60, 120):
        assert receive(table.letter.reply(f"give {table.bob} 2"), ago(seconds)) == Outcome.ANSWERED
    assert table.coins == 5


@pytest.mark.slow
def test_a_delayed_reply_does_not_replace_a_newer_standing_order(office):
    party = Party("civilized", 2)
    seat, letter = next(iter(office.letters(party).items()))

    def after(way, seconds):
        receive(letter.reply(f"battles {way}"), ago(seconds))
        return party.visit(seat).view.world.battle_ways[seat] == "table"

    assert [after("table", 200), after("cards", 300), after("cards", 100)] == [True, True, False]
    party.play(seat, "battles", by="table")
    assert [after("cards", 50), after("cards", 0)] == [True, False]
