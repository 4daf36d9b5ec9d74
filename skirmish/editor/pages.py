from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponseBase

from scenarios.pages import Page, editing_page
from scenarios.working import Work
from skirmish.forces_editor.views import is_a_skirmish


def replaced_key(work: Work) -> str:
    """Where the session holds a table that has just been replaced."""
    return f"replaced table {work.stored.pk}"


def table_page(page: Page) -> Callable[..., HttpResponseBase]:
    """An `editing_page` that only a skirmish has."""

    @wraps(page)
    def guarded(request: HttpRequest, work: Work) -> HttpResponseBase:
        if not is_a_skirmish(work):
            raise Http404
        return page(request, work)

    return editing_page(guarded)
