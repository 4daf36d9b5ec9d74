import ssl
from datetime import timedelta
from urllib.parse import quote, unquote

import pytest
import time_machine
from aiosmtpd.smtp import AuthResult
from django.utils import timezone

from accounts import server
from postal import checkup
from postal.hosts import Host
from postal.mailbox import POLL
from tests.harness.party import browser_of, new_person
from tests.postal.certificates import self_signed
from tests.postal.dovecot import PASSWORD
from tests.postal.post_office import REPLY_ADDRESS, PostOffice, make_due

PAGE = "/mail/setup/"
EMPTY = {"smtp-security": "tls", "imap-security": "tls"}


@pytest.fixture
def owner(db):
    return browser_of(new_person("Olga", is_superuser=True))


def test_the_owner_proves_the_settings_with_a_test_letter_and_its_reply(office, inbox, settings, owner):
    settings.EMAIL_URL = settings.REGNAL_REPLY_ADDRESS = settings.REGNAL_IMAP_URL = ""
    form = {
        "site-url": "https://games.example.org/",
        "reply-address": REPLY_ADDRESS,
        "smtp-name": "127.0.0.1",
        "smtp-port": office.port,
        "smtp-security": "none",
        "imap-name": "127.0.0.1",
        "imap-port": inbox.port,
        "imap-security": "none",
        "imap-user": inbox.user,
    }
    office.close()
    owner.post(PAGE, form | {"imap-password": PASSWORD, "test": "1"})
    office.collect()
    page = owner.get(PAGE).text
    assert ("Nothing answers at" in page, PASSWORD in page) == (True, False)
    office.open()
    owner.post(PAGE, form)
    (letter,) = office.collect()
    assert "https://games.example.org/" in letter.text
    assert "Now reply to it" in owner.get(PAGE).text
    inbox.deliver(letter.reply("It came."))
    make_due(POLL)
    assert [each.mail["Subject"] for each in office.collect()] == ["[Receipt] Regnal"]
    assert "Your reply came" in owner.get(PAGE).text
    assert "Type the password" in owner.post(PAGE, form | {"imap-name": "localhost"}).text


PROVED = "Players can play by mail"


@pytest.fixture
def form(office, inbox, settings):
    settings.EMAIL_URL = settings.REGNAL_REPLY_ADDRESS = settings.REGNAL_IMAP_URL = ""
    smtp = {"smtp-name": "127.0.0.1", "smtp-port": office.port, "smtp-security": "none"}
    imap = {"imap-name": "127.0.0.1", "imap-port": inbox.port, "imap-security": "none", "imap-user": inbox.user}
    return {"reply-address": REPLY_ADDRESS} | smtp | imap


@pytest.fixture
def proved(form, owner, office, inbox):
    owner.post(PAGE, form | {"imap-password": PASSWORD, "test": "1"})
    inbox.deliver(office.collect()[0].reply("It came."))
    make_due(POLL)
    office.collect()
    assert PROVED in owner.post(PAGE, form, follow=True).text


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"smtp-security": "starttls"}, "haven't been tested"),
        ({"reply-address": "other@example.net"}, "haven't been tested"),
        ({"imap-password": "wrong"}, "refused the sign-in"),
        ({"imap-name": ""}, "Nothing reads the replies"),
    ],
)
def test_an_old_test_does_not_vouch_for_new_settings(proved, form, owner, office, change, said):
    assert PROVED not in owner.post(PAGE, form | change, follow=True).text
    office.collect()
    page = owner.get(PAGE).text
    assert (PROVED in page, said in page) == (False, True)


def test_the_page_says_when_no_worker_reads_the_mailbox(proved, owner):
    with time_machine.travel(timezone.now() + timedelta(minutes=10)):
        page = owner.get(PAGE).text
    assert (PROVED in page, "Nothing is reading the mailbox" in page) == (False, True)


def test_no_arrival_is_promised_for_a_reply_that_nothing_will_read(form, owner, office):
    owner.post(PAGE, form | {"imap-name": "", "test": "1"})
    office.collect()
    page = owner.get(PAGE).text
    assert ("will show here" in page, "Nothing reads the replies" in page) == (False, True)


