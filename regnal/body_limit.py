import json
from typing import Any

from django.template.loader import render_to_string

from postal.views.webhooks import has_the_secret

MEGABYTE = 1024 * 1024

# Pages get room beyond their 2 MB uploads, so that a form can refuse a larger file itself and keep what was typed.
# A campaign's forms may also hold a few pictures, of 20 MB each. A scenario's may hold a battle map of 50 MB.
LIMITS = {"/api/": 2 * MEGABYTE, "/campaigns/": 48 * MEGABYTE, "/scenarios/": 56 * MEGABYTE, "/": 16 * MEGABYTE}
PICTURE_LIMIT = 20 * MEGABYTE
# A provider takes mail of up to 40 MB, and may post it twice over. Only by reading it can its sender be answered.
MAIL_WEBHOOK_LIMIT = 128 * MEGABYTE
MOST_DISCARDED = 64 * MEGABYTE


class BodyLimit:
    """Refuses a request that is too large before Django has spooled all of it to disk."""

    def __init__(self, app: Any) -> None:
        self.app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        limit = limit_for(scope["path"], headers.get(b"authorization", b"").decode("latin-1"))
        declared = headers.get(b"content-length", b"0")
        if declared.isdigit() and int(declared) > limit:
            if b"expect" not in headers and int(declared) <= MOST_DISCARDED:
                await discard(receive)
            return await refuse(scope, send)
        received = 0

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit and message["type"] == "http.request":
                if message.get("more_body"):
                    await discard(receive)
                await refuse(scope, send)
                return {"type": "http.disconnect"}
            return message

        await self.app(scope, counted, send)


def limit_for(path: str, authorization: str) -> int:
    if path.startswith("/mail/") and has_the_secret(authorization):
        return MAIL_WEBHOOK_LIMIT
    if is_a_picture(path):
        return PICTURE_LIMIT
    return next((size for start, size in LIMITS.items() if path.startswith(start)), 0)


def is_a_picture(path: str) -> bool:
    return path.startswith("/api/") and path.endswith("/pictures")


async def discard(receive: Any) -> None:
    """Most clients read no answer until they have sent everything, and would see only a broken connection."""
    discarded = 0
    while discarded <= MOST_DISCARDED and (message := await receive()).get("more_body"):
        discarded += len(message["body"])


async def refuse(scope: Any, send: Any) -> None:
    limit = "20 MB for a picture" if is_a_picture(scope["path"]) else "2 MB"
    message = f"That is too large: the limit is {limit}. Nothing was changed."
    if scope["path"].startswith("/api/"):
        kind, body = b"application/json", json.dumps({"detail": message}).encode()
    else:
        kind, body = b"text/html; charset=utf-8", render_to_string("413.html").encode()
    headers = [(b"content-type", kind), (b"content-length", str(len(body)).encode())]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
