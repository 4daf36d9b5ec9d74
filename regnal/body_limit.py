import json
from typing import Any

MEGABYTE = 1024 * 1024

# Pages get room beyond their 2 MB uploads, so that a form can refuse a larger file itself and keep what was typed.
LIMITS = {"/api/": 2 * MEGABYTE, "/": 16 * MEGABYTE}


class BodyLimit:
    """Refuses a request that is too large before Django has spooled all of it to disk."""

    def __init__(self, app: Any) -> None:
        self.app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        limit = next((size for start, size in LIMITS.items() if scope["path"].startswith(start)), 0)
        declared = dict(scope["headers"]).get(b"content-length", b"0")
        if declared.isdigit() and int(declared) > limit:
            return await refuse(scope, send)
        received = 0

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit and message["type"] == "http.request":
                await refuse(scope, send)
                return {"type": "http.disconnect"}
            return message

        await self.app(scope, counted, send)


async def refuse(scope: Any, send: Any) -> None:
    message = "That is too large: the limit is 2 MB. Nothing was changed."
    api = scope["path"].startswith("/api/")
    kind, body = (b"application/json", json.dumps({"detail": message})) if api else (b"text/plain", message)
    headers = [(b"content-type", kind), (b"content-length", str(len(body)).encode())]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body.encode()})
