from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase

from scenarios.pages import Page, editing_page
from scenarios.working import Work
from tabletop.scenario_maps import HexScenarioRules


def has_map(work: Work) -> bool:
    return isinstance(work.scenario_rules, HexScenarioRules)


def map_rules(work: Work) -> HexScenarioRules[Any]:
    assert isinstance(work.scenario_rules, HexScenarioRules)
    return work.scenario_rules


def replaced_key(work: Work) -> str:
    """Where the session holds a map that has just been replaced."""
    return f"replaced map {work.stored.pk}"


def map_page(page: Page) -> Callable[..., HttpResponseBase]:
    """An `editing_page` that only a game with a hex map has."""

    @wraps(page)
    def guarded(request: HttpRequest, work: Work) -> HttpResponseBase:
        if not has_map(work):
            raise Http404
        return page(request, work)

    return editing_page(guarded)
