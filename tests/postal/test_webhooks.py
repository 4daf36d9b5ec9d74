import base64
import hashlib
import hmac
from urllib.parse import urlencode

import pytest
from django.test import Client

from postal.models import Subscription
from postal.reading import MAX_BYTES
from talk.models import Post
from tests.postal.raw_mail import mail

pytestmark = pytest.mark.filterwarnings("ignore::anymail.exceptions.AnymailWarning")


@pytest.fixture(autouse=True)
def secrets(settings):
    settings.ANYMAIL = {"WEBHOOK_SECRET": "hook:sesame", "MAILGUN_WEBHOOK_SIGNING_KEY": "signing-key"}


def provider(secret="hook:sesame"):
    headers = {"Authorization": f"Basic {base64.b64encode(secret.encode()).decode()}"} if secret else {}
    return Client(enforce_csrf_checks=True, headers=headers)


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


def mailgun(raw, key="signing-key", multipart=True):
    signature = hmac.new(key.encode(), b"1800000000once", hashlib.sha256).hexdigest()
    form = {"timestamp": "1800000000", "token": "once", "signature": signature, "body-mime": raw}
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


@pytest.mark.parametrize(("size", "stakes"), [(5_000_000, {"odd": 4}), (MAX_BYTES, None)])
def test_a_large_message_is_taken_up_to_10_mb(table, size, stakes):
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
