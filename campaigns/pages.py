"""What every page of a campaign shares, the games' own pages too."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.sessions import signed_in
from campaigns import record
from campaigns.navigation import links_of
from campaigns.visit import Visit

Page = Callable[Concatenate[HttpRequest, Visit, ...], HttpResponseBase]


def campaign_page(
    ruleset: str | None = None,
    *,
    gm_only: bool = False,
    in_lobby: bool = False,
    by_seat: bool = False,
    in_battles: bool = True,
) -> Callable[[Page], Callable[..., HttpResponseBase]]:
    """Turns a route's `campaign_id` into the reader's `Visit`. Unless `in_lobby`, the page exists once play starts.

    A game's own pages, and those `by_seat`, show a GM the seat that they have chosen to view the game as.
    Unless `in_battles`, a battle's campaign has no such page, since its parent's serves for both.
    """

    def decorate(page: Page) -> Callable[..., HttpResponseBase]:
        @wraps(page)
        def guarded(request: HttpRequest, campaign_id: UUID, **arguments: Any) -> HttpResponseBase:
            visit = Visit.of(campaign_id, signed_in(request))
            if ruleset not in (None, visit.campaign.ruleset) or not (in_lobby or visit.campaign.started):
                raise Http404
            if visit.campaign.parent_id and not in_battles:
                raise Http404
            if gm_only and not visit.is_gm:
                raise PermissionDenied
            if ruleset and request.method in ("GET", "HEAD"):
                return _with_whole_record(page, request, visit.as_chosen(), arguments)
            return page(request, visit.as_chosen() if by_seat or ruleset else visit, **arguments)

        return never_cache(login_required(guarded))

    return decorate


def _with_whole_record(page: Page, request: HttpRequest, visit: Visit, arguments: dict[str, Any]) -> HttpResponseBase:
    """The record is asked about again afterwards, since a rebuild may begin while the page is being drawn."""
    if visit.campaign.record_seq is None:
        response = page(request, visit, **arguments)
        if record.is_whole(visit.campaign.pk):
            return response
    # An open page that is fetching itself wouldn't show an error's body.
    return show(request, visit, "campaigns/record_behind.html", status=200 if "Regnal-Live" in request.headers else 503)


def is_watched(request: HttpRequest) -> bool:
    """Whether anyone will read the answer. A tab in the background keeps fetching its page."""
    return request.method != "HEAD" and request.headers.get("Regnal-Live") != "hidden"


def new_key() -> str:
    """For a form's `_key`, by which a second click acts once."""
    return secrets.token_hex(12)


def number_asked(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def page_context(visit: Visit) -> dict[str, Any]:
    return {"visit": visit, "campaign": visit.campaign, "game": visit.hosted}


def show(
    request: HttpRequest, visit: Visit, template: str | list[str], status: int = 200, **context: Any
) -> HttpResponse:
    shared = page_context(visit) | {"view": visit.view, "tabs": links_of(visit, request), "heard": visit.heard}
    return render(request, template, shared | context, status=status)
