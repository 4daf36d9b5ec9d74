from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.csv_download import csv_download
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from courts.models import Fortune, Noble, Office, Tenure
from courts.rules import RULES
from courts.rules.facts import THRONE
from courts.screens import board, odds
from courts.screens.charts import charts
from tabletop.csv_out import csv_bytes


@campaign_page(RULES.key)
def houses(request: HttpRequest, visit: Visit) -> HttpResponse:
    view = visit.view
    sheets = sorted(board.sheets(view), key=lambda sheet: sheet.seat != view.me)
    return show(request, visit, "courts/houses.html", sheets=sheets, neutrals=board.neutrals(view))


@campaign_page(RULES.key)
def tables(request: HttpRequest, visit: Visit) -> HttpResponse:
    view, chosen = visit.view, request.GET.get("modifier", "")
    most = view.tables.printed.most_modifier
    modifiers = range(-most, most + 1)
    modifier = next((each for each in modifiers if str(each) == chosen), None)
    pastimes = [odds.pastime(view, key, modifier) for key in view.tables.pastimes]
    context = {"pastimes": pastimes, "others": odds.house_tables(view), "modifiers": modifiers, "modifier": modifier}
    return show(request, visit, "courts/tables.html", 200, **context)


@campaign_page(RULES.key)
def history(request: HttpRequest, visit: Visit) -> HttpResponse:
    from courts.rules.picture import picture

    offices = Office.objects.filter(campaign=visit.campaign).order_by("pk").prefetch_related("tenures__noble")
    departed = Noble.objects.filter(campaign=visit.campaign).exclude(departed=None).order_by("departed", "key")
    context = {"picture": picture(visit.view), "charts": charts(visit), "offices": offices, "departed": departed}
    return show(request, visit, "courts/history.html", 200, **context)


@campaign_page(RULES.key)
def fortunes_csv(request: HttpRequest, visit: Visit) -> HttpResponse:
    fortunes = Fortune.objects.filter(campaign=visit.campaign)
    rows = [(each.turn, visit.seats_by_key[each.house].name, each.pp, each.ip, each.power) for each in fortunes]
    return csv_download("fortunes.csv", csv_bytes([("Turn", "House", "PP", "IP", "Power"), *rows]))


@campaign_page(RULES.key)
def noble(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    found, living = get_object_or_404(Noble, campaign=visit.campaign, key=key), visit.view.court.people.get(key)
    figure = board.figure(visit.view, living) if living else None
    tenures = found.tenures.select_related("office")
    return show(request, visit, "courts/noble.html", noble=found, figure=figure, tenures=tenures, life=found.life.all())


@campaign_page(RULES.key)
def office(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    tables = visit.view.tables
    if key == THRONE or key in tables.offices:
        name = "The Throne" if key == THRONE else tables.offices[key].name
    else:
        name = get_object_or_404(Office, campaign=visit.campaign, key=key).name
    tenures = Tenure.objects.filter(campaign=visit.campaign, office__key=key).select_related("noble")
    problems = [problem.name for problem in tables.problems.values() if key in problem.offices]
    context = {"name": name, "office": tables.offices.get(key), "throne": key == THRONE, "problems": problems}
    return show(request, visit, "courts/office.html", 200, tenures=tenures, **context)
