from django.http import HttpRequest, HttpResponse

from campaigns.lobby import Refused
from campaigns.pages import campaign_page, number_asked, show
from campaigns.visit import Visit
from search import finding
from search.models import Source
from search.words import LONGEST_QUERY


@campaign_page(in_lobby=True)
def search(request: HttpRequest, visit: Visit) -> HttpResponse:
    query, only, page = request.GET.get("q", "").strip(), request.GET.get("in", ""), number_asked(request, "page") or 1
    results, fault = finding.Results([]), ""
    try:
        results = finding.find(visit, query, only, page)
    except Refused as refusal:
        fault = str(refusal)
    context = {"query": query, "only": only, "page": page, "sources": Source.choices, "longest": LONGEST_QUERY}
    found = [each for each in results.found if each.hits]
    return show(request, visit, "search/search.html", 200, found=found, results=results, fault=fault, **context)
