import pytest

from tests.harness.party import serial
from tests.postal.dovecot import Dovecot, Inbox
from tests.postal.post_office import REPLY_ADDRESS, PostOffice, Table


@pytest.fixture
def office(settings, db):
    opened = PostOffice().open()
    settings.EMAIL_URL, settings.REGNAL_REPLY_ADDRESS, settings.REGNAL_MAIL_DELAY = opened.url, REPLY_ADDRESS, 0
    settings.EMAIL_BACKEND = "postal.backend.OutboxBackend"
    yield opened
    opened.close()


@pytest.fixture
def table(office):
    return Table(office)


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot() as server:
        yield server.start()


@pytest.fixture
def inbox(dovecot, settings):
    fresh = Inbox(dovecot, f"play{next(serial)}")
    settings.REGNAL_IMAP_URL = fresh.url
    return fresh
