import pytest

from tests.devices.service import Service


@pytest.fixture(autouse=True)
def service(settings):
    """The only host that is listed, so no test can reach a real one."""
    running = Service()
    settings.REGNAL_PUSH_HOSTS = running.origin
    yield running
    running.close()
