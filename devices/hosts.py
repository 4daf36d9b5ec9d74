"""Where pushes may go. As with webhooks, any player could otherwise have the server call into its own network."""

from typing import TYPE_CHECKING

from django.conf import settings

from relays.origins import named_in, origin_of

if TYPE_CHECKING:
    import httpx

# Chrome and the browsers built on it, Chromium, and Firefox.
SERVICES = ("fcm.googleapis.com", "jmt17.google.com", "updates.push.services.mozilla.com")
# Safari's and Edge's services each have many hosts.
FAMILIES = (".push.apple.com", ".notify.windows.com")


def from_environment() -> list[str]:
    return named_in("REGNAL_PUSH_HOSTS")


def any_listed() -> bool:
    return not settings.REGNAL_PUSH_HOSTS or bool(from_environment())


def is_listed(url: "httpx.URL") -> bool:
    if settings.REGNAL_PUSH_HOSTS:
        return origin_of(url) in from_environment()
    host = url.raw_host.decode()
    return origin_of(url) == f"https://{host}" and (host in SERVICES or host.endswith(FAMILIES))
