"""A campaign's main page: the position, and the decisions that are open to its reader."""

import hashlib
from collections.abc import Callable
from copy import copy
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.quick_limits import QuickLimit
from campaigns.draft import Draft
from campaigns.journal import Route, body_at
from campaigns.live import updates
from campaigns.moveforms import OfferForm, Typed, read_fields
from campaigns.moves import submit
from campaigns.owed import count_owed
from campaigns.pages import campaign_page, is_watched, number_asked, show
from campaigns.play_page import mark_seen, play_context, play_templates
from campaigns.views.lobby import lobby_page
from campaigns.visit import Visit
from tabletop.errors import Illegal, PromptClosed
from tabletop.offers import Ask, Move, Offer

MOVES = QuickLimit("moves", 1200, "You can send at most 1,200 moves and previews a minute.")


@campaign_page(in_lobby=True, by_seat=True)
def campaign(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.campaign.started:
        return lobby_page(request, visit)
    if request.method != "POST":
        return _play_page(request, visit, _taken_back(request, visit))
    before = _shown_before(request, visit)
    moved = posted_move(request, visit, _play_page)
    if isinstance(moved, HttpResponse):
        return moved
    if "HX-Request" not in request.headers:
        return redirect(visit.campaign)
    return (before and _changed_parts(visit, before, moved)) or _play_page(request, _visit_after(visit, moved))


def _play_page(
    request: HttpRequest, visit: Visit, typed: Typed | None = None, status: int = 200, **more: Any
) -> HttpResponse:
    if is_watched(request):
        mark_seen([visit])
    return show(request, visit, play_templates(visit), status, **play_context(visit, typed), pushable=True, **more)


def _taken_back(request: HttpRequest, visit: Visit) -> Typed | None:
    """An undo leads here with the number of its move, which goes back into its form."""
    seq = number_asked(request, "undone")
    if not seq or seq > visit.campaign.seq:
        return None
    body = body_at(visit.campaign, seq)
    if body.move is None or body.actor != str(visit.person.pk) or body.seat not in visit.answers_for:
        return None
    empty = [ask for ask in visit.asks if not ask.order and any(body.move.verb == each.verb for each in ask.offers)]
    ask = next((ask for ask in empty if ask.prompt == body.prompt), empty[0] if empty else None)
    return Typed(ask.prompt, body.move) if ask else None


def _shown_before(request: HttpRequest, visit: Visit) -> updates.Shown | None:
    """What the page that sent a move has on it, if it says that it is up to date."""
    report = updates.read_report(request.headers.get("Regnal-Shows", ""))
    if report is None or report[0] != visit.campaign.revision:
        return None
    # The view is left unknown, so any move but a sealed order redraws the middle.
    return updates.Shown.to(visit, report[1], view="")


def _visit_after(visit: Visit, committed: Draft | None) -> Visit:
    if committed is None:
        return Visit.of(visit.campaign.pk, visit.person).as_chosen()
    member = copy(visit.member)
    member.campaign = committed.campaign
    return Visit(member, visit.person, committed).as_chosen()


def _changed_parts(visit: Visit, before: updates.Shown, committed: Draft | None) -> HttpResponse | None:
    """The page's socket notes that its reader has seen these, so the answer waits for no further write."""
    after = _visit_after(visit, committed)
    update = updates.plan(after, before, updates.entries_since(after.campaign, before.seq, committed))
    if update is None:
        return None
    html, shown = updates.draw(update, count_owed(visit.person))
    return HttpResponse(html, headers={"Regnal-Revision": shown.revision})


def posted_move(request: HttpRequest, visit: Visit, page: Callable[..., HttpResponse]) -> HttpResponse | Draft | None:
    """Plays what a move's form sent, and returns what was committed, or None if this request had been played before.

    When there is more to do, it returns the form again instead, as `page` shows it.
    """
    MOVES.spend(visit.person.pk)
    posted = request.POST
    prompt, verb = posted.get("_prompt", ""), posted.get("_verb", "")
    if "_as" in posted:  # A button that sends its form's fields as another move.
        prompt, _, verb = posted["_as"].partition(" ")
        if all(ask.prompt != prompt for ask in visit.asks):  # A letter's link opens only its own prompt.
            return _too_late(request, visit, page)
    ask = next((ask for ask in visit.asks if ask.prompt == prompt), None)
    offer = next((offer for offer in ask.offers if offer.verb == verb), None) if ask else None
    move = Move(verb=verb, args=read_fields(offer.fields, posted) if offer else {}, final="_final" in posted)
    if "_preview" in posted:
        return _preview(request, visit, ask, offer, Typed(prompt, move))
    if "_more" in posted or "_suggest" in posted:
        if ask is None or offer is None:
            return _too_late(request, visit, page)
        suggestion = visit.suggest(ask) if "_suggest" in posted else None
        return page(request, visit, Typed(prompt, suggestion or move, suggested=suggestion is not None))
    if "_make_final" in posted and ask and ask.order:
        move = ask.order.move.model_copy(update={"final": True})
    route: Route = "gm" if visit.borrowed else "web"
    key = _request_key(request)
    committed: list[Draft] = []
    try:
        submit(visit.campaign.pk, visit.person, [(prompt, move)], key=key, route=route, alongside=committed.append)
    except Illegal as illegal:
        if offer is None:
            return _too_late(request, visit, page)
        return page(request, visit, Typed(prompt, move, illegal.faults), status=422)
    except PromptClosed:
        return _too_late(request, Visit.of(visit.campaign.pk, visit.person).as_chosen(), page)
    return committed[0] if committed else None


def _too_late(request: HttpRequest, visit: Visit, page: Callable[..., HttpResponse]) -> HttpResponse:
    """The form is gone, so what was typed into it is shown by itself."""
    typed = [text for name, text in request.POST.items() if name[:1] != "_" and name != "csrfmiddlewaretoken" and text]
    return page(request, visit, status=409, too_late=True, unplayed=typed)


def _request_key(request: HttpRequest) -> str:
    """A second click sends the same again, and acts once. The same form sent with other values is a new request."""
    sent = sorted((name, values) for name, values in request.POST.lists() if name != "csrfmiddlewaretoken")
    return hashlib.sha256(ascii(sent).encode()).hexdigest()


def _preview(request: HttpRequest, visit: Visit, ask: Ask | None, offer: Offer | None, typed: Typed) -> HttpResponse:
    if ask is None or offer is None or offer.verb not in visit.hosted.previews:
        return HttpResponse(status=204)
    context = OfferForm(visit, ask, offer, typed).preview()
    return render(request, "offers/_previewed.html", {"game": visit.hosted, **context})
