"""The fixtures page, and the links that lead to a battle."""

import hashlib
import secrets

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from battles import dates
from battles.models import State
from campaigns.change import locked
from campaigns.draft import Actor, Draft
from campaigns.lobby import Refused
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit


class DateForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=2**31 - 1)
    days = forms.IntegerField(required=False)
    do = forms.ChoiceField(choices=[("extend", "Extend"), ("settle", "Settle")])


@campaign_page()
def fixtures(request: HttpRequest, visit: Visit) -> HttpResponse:
    rows = list(visit.campaign.battles.all())
    open_rows = {row.key: row for row in rows if row.state == State.WAITING}
    return show(
        request,
        visit,
        "battles/fixtures.html",
        waiting=[(open_rows[each.fixture.key], each) for each in visit.battles if each.fixture.key in open_rows],
        past=[row for row in reversed(rows) if row.state != State.WAITING],
        request_key=secrets.token_hex(8),
        most_days=dates.MOST_DAYS_MORE,
    )


@require_POST
@campaign_page(gm_only=True)
def change_date(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        with locked(visit.campaign.pk) as draft:
            news = _change_date(request, draft, Actor("gm", visit.person))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, news)
    return redirect("fixtures", visit.campaign.pk)


def _change_date(request: HttpRequest, draft: Draft, gm: Actor) -> str:
    form = DateForm(request.POST)
    if not form.is_valid():
        raise Refused("Give a whole number of days." if "days" in form.errors else "Choose a battle, and what to do.")
    number, days = form.cleaned_data["number"], form.cleaned_data["days"] or 0
    if form.cleaned_data["do"] == "settle":
        return dates.settle_now(draft, gm, number)
    sent = request.POST.get("_key")
    key = hashlib.sha256(ascii((sent, number, days)).encode()).hexdigest() if sent else None
    return dates.extend(draft, gm, number, days, key)


@campaign_page()
def battle(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    """Leads to where a fixture is being fought, or to its replay. After a rewind, that is the fight that stands."""
    rows = list(visit.campaign.battles.filter(key=key))
    if not rows:
        raise Http404
    row = max(rows, key=lambda each: (each.stands, each.state == State.FOUGHT, each.number))
    return redirect(row.child_url or row.fixtures_url)
