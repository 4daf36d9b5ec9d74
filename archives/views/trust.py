from itertools import islice
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from archives import evidence
from archives.checking import DRAWS_A_PAGE, check_of
from archives.evidence import Commitment
from archives.marks import SHORTEST, hash_in
from archives.models import JournalCheck
from campaigns.commitments import stamp
from campaigns.models import Status
from campaigns.pages import campaign_page, number_asked, show
from campaigns.visit import Visit

RECEIPTS_A_PAGE = 10
LONGEST_PASTE = 2000


@campaign_page()
def trust(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign, pasted = visit.campaign, request.GET.get("kept", "")[:LONGEST_PASTE]
    check = check_of(campaign) if campaign.status == Status.FINISHED else None
    commitments = evidence.commitments_of(campaign, check.passed if check else 0)
    before = number_asked(request, "before")
    own = evidence.receipts_of(campaign, visit.seat.key, before) if visit.seat else ()
    receipts = list(islice(own, RECEIPTS_A_PAGE + 1))
    context: dict[str, Any] = {
        "check": check,
        "commitments": commitments,
        "receipts": receipts[:RECEIPTS_A_PAGE],
        "newer": before is not None,
        "older": receipts[RECEIPTS_A_PAGE - 1].seq if len(receipts) > RECEIPTS_A_PAGE else None,
        "pasted": pasted,
        "shortest": SHORTEST,
    }
    if check is None:
        context |= {"stamp": stamp(campaign.secret, campaign.head), "now": timezone.now()}
    elif check.ended:
        context |= _draws(check, commitments, request.GET.get("draws"))
    if check is None or check.ended:
        kept = hash_in(pasted)
        found = evidence.recognise(visit, kept, check.passed if check else None)
        context |= {"kept": kept, "found": found, "found_receipt": found and evidence.own_receipt(visit, kept)}
    return show(request, visit, "archives/trust.html", 200, **context)


def _draws(check: JournalCheck, commitments: list[Commitment], number: str | None) -> dict[str, Any]:
    """A page of draws, and one of them to work out by hand: an ordinary die if there is one."""
    if not check.draws:
        return {}
    page = Paginator(range(check.draws), DRAWS_A_PAGE).get_page(number)
    numbers = range(page.start_index() - 1, page.end_index())
    draws = evidence.draws_of(check.campaign, numbers, check.draw_pages[page.number - 1])
    seq, draw = next((each for each in draws if each[1].bound in (6, 10)), draws[0])
    secret = [each.secret for each in commitments if each.seq <= seq][-1]
    return {"draws": draws, "draws_page": page, "example": {"draw": draw, "secret": secret}}
