"""The pages behind links that let someone into a campaign."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts import identities
from accounts.entry_limits import way_in
from accounts.forms import NewAccountForm
from accounts.models import Person
from accounts.sessions import sign_in
from campaigns import joining
from campaigns.draft import Draft
from campaigns.lobby import Refused
from campaigns.models import Campaign


@way_in
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = joining.find_invitation(token)
    if invitation is None:
        return dead_invitation(request)
    campaign, draft = invitation.campaign, Draft(invitation.campaign)
    if request.user.is_authenticated and any(seat.person_id == request.user.pk for seat in draft.seats):
        return redirect(campaign)
    return let_in(
        request,
        campaign,
        lambda person: joining.accept(invitation, person),
        "campaigns/join.html",
        leads_to="briefing" if invitation.seat_id and campaign.started else "campaign",
        invitation=invitation,
        closed=joining.why_closed(draft, invitation),
    )


def dead_invitation(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/dead_invitation.html", status=404)


def let_in(
    request: HttpRequest,
    campaign: Campaign,
    admit: Callable[[Person], None],
    template: str,
    leads_to: str = "campaign",
    **context: object,
) -> HttpResponse:
    """Admit the reader on POST. A stranger's account is made in the same step, and isn't kept if `admit` refuses."""
    person = request.user if isinstance(request.user, Person) else None
    sent = request.POST if request.method == "POST" else None
    form = None if person else NewAccountForm(sent, identity=identities.pending(request))
    if request.method == "POST" and (form is None or form.is_valid()):
        try:
            with transaction.atomic():
                if joiner := form.save() if form else person:
                    admit(joiner)
        except Refused as refusal:
            messages.error(request, str(refusal))
            joiner = None
        if joiner:
            if form:
                sign_in(request, joiner)
            return redirect(reverse(leads_to, args=[campaign.pk]))
    return render(request, template, {"campaign": campaign, "game": campaign.hosted, "form": form, **context})
