import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Chat:
    """A chat server on loopback. It gives the `answers` that it is handed, and then 204."""

    def __init__(self):
        self.received, self.answers = [], []
        chat = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                chat.received.append((self.path, json.loads(body or "{}")))
                status, headers = chat.answers.pop(0) if chat.answers else (204, {})
                if status is None:
                    return
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

            do_GET = do_POST

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.discord = f"{self.origin}/api/webhooks/123/s3cret"
        self.slack = f"{self.origin}/services/T1/B1/s3cret"
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def take(self):
        """The texts that have come since the last call."""
        received, self.received = self.received, []
        return [payload.get("content") or payload["text"] for _, payload in received]

    def close(self):
        self.server.shutdown()
        self.server.server_close()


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
