"""The page behind a turn letter's link: the game's own play page, with one prompt and nobody signed in."""

from functools import partial
from types import SimpleNamespace
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import second_factor
from campaigns.moveforms import Typed
from campaigns.moveforms.forms import first_template
from campaigns.pages import show
from campaigns.play_page import play_context
from campaigns.views.play import posted_move
from campaigns.visit import Visit
from postal import links


@never_cache
def decide(request: HttpRequest, number: int, signed: str) -> HttpResponse:
    opened = links.open_decision_link(number, signed)
    if opened is None:
        return _closed(request)
    subscription, prompt = opened
    try:
        visit = Visit.of(subscription.campaign_id, subscription.person)
    except Http404:
        return _closed(request)
    if request.user == visit.person and request.method != "POST":
        return redirect(f"{visit.campaign.get_absolute_url()}#{prompt}")
    if request.user != visit.person and second_factor.is_on(visit.person):
        return redirect_to_login(f"{visit.campaign.get_absolute_url()}#{prompt}")
    visit.asks = [ask for ask in visit.asks if ask.prompt == prompt]
    if not visit.asks or (request.method == "POST" and request.POST.get("_prompt") != prompt):
        return _closed(request)
    # Every game's forms post to the campaign's address. On this page, that is the link itself.
    vars(visit.campaign)["get_absolute_url"] = partial(str, request.path)
    if request.method != "POST":
        return _page(request, visit)
    answer = posted_move(request, visit, _page)
    return answer if isinstance(answer, HttpResponse) else redirect(f"{request.path}?played")


def _page(
    request: HttpRequest, visit: Visit, typed: Typed | None = None, status: int = 200, **more: Any
) -> HttpResponse:
    if more.get("too_late"):
        return _closed(request)
    page = {
        "play_page": first_template(f"{visit.hosted.app}/play.html", "campaigns/play.html"),
        "user": SimpleNamespace(zone=visit.person.zone),
        "owed_count": 0,
    }
    return show(request, visit, "postal/decide.html", status, **play_context(visit, typed), **page)


def _closed(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        typed = [text for name, text in request.POST.items() if name[:1] != "_" and name != "csrfmiddlewaretoken"]
        return render(request, "postal/closed.html", {"unplayed": list(filter(None, typed))}, status=409)
    played = "played" in request.GET
    return render(request, "postal/closed.html", {"played": played}, status=200 if played else 410)
