"""Replies fetched from a real IMAP server."""

from datetime import timedelta
from urllib.parse import quote

import pytest
import time_machine
from django.utils import timezone

from campaigns import jobs
from campaigns.models import Prompt
from postal import checkup, health, mailbox
from postal.hosts import Host
from postal.mailbox import POLL, state_of
from postal.models import Arrival, Mailbox
from postal.reading import MAX_BYTES
from tests.postal.dovecot import FOREIGN_PASSWORD, FOREIGN_USER, PASSWORD, Dovecot, Inbox
from tests.postal.post_office import Table, make_due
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


@pytest.mark.slow
@pytest.mark.parametrize("days", [1, 40])
def test_a_deadline_waits_for_a_mailbox_however_long_it_is_down(table, inbox, settings, days):
    settings.REGNAL_IMAP_URL = f"imap://{inbox.user}:wrong@127.0.0.1:{inbox.port}"
    inbox.deliver(table.letter.reply("stake odd 4"))
    poll(table)
    with time_machine.travel(timezone.now() + timedelta(days=days)):
        pass_the_deadline(table)
        assert table.party.campaign.seq == 1
        assert "refused the sign-in" in Mailbox.objects.get().problem
        settings.REGNAL_IMAP_URL = inbox.url
        poll(table)
    assert (table.stakes, Mailbox.objects.get().failing_since) == ({"odd": 4}, None)


@pytest.fixture(scope="module", params=["no-after", "disconnect-immediately"])
def failing_dovecot(request):
    with Dovecot() as server:
        yield server.start(fetch_failure=request.param)


def test_a_message_that_the_server_cannot_read_blocks_no_other_and_is_played_once_it_can(
    table, failing_dovecot, settings
):
    inbox = Inbox(failing_dovecot, "play")
    settings.REGNAL_IMAP_URL = inbox.url
    inbox.deliver(table.letter.reply("stake odd 4"))
    inbox.deliver(table.first[table.bob].reply("stake even 2"))
    (damaged,) = inbox.files_with("stake odd 4\n\nOn")
    damaged.chmod(0)
    assert [letter.to for letter in poll(table)] == [table.first[table.bob].to]
    assert (checkup.incoming().verdict, "UID 1 in “INBOX”" in checkup.incoming().words) == ("mend", True)
    pass_the_deadline(table)
    assert table.party.visit("gm").waiting_on == [table.ann]
    damaged.chmod(0o600)
    poll(table)
    assert (table.stakes, health.troubles()) == ({"odd": 4}, [])


@pytest.mark.slow
def test_a_round_does_not_lock_while_a_message_that_cannot_be_read_may_change_an_order(
    office, failing_dovecot, settings
):
    table, inbox = Table(office, grace_minutes=10), Inbox(failing_dovecot, "play")
    settings.REGNAL_IMAP_URL = inbox.url
    table.answer_to("stake odd 4")
    table.party.play(table.bob, "stake")
    inbox.deliver(table.letter.reply("stake even 3"))
    (damaged,) = inbox.files_with("stake even 3\n\nOn")
    damaged.chmod(0)
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        table.party.run_jobs()
        assert table.party.campaign.phase == "Round 1"
        damaged.chmod(0o600)
        poll(table)
    assert table.stakes == {"even": 3}


def test_a_message_that_meets_a_bug_holds_only_its_own_campaign_until_it_is_deleted(table, inbox, monkeypatch):
    other = Table(table.office)
    inbox.deliver(mail("Dinner on Sunday?"))
    inbox.deliver(table.letter.reply("stake odd 4"))
    monkeypatch.setattr(mailbox, "receive", lambda *_: 1 / 0)
    assert [mailbox.read_before_locking(each.party.id) for each in (table, other)] == [True, False]
    assert len(health.troubles()) == 2
    with inbox.client() as client:
        client.store("1:2", "+FLAGS", r"(\Deleted)")
        client.expunge()
    assert (mailbox.read_before_locking(table.party.id), health.troubles()) == (False, [])


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["Unwanted", "Spam", "Junk E-mail", "INBOX.Junk"])
def test_a_reply_filed_as_junk_is_played_and_the_folder_is_left_as_it_was(table, inbox, folder):
    inbox.deliver(mail("Cheap watches"), folder=folder)
    inbox.deliver(table.letter.reply(f"give {table.bob} 2"), folder=folder)
    inbox.deliver(table.letter.reply(f"give {table.bob} 3"), folder="Trash")
    assert [letter.about for letter in poll(table)] == ["answer"]
    assert (inbox.search("UNSEEN", folder), inbox.search("ALL")) == ([1, 2], [])
    assert folder in checkup.incoming().words
    assert (poll(table), table.coins) == ([], 8)


def test_replies_in_the_inbox_and_the_junk_are_played_in_the_order_they_came(table, inbox):
    start = timezone.now().replace(microsecond=0) - timedelta(minutes=5)
    times = [start + timedelta(minutes=minutes) for minutes in range(4)]
    for at, folder in zip(times, ["Spam", "INBOX", "Spam", "INBOX"], strict=True):
        inbox.deliver(table.letter.reply(f"give {table.bob} 1"), at=at, folder=folder)
    poll(table)
    assert [each.reached for each in Arrival.objects.order_by("pk")] == times


def test_a_password_need_not_be_ascii(office, dovecot, settings):
    def finding(password):
        settings.REGNAL_IMAP_URL = f"imap://{FOREIGN_USER}:{quote(password)}@127.0.0.1:{dovecot.port}"
        return checkup.incoming()

    assert finding(FOREIGN_PASSWORD).verdict == "ok"
    assert "refused the sign-in" in finding("wröng").words


def test_a_mail_server_puts_a_campaigns_letters_in_one_thread(table, inbox):
    for letter in (table.letter, table.answer_to("stake odd 1"), table.answer_to("nonsense")):
        inbox.deliver(letter.raw)
    with inbox.client() as client:
        for method in ("REFERENCES", "ORDEREDSUBJECT"):
            threads = client.thread(method, "UTF-8", "ALL")[1][0]
            assert threads.replace(b" ", b"") in (b"(1(2)(3))", b"((1)(2)(3))")
