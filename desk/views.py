from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.entry_limits import way_in
from accounts.models import Person
from accounts.sessions import signed_in
from campaigns.change import locked
from campaigns.draft import Actor, Draft
from campaigns.joining import INVITATIONS
from campaigns.lobby import Refused
from campaigns.models import Member, Status
from campaigns.pages import campaign_page, show
from campaigns.views.join import dead_invitation, let_in
from campaigns.visit import Visit
from desk import succession, vacancy
from desk.matters import matters_of, run_by
from desk.models import CoGmLink


@never_cache
@login_required
def desk(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    campaigns = run_by(person).order_by("-created").in_bulk()
    current = [each for each in campaigns.values() if each.status != Status.FINISHED and not each.parent_id]
    return render(request, "desk/desk.html", {"matters": matters_of(person, campaigns), "current": current})


def _member_named(request: HttpRequest, draft: Draft) -> Member:
    for member in draft.members.values():
        if str(member.person_id) == request.POST.get("member"):
            return member
    raise Refused("Choose someone who is in the campaign.")


@require_POST
@campaign_page(gm_only=True, in_lobby=True, in_battles=False)
def arrange(request: HttpRequest, visit: Visit, action: str) -> HttpResponse:
    """The buttons of the Manage page's panel."""
    try:
        with locked(visit.campaign.pk) as draft:
            news = _arrange(request, draft, visit.person, action)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, news)
        if action == "step-down":
            return redirect(visit.campaign)
    return redirect(reverse("manage", args=[visit.campaign.pk]) + "#gms" * (action == "invite"))


def _arrange(request: HttpRequest, draft: Draft, person: Person, action: str) -> str:
    actor = Actor("gm", person)
    if action == "step-down":
        succession.remove(draft, actor, person)
        return "You have stepped down."
    if draft.campaign.gm_id != person.pk:
        raise Refused("Only the GM can choose the campaign’s GMs.")
    match action:
        case "invite":
            INVITATIONS.spend(person.pk)
            CoGmLink.objects.get_or_create(campaign=draft.campaign)
            return "Send the link to whoever is to be a co-GM."
        case "withdraw":
            CoGmLink.objects.filter(campaign=draft.campaign).delete()
            return "The link no longer works."
        case "appoint":
            succession.appoint(draft, actor, chosen := _member_named(request, draft).person)
            return f"{chosen.name} is now a co-GM."
        case "remove":
            succession.remove(draft, actor, chosen := _member_named(request, draft).person)
            return f"{chosen.name} is no longer a co-GM."
        case "hand-over":
            succession.hand_over(draft, actor, chosen := _member_named(request, draft).person)
            return f"{chosen.name} is now the GM, and you are a co-GM."
    raise Refused("There is no such button.")


@way_in
def join(request: HttpRequest, token: str) -> HttpResponse:
    """The link for a co-GM."""
    link = CoGmLink.find(token)
    if link is None:
        return dead_invitation(request)
    return let_in(request, link.campaign, partial(succession.take_up, link), "desk/join.html")


@campaign_page(in_lobby=True, in_battles=False)
def choose_a_gm(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign, seats = visit.campaign, visit.seats
    if request.method == "POST":
        try:
            with locked(campaign.pk) as draft:
                vacancy.vote(draft, visit.member, _member_named(request, draft))
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("desk:vacancy", campaign.pk)
    if campaign.gm:
        messages.success(request, f"{campaign.gm.name} is the GM.")
        return redirect(campaign)
    votes = visit.person.pk in vacancy.voters(seats)
    return show(
        request,
        visit,
        "desk/vacancy.html",
        standing=[(each, vacancy.backers(each, seats)) for each in succession.candidates(campaign, seats)],
        needed=vacancy.votes_needed(seats),
        votes=votes,
        invitation=campaign.invitations.filter(plays=False).first() if votes else None,
    )
