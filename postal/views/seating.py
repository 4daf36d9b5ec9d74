from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from accounts.forms import NameField, zone_choices
from accounts.models import LONGEST_NAME
from campaigns.lobby import Refused
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from postal import health, seating


class MailSeatForm(forms.Form):
    prefix = "mail"

    seat = forms.CharField(label="Whose seat", error_messages={"required": "Choose a seat."})
    name = NameField(label="Their name", max_length=LONGEST_NAME)
    email = forms.EmailField(label="Their email address", max_length=254, help_text="They must reply from this one.")
    time_zone = forms.ChoiceField(label="Their time zone", choices=zone_choices)

    def __init__(self, visit: Visit, posted: QueryDict | None = None) -> None:
        super().__init__(posted, initial={"time_zone": visit.person.time_zone})
        if visit.campaign.started:
            seats = [(seat.key, seat.name) for seat in visit.seats if not seat.retired]
            self.fields["seat"].widget = forms.Select(choices=[("", "Choose one"), *seats])
        else:
            del self.fields["seat"]


def panel(visit: Visit, form: MailSeatForm | None = None) -> dict[str, Any]:
    return {"seat_form": form or MailSeatForm(visit), "plays_by_mail": seating.is_possible}


@campaign_page(gm_only=True, in_lobby=True, in_battles=False)
def seat_by_mail(request: HttpRequest, visit: Visit) -> HttpResponse:
    back = redirect("manage" if visit.campaign.started else "campaign", visit.campaign.pk)
    if request.method != "POST":
        return back
    form = MailSeatForm(visit, request.POST)
    if form.is_valid():
        try:
            seating.seat_by_mail(visit.campaign.pk, visit.person, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"{form.cleaned_data['name']} has a seat, and a letter {health.outlook()}.")
            return back
    return show(request, visit, "postal/seat.html", 422, **panel(visit, form))
