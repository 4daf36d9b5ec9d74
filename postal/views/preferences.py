"""Which letters someone gets from a campaign: set on its settings page, or by the link at the foot of a letter."""

from typing import TYPE_CHECKING

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from campaigns.pages import campaign_page
from campaigns.visit import Visit
from postal import digests
from postal.models import Subscription
from postal.tokens import SETTINGS, code_in

SubscriptionForm = forms.ModelForm[Subscription] if TYPE_CHECKING else forms.ModelForm


class PreferencesForm(SubscriptionForm):  # type: ignore[misc,valid-type]
    class Meta:
        model = Subscription
        fields = ["turns", "reminders", "receipts", "results", "talk", "digest"]


@transaction.atomic
def _save(request: HttpRequest, subscription: Subscription) -> None:
    if "List-Unsubscribe" in request.POST:
        subscription.stopped = True
    elif "resume" in request.POST:
        subscription.stopped = False
    elif (
        "save" in request.POST
        and (form := PreferencesForm(request.POST, instance=subscription, prefix="mail")).is_valid()
    ):
        if subscription.digest and "digest" in form.changed_data:
            digests.start(subscription)
        messages.success(request, "Saved.")
    subscription.save(update_fields=["stopped", *PreferencesForm.base_fields])


@require_POST
@campaign_page(in_lobby=True, in_battles=False)
def preferences(request: HttpRequest, visit: Visit) -> HttpResponse:
    _save(request, Subscription.of(visit.campaign.pk, visit.person))
    return redirect("preferences", visit.campaign.pk)


@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """RFC 8058: a mail program posts `List-Unsubscribe=One-Click`, with no cookie, and must not be redirected."""
    subscription = get_object_or_404(Subscription, code=code_in(SETTINGS, token))
    if request.method == "POST":
        _save(request, subscription)
    form = PreferencesForm(instance=subscription, prefix="mail")
    return render(request, "postal/unsubscribe.html", {"subscription": subscription, "mail_form": form})
