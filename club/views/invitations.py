"""Inviting a member by name, and answering."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.models import Person
from accounts.sessions import signed_in
from campaigns.draft import Draft
from campaigns.joining import INVITATIONS
from campaigns.loaded import read_campaign
from campaigns.lobby import Refused
from campaigns.models import Campaign
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from club import blocking, inviting
from club.forms import InviteForm
from club.views.open_games import facts_of, gone
from club.views.running import back

NOBODY = "No member has that name. Type all of it, as they spell it, or send them a link."


@campaign_page(gm_only=True, in_lobby=True, in_battles=False)
def invite(request: HttpRequest, visit: Visit) -> HttpResponse:
    withdrawn = request.POST.get("withdraw", "")
    if withdrawn.isdecimal() and len(withdrawn) < 10:
        inviting.withdraw(visit.campaign.pk, int(withdrawn))
        return back(visit)
    form = InviteForm(visit, request.POST or None)
    found = _found(form, visit.person) if form.is_valid() else []
    if len(found) == 1:
        try:
            inviting.invite(visit.campaign.pk, visit.person, found[0], form.cleaned_data["part"])
        except Refused as refusal:
            form.add_error("name", str(refusal))
        else:
            messages.success(request, f"{found[0].name} is invited.")
            return back(visit)
    namesakes = [(each, _shared(visit.person, each)) for each in found] if len(found) > 1 else []
    names = inviting.suggestions(visit.person, visit.campaign)
    return show(
        request, visit, "club/invite.html", 422 if form.errors else 200, form=form, namesakes=namesakes, names=names
    )


def _found(form: InviteForm, gm: Person) -> list[Person]:
    found = [each for each in inviting.named(form.cleaned_data["name"]) if each != gm]
    if not found:
        INVITATIONS.spend(gm.pk)
        form.add_error("name", NOBODY)
    return [each for each in found if each.pk == form.cleaned_data["person"]] or found


def _shared(one: Person, other: Person) -> str | None:
    both = Campaign.objects.filter(members__person=one).filter(members__person=other)
    return both.order_by("-created").values_list("name", flat=True).first()


@never_cache
@login_required
def invitation(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    person, answer = signed_in(request), request.POST.get("answer")
    found = inviting.open_to(person).filter(campaign=campaign_id).first()
    if found is None:
        return gone(request, campaign_id)
    if answer in ("accept", "decline", "block"):
        try:
            inviting.answer(campaign_id, person, accepted=answer == "accept")
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(found)
        if answer == "accept":
            return redirect("briefing" if found.seat and found.campaign.started else "campaign", campaign_id)
        if answer == "block":
            blocking.block(person, found.sender)
        blocked = f", and blocked {found.sender.name}" if answer == "block" else ""
        messages.success(request, f"You have declined{blocked}.")
        return redirect("home")
    draft = Draft(read_campaign(campaign_id))
    context = {"invitation": found, "closed": inviting.why_closed(draft, found)}
    return render(request, "club/invitation.html", facts_of(draft) | context)
