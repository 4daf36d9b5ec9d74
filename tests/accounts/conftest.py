import pytest

from tests.accounts.provider import Provider


@pytest.fixture
def mail(settings, mailoutbox):
    settings.EMAIL_URL = "smtp://127.0.0.1:2525"
    return mailoutbox


@pytest.fixture
def provider():
    running = Provider()
    yield running
    running.shutdown()
    running.server_close()
