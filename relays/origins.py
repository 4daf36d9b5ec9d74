"""Addresses as the HTTP client itself reads them, so that what is checked is what is called."""

import re
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

if TYPE_CHECKING:
    import httpx

HOST = re.compile(r"[a-z0-9]([a-z0-9._-]*[a-z0-9])?|[0-9a-f:]+")


def read_url(text: str) -> "httpx.URL":
    """Raises `ValueError`, with a message for whoever typed it."""
    import httpx  # It is large, and a server without webhooks or pushes never needs it.

    try:
        url = httpx.URL(text)
        host = url.raw_host.decode()
    except (httpx.InvalidURL, ValueError):
        raise ValueError("That isn't a web address.") from None
    if url.scheme not in ("https", "http") or not HOST.fullmatch(host) or not 0 < (url.port or 1) < 65536:
        raise ValueError("That isn't a web address. It should start with https://.")
    if url.userinfo:
        raise ValueError("The address can't hold a user name or a password.")
    return url


def origin_of(url: "httpx.URL") -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def read_origins(text: str) -> list[str]:
    """A list of hosts, each perhaps with a port. It is HTTPS unless it says otherwise."""
    origins = []
    for entry in text.replace(",", " ").split():
        try:
            url = read_url(entry if "://" in entry else f"https://{entry}")
        except ValueError:
            url = None
        if url is None or url.raw_path != b"/":
            raise ValueError(f"“{entry[:60]}” isn't a host. Write it like chat.example.org, with no path or wildcard.")
        origins.append(origin_of(url))
    return list(dict.fromkeys(origins))


def named_in(setting: str) -> list[str]:
    given = getattr(settings, setting)
    try:
        return [] if given.lower() == "none" else read_origins(given)
    except ValueError as error:
        raise ImproperlyConfigured(f"{setting}: {error}") from None
