"""The club's forms on a campaign's own pages."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.lobby import Refused
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from club import admitting, agreeing, calls, listing, rematch
from club.forms import ListingForm
from club.models import Listing


def back(visit: Visit) -> HttpResponse:
    return redirect("manage" if visit.campaign.started else "campaign", visit.campaign.pk)


@campaign_page(gm_only=True, in_lobby=True, in_battles=False)
def listing_form(request: HttpRequest, visit: Visit) -> HttpResponse:
    if "off" in request.POST:
        listing.take_off(visit.campaign.pk, visit.person)
        messages.success(request, "It is no longer among the open games.")
        return back(visit)
    listed = Listing.objects.filter(campaign=visit.campaign).first()
    form = ListingForm(visit, listed, request.POST or None)
    if form.is_valid() and visit.campaign.started and "listing-players" in request.POST:
        messages.error(request, "The game has started since you opened the form. You can list it for watching.")
    elif form.is_valid():
        try:
            listing.put(visit.campaign.pk, visit.person, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "It is among the open games.")
            return back(visit)
    return show(request, visit, "club/listing.html", 422 if form.is_bound else 200, form=form, listing=listed)


@require_POST
@campaign_page(gm_only=True)
def call(request: HttpRequest, visit: Visit) -> HttpResponse:
    key = request.POST.get("seat", "")
    try:
        if key not in visit.seats_by_key:
            raise Refused("Choose a seat.")
        if "down" in request.POST:
            calls.take_down(visit.campaign.pk, visit.person, key)
            messages.success(request, "The seat is no longer posted.")
        else:
            calls.post(visit.campaign.pk, visit.person, key)
            messages.success(request, "The seat is posted among the open games, and volunteers are being told.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return back(visit)


@require_POST
@campaign_page(gm_only=True, in_lobby=True)
def decide(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    answer = request.POST.get("answer")
    try:
        if answer not in ("accept", "decline"):
            raise Refused("Accept the application, or decline it.")
        person = admitting.decide(visit.campaign.pk, visit.person, number, answer == "accept")
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{person.name} has the seat." if answer == "accept" else "It is declined.")
    return back(visit)


@require_POST
@campaign_page(in_lobby=True)
def rated(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        agreeing.choose(visit.campaign.pk, visit.person, request.POST.get("choice", ""))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(visit.campaign)


@require_POST
@campaign_page()
def play_again(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        lobby, left_out = rematch.play_again(visit)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(visit.campaign)
    messages.success(request, "Here is the same game again, and you are its GM.")
    if left_out:
        messages.warning(request, " ".join(left_out))
    return redirect(lobby)
