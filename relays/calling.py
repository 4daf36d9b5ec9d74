"""The one way in which the server posts to an address that a player gave it. The caller has checked the host."""

from datetime import timedelta
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import httpx


TIMEOUT_SECONDS = 10


def post(url: "httpx.URL", **request: Any) -> tuple[int, timedelta]:
    """The status, or 0 for no answer, and how long the host asks us to wait. The answer's body is never read."""
    import httpx  # It is large, and a server without webhooks or pushes never needs it.

    try:
        with httpx.stream(
            "POST", url, timeout=TIMEOUT_SECONDS, follow_redirects=False, trust_env=False, **request
        ) as answer:
            seconds = answer.headers.get("Retry-After", "").partition(".")[0]
            asked = int(seconds) + 1 if seconds.isascii() and seconds.isdigit() and len(seconds) < 9 else 0
            return answer.status_code, timedelta(seconds=asked)
    except httpx.HTTPError:
        return 0, timedelta()


def may_pass(status: int) -> bool:
    """Whether a failure is worth another try."""
    return status in (0, 408, 429) or status >= 500
