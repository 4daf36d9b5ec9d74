import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver:
    """A server on loopback. It gives the `answers` that it is handed, and then `usual_status`. None hangs up."""

    usual_status = 201

    def __init__(self):
        self.received, self.answers = [], []
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                receiver.keep(self.path, self.headers, body)
                status, headers = receiver.answers.pop(0) if receiver.answers else (receiver.usual_status, {})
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
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def keep(self, path, headers, body):
        self.received.append((path, headers, body))

    def close(self):
        self.server.shutdown()
        self.server.server_close()
