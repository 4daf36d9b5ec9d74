"""A game being played, for a visitor who can't start one."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString

from campaigns.markup.events import event_item
from campaigns.sample_games import moments_of
from campaigns.views.games import game_or_404


def watch(request: HttpRequest, key: str) -> HttpResponse:
    game = game_or_404(key)
    page = Paginator(moments_of(key), 1).get_page(request.GET.get("page"))
    moment = page[0]
    unarmed = [event.model_copy(update={"seat": None, "prose_from": None}) for event in moment.events]
    told = SafeString("".join(event_item(event, key, {}, name_readers=False) for event in unarmed))
    return render(request, "campaigns/watch.html", {"game": game, "page": page, "moment": moment, "told": told})
