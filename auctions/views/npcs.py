"""The GM's page for one NPC. It makes the same move as the mail command."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from auctions.rules import RULES
from auctions.rules.decrees import unranked
from auctions.rules.view import View
from campaigns.moveforms import OfferForm, Typed
from campaigns.pages import campaign_page, show
from campaigns.views.play import posted_move
from campaigns.visit import Visit
from tabletop.offers import Move


@campaign_page(RULES.key, gm_only=True)
def npc(request: HttpRequest, visit: Visit, key: str = "") -> HttpResponse:
    if key and key not in visit.view.npc_sheets:
        raise Http404
    page = partial(_page, key=key)
    if request.method != "POST":
        return page(request, visit)
    answer = posted_move(request, visit, page)
    if isinstance(answer, HttpResponse):
        return answer
    messages.success(request, "The NPC is saved.")
    return redirect("auctions:sheets", visit.campaign.pk)


def _page(
    request: HttpRequest, visit: Visit, typed: Typed | None = None, status: int = 200, *, key: str, **more: Any
) -> HttpResponse:
    offered = [(ask, offer) for ask in visit.asks for offer in ask.offers if offer.verb == "npc"]
    form = None
    for ask, offer in offered:
        form = OfferForm(visit, ask, offer, typed)
        form.id += f"-{key or 'new'}"
        if key and not typed:
            form.move = _as_it_stands(visit.view, key)
    return show(request, visit, "auctions/npc.html", status, form=form, key=key, **more)


def _as_it_stands(view: View, key: str) -> Move:
    sheet = view.npc_sheets[key]
    ranks = {lot.key: sheet.ranks.get(lot.key, unranked(lot)) for lot in view.catalogue.of("attribute", "power")}
    args = {"name": sheet.name, "status": sheet.status, "ranks": ranks, "stuff": sheet.stuff, "history": sheet.story}
    return Move(verb="npc", args=args)
