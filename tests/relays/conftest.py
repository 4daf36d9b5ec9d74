import json

import pytest

from tests.relays.receiver import Receiver


class Chat(Receiver):
    usual_status = 204

    def __init__(self):
        super().__init__()
        self.discord = f"{self.origin}/api/webhooks/123/s3cret"
        self.slack = f"{self.origin}/services/T1/B1/s3cret"

    def keep(self, path, headers, body):
        self.received.append((path, json.loads(body or "{}")))

    def take(self):
        """The texts that have come since the last call."""
        received, self.received = self.received, []
        return [payload.get("content") or payload["text"] for _, payload in received]


@pytest.fixture
def chat(settings):
    """The only host that is listed, so no test can reach a real one."""
    running = Chat()
    settings.REGNAL_WEBHOOK_HOSTS = running.origin
    yield running
    running.close()


@pytest.fixture
def unlisted_chat():
    running = Chat()
    yield running
    running.close()
