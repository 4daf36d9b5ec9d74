"""WebKit's driver tells nothing of a page's errors. So the server gives each page a script that sends them back."""

from regnal.asgi import application

PATH = "/watch.js"
TAG = f'<script src="{PATH}"></script>'.encode()
# The request blocks, so an error has arrived before the page does anything else.
SCRIPT = b"""{
  const report = (words) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/watch.js", false);
    request.send(`${location.pathname}: ${words}`);
  };
  addEventListener("error", ({ message, filename, lineno }) => report(`${message} at ${filename}:${lineno}`));
  // Leaving a page fails whatever it was fetching.
  let leaving = false;
  addEventListener("beforeunload", () => { leaving = true; });
  addEventListener("unhandledrejection", ({ reason }) => leaving || report(`${reason} at ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => report(`breach of ${event.effectiveDirective}`));
}"""


class Watched:
    """Regnal's ASGI application. `errors` has each script error, breach of the CSP and server error."""

    def __init__(self):
        self.errors = []

    async def __call__(self, scope, receive, send):
        if scope["type"] != "http":
            return await application(scope, receive, send)
        if scope["path"] == PATH:
            if scope["method"] == "POST":
                self.errors.append((await receive())["body"].decode())
            await send(
                {"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"text/javascript")]}
            )
            return await send({"type": "http.response.body", "body": SCRIPT})

        async def send_with_script(message):
            if message["type"] == "http.response.start":
                if message["status"] >= 500:
                    self.errors.append(f"{scope['path']}: {message['status']}")
                message["headers"] = _without(b"content-length", message["headers"])
            elif "body" in message:
                message["body"] = message["body"].replace(b"<head>", b"<head>" + TAG, 1)
            await send(message)

        await application(
            scope | {"headers": _without(b"accept-encoding", scope["headers"])}, receive, send_with_script
        )


def _without(name, headers):
    return [header for header in headers if header[0].lower() != name]
