"""The form on which the owner sets each campaign's room for pictures."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template import Context
from django.views.decorators.http import require_POST

from accounts import owners
from accounts.sessions import signed_in
from pictures.decoding import MEGABYTE
from pictures.models import LARGEST_QUOTA, Picture, Quota


class QuotaForm(forms.Form):
    megabytes = forms.IntegerField(
        label="Megabytes for each campaign",
        min_value=0,
        max_value=LARGEST_QUOTA,
        help_text=f"Up to {LARGEST_QUOTA:,}. A photograph takes about 2. Lowering it deletes nothing.",
    )


@login_required
@require_POST
def set_quota(request: HttpRequest) -> HttpResponse:
    if not signed_in(request).is_superuser:
        raise PermissionDenied
    form = QuotaForm(request.POST)
    if form.is_valid():
        Quota.objects.update_or_create(pk=1, defaults=form.cleaned_data)
        owners.log(signed_in(request), f"set the quota for pictures to {form.cleaned_data['megabytes']:,} MB")
        messages.success(request, f"Each campaign may now keep {form.cleaned_data['megabytes']:,} MB of pictures.")
    else:
        messages.error(request, f"The quota wasn’t changed. {form.errors['megabytes'][0]}")
    return redirect("owner:storage")


def quota_panel(page: Context) -> dict[str, Any]:
    if not page["user"].is_superuser:
        return {}
    stored = Picture.objects.aggregate(stored=Sum("stored", default=0))["stored"]
    return {"quota_form": QuotaForm(initial={"megabytes": Quota.current().megabytes}), "stored": stored / MEGABYTE}
