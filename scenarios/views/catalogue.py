"""The scenarios within one person's reach, outside any campaign."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.limits import Limited
from accounts.models import Person
from accounts.sessions import signed_in
from campaigns.lobby import Refused
from scenarios import campaign_world, drawing, files, keeping, sources
from scenarios.pages import first_page
from scenarios.sources import Source


@never_cache
@login_required
def catalogue(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    if request.method == "POST":
        try:
            return _press(request, person)
        except (Refused, Limited) as refusal:
            messages.error(request, str(refusal))
            return redirect("scenarios")
    context = {"sources": sources.listed(person), "games": sources.games_with_scenarios()}
    return render(request, "scenarios/catalogue.html", context)


def _press(request: HttpRequest, person: Person) -> HttpResponse:
    sent = request.POST
    if "withdraw" in sent:
        stored = sources.find(person, sent["withdraw"]).stored
        if stored is None or not person.is_superuser:
            raise Refused("Only the server’s owner can take someone’s scenario off the list.")
        keeping.offer(stored, False)
        messages.success(request, f"“{stored}” is no longer offered.")
        return redirect("scenarios")
    if game := next((game for game in sources.games_with_scenarios() if game.key == sent.get("new")), None):
        return redirect(first_page(keeping.keep(game, campaign_world.new_world(game), person), person))
    source = sources.find(person, sent["copy"]) if "copy" in sent else files.uploaded(person, request.FILES.get("file"))
    stored = keeping.keep(source.game, source.scenario, person, pictures=source.pictures())
    messages.success(request, f"“{stored}” is now one of your scenarios.")
    return redirect(first_page(stored, person))


def _source(request: HttpRequest, key: str) -> Source:
    return sources.find(signed_in(request), key)


@require_safe
@never_cache
@login_required
def cover(request: HttpRequest, key: str) -> HttpResponse:
    return drawing.cover_of(_source(request, key))


@require_safe
@never_cache
@login_required
def download(request: HttpRequest, key: str) -> HttpResponse:
    try:
        return files.download(_source(request, key))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("scenarios")
