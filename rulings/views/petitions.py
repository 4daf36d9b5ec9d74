"""The Rulings tab, and one petition's page."""

import secrets
from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns.lobby import Refused
from campaigns.moveforms import controls_for, read_fields
from campaigns.pages import campaign_page, number_asked, show
from campaigns.visit import Visit
from rulings import past, petitions, seats
from tabletop.errors import Fault, Illegal
from tabletop.fields import Choice, Option

READERS = [
    Option("gm", "The GM alone", "The others will see that there was a ruling, but not whose petition it answered."),
    Option("everyone", "Everyone in the campaign"),
]
FIELDS = [petitions.TEXT, Choice("readers", "Who can read it", READERS, initial="gm")]


@campaign_page()
def rulings(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        return _tab(request, visit)
    text, private = request.POST.get("text", ""), request.POST.get("readers") != "everyone"
    # A second click acts once. The same form sent with other words, as after going back, is a new petition.
    key = f"{request.POST.get('_key') or secrets.token_hex()}:{private}:{text}"
    try:
        petitions.petition(visit.campaign.pk, visit.person, text, private=private, key=key)
    except Illegal as illegal:
        return _tab(request, visit, illegal.faults)
    except Refused as refusal:
        return _tab(request, visit, [Fault(str(refusal), at=("text",))])
    return redirect("rulings", visit.campaign.pk)


def _tab(request: HttpRequest, visit: Visit, faults: Sequence[Fault] = ()) -> HttpResponse:
    # Counted before the petitions are read, so that one which arrives meanwhile makes the page fetch itself again.
    _ = visit.heard
    ruled, earlier = past.latest(visit, number_asked(request, "before"))
    unanswered = list(petitions.readable(visit).filter(seq=None))
    waiting = [petition for petition in unanswered if petition.waits and not visit.outcome]
    may_petition = visit.seat and not visit.outcome and petitions.judges(visit.campaign, visit.person)
    typed = read_fields(FIELDS, request.POST) if faults else None
    return show(
        request,
        visit,
        "rulings/rulings.html",
        422 if faults else 200,
        waiting=waiting,
        dropped=[petition for petition in unanswered if petition not in waiting],
        ruled=ruled,
        earlier=earlier and ruled and ruled[-1].passage.seq,
        controls=controls_for(FIELDS, "petition", (), typed, faults) if may_petition or faults else None,
        faults=faults,
        key=secrets.token_hex(8),
        awaited=seats.awaited(visit) if visit.is_gm else [],
    )


@campaign_page()
def petition(request: HttpRequest, visit: Visit, slug: str) -> HttpResponse:
    _ = visit.heard
    found = get_object_or_404(petitions.readable(visit), slug=slug)
    answer = past.at(visit, found.seq) if found.seq else None
    return show(request, visit, "rulings/petition.html", petition=found, answer=answer)


@require_POST
@campaign_page()
def withdraw(request: HttpRequest, visit: Visit, slug: str) -> HttpResponse:
    try:
        petitions.withdraw(get_object_or_404(petitions.readable(visit), slug=slug), visit.person)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "Your petition is withdrawn.")
    return redirect("rulings", visit.campaign.pk)
