"""Replies fetched from a real IMAP server."""

from datetime import timedelta
from urllib.parse import quote

import pytest
from django.utils import timezone

from campaigns import jobs
from campaigns.models import Prompt
from postal.hosts import Host
from postal.mailbox import LONGEST_HOLD, POLL, state_of
from postal.models import Arrival, Mailbox
from postal.reading import MAX_BYTES
from tests.postal.dovecot import PASSWORD
from tests.postal.post_office import make_due
from tests.postal.raw_mail import mail


def poll(table):
    make_due(POLL)
    return table.office.collect()


def pass_the_deadline(table):
    Prompt.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    make_due("advance")
    jobs.sweep("game")


def test_the_poll_plays_a_reply_once_and_leaves_other_mail_alone(table, inbox):
    inbox.deliver(mail("Dinner on Sunday?"))
    inbox.deliver(b"not mail at all")
    inbox.deliver(table.letter.reply(f"give {table.bob} 2"), flags=r"(\Seen)")
    inbox.deliver(table.letter.reply("stake odd 4"))
    assert [letter.about for letter in poll(table)] == ["answer", "answer"]
    assert (table.coins, table.stakes) == (8, {"odd": 4})
    assert (inbox.search("UNSEEN"), inbox.search("ALL")) == ([1, 2], [1, 2, 3, 4])
    assert poll(table) == []
    Mailbox.objects.update(validity=1, last_uid=99)
    inbox.deliver(table.letter.reply("stake even 1"))
    assert len(poll(table)) == 1
    assert (table.coins, table.stakes) == (8, {"even": 1})


@pytest.mark.parametrize(("scheme", "port"), [("imaps", "tls_port"), ("imap+tls", "port")])
def test_over_tls_a_reply_is_read_only_from_a_trusted_host(table, inbox, dovecot, settings, monkeypatch, scheme, port):
    def problem_at(host):
        settings.REGNAL_IMAP_URL = f"{scheme}://{inbox.user}:{quote(PASSWORD, safe='')}@{host}:{getattr(dovecot, port)}"
        poll(table)
        return state_of(Host.at(settings.REGNAL_IMAP_URL)).problem

    inbox.deliver(table.letter.reply("stake odd 4"))
    assert "isn't trusted (self-signed" in problem_at("127.0.0.1")
    monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificate))
    assert "isn't trusted (Hostname mismatch" in problem_at("localhost")
    assert table.stakes is None
    assert (problem_at("127.0.0.1"), table.stakes) == ("", {"odd": 4})


def test_a_message_over_10_mb_is_refused_and_the_next_is_read(table, inbox):
    inbox.deliver(table.letter.reply("stake odd 4") + (b"x" * 999 + b"\n") * (MAX_BYTES // 1000))
    inbox.deliver(table.letter.reply("status"))
    assert [letter.mail["Subject"] for letter in poll(table)] == ["[Not played] The trial", "[Status] The trial"]
    assert table.stakes is None


def test_a_reply_in_the_mailbox_before_the_deadline_is_played_at_it(table, inbox):
    reached = timezone.now().replace(microsecond=0) - timedelta(minutes=5)
    inbox.deliver(table.letter.reply("stake odd 4"), at=reached)
    table.party.play(table.bob, "stake")
    pass_the_deadline(table)
    assert table.coins in (6, 14)
    assert Arrival.objects.get().reached == reached
    assert "missed" not in " ".join(passage.text for passage in table.party.visit("gm").journal()[0])


def test_a_deadline_waits_for_a_mailbox_that_is_down_but_not_for_ever(table, inbox, settings):
    settings.REGNAL_IMAP_URL = f"imap://{inbox.user}:wrong@127.0.0.1:{inbox.port}"
    pass_the_deadline(table)
    assert table.party.campaign.seq == 1
    assert "refused the sign-in" in Mailbox.objects.get().problem
    Mailbox.objects.update(failing_since=timezone.now() - LONGEST_HOLD)
    pass_the_deadline(table)
    assert table.party.campaign.seq > 1
    settings.REGNAL_IMAP_URL = inbox.url
    poll(table)
    assert Mailbox.objects.get().failing_since is None


def test_a_mail_server_puts_a_campaigns_letters_in_one_thread(table, inbox):
    for letter in (table.letter, table.answer_to("stake odd 1"), table.answer_to("nonsense")):
        inbox.deliver(letter.raw)
    with inbox.client() as client:
        for method in ("REFERENCES", "ORDEREDSUBJECT"):
            threads = client.thread(method, "UTF-8", "ALL")[1][0]
            assert threads.replace(b" ", b"") in (b"(1(2)(3))", b"((1)(2)(3))")
