from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts import addresses, owners
from accounts.limits import Limit
from accounts.models import OwnerAct
from accounts.owners import owner_required
from accounts.sessions import signed_in
from campaigns.models import Pulse
from moderation import reporting
from owner import backups, health, storage
from owner.models import MOST_KEPT, Backups
from owner.views.paging import page_of
from talk import revising

EXTRA_BACKUPS = Limit("backups", 3, 3600, "You can ask for at most 3 backups an hour.")


class PlanForm(forms.Form):
    on = forms.BooleanField(label="Make a backup every day", required=False)
    keep = forms.IntegerField(label="How many to keep", min_value=1, max_value=MOST_KEPT)


@owner_required
def overview(request: HttpRequest) -> HttpResponse:
    owner, plan = signed_in(request), Backups.current()
    if "now" in request.POST:
        EXTRA_BACKUPS.spend("")
        backups.schedule(timezone.now())
        owners.log(owner, "asked for a backup")
        messages.success(request, "A backup has been asked for. Load this page again to see how it went.")
        return redirect("owner:health")
    form = PlanForm(request.POST if request.method == "POST" else None, initial={"on": plan.on, "keep": plan.keep})
    if form.is_valid():
        on, keep = form.cleaned_data["on"], form.cleaned_data["keep"]
        backups.set_plan(on=on, keep=keep)
        owners.log(owner, f"set daily backups to keep {keep}" if on else "turned daily backups off")
        messages.success(request, "Saved.")
        return redirect("owner:health")
    context = {
        "plan": plan,
        "form": form,
        "next_backup": backups.next_due(),
        "backup_trouble": backups.trouble(),
        "job_troubles": health.job_troubles(),
        "pulse": Pulse.objects.first(),
        "without_address": addresses.without_address(),
    }
    return render(request, "owner/health.html", context)


@owner_required
def reports(request: HttpRequest) -> HttpResponse:
    waiting = reporting.waiting(to_owner=True)
    if request.method != "POST":
        return render(request, "owner/reports.html", {"reports": list(reporting.shown(waiting))})
    sent = request.POST.get("hide") or request.POST.get("close")
    report = next((each for each in waiting.only("post") if str(each.pk) == sent), None)
    if report is None:
        messages.warning(request, "Nothing was changed: that report has gone.")
    elif "hide" in request.POST:
        revising.hide_as_owner(report.post)
        owners.log(signed_in(request), "hid a reported post")
        messages.success(request, "The post is hidden.")
    else:
        reporting.close(waiting.filter(pk=report.pk))
        owners.log(signed_in(request), "closed a report")
        messages.success(request, "The report is closed.")
    return redirect("owner:reports")


@owner_required
def room(request: HttpRequest) -> HttpResponse:
    return render(request, "owner/storage.html", storage.figures() | {"plan": Backups.current()})


@owner_required
def settings(request: HttpRequest) -> HttpResponse:
    return render(request, "owner/settings.html")


@owner_required
def log(request: HttpRequest) -> HttpResponse:
    acts = OwnerAct.objects.select_related("owner", "person").order_by("-pk")
    return render(request, "owner/log.html", page_of(request, acts))
