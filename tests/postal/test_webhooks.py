import json
from datetime import timedelta
from urllib.parse import urlencode

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from postal import checkup, webhook_state
from postal.models import Arrival, Subscription
from postal.reading import MAX_BYTES
from regnal.asgi import application
from talk.models import Post
from tests.postal.providers import ANYMAIL, StandIn, credentials, mailgun_form, provider, resend, ses, sns, stamped
from tests.postal.raw_mail import mail
from tests.postal.test_mailbox import pass_the_deadline

pytestmark = pytest.mark.filterwarnings("ignore::anymail.exceptions.AnymailWarning")


@pytest.fixture(autouse=True)
def stand_in(settings, monkeypatch):
    """Whatever Anymail would ask of a provider, it asks of this."""
    with StandIn() as server:
        settings.ANYMAIL = ANYMAIL | {"RESEND_API_URL": server.url}
        amazon = {"ENDPOINT_URL": server.url, "ACCESS_KEY_ID": "id", "SECRET_ACCESS_KEY": "key"}
        for name, value in (amazon | {"DEFAULT_REGION": "eu-west-1", "EC2_METADATA_DISABLED": "true"}).items():
            monkeypatch.setenv(f"AWS_{name}", value)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


def minutes_ago(minutes):
    return timezone.now().replace(microsecond=0) - timedelta(minutes=minutes)


def postmark(table, text, client=None):
    parsed = {
        "FromFull": {"Email": table.letter.to, "Name": "Ann"},
        "ToFull": [{"Email": "someone@example.org", "Name": ""}],
        "OriginalRecipient": table.letter.mail["Reply-To"],
        "Subject": "Re: [Your turn] The trial",
        "TextBody": text,
        "Headers": [{"Name": "Message-ID", "Value": "<one@example.org>"}],
    }
    return (client or provider()).post("/mail/postmark/inbound/", parsed, "application/json").status_code


def mailgun(raw, key="signing-key", multipart=True, at=None):
    form = mailgun_form(raw, key, at)
    if multipart:
        values = {name: value if isinstance(value, bytes) else value.encode() for name, value in form.items()}
        field = b'--edge\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n'
        body = b"".join(field % (name.encode(), value) for name, value in values.items()) + b"--edge--\r\n"
    else:
        body = urlencode(form)
    kind = "multipart/form-data; boundary=edge" if multipart else "application/x-www-form-urlencoded"
    return provider().generic("POST", "/mail/mailgun/inbound_mime/", body, kind).status_code


def test_a_parsed_message_is_played_once_by_its_envelopes_recipient(table):
    assert [postmark(table, f"Grüße,\n\ngive {table.bob} 2") for _ in range(2)] == [200, 200]
    assert table.coins == 8
    assert "Grüße" in table.office.letters(table.party)[table.ann].text


def test_nothing_is_taken_without_the_secret_or_with_a_wrong_signature(table, settings):
    assert [postmark(table, "stake odd 4", provider(secret)) for secret in ("", "hook:guess")] == [401, 401]
    assert mailgun(table.letter.reply("stake odd 4"), key="guess") == 400
    assert provider().post("/mail/postmark/inbound/", "{", "application/json").status_code == 400
    assert provider().post("/mail/nobody/inbound/").status_code == 404
    settings.ANYMAIL = {}
    assert postmark(table, "stake odd 4", provider("")) == 404
    assert table.stakes is None


@pytest.mark.parametrize("multipart", [True, False])
def test_a_raw_message_keeps_its_charset(table, multipart):
    heads = {"From": table.letter.to, "To": table.letter.mail["Reply-To"]}
    raw = mail("say: Привет".encode("koi8-r"), "text/plain; charset=koi8-r", **heads)
    assert mailgun(raw, multipart=multipart) == 200
    assert Post.objects.get().text == "Привет"


