from dataclasses import replace
from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.journal import Passage
from campaigns.pages import campaign_page, number_asked, show
from campaigns.visit import Visit
from tabletop.seats import GM

ENTRIES_A_PAGE = 30
EVENTS_A_PAGE = 200


def _chapters(passages: list[Passage]) -> list[dict[str, Any]]:
    """One entry can run through several phases, and is then split between their chapters."""
    pieces = []
    for passage in passages:
        runs = [list(events) for _, events in groupby(passage.events, lambda event: event.phase)]
        pieces += [replace(passage, events=events, left_out=0) for events in runs[:-1]]
        pieces.append(replace(passage, events=runs[-1]))
    return [
        {"phase": phase, "passages": list(run)} for phase, run in groupby(pieces, lambda piece: piece.events[0].phase)
    ]


@campaign_page(by_seat=True)
def journal(request: HttpRequest, visit: Visit) -> HttpResponse:
    seq = number_asked(request, "entry")
    context = _entries(request, visit) if seq is None else _one_entry(request, visit, seq)
    return show(
        request,
        visit,
        "campaigns/journal.html",
        chapters=_chapters(context["passages"]),
        opened=visit.all_is_open and not visit.borrowed,
        all_seeing=visit.widest_sight.viewers == [GM],
        **context,
    )


def _entries(request: HttpRequest, visit: Visit) -> dict[str, Any]:
    after, before = number_asked(request, "after"), number_asked(request, "before")
    passages, more = visit.whole_journal(after, before, ENTRIES_A_PAGE)
    earlier, later = (after > 0, more) if after is not None else (more, before is not None)
    return {"passages": [each.first(EVENTS_A_PAGE) for each in passages], "earlier": earlier, "later": later}


def _one_entry(request: HttpRequest, visit: Visit, seq: int) -> dict[str, Any]:
    """An entry that is too long for the journal's own page has pages to itself."""
    passages, later = visit.whole_journal(max(seq - 1, 0), None, 1)
    if not passages or passages[0].seq != seq:
        raise Http404
    page = Paginator(passages[0].events, EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return {
        "passages": [replace(passages[0], events=list(page))],
        "page": page,
        "earlier": seq > 1 and not page.has_previous(),
        "later": later and not page.has_next(),
    }
