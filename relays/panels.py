"""What this app's panels on the shared pages need."""

from typing import Any

from django.template import Context

from accounts import server
from campaigns.models import Member
from campaigns.visit import Visit
from relays.models import Feed
from relays.webhooks import hosts
from relays.webhooks.forms import HostsForm, OwnWebhookForm, WebhookForm


def webhook(visit: Visit, member: Member | None) -> dict[str, Any]:
    hooks = visit.campaign.webhooks
    hook = hooks.filter(member=member).first()
    return {
        "offered": bool(visit.answers_for and (hook or hosts.listed())),
        "own": member is not None,
        "hook": hook,
        "public_hook": hooks.filter(member=None).first() if member else None,
        "webhook_form": OwnWebhookForm() if member else WebhookForm(),
    }


def campaign_webhook(page: Context) -> dict[str, Any]:
    return webhook(page["visit"], None)


def own_webhook(page: Context) -> dict[str, Any]:
    return webhook(page["visit"], page["visit"].member)


def calendar(page: Context) -> dict[str, Any]:
    feed = Feed.objects.filter(person=page["user"]).first()
    link = server.absolute(feed.get_absolute_url()) if feed else ""
    return {"feed_link": link, "webcal_link": f"webcal://{link.partition('://')[2]}"}


def listed_hosts(page: Context) -> dict[str, Any]:
    if not page["user"].is_superuser:
        return {}
    listed = hosts.in_short(hosts.listed())
    form = HostsForm(initial={"hosts": "\n".join(listed)})
    return {"hosts_form": form, "hosts": listed, "hosts_fixed": hosts.set_by_environment()}