@pytest.mark.slow
@pytest.mark.parametrize(("size", "stakes"), [(5_000_000, {"odd": 4}), (MAX_BYTES, None)])
def test_a_large_message_is_taken_up_to_30_mb(table, size, stakes):
    heads = f"From: {table.letter.to}\nTo: {table.letter.mail['Reply-To']}\nContent-Type: multipart/mixed; boundary=b\n"
    raw = f"{heads}\n--b\n\nstake odd 4\n--b\nContent-Type: image/png\n\n".encode() + (b"A" * 999 + b"\n") * (
        size // 1000
    )
    assert mailgun(raw + b"A" * 999 + b"\n--b--\n") == 200
    assert table.stakes == stakes


def test_a_providers_bounce_reaches_the_gm(table):
    event = {"RecordType": "Bounce", "Type": "HardBounce", "Email": table.letter.to, "Details": "550 No such user"}
    assert provider().post("/mail/postmark/tracking/", event, "application/json").status_code == 200
    assert Subscription.objects.get(bounced__isnull=False).bounce_reason == "No such user"


def received_by_resend(stand_in, raw, at, **options):
    about = {"raw": {"download_url": f"{stand_in.url}/raw?key=k3y"}}
    stand_in.files["/emails/receiving/1"] = json.dumps(about).encode()
    stand_in.files["/raw?key=k3y"] = raw
    event = {"type": "email.received", "created_at": at.isoformat(), "data": {"email_id": "1"}}
    return resend("inbound", event, **options)


def posted(path, body):
    return provider().post(f"/mail/{path}/inbound/", body, "application/json").status_code


ROUTES = {
    "mailgun": lambda _, raw, at: mailgun(raw, at=at),
    "mailgun, signed again": lambda _, raw, at: mailgun(stamped(raw, at)),
    "postmark": lambda _, raw, at: posted("postmark", {"RawEmail": stamped(raw, at).decode()}),
    "ses": lambda _, raw, at: ses(raw, at),
    "resend": received_by_resend,
}


@pytest.mark.parametrize("route", ROUTES)
def test_a_retried_webhook_never_replaces_a_newer_order(table, stand_in, route):
    def post(text, minutes):
        raw = table.letter.reply(text, Date="Fri, 1 Jan 2100 00:00:00 +0000")
        assert ROUTES[route](stand_in, raw, minutes_ago(minutes)) == 200
        return table.stakes

    assert post("stake odd 2", 20) == {"odd": 2}
    assert post("stake odd 1", 30) == {"odd": 2}
    assert "That one stands" in table.office.collect()[-1].prose
    assert post("stake odd 3", 10) == {"odd": 3}
    table.party.play(table.ann, "stake", on={"even": 5})
    assert post("stake odd 4", 5) == {"even": 5}


def test_a_providers_own_time_beats_any_header(table):
    at = minutes_ago(5)
    assert ses(stamped(table.letter.reply("stake odd 4"), minutes_ago(90)), at) == 200
    assert Arrival.objects.get().reached == at


def test_ses_is_subscribed_to_and_its_message_fetched_from_s3(table, stand_in):
    topic = {"TopicArn": "arn:aws:sns:eu-west-1:1:replies", "Token": "t0ken"}
    assert sns("inbound", kind="SubscriptionConfirmation", **topic) == 503
    stand_in.files["/"] = b"<ConfirmSubscriptionResponse><ConfirmSubscriptionResult/></ConfirmSubscriptionResponse>"
    assert sns("inbound", kind="SubscriptionConfirmation", **topic) == 200
    assert b"Token=t0ken" in stand_in.asked[-1][1]

    action = {"type": "S3", "bucketName": "replies", "objectKey": "one"}
    assert ses(b"", minutes_ago(0), action) == 503
    stand_in.files["/replies/one"] = table.letter.reply("stake odd 4")
    assert ses(b"", minutes_ago(0), action) == 200
    assert table.stakes == {"odd": 4}
    assert provider().post("/mail/amazon_ses/inbound/", "{", "text/plain").status_code == 400


