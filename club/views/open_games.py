"""The pages on which any member finds a game, or a seat that wants a substitute."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.models import Person
from accounts.sessions import signed_in
from campaigns import storage
from campaigns.clock.wording import describe_clock
from campaigns.draft import Draft
from campaigns.forms import describe_options
from campaigns.loaded import Loaded, read_campaign
from campaigns.lobby import Refused, is_moderated
from campaigns.models import Campaign, Member
from club import admitting, browsing, calls, profiles, worlds
from club.forms import ApplicationForm, FilterForm
from club.models import Application, Profile, RatedGame

GAMES_A_PAGE, CALLS_A_PAGE = 12, 50
APPLIED = "The GM has your application. Their answer will be on your home page."


@never_cache
@login_required
def open_games(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    if request.method == "POST":
        chosen = {name: name in request.POST for name in ("hears_of_games", "volunteers")}
        Profile.objects.update_or_create(person=person, defaults=chosen)
        messages.success(request, "Saved.")
        return redirect("club:games")
    form = FilterForm(request.GET)
    form.is_valid()
    wanted = browsing.Filter(**form.cleaned_data)
    listings, following = browsing.page_of(wanted, GAMES_A_PAGE)
    context = {
        "form": form,
        "filtered": bool(wanted.ruleset or wanted.pace or wanted.kind),
        "listings": [(each, browsing.pace_of(each.campaign)) for each in listings],
        "following": following,
        "calls": browsing.calls_for(wanted, CALLS_A_PAGE),
        "own": Profile.objects.filter(person=person).first(),
    }
    return render(request, "club/open_games.html", context)


def facts_of(loaded: Loaded) -> dict[str, Any]:
    """For `club/_facts.html`: what someone should know before they come in."""
    campaign, setup = loaded.campaign, storage.setup_of(loaded.campaign)
    return {
        "campaign": campaign,
        "game": campaign.hosted,
        "gm_profile": profiles.shown().filter(person=campaign.gm_id).first(),
        "moderated": campaign.moderated if campaign.started else is_moderated(campaign, loaded.seats),
        "world": worlds.name_of(campaign),
        "options": describe_options(setup.options),
        "clock_facts": describe_clock(campaign),
        "rated": RatedGame.objects.filter(campaign=campaign).first(),
    }


def gone(request: HttpRequest, campaign_id: UUID | None = None) -> HttpResponse:
    """One answer for what was never open and for what no longer is. A member is taken to their campaign."""
    if campaign_id and Member.objects.filter(campaign=campaign_id, person=signed_in(request)).exists():
        return redirect("campaign", campaign_id)
    return render(request, "club/gone.html", status=404)


@never_cache
@login_required
def game(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    person, listing = signed_in(request), browsing.listings().filter(campaign=campaign_id).first()
    if listing is None:
        return gone(request, campaign_id)
    form = ApplicationForm(request.POST or None)
    if form.is_valid():
        try:
            return _come_in(request, listing.campaign, person, form.cleaned_data["words"])
        except Refused as refusal:
            messages.error(request, str(refusal))
    loaded = Loaded(listing.campaign)
    started = listing.campaign.started
    context = {
        "listing": listing,
        "form": form,
        "players": profiles.shown().filter(person__seats__campaign=campaign_id).order_by("person__name"),
        "taken": len(loaded.seats),
        "bots": sum(seat.bot for seat in loaded.seats),
        "is_member": person.pk in loaded.members,
        "closed": admitting.why_shut(loaded, person) if started else admitting.why_no_seat(loaded, listing, person),
        "application": Application.objects.filter(campaign=campaign_id, call=None, person=person).first(),
    }
    return render(request, "club/game.html", facts_of(loaded) | context)


def _come_in(request: HttpRequest, campaign: Campaign, person: Person, said: str) -> HttpResponse:
    match request.POST.get("do"):
        case "watch":
            admitting.watch(campaign.pk, person)
            return redirect(campaign)
        case "sit":
            if admitting.ask_for_seat(campaign.pk, person, said, agrees_to_rating="rated" in request.POST):
                messages.success(request, "You have a seat.")
                return redirect(campaign)
            messages.success(request, APPLIED)
        case "withdraw":
            admitting.withdraw(campaign.pk, person, None)
    return redirect("club:game", campaign.pk)


@never_cache
@login_required
def call(request: HttpRequest, number: int) -> HttpResponse:
    person, found = signed_in(request), browsing.calls().filter(pk=number).first()
    if found is None:
        return gone(request)
    form = ApplicationForm(request.POST or None)
    if form.is_valid():
        try:
            if request.POST.get("do") == "withdraw":
                admitting.withdraw(found.campaign_id, person, found)
            else:
                admitting.answer_call(found, person, form.cleaned_data["words"])
                messages.success(request, APPLIED)
            return redirect(found)
        except Refused as refusal:
            messages.error(request, str(refusal))
    loaded = Draft(read_campaign(found.campaign_id))
    context = {
        "call": found,
        "form": form,
        "position": calls.public_position(loaded.campaign),
        "closed": admitting.why_no_substitute(loaded, person),
        "application": found.applications.filter(person=person).first(),
    }
    return render(request, "club/call.html", facts_of(loaded) | context)
