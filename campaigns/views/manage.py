"""The GM's page for one campaign."""

import hashlib
import secrets
from functools import partial

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns import clock, lobby, push, substitutes
from campaigns.change import locked
from campaigns.clock import downtime, missed
from campaigns.clock.forms import ExtendForm
from campaigns.clock.wording import describe_clock
from campaigns.draft import Actor, Draft
from campaigns.forms import CampaignForm, OptionsForm
from campaigns.joining import INVITATIONS
from campaigns.lobby import Refused
from campaigns.models import Seat, Status
from campaigns.models.people import new_code
from campaigns.pages import campaign_page, show
from campaigns.views.lobby import spectators
from campaigns.visit import Visit
from tabletop.seats import GM


class RenameForm(forms.Form):
    """All that is left to set once the game is over."""

    name = CampaignForm.base_fields["name"]


@campaign_page(gm_only=True, in_lobby=True)
def manage(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign, posted = visit.campaign, request.POST or None
    over = campaign.status == Status.FINISHED
    form = RenameForm(posted, initial={"name": campaign.name}) if over else CampaignForm(posted, campaign)
    options = (
        None
        if campaign.started
        else OptionsForm(visit.setup.options, posted, lobby.setup_to_start(campaign).idle_options())
    )
    if form.is_valid() and (options is None or options.is_valid()):
        try:
            _save(visit, form, options)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, "Saved.")
        return redirect("manage", campaign.pk) if campaign.started else redirect(campaign)
    places = {place.seat.pk: place for place in visit.places} if campaign.started else {}
    sitters = Seat.objects.filter(campaign=campaign, retired=False).select_related("person", "invitation")
    stuck = clock.overdue(Draft(campaign)) if campaign.paused_by_clock else []
    return show(
        request,
        visit,
        "campaigns/manage.html",
        form=form,
        options_form=options,
        invitations=campaign.invitations.select_related("seat").order_by("pk"),
        spectators=spectators(visit),
        sitters=[(seat, places[seat.pk]) for seat in sitters if seat.pk in places],
        late=[place.seat.name for place in places.values() if place.late],
        in_play=campaign.status in (Status.RUNNING, Status.PAUSED),
        can_extend=campaign.prompts.exclude(deadline=None).exists(),
        request_key=secrets.token_hex(8),
        stuck=stuck,
        bot_can_decide=any(prompt.seat != GM for prompt in stuck),
        down_since=downtime.down_since(),
        failing=campaign.jobs.filter(failures__gt=0).order_by("-failures").first(),
    )


def _save(visit: Visit, form: forms.Form, options: OptionsForm | None) -> None:
    with locked(visit.campaign.pk) as draft:
        if draft.campaign.started and "blind" in form.fields:
            raise Refused("The campaign has just started, so nothing was saved.")
        before = describe_clock(draft.campaign)
        for name, value in form.cleaned_data.items():
            setattr(draft.campaign, name, value)
        changes = [
            f"{label}: {value}." for label, value in describe_clock(draft.campaign) if (label, value) not in before
        ]
        if changes and draft.campaign.status in (Status.RUNNING, Status.PAUSED):
            gm = Actor("gm", visit.person)
            draft.note(gm, " ".join(["The GM changed the clock.", *changes]))
            clock.follow_settings(draft)
            clock.go_on_if_able(draft, gm, "The campaign goes on.")
        if options:
            lobby.change_options(draft, options.chosen)


@require_POST
@campaign_page(gm_only=True, in_lobby=True)
def act(request: HttpRequest, visit: Visit, action: str) -> HttpResponse:
    try:
        with locked(visit.campaign.pk, from_cache=True) as draft:
            _act(request, visit, draft, action)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("manage", visit.campaign.pk)


def _act(request: HttpRequest, visit: Visit, draft: Draft, action: str) -> None:
    actor, campaign = Actor("gm", visit.person), visit.campaign
    seat = next((seat for seat in draft.seats if seat.key and seat.key == request.POST.get("seat")), None)
    match action:
        case "pause":
            clock.pause(draft, actor, "The GM paused the campaign.")
        case "resume":
            if campaign.parent and campaign.parent.paused_at:
                raise Refused(f"This battle goes on when {campaign.parent.name} does. Resume that.")
            clock.resume(draft, actor, "The GM resumed the campaign.")
        case "extend":
            form = ExtendForm(request.POST)
            if not form.is_valid():
                raise Refused(f"The deadline can’t be extended by that many hours. {form.errors['hours'][0]}")
            hours, key = form.cleaned_data["hours"], request.POST.get("_key")
            clock.extend(draft, actor, hours, hashlib.sha256(ascii((key, hours)).encode()).hexdigest() if key else None)
        case "bot-decides" if draft.campaign.paused_by_clock:
            missed.let_the_bot_decide(draft, actor)
        case "remind" if seat:
            missed.chase(draft, seat, visit.person, visit.waiting_on)
            messages.success(request, f"A reminder is on its way to {seat.name}.")
        case "invite-substitute" if seat:
            INVITATIONS.spend(visit.person.pk)
            substitutes.invite(draft, seat)
            messages.success(request, f"Send the link for the seat of {seat.name} to whoever is to take it.")
        case "withdraw-invitation" if seat:
            substitutes.withdraw_invitation(seat)
        case "seat-bot" if seat:
            substitutes.seat_bot(draft, seat, actor)
        case "retry":
            campaign.jobs.filter(failures__gt=0).update(due=timezone.now())
        case "new-links":
            INVITATIONS.spend(visit.person.pk)
            for invitation in campaign.invitations.all():
                invitation.code = new_code()
                invitation.save()
            messages.success(request, "The old invitation links no longer work.")
        case "remove-spectator":
            lobby.must_not_be_a_battle(campaign)
            for member in spectators(visit):
                if str(member.person_id) == request.POST.get("member"):
                    member.delete()
                    transaction.on_commit(partial(push.nudge, campaign.pk, [member.person_id]))
