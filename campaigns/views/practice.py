"""Starting a game against bots, and being rid of one."""

from contextlib import suppress
from urllib.parse import quote, unquote

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from accounts import server
from accounts.models import Person
from campaigns import demos, removing
from campaigns.lobby import Refused
from campaigns.pages import campaign_page, show
from campaigns.views.games import game_or_404
from campaigns.visit import Visit

PRESSED = "regnal_pressed"
PRESSED_SECONDS = 3600
GOING = 'You already had this game going. You can <a href="{}">give it up and start afresh</a>.'


def against_bots(request: HttpRequest, key: str) -> HttpResponse:
    """A link alone starts nothing. Whoever pressed the button while signed out comes back with a cookie to show it."""
    game, person, pressed = game_or_404(key), request.user, request.method == "POST"
    name = request.POST.get("practice", "") if pressed else unquote(request.COOKIES.get(PRESSED, ""))
    if not isinstance(person, Person):
        response = redirect_to_login(request.path, "sign-up" if server.is_open() else None)
        if pressed:
            messages.info(request, f"A game needs an account to keep it in. {game.name} starts as soon as you are in.")
            chosen = quote(game.practice(name).name)
            response.set_cookie(PRESSED, chosen, PRESSED_SECONDS, path=request.path, httponly=True, samesite="Lax")
        return response
    if not (pressed or PRESSED in request.COOKIES):
        return redirect("how-to-play", key)
    campaign, is_new = demos.practice(game, person, name)
    if not is_new:
        messages.info(request, format_html(GOING, reverse("remove-campaign", args=[campaign.pk])))
    response = redirect(campaign)
    response.delete_cookie(PRESSED, request.path)
    return response


@campaign_page(gm_only=True, in_lobby=True, in_battles=False)
def remove(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign, person = visit.campaign, visit.person
    if request.method == "POST":
        with suppress(Refused):  # The page says why.
            removing.remove(campaign.pk, person)
            if "afresh" in request.POST:
                return redirect(demos.practice(visit.hosted, person, campaign.name)[0])
            messages.success(request, f"{campaign.name} has been removed.")
            return redirect("home")
    alone = removing.run_alone_by(person).filter(pk=campaign.pk).exists()
    practice = campaign.name == visit.hosted.practice(campaign.name).name
    return show(request, visit, "campaigns/remove.html", alone=alone, practice=practice)