def test_resend_needs_its_signature_and_tries_again_if_the_message_cant_be_fetched(table, stand_in, caplog):
    assert received_by_resend(stand_in, table.letter.reply("stake odd 4"), minutes_ago(0), key=b"guess") == 400
    assert stand_in.asked == []
    assert received_by_resend(stand_in, b"", minutes_ago(0)) == 503
    assert ("403" in caplog.text, "k3y" in caplog.text) == (True, False)
    assert table.stakes is None


@pytest.mark.parametrize("name", ["ses", "resend"])
def test_a_bounce_by_ses_or_resend_reaches_the_gm(table, name):
    reason = "550 5.1.1 No such user"
    if name == "ses":
        recipients = [{"emailAddress": table.letter.to, "diagnosticCode": f"smtp; {reason}"}]
        bounce = {"bounceType": "Permanent", "bounceSubType": "General", "bouncedRecipients": recipients}
        assert sns("tracking", {"notificationType": "Bounce", "bounce": bounce}) == 200
    else:
        data = {"to": [table.letter.to], "bounce": {"message": reason}}
        assert resend("tracking", {"type": "email.bounced", "data": data}) == 200
    assert Subscription.objects.get(bounced__isnull=False).bounce_reason == "No such user"


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_webhook_over_16_mb_gets_the_player_an_answer_but_only_with_the_secret(table):
    raw = table.letter.reply("stake odd 4") + (b"A" * 999 + b"\n") * 32_000

    async def post(secret):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application), base_url="http://localhost") as client:
            body = {"RawEmail": raw.decode()}
            return (await client.post("/mail/postmark/inbound/", json=body, headers=credentials(secret))).status_code

    assert [async_to_sync(post)(secret) for secret in ("hook:guess", "hook:sesame")] == [413, 200]
    (answer,) = table.office.collect()
    assert (answer.to, "larger than 30 MB" in answer.prose, table.stakes) == (table.letter.to, True, None)


def test_no_deadline_is_missed_while_the_providers_replies_are_turned_away(table, settings):
    raw, at = table.letter.reply("stake odd 4"), minutes_ago(1)
    table.party.play(table.bob, "stake")
    right, settings.ANYMAIL = settings.ANYMAIL, settings.ANYMAIL | {"MAILGUN_WEBHOOK_SIGNING_KEY": "mistyped"}
    assert mailgun(raw, at=at) == 400
    pass_the_deadline(table)
    assert table.coins == 10
    assert "doesn't fit the Mailgun key" in webhook_state.failing().problem
    assert (checkup.incoming().verdict, checkup.incoming().words) == ("mend", webhook_state.failing().problem)
    settings.ANYMAIL = right
    assert mailgun(raw, at=at) == 200
    assert (table.stakes, webhook_state.failing()) == ({"odd": 4}, None)
    assert checkup.incoming().verdict != "mend"


def test_a_strangers_request_stops_no_clock(table):
    assert postmark(table, "stake odd 4", provider("hook:guess")) == 401
    assert webhook_state.failing() is None


@pytest.mark.parametrize(
    "damage",
    [b"Content-Type: text/plain;\r\n charset=klingon", b"Content-Type: text/plain; charset=utf-8", b"not a header"],
)
def test_a_reply_that_cant_be_read_gets_the_player_one_answer(table, damage):
    heads = f"From: {table.letter.to}\r\nTo: {table.letter.mail['Reply-To']}\r\nMessage-ID: <1@example.org>\r\n"
    raw = heads.encode() + damage + b"\r\n\r\nstake odd 4\r\nGr\xfc\xdfe\r\n"
    assert [mailgun(raw), mailgun(raw)] == [200, 200]
    (answer,) = table.office.collect()
    assert (answer.to, "could not be read" in answer.prose, table.stakes) == (table.letter.to, True, None)
