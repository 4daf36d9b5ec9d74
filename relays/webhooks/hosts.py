"""Where webhooks may go. Otherwise any player could have the server call into the owner's own network."""

from typing import TYPE_CHECKING

from django.conf import settings

from relays.models import HostList
from relays.origins import named_in, origin_of

if TYPE_CHECKING:
    import httpx

DISCORD = ["https://discord.com", "https://discordapp.com", "https://ptb.discord.com", "https://canary.discord.com"]
SLACK = ["https://hooks.slack.com"]


def set_by_environment() -> bool:
    return bool(settings.REGNAL_WEBHOOK_HOSTS)


def from_environment() -> list[str]:
    return named_in("REGNAL_WEBHOOK_HOSTS")


def listed() -> list[str]:
    if set_by_environment():
        return from_environment()
    stored = HostList.objects.filter(pk=1).first()
    return list(stored.origins) if stored else [*DISCORD, *SLACK]


def is_listed(url: "httpx.URL") -> bool:
    return origin_of(url) in listed()


def in_short(origins: list[str]) -> list[str]:
    return [origin.removeprefix("https://") for origin in origins]
