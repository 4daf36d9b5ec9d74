"""A campaign's own pages about its world."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.limits import Limited
from campaigns import lobby
from campaigns.lobby import Refused
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from pictures.models import Picture
from scenarios import campaign_world, copies, drawing, files, illustrations, lobbies, sources
from scenarios.pages import first_page


@campaign_page(gm_only=True, in_lobby=True)
def choose(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.hosted.rules.scenarios is None:
        raise Http404
    if request.method == "POST":
        try:
            return _press(request, visit)
        except (Refused, Limited) as refusal:
            messages.error(request, str(refusal))
            return redirect("choose-world", visit.campaign.pk)
    if visit.campaign.started:
        return redirect(visit.campaign)
    listed, stored = sources.listed(visit.person, visit.hosted), campaign_world.stored_for(visit.campaign)
    return show(request, visit, "scenarios/choose.html", sources=listed, stored=stored)


def _press(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign, gm, sent = visit.campaign, visit.person, request.POST
    if "edit" in sent:
        return redirect(first_page(lobbies.begin_editing(campaign.pk, gm), gm))
    if "keep" in sent:
        return _keep(request, visit)
    if "roll" in sent:
        notes = lobbies.roll_another(campaign.pk, gm)
    elif "take" in sent:
        notes = lobbies.take_by_key(campaign, gm, sent["take"])
    else:
        notes = lobbies.take(campaign.pk, gm, files.uploaded(gm, request.FILES.get("file")))
    for note in notes:
        messages.info(request, note)
    # After a roll, the lobby keeps the button for another in sight.
    lobby = campaign.get_absolute_url() + ("?rolled" if "roll" in sent else "")
    return redirect(lobby if notes else f"{lobby}#world")


def _keep(request: HttpRequest, visit: Visit) -> HttpResponse:
    """From a campaign under way, whose GM may be playing."""
    stored = campaign_world.stored_for(visit.campaign) or campaign_world.held_by_setup(visit.campaign)
    if stored is None:
        raise Refused("This campaign has no scenario to save.")
    copy = copies.save_copy(stored, visit.person, secrets=visit.sees_all)
    but = "" if visit.sees_all else ", without its secret briefings"
    messages.success(request, f"A copy of “{copy}” is among your scenarios{but}.")
    return redirect("scenarios")


@require_POST
@campaign_page(in_lobby=True)
def choose_side(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        side, seat, leaving = (request.POST.get(name, "") for name in ("side", "seat", "leaving"))
        lobbies.choose_side(visit.campaign.pk, visit.person, side, "" if leaving else seat, leaving)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(visit.campaign)
    return redirect(f"{visit.campaign.get_absolute_url()}#sides")


@require_safe
@campaign_page(in_lobby=True)
def picture(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    if campaign.started or visit.hosted.rules.scenarios is None:
        raise Http404
    setup, stored = lobby.setup_to_start(campaign), campaign_world.stored_for(campaign)
    if setup.faults():
        raise Http404
    embed = drawing.embedding(illustrations.pictures_of(stored) if stored else Picture.objects.none())
    world = campaign_world.world_of(campaign, setup, len(visit.seats))
    if setup.with_standard_scenario().scenario is None:
        # In a rolled world, each seat keeps its own arms.
        for side, seat in zip(world.seated, visit.seats, strict=False):
            side.arms = seat.arms_seed
    return drawing.world_picture(setup, world, embed)
