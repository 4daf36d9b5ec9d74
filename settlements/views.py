from collections.abc import Iterable
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from settlements.estate import Estate, Person
from settlements.models import Annal, CampaignTurn, Census, Character, Settlement
from settlements.overview import backdrop_address
from settlements.rules import RULES
from settlements.rules.facts import Turn
from settlements.rules.lives import breaks_up
from settlements.rules.picture import arms_of, turn_map
from settlements.rules.retirement import without_a_place
from settlements.rules.succession import Succession
from settlements.rules.upgrades import repercussions
from settlements.tree import family_tree
from tabletop.drawing.chart import Series, chart
from tabletop.drawing.hexmap import framed
from tabletop.drawing.svg import Svg

MOST_LINES = 6
ANNALS_A_PAGE = 100
PEOPLE_A_TREE = 300
SOURCES = {"ruler": "Bought", "public": "Public slot", "occupier": "Occupier", "unrest": "Unrest"}


def _growth_chart(visit: Visit, title: str, towns: Iterable[Settlement]) -> Svg:
    """A round appears once its growth has been rolled."""
    realm, lines = visit.view.realm, {town.key: (town, list[tuple[float, float]]()) for town in towns}
    done = realm.round if visit.outcome else max(0, realm.round - 1)
    for census in Census.objects.filter(campaign=visit.campaign, settlement__in=lines, round__lte=done):
        lines[census.settlement][1].append((census.round, census.growth))
    series = [Series(town.name, points, arms_of(visit.view, town.seat)) for town, points in lines.values()]
    return chart(title, series, x_label="Round")


def _annals(request: HttpRequest, visit: Visit, kind: str, key: str) -> "Page[Annal]":
    annals = Annal.objects.filter(campaign=visit.campaign, kind=kind, subject=key).order_by("-year", "pk")
    return Paginator(annals, ANNALS_A_PAGE).get_page(request.GET.get("page"))


@campaign_page(RULES.key)
def settlements(request: HttpRequest, visit: Visit) -> HttpResponse:
    towns = list(Settlement.objects.filter(campaign=visit.campaign).order_by("-growth", "key"))
    rows = [(town, Estate(visit.view, town.key)) for town in towns]
    picture = _growth_chart(visit, "Growth of the largest settlements", towns[:MOST_LINES])
    return show(request, visit, "settlements/settlements.html", rows=rows, chart=picture)


