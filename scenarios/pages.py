"""What every page of the scenario editor shares."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.models import Person
from accounts.sessions import signed_in
from scenarios.models import StoredScenario
from scenarios.working import STARTED, Work

Page = Callable[Concatenate[HttpRequest, Work, ...], HttpResponseBase]


@dataclass(frozen=True)
class EditorTab:
    """`route` takes the scenario's id."""

    label: str
    route: str
    shown: Callable[[Work], bool] = lambda work: True


# `regnal/wiring.py` lists them. Editing begins at the first.
TABS: list[EditorTab] = []


def editing_page(page: Page) -> Callable[..., HttpResponseBase]:
    """Turns a route's `scenario_id` into its editor's `Work`. A campaign's pages close when it starts."""

    @wraps(page)
    def guarded(request: HttpRequest, scenario_id: UUID, **arguments: Any) -> HttpResponseBase:
        work = Work.of(scenario_id, signed_in(request))
        campaign = work.stored.campaign
        if campaign is None or not campaign.started:
            return page(request, work, **arguments)
        if "application/json" in (request.content_type, request.headers.get("Accept")):
            return JsonResponse({"detail": STARTED}, status=422)
        messages.error(request, STARTED)
        return redirect(campaign)

    return never_cache(login_required(guarded))


def editing_page_if(applies: Callable[[Work], bool]) -> Callable[[Page], Callable[..., HttpResponseBase]]:
    """An `editing_page` that only some games have."""

    def decorate(page: Page) -> Callable[..., HttpResponseBase]:
        @wraps(page)
        def guarded(request: HttpRequest, work: Work, **arguments: Any) -> HttpResponseBase:
            if not applies(work):
                raise Http404
            return page(request, work, **arguments)

        return editing_page(guarded)

    return decorate


def has_cast(work: Work) -> bool:
    return work.scenario_rules.has_cast


cast_page = editing_page_if(has_cast)


def show(request: HttpRequest, work: Work, template: str, status: int = 200, **context: Any) -> HttpResponse:
    """`template` extends scenarios/base.html. The current tab is the last whose address begins the page's."""
    tabs = [(tab.label, reverse(tab.route, args=[work.stored.pk])) for tab in TABS if tab.shown(work)]
    current = max((url for _, url in tabs if request.path.startswith(url)), key=len, default="")
    shared = {"work": work, "game": work.stored.hosted, "editor_tabs": tabs, "current_tab": current}
    return render(request, template, shared | context, status=status)


def first_page(stored: StoredScenario, person: Person) -> str:
    work = Work(stored, person)
    return next(reverse(tab.route, args=[stored.pk]) for tab in TABS if tab.shown(work))
