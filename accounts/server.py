"""What this server has been told of itself, by its environment or by its owner."""

from typing import Any
from urllib.parse import urlsplit

from allauth.socialaccount.models import SocialApp
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import Person, Server
from accounts.quick_queries import prepared


def stored() -> Server:
    return next(iter(_row()), None) or Server(pk=1)


@prepared
def _row() -> QuerySet[Server]:
    return Server.objects.filter(pk=1)


def remember_served_url(url: str) -> None:
    Server.objects.update_or_create(pk=1, defaults={"served_url": url})


def public_url() -> str:
    if settings.REGNAL_URL:
        return str(settings.REGNAL_URL)
    server = stored()
    return server.url or server.served_url or "http://127.0.0.1:8000"


def is_local() -> bool:
    """Whether the server's links work only on its own machine."""
    return urlsplit(public_url()).hostname in ("127.0.0.1", "localhost", "::1")


def absolute(path: str) -> str:
    return public_url() + path


def email_url() -> str:
    return settings.EMAIL_URL or stored().email_url


def reply_address() -> str:
    return settings.REGNAL_REPLY_ADDRESS or stored().reply_address


def imap_url() -> str:
    return settings.REGNAL_IMAP_URL or stored().imap_url


def sends_mail() -> bool:
    return bool(email_url())


def is_open() -> bool:
    return stored().open


def has_owner() -> bool:
    return Person.objects.filter(is_superuser=True, is_active=True).exists()


def page_context(request: HttpRequest) -> dict[str, Any]:
    # Templates call these, so a page that doesn't ask pays for no query.
    return {
        "sends_mail": sends_mail,
        "server_is_open": is_open,
        "server_is_local": is_local,
        "has_owner": has_owner,
        "sign_in_providers": _providers,
    }


def _providers() -> list[tuple[str, str]]:
    return list(SocialApp.objects.order_by("name").values_list("provider_id", "name"))
