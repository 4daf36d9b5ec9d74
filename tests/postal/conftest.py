import pytest

from tests.postal.post_office import REPLY_ADDRESS, PostOffice


@pytest.fixture
def office(settings, db):
    opened = PostOffice().open()
    settings.EMAIL_URL, settings.REGNAL_REPLY_ADDRESS, settings.REGNAL_MAIL_DELAY = opened.url, REPLY_ADDRESS, 0
    settings.EMAIL_BACKEND = "postal.backend.OutboxBackend"
    yield opened
    opened.close()
