"""The pages of a game, rather than of one campaign of it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control

from accounts.sessions import signed_in
from campaigns import games, hooks, lobby
from campaigns.change import locked
from campaigns.forms import NewCampaignForm, OptionsForm
from campaigns.games import HostedGame
from campaigns.joining import INVITATIONS
from campaigns.lobby import Refused
from campaigns.models import Campaign
from campaigns.rulebook import rulebook_of
from tabletop.drawing.arms import Arms
from tabletop.setup import Setup


def game_or_404(key: str) -> HostedGame:
    try:
        return games.hosted(key)
    except KeyError:
        raise Http404 from None


def game_list(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/games.html", {"games": games.all_games()})


def rulebook(request: HttpRequest, key: str) -> HttpResponse:
    game = game_or_404(key)
    return render(request, "campaigns/rulebook.html", {"game": game, "book": rulebook_of(game.rulebook_path)})


def how_to_play(request: HttpRequest, key: str) -> HttpResponse:
    game = game_or_404(key)
    if game.guide.page is None:
        return redirect("rulebook", key)
    return render(request, "campaigns/how_to_play.html", {"game": game, "page": game.guide.page})


@login_required
def new_campaign(request: HttpRequest, key: str) -> HttpResponse:
    game, gm, posted = game_or_404(key), signed_in(request), request.POST or None
    name = f"{gm.name}’s {game.name.removeprefix('The ')}"
    form = NewCampaignForm(posted, initial={"name": name, "time_zone": gm.time_zone})
    standard = Setup.new(game.rules)
    options = OptionsForm(standard.options, posted, standard.idle_options())
    if not (form.is_valid() and options.is_valid()):
        return render(request, "campaigns/new.html", {"game": game, "form": form, "options_form": options})
    INVITATIONS.spend(gm.pk)
    chosen = dict(form.cleaned_data)
    plays = chosen.pop("role") == "plays"
    with transaction.atomic():
        campaign = lobby.create_campaign(gm, Setup.new(game.rules, options.chosen), **chosen)
        if plays:
            with locked(campaign.pk) as draft:
                lobby.add_seat(draft, gm.name, gm)
    if scenario := request.POST.get("scenario"):
        _take_scenario(request, campaign, scenario)
    return redirect(campaign)


def _take_scenario(request: HttpRequest, campaign: Campaign, key: str) -> None:
    try:
        for take in hooks.TAKE_SCENARIO:
            for note in take(campaign, signed_in(request), key):
                messages.info(request, note)
    except Refused as refusal:
        messages.error(request, f"The campaign is made, but with the standard world. {refusal}")


@cache_control(public=True, max_age=7 * 24 * 3600)
def arms(request: HttpRequest, number: int) -> HttpResponse:
    return HttpResponse(Arms(request.GET.get("of", "")[:80], number % 1000).picture(100), content_type="image/svg+xml")
