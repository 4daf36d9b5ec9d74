"""The master map, each country's three folders, the treaties and the chronicle."""

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.csv_download import csv_download
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from realms import sheets
from realms.desk import public_map
from realms.models import Accounts, Annal, Battle, Treaty
from realms.overview import yearly_chart
from realms.rules import RULES, economy
from realms.rules.picture import close_up
from realms.rules.state import Country
from realms.rules.year import years
from tabletop.csv_out import csv_bytes
from tabletop.drawing.hexmap import framed
from tabletop.sums import total

page = campaign_page(RULES.key)
CHARTS = {"score": "Score", "population": "Population", "closing": "Treasury"}
TURNS_A_PAGE = 20
TREATIES_A_PAGE = 50


def _country(visit: Visit, key: str) -> Country:
    country: Country | None = visit.view.world.countries.get(key)
    if country is None:
        raise Http404
    return country


def _accounts(visit: Visit) -> QuerySet[Accounts]:
    return Accounts.objects.filter(campaign=visit.campaign).select_related("country")


def _annals(visit: Visit) -> QuerySet[Annal]:
    return Annal.objects.filter(campaign=visit.campaign).select_related("country")


def _turns(visit: Visit) -> range:
    """The year in which each began."""
    return range(1, visit.view.world.year + 1, visit.view.options.span)


def _page_of(request: HttpRequest, turns: range) -> "Page[int]":
    """The last page may be longer, so that a campaign of the usual length, with the year after it, has one."""
    return Paginator(turns, TURNS_A_PAGE, orphans=1).get_page(request.GET.get("page"))


@page
def world_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    view = visit.view
    cities = [sheets.city_sheet(view, city) for key in view.world.countries for city in view.world.cities_of(key)]
    picture = framed(public_map(visit), focus=view.country.camp if view.me else None)
    return show(request, visit, "realms/map.html", picture=picture, cities=cities, standings=sheets.standings(view))


@page
def countries(request: HttpRequest, visit: Visit) -> HttpResponse:
    accounts, charts = list(_accounts(visit)), {}
    for figure, title in CHARTS.items() if accounts else ():
        charts[title] = yearly_chart(visit, accounts, figure, title)
    return show(request, visit, "realms/countries.html", standings=sheets.standings(visit.view), charts=charts)


@page
def characters(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    country = _country(visit, key)
    people, scholars = sheets.people(visit.view, country), sheets.scholars(visit.view, country)
    return show(request, visit, "realms/characters.html", country=country, people=people, scholars=scholars)


@page
def maps(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    view, country = visit.view, _country(visit, key)
    cities = view.world.cities_of(key)
    picture = framed(close_up(view, country.name, [hex for city in cities for hex in city.lands]), country.name)
    city_sheets = [sheets.city_sheet(view, city) for city in cities]
    return show(request, visit, "realms/maps.html", country=country, picture=picture, cities=city_sheets)


@page
def records(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    view, country = visit.view, _country(visit, key)
    fought = Battle.objects.filter(Q(attacker__key=key) | Q(defender__key=key), campaign=visit.campaign)
    forecast, turns = economy.forecast(view, country), _page_of(request, _turns(visit)[::-1])
    shown = (min(turns), max(turns) + view.options.span - 1)
    return show(
        request,
        visit,
        "realms/records.html",
        country=country,
        page=turns,
        accounts=_accounts(visit).filter(country__key=key, year__range=shown).reverse(),
        forecast=forecast,
        expected=country.treasury + total(forecast),
        routes=economy.routes(view, country),
        standing=sheets.standing(view, country),
        battles=fought.filter(year__range=shown).select_related("attacker", "defender").reverse(),
        annals=_annals(visit).filter(Q(country__key=key) | Q(other__key=key), year__range=shown).reverse(),
    )


@page
def accounts_csv(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    country, rows = _country(visit, key), list[list[object]]([["Year", "Heading", "Amount", "Balance"]])
    for accounts in _accounts(visit).filter(country__key=key):
        balance = accounts.opening
        year = visit.view.world.calendar(accounts.year)
        rows.append([year, "Brought forward", None, balance])
        for heading, amount in accounts.lines:
            balance += amount
            rows.append([year, heading, amount, balance])
    return csv_download(f"{country.key}-accounts.csv", csv_bytes(rows))


@page
def treaties(request: HttpRequest, visit: Visit) -> HttpResponse:
    made = Treaty.objects.filter(campaign=visit.campaign).select_related("sender", "host", "broken_by").reverse()
    return show(
        request,
        visit,
        "realms/treaties.html",
        standing=made.filter(ended=None),
        ended=Paginator(made.exclude(ended=None), TREATIES_A_PAGE).get_page(request.GET.get("page")),
        relations=sheets.relations(visit.view),
    )


@page
def chronicle(request: HttpRequest, visit: Visit) -> HttpResponse:
    """`?year=` picks one turn. Without it, this is the whole chronicle, a page at a time."""
    span, turns = visit.view.options.span, _turns(visit)
    chosen = next((year for year in turns if str(year) == request.GET.get("year")), None)
    page = _page_of(request, range(chosen, chosen + 1) if chosen else turns)
    shown = list(page)
    annals, accounts = list(_annals(visit).filter(year__in=shown)), list(_accounts(visit).filter(year__in=shown))
    chapters = [
        {
            "year": year,
            "title": years(visit.view.world, year, span),
            "annals": [annal for annal in annals if annal.year == year],
            "accounts": [row for row in accounts if row.year == year],
        }
        for year in shown
    ]
    return show(request, visit, "realms/chronicle.html", chapters=chapters, turns=turns, chosen=chosen, page=page)
