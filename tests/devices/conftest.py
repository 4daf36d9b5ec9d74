import pytest

from tests.relays.receiver import Receiver


@pytest.fixture(autouse=True)
def service(settings):
    """The only host that is listed, so no test can reach a real one."""
    running = Receiver()
    settings.REGNAL_PUSH_HOSTS = running.origin
    yield running
    running.close()
