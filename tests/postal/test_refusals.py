"""Only a refusal of the recipient is a bounce. The wordings follow those that providers are reported to use."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from postal import checkup
from postal.models import Letter, State, Subscription
from postal.refusals import Fault, fault_of
from postal.replies import receive
from tests.harness.party import Party, browser_of, new_person
from tests.postal.post_office import REPLY_ADDRESS, make_due

QUOTA = "550 5.4.5 Daily user sending limit exceeded. For more information on Gmail sending limits go to"
NOT_OWNED = "553 5.7.1 <play@example.net>: Sender address rejected: not owned by user me@example.net"
NOT_VERIFIED = "554 Message rejected: Email address is not verified. The following identities failed the check"
OURS = [
    QUOTA,
    NOT_OWNED,
    NOT_VERIFIED,
    "550 5.1.0 <play@example.net>: Sender address rejected: User unknown in virtual mailbox table",
    "553 5.1.8 <ann@example.org>... Domain of sender address play@example.net does not exist",
    "550 Sender verify failed",
    "550 5.1.8 Access denied, bad outbound sender",
    "550 5.1.90 Your message can't be sent because you've reached your daily limit for message recipients",
    "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException.MapiExceptionShutoffQuotaExceeded",
    "554 5.7.1 <ann@example.org>: Recipient address rejected: Email Sending Quota Exceeded",
    "554 5.7.1 <ann@example.org>: Relay access denied",
    "554 5.7.1 Service unavailable; Client host [192.0.2.1] blocked using zen.spamhaus.org",
    "550 5.7.26 This mail has been blocked because the sender is unauthenticated.",
    "550 5.4.6 Unusual sending activity detected. Please try after sometime.",
    "550 Domain example.net has exceeded the max emails per hour (3/2 (150%)) allowed. Message discarded.",
    "You have reached a limit for sending mail. Your message was not sent.",
    "550 The from address does not match a verified Sender Identity.",
    "530 5.7.0 Must issue a STARTTLS command first",
    "452 4.5.3 Too many recipients",
    "454 Throttling failure: Daily message quota exceeded",
]
THEIRS = [
    "550 5.1.1 <sender@spam.example>: Recipient address rejected: User unknown in relay recipient table",
    "550 5.1.1 The email account that you tried to reach does not exist.",
    "550 5.2.1 The email account that you tried to reach is inactive.",
    "550 5.4.1 Recipient address rejected: Access denied.",
    "550 5.1.10 RESOLVER.ADR.RecipientNotFound; Recipient not found by SMTP address lookup",
    "553 5.1.3 The recipient address <ann@> is not a valid RFC 5321 address.",
    "552 5.2.2 The email account that you tried to reach is over quota.",
    "450 4.1.2 <ann@example.invalid>: Recipient address rejected: Domain not found",
    "550 Requested action not taken: mailbox unavailable",
    "550 No such user here",
    "550 Unrouteable address",
    "550 Mailbox size limit exceeded",
    "554 delivery error: dd This user doesn't have a yahoo.com account",
]
UNCLEAR = [
    "554 5.7.1 <ann@example.org>: Recipient address rejected: Access denied",
    "451 4.3.5 <ann@example.org>: Recipient address rejected: Server configuration problem",
    "550 Requested action not taken: mailbox unavailable Failure sending mail. Try again later",
    "554 Transaction failed at 10.5.1.1",
    "552 Quota exceeded",
    "retry timeout exceeded",
    "554 5.4.14 Hop count exceeded - possible mail loop",
]


@pytest.mark.parametrize(
    ("replies", "fault"), [(OURS, Fault.SENDER), (THEIRS, Fault.RECIPIENT), (UNCLEAR, Fault.UNKNOWN)]
)
def test_a_refusal_is_read_for_whose_fault_it_is(replies, fault):
    assert {reply: fault_of(reply) for reply in replies} == dict.fromkeys(replies, fault)


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def bounced():
    return Subscription.objects.exclude(bounced=None).count()


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["RCPT", "DATA"])
@pytest.mark.parametrize("reply", [QUOTA, NOT_OWNED, NOT_VERIFIED, "554 Transaction failed", "451 4.3.0 Not now"])
def test_a_letter_that_is_refused_for_the_servers_fault_waits_and_the_owner_is_told(office, stage, reply):
    party = Party("wager", 2)
    if stage == "RCPT":
        office.refusals = {person.email: reply for person in party.people.values()}
    else:
        office.verdict = lambda letter: reply
    assert office.collect() == []
    with later(days=30):
        assert office.collect() == []
        assert ({letter.state for letter in Letter.objects.all()}, bounced()) == ({State.WAITING}, 0)
        finding = checkup.outgoing()
        assert (finding.verdict, reply in finding.words) == ("mend", True)
        assert reply[:9] in browser_of(new_person("Olga", is_superuser=True)).get("/mail/setup/").text
        office.refusals, office.verdict = {}, lambda letter: None
        make_due("send-mail")
        assert [letter.about for letter in office.collect()].count("turn") == 2
    assert checkup.outgoing().verdict == "ok"


def test_the_doctor_finds_a_sender_who_is_refused_only_at_rcpt(office):
    office.refusals = {REPLY_ADDRESS: NOT_OWNED}
    assert "won't send mail from play@example.net" in checkup.outgoing().words
    office.refusals = {REPLY_ADDRESS: "550 5.1.1 No such user"}
    assert checkup.outgoing().verdict == "ok"


def test_a_full_mailbox_has_five_days_that_do_not_count_the_servers_own_outage(office):
    party = Party("wager", 2)
    office.close()
    office.collect()
    office.open()
    office.refusals = {party.people["p1"].email: "452 4.2.2 Mailbox full"}
    with later(days=6):
        office.collect()
        assert (bounced(), checkup.outgoing().verdict) == (0, "ok")
    with later(days=12):
        assert [letter.about for letter in office.collect()] == ["bounce"]


def test_a_letter_refused_for_its_content_waits_and_holds_up_no_other(office):
    party = Party("wager", 2)
    office.verdict = lambda letter: letter.about == "turn" and "554 5.7.1 Message rejected under suspicion of SPAM"
    office.collect()
    party.play("p1", "stake")
    assert [letter.about for letter in office.collect()] == ["receipt"]
    assert Letter.objects.filter(about="turn", state=State.WAITING).count() == 2


def report_on(letter, diagnosis):
    return (
        f"From: MAILER-DAEMON@example.net\nTo: {REPLY_ADDRESS}\nSubject: Undelivered Mail Returned to Sender\n"
        f"In-Reply-To: {letter.mail['Message-ID']}\n\n"
        f"Final-Recipient: rfc822; {letter.to}\nAction: failed\nDiagnostic-Code: smtp; {diagnosis}\n"
    ).encode()


@pytest.mark.slow
def test_letters_that_keep_coming_back_do_not_multiply(table):
    sent, counts = [table.letter], []
    for day in range(1, 6):
        with later(days=day):
            for letter in sent:
                receive(report_on(letter, QUOTA))
        with later(days=day, hours=13):
            sent = [letter for letter in table.office.collect() if letter.to == table.letter.to]
        assert sent[0].about == "turn"
        counts.append(len(sent))
    assert counts[-1] == counts[1]


def test_a_letter_that_comes_back_for_the_senders_quota_goes_again(table):
    receive(report_on(table.letter, QUOTA))
    assert (table.office.collect(), bounced()) == ([], 0)
    assert QUOTA in checkup.outgoing().words
    with later(hours=1):
        (again,) = [letter for letter in table.office.collect() if letter.about == "turn"]
    assert (again.to, again.example) == (table.letter.to, table.letter.example)
    receive(report_on(table.letter, "retry timeout exceeded"))
    assert bounced() == 1
