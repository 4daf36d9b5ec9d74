from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponseBase

from scenarios.pages import Page, editing_page
from scenarios.working import Work
from skirmish.rules.scenario import Scenario


def has_table(work: Work) -> bool:
    return work.scenario_rules.model is Scenario


def replaced_key(work: Work) -> str:
    """Where the session holds a table that has just been replaced."""
    return f"replaced table {work.stored.pk}"


def table_page(page: Page) -> Callable[..., HttpResponseBase]:
    """An `editing_page` that only a skirmish has."""

    @wraps(page)
    def guarded(request: HttpRequest, work: Work) -> HttpResponseBase:
        if not has_table(work):
            raise Http404
        return page(request, work)

    return editing_page(guarded)