def test_a_reply_proves_a_mailbox_that_was_mended_after_the_letter_went(form, owner, office, inbox):
    owner.post(PAGE, form | {"imap-password": "wrong", "test": "1"})
    inbox.deliver(office.collect()[0].reply("It came."))
    assert "refused the sign-in" in owner.get("/server/").text
    owner.post(PAGE, form | {"imap-password": PASSWORD})
    office.collect()
    assert PROVED in owner.get(PAGE).text


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("without", [[], ["PLAIN"], ["PLAIN", "LOGIN"]])
def test_an_smtp_password_need_not_be_ascii(db, settings, without):
    office = PostOffice(
        authenticator=lambda *asked: AuthResult(success=asked[-1].password == "sésame€".encode(), handled=False),
        auth_required=True,
        auth_require_tls=False,
        auth_exclude_mechanism=without,
    ).open()

    def said(password):
        settings.EMAIL_URL = f"smtp://me:{quote(password)}@127.0.0.1:{office.port}"
        return checkup.outgoing().words

    try:
        if "LOGIN" in without:
            assert "a password that isn't ASCII" in said("sésame€")
        else:
            assert "takes mail from" in said("sésame€")
            assert "refused the sign-in" in said("sésame")
    finally:
        office.close()


def test_a_typed_password_is_stored_encrypted_and_serves_both_hosts(inbox, settings, owner):
    settings.EMAIL_URL = settings.REGNAL_REPLY_ADDRESS = settings.REGNAL_IMAP_URL = ""
    form = {"reply-address": REPLY_ADDRESS, "smtp-name": "127.0.0.1", "smtp-password": PASSWORD}
    form |= {"imap-name": "127.0.0.1", "imap-port": inbox.port, "imap-security": "none"}
    assert owner.post(PAGE, EMPTY | form).status_code == 302
    for url in (server.stored().email_url, server.stored().imap_url):
        assert PASSWORD not in unquote(url)
        assert (Host.at(url).user, Host.at(url).plain_password()) == (REPLY_ADDRESS, PASSWORD)
    assert checkup.incoming().verdict == "ok"
    settings.SECRET_KEY = "another key altogether"
    assert "Type it again on the set-up page" in checkup.incoming().words


def test_the_environment_wins_and_only_an_owner_may_look(settings, owner):
    settings.EMAIL_URL = "smtp://me:sesame@127.0.0.1:2525"
    page = owner.post(PAGE, EMPTY | {"smtp-name": "other.example"}, follow=True).text
    assert ("<code>EMAIL_URL</code>" in page, "sesame" in page) == (True, False)
    assert (server.email_url(), server.stored().email_url) == (settings.EMAIL_URL, "")
    player = browser_of(new_person("Ann"))
    assert (player.get(PAGE).status_code, player.post(PAGE, EMPTY).status_code) == (403, 403)


@pytest.mark.parametrize(
    "bad",
    [
        {"site-url": "games.example.org"},
        {"site-url": "https://example.org/games"},
        {"site-url": "https://example.org:99999"},
        {"smtp-name": "smtp://mail.example.org"},
        {"smtp-name": "mail.example.org:587"},
        {"smtp-name": "mail.example.org", "smtp-port": "0"},
        {"imap-name": "mail.example.org"},
        {"reply-address": "play"},
        {"reply-address": "p" * 60 + "@example.net"},
    ],
)
def test_a_bad_setting_is_named_and_nothing_is_saved(owner, bad):
    assert 'class="fault"' in owner.post(PAGE, EMPTY | {"reply-address": REPLY_ADDRESS} | bad).text
    assert server.reply_address() == ""


@pytest.mark.parametrize(
    ("url", "port", "security"),
    [
        ("smtp://127.0.0.1:2525", 2525, "none"),
        ("smtp://me:pw@localhost", 25, "none"),
        ("smtp://me:pw@mail.example.org", 587, "starttls"),
        ("smtp://me:pw@mail.example.org:465", 465, "tls"),
        ("smtps://me%40example.org:p%2Fw@mail.example.org", 465, "tls"),
        ("smtps://me:pw@mail.example.org:587", 587, "starttls"),
        ("imap://me:pw@mail.example.org", 143, "starttls"),
        ("imaps://me:pw@[::1]/Game%20replies", 993, "tls"),
    ],
)
def test_a_url_gives_the_port_and_the_security(url, port, security):
    host = Host.at(url)
    assert (host.port, host.security) == (port, security)
    assert Host.at(host.url) == host


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
def test_tls_checks_the_certificate_and_then_the_password(db, settings, tmp_path, monkeypatch, scheme):
    certificate, key = self_signed(tmp_path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    office = PostOffice(
        **({"ssl_context": context, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": context}),
        authenticator=lambda *asked: AuthResult(success=asked[-1].password == b"sesame", handled=False),
        auth_required=True,
    ).open()

    def finding(password):
        settings.EMAIL_URL = f"{scheme}://me:{password}@127.0.0.1:{office.port}"
        return checkup.outgoing()

    try:
        assert "isn't trusted" in finding("sesame").words
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert "refused the sign-in" in finding("guess").words
        assert finding("sesame").verdict == "ok"
    finally:
        office.close()
