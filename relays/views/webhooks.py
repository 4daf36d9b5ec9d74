from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts import owners
from accounts.sessions import signed_in
from campaigns import jobs
from campaigns.models import Campaign, Member
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from relays import panels
from relays.models import HostList, Webhook
from relays.webhooks import hosts
from relays.webhooks.delivery import job_for
from relays.webhooks.forms import HostsForm, OwnWebhookForm, WebhookForm


@campaign_page(gm_only=True, in_lobby=True)
def campaign_webhook(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _webhook_page(request, visit, None)


@campaign_page(in_lobby=True)
def own_webhook(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.answers_for:
        raise PermissionDenied
    return _webhook_page(request, visit, visit.member)


def _webhook_page(request: HttpRequest, visit: Visit, member: Member | None) -> HttpResponse:
    action = request.POST.get("action")
    form = (OwnWebhookForm if member else WebhookForm)(request.POST if action == "connect" else None)
    if action not in ("test", "remove") and not form.is_valid():
        return show(
            request, visit, "relays/webhook.html", 200, **panels.webhook(visit, member) | {"webhook_form": form}
        )
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update(no_key=True).get(pk=visit.campaign.pk)
        existing = campaign.webhooks.filter(member=member)
        if action == "test":
            existing.filter(stopped=True).update(not_before=timezone.now())
            existing.update(greet=True, stopped=False, failures=0, fault="")
        else:
            existing.delete()
        if action == "connect":
            Webhook.objects.create(campaign=campaign, member=member, told_seq=campaign.seq, **form.cleaned_data)
        jobs.schedule(job_for(hook, timezone.now()) for hook in existing.all())
    messages.success(request, "The webhook is removed." if action == "remove" else "A test message is on its way.")
    return redirect("preferences" if member else "manage", campaign.pk)


@login_required
def listed_hosts(request: HttpRequest) -> HttpResponse:
    if not signed_in(request).is_superuser or hosts.set_by_environment():
        raise PermissionDenied
    if request.method != "POST":
        return redirect("owner:settings")
    form = HostsForm(request.POST)
    if "defaults" in request.POST:
        HostList.objects.all().delete()
    elif form.is_valid():
        HostList.objects.update_or_create(pk=1, defaults={"origins": form.cleaned_data["hosts"]})
    else:
        return render(request, "relays/hosts.html", {"hosts_form": form})
    owners.log(signed_in(request), "changed where webhooks may go")
    messages.success(request, "Saved.")
    return redirect("owner:settings")
