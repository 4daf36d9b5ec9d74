from django.http import Http404, HttpRequest, HttpResponse

from auctions.results import as_csv
from auctions.rules import RULES
from auctions.rules.view import View
from campaigns.csv_download import csv_download
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit


@campaign_page(RULES.key)
def results(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(request, visit, "auctions/results.html")


@campaign_page(RULES.key)
def download(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.view.accounts:
        raise Http404
    return csv_response(visit.view)


@campaign_page(RULES.key)
def sheets(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(request, visit, "auctions/sheets.html")


def csv_response(view: View) -> HttpResponse:
    return csv_download("throne-war-results.csv", as_csv(view))
