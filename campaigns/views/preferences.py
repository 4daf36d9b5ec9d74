"""A member's own settings for one campaign. Other apps add their panels to the page."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template import Context
from django.utils import timezone

from campaigns import hooks
from campaigns.change import locked
from campaigns.clock import holidays, missed
from campaigns.clock.forms import HolidayForm, StandingOrdersForm, WakingForm
from campaigns.clock.standing import lines_of, try_line
from campaigns.clock.wording import describe_clock
from campaigns.draft import Draft
from campaigns.hours import HOUR
from campaigns.lobby import Refused
from campaigns.models import Member
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from tabletop.commands import command_help
from tabletop.fields import tidy_text

FORMS: dict[str, type[forms.Form]] = {"waking": WakingForm, "holiday": HolidayForm, "standing": StandingOrdersForm}


@campaign_page(in_lobby=True)
def preferences(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        return show(request, visit, "campaigns/preferences.html")
    action = request.POST.get("action", "")
    form = FORMS.get(action, forms.Form)(request.POST)
    if form.is_valid():
        try:
            with locked(visit.campaign.pk, from_cache=True) as draft:
                messages.success(request, _act(request, visit, draft, action, form.cleaned_data))
            return redirect(visit.campaign) if action == "back" else redirect("preferences", visit.campaign.pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    messages.error(request, " ".join(["Nothing was changed.", *map(str, form.non_field_errors())]))
    return show(request, visit, "campaigns/preferences.html", 422, refused_forms={action: form})


def _act(request: HttpRequest, visit: Visit, draft: Draft, action: str, given: dict[str, Any]) -> str:
    member, seat = visit.member, next((seat for seat in draft.seats if seat.person_id == visit.person.pk), None)
    match action:
        case "waking":
            Member.objects.filter(pk=member.pk).update(**given)
            return "Saved. Your waking hours count from the next decision."
        case "holiday" if seat:
            holidays.book(draft, member, given["first"], given["last"])
            return "Your holiday is booked."
        case "call-off" if seat:
            for holiday in member.holidays.all():
                if str(holiday.pk) == request.POST.get("holiday"):
                    holidays.call_off(draft, member, holiday)
            return "The days that you haven’t used are yours again."
        case "standing" if seat:
            if reason := hooks.why_no_text(draft.campaign.pk, visit.person, tidy_text(given["orders"], True)):
                raise Refused(reason)
            seat.standing_orders = given["orders"]
            return "Your standing orders are saved."
        case "back" if seat:
            missed.heard_from(draft, visit.person)
            return "Welcome back. The game will wait for you again."
    raise Refused("That is only for someone with a seat.")


def clock_panels(page: Context) -> dict[str, Any]:
    visit: Visit = page["visit"]
    member, orders = visit.member, visit.seat.standing_orders if visit.seat else ""
    fresh = {
        "waking": WakingForm(initial={"wakes": member.wakes, "sleeps": member.sleeps}),
        "holiday": HolidayForm(),
        "standing": StandingOrdersForm(initial={"orders": orders}),
    }
    asks = [ask for ask in visit.asks if visit.seat and ask.seat == visit.seat.key and not ask.free]
    now = timezone.now()
    return {
        "forms": fresh | (page.get("refused_forms") or {}),
        "clock_facts": describe_clock(visit.campaign),
        "days_left": holidays.days_left(visit.campaign, member),
        "holidays": [
            (
                holiday,
                *(moment.astimezone(visit.person.zone).date() for moment in (holiday.starts, holiday.ends - HOUR)),
            )
            for holiday in member.holidays.filter(ends__gt=now)
        ],
        "moment": now,
        "trials": [
            (line, [(ask, try_line(line, ask, partial(visit.check, ask))) for ask in asks]) for line in lines_of(orders)
        ],
        "command_help": "\n\n".join(command_help(offer) for ask in asks for offer in ask.offers),
    }