@campaign_page(RULES.key)
def settlement(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    town = get_object_or_404(Settlement, campaign=visit.campaign, key=key)
    context: dict[str, Any] = {
        "record": town,
        "estate": Estate(visit.view, key),
        "ask": next((ask for ask in visit.asks if ask.step == "settlement"), None),
        "chart": _growth_chart(visit, f"Growth of {town.name}", [town]),
        "annals": _annals(request, visit, "settlement", key),
    }
    return show(request, visit, "settlements/settlement.html", **context)


@campaign_page(RULES.key)
def family(request: HttpRequest, visit: Visit, seat: str = "") -> HttpResponse:
    view, realm = visit.view, visit.view.realm
    seat = seat or (view.me if view.me in realm.houses else next(iter(realm.houses)))
    if seat not in realm.houses:
        raise Http404
    members = Character.objects.filter(campaign=visit.campaign, seat=seat).order_by("-born", "-key")
    page = Paginator(members, PEOPLE_A_TREE).get_page(request.GET.get("page"))
    succession = Succession(realm, view.options)
    ending = {court.key for court in realm.courts_of(seat) if breaks_up(realm, view.tables, court)}
    heirs = {court.key: None if court.key in ending else succession.heir(court) for court in realm.courts_of(seat)}
    homes = dict.fromkeys([*heirs, *(who.court for who in realm.people_of(seat))])
    courts = [
        (
            realm.courts[key],
            heirs.get(key),
            [Person(view, who) for who in realm.members(realm.courts[key]) if key in heirs or who.seat == seat],
        )
        for key in homes
    ]
    context: dict[str, Any] = {
        "seat": seat,
        "house": realm.houses[seat],
        "page": page,
        "tree": _tree(visit, seat, list(page)[::-1]),
        "courts": courts,
        "ending": ending,
        "unplaced": without_a_place(realm, view.tables, view.options) & {who.key for who in realm.people_of(seat)},
    }
    return show(request, visit, "settlements/family.html", **context)


def _tree(visit: Visit, seat: str, members: list[Character]) -> Svg | None:
    named = {key for who in members for key in (who.spouse, *who.parents)}
    married = Q(key__in=named) | Q(spouse__in=[who.key for who in members])
    in_laws = Character.objects.filter(married, campaign=visit.campaign).order_by("born", "key")
    title = f"The family tree of House {visit.view.realm.houses[seat].name}"
    return family_tree(
        title, members, in_laws, seat, lambda key: reverse("settlements:character", args=[visit.campaign.pk, key])
    )


@campaign_page(RULES.key)
def character(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    recorded = Character.objects.filter(campaign=visit.campaign).order_by("born", "key")
    who, living = get_object_or_404(recorded, key=key), visit.view.realm.characters.get(key)
    ties = {
        "Parents": who.parents,
        "Married to": [who.spouse],
        "Children": list(recorded.filter(parents__icontains=f'"{key}"').values_list("key", flat=True)),
        "Other relatives": living.cousins if living else [],
        "Friends": living.friends if living else [],
        "Enemies": living.enemies if living else [],
    }
    tied = {other.key: other for other in recorded.filter(key__in=[key for keys in ties.values() for key in keys])}
    known = {label: [tied[each] for each in keys if each in tied] for label, keys in ties.items()}
    context: dict[str, Any] = {
        "who": who,
        "person": Person(visit.view, living) if living else None,
        "ties": {label: people for label, people in known.items() if people},
        "annals": _annals(request, visit, "character", key),
    }
    return show(request, visit, "settlements/character.html", **context)


@campaign_page(RULES.key)
def replay(request: HttpRequest, visit: Visit, round: int | None = None) -> HttpResponse:
    played = CampaignTurn.objects.filter(campaign=visit.campaign)
    years = dict(played.filter(number=0).order_by("round").values_list("round", "year"))
    if round is None and not years:
        return show(request, visit, "settlements/replay.html")
    if (round := max(years) if round is None else round) not in years:
        raise Http404
    turns = [Turn.model_validate(row.scene) for row in played.filter(round=round).order_by("number")]
    turn = next((each for each in turns if str(each.number) == request.GET.get("turn")), turns[-1])
    backdrop = backdrop_address(visit.campaign.pk, visit.view)
    picture = framed(turn_map(visit.view, years[round], turns[: turn.number + 1], backdrop), "Replay")
    context: dict[str, Any] = {"years": years, "round": round, "turns": turns, "turn": turn, "map": picture}
    return show(request, visit, "settlements/replay.html", **context)


@campaign_page(RULES.key)
def catalogue(request: HttpRequest, visit: Visit) -> HttpResponse:
    tables = visit.view.tables
    kinds: dict[str, list[dict[str, Any]]] = {"development": [], "technology": [], "institution": []}
    for key, upgrade in tables.upgrades.items():
        row = {
            "key": key,
            "upgrade": upgrade,
            "faith": tables.faiths.get(upgrade.faith),
            "benefits": tables.benefits[key],
        }
        row |= {
            "sources": " or ".join(SOURCES[each] for each in upgrade.comes_by).capitalize(),
            "razing": repercussions(upgrade),
        }
        kinds[upgrade.kind].append(row)
    sections = zip(("Developments", "Technologies", "Institutions"), kinds.values(), strict=True)
    return show(request, visit, "settlements/catalogue.html", sections=list(sections))
