import pytest

from postal.reading import Bounce, read_message
from tests.postal.raw_mail import LETTER, mail, multipart, part

OURS = mail(LETTER, From="play@example.net", To="ann@example.org", Subject="Your turn", Message_ID="<t1@example.net>")
DAEMON = "Mail Delivery System <MAILER-DAEMON@example.org>"


def report(*recipients, returned=None):
    status = "Reporting-MTA: dns; mx.example.org\n\n" + "\n\n".join(recipients) + "\n"
    parts = [part("Sorry."), part(status, "message/delivery-status"), returned or part(OURS, "message/rfc822")]
    return multipart("report; report-type=delivery-status", *parts, From=DAEMON)


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied (vacation)"},
        {"Precedence": "bulk"},
        {"X_Autoreply": "yes"},
        {"X_Apple_Action": "VACATION"},
        {"X_Auto_Response_Suppress": "All"},
        {"Return_Path": "<>"},
        {"From": "no-reply@example.org"},
        {"Subject": "Automatic reply: Your turn"},
        {"Subject": "Out of Office AutoReply: Your turn"},
        {"Subject": "AUTO: Ann is away"},
        {"Subject": "Re: Your turn (Out of office)"},
        {"Subject": "=?iso-8859-1?q?R=E9ponse_automatique?= : Your turn"},
        {"Subject": "Abwesenheitsnotiz: Your turn"},
        {"Subject": "自動応答: Your turn"},
    ],
    ids=str,
)
def test_an_absence_notice_is_automatic(headers):
    assert read_message(mail("I am away until Monday.", **headers)).kind == "automatic"


def test_a_notice_that_says_it_is_automatic_is():
    assert read_message(mail("Hello,\nThis is an automated response.")).kind == "automatic"


@pytest.mark.parametrize("kind", ["disposition-notification", "feedback-report"])
def test_receipts_and_abuse_reports_are_automatic(kind):
    assert read_message(multipart("report", part("Seen."), part("A: b", f"message/{kind}"))).kind == "automatic"


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "no"},
        {"X_Auto_Response_Suppress": "DR, OOF, AutoReply"},
        {"Subject": "Re: [Out of Office] Your turn"},
        {"Subject": "Re: Undeliverable: Your turn"},
        {"From": "postmaster@example.org"},
    ],
    ids=str,
)
def test_a_person_is_not_taken_for_a_machine(headers):
    body = "I am out of the office, and your letter was not delivered.\npass\n\n> This is an automatic message."
    assert read_message(mail(body, **headers)).kind == "reply"


def test_a_bounce_that_a_person_attaches_is_their_reply():
    bounce = report("Final-Recipient: rfc822; bob@example.org\nAction: failed")
    assert read_message(multipart("mixed", part("Look."), part(bounce, "message/rfc822"))).kind == "reply"


@pytest.mark.parametrize("returned", ["message/rfc822", "text/rfc822-headers"])
def test_a_standard_report_names_the_address_that_we_wrote_to(returned):
    failed = (
        "Final-Recipient: rfc822; inner@example.com\nOriginal-Recipient: rfc822;<Ann@example.org>\nAction: failed\n"
        "Status: 5.1.1\nDiagnostic-Code: smtp; 550 No such\n  user"
    )
    delivered = "Final-Recipient: rfc822; bob@example.org\nAction: delivered\nStatus: 2.0.0"
    message = read_message(report(delivered, failed, returned=part(OURS, returned)))
    assert (message.kind, message.text) == ("bounce", "")
    assert message.bounce == Bounce("ann@example.org", "550 No such user", "5.1.1", True, "<t1@example.net>")


@pytest.mark.parametrize(("action", "permanent"), [("delayed", False), ("failed", True)])
def test_a_passing_fault_is_permanent_once_the_server_gives_up(action, permanent):
    raw = report(f"Final-Recipient: rfc822; ann@example.org\nAction: {action}\nStatus: 4.4.7")
    assert read_message(raw).bounce.permanent is permanent


def test_a_report_of_success_is_no_bounce():
    assert read_message(report("Final-Recipient: rfc822; ann@example.org\nAction: relayed")).kind == "automatic"


@pytest.mark.parametrize(
    "headers",
    [
        {"From": DAEMON},
        {"From": "MAILER-DAEMON"},
        {"From": "<>"},
        {"From": "post_master@example.org", "Subject": "Notice"},
        {"From": "gateway@example.org", "Subject": "DELIVERY FAILURE: not listed"},
        {"From": "gateway@example.org", "Subject": "Unzustellbar: Your turn"},
        {"From": "gateway@example.org", "X_Failed_Recipients": "ann@example.org"},
        {"From": "gateway@example.org", "Return_Path": "<>"},
        {"From": "no-reply@example.org"},
    ],
    ids=str,
)
def test_a_report_in_prose_is_a_bounce(headers):
    prose = b"Ask postmaster@example.org why mail from play+k3y@example.net stopped.\n\n<ann@example.org>:\n"
    body = prose + b"552 5.2.2 Mailbox full\n\n--- Below this line is a copy.\n\n" + OURS
    bounce = read_message(mail(body, **headers)).bounce
    assert bounce == Bounce("ann@example.org", "552 5.2.2 Mailbox full", "5.2.2", True, "<t1@example.net>")


def test_a_warning_in_prose_is_only_a_delay():
    body = "Mail to ann@example.org has not yet been delivered. We will keep trying."
    bounce = read_message(mail(body, From=DAEMON, In_Reply_To="<t1@example.net>")).bounce
    assert (bounce.recipient, bounce.permanent) == ("ann@example.org", False)
    assert bounce.original_message_id == "<t1@example.net>"
