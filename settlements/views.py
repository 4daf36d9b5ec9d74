from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from settlements.estate import Estate, Person
from settlements.models import Annal, CampaignTurn, Census, Character, Settlement
from settlements.rules import RULES
from settlements.rules.facts import Turn
from settlements.rules.family import heir
from settlements.rules.picture import arms_of, turn_map
from settlements.rules.upgrades import repercussions
from settlements.tree import family_tree
from tabletop.drawing.chart import Series, chart
from tabletop.drawing.hexmap import framed
from tabletop.drawing.svg import Svg

MOST_LINES = 6
SOURCES = {"ruler": "Bought", "public": "Public slot", "occupier": "Occupier", "unrest": "Unrest"}


def _growth_chart(visit: Visit, title: str, towns: Iterable[Settlement]) -> Svg:
    """A round appears once its growth has been rolled."""
    realm, lines = visit.view.realm, {town.key: (town, list[tuple[float, float]]()) for town in towns}
    done = realm.round if visit.outcome else max(0, realm.round - 1)
    for census in Census.objects.filter(campaign=visit.campaign, settlement__in=lines, round__lte=done):
        lines[census.settlement][1].append((census.round, census.growth))
    series = [Series(town.name, points, arms_of(visit.view, town.seat)) for town, points in lines.values()]
    return chart(title, series, x_label="Round")


def _annals(visit: Visit, kind: str, key: str) -> Iterable[Annal]:
    return Annal.objects.filter(campaign=visit.campaign, kind=kind, subject=key).order_by("-year", "pk")


@campaign_page(RULES.key)
def settlements(request: HttpRequest, visit: Visit) -> HttpResponse:
    towns = list(Settlement.objects.filter(campaign=visit.campaign).order_by("-growth", "key"))
    rows = [(town, Estate(visit.view, town.key)) for town in towns]
    picture = _growth_chart(visit, "Growth of the largest settlements", towns[:MOST_LINES])
    return show(request, visit, "settlements/settlements.html", rows=rows, chart=picture)


@campaign_page(RULES.key)
def settlement(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    town = get_object_or_404(Settlement, campaign=visit.campaign, key=key)
    sealed = (ask.order.move.args.get(key) for ask in visit.asks if ask.order and ask.order.move.verb == "build")
    context: dict[str, Any] = {
        "record": town,
        "estate": Estate(visit.view, key),
        "order": next(sealed, None),
        "chart": _growth_chart(visit, f"Growth of {town.name}", [town]),
        "annals": _annals(visit, "settlement", key),
    }
    return show(request, visit, "settlements/settlement.html", **context)


@campaign_page(RULES.key)
def family(request: HttpRequest, visit: Visit, seat: str = "") -> HttpResponse:
    view, realm = visit.view, visit.view.realm
    seat = seat or (view.me if view.me in realm.houses else next(iter(realm.houses)))
    if seat not in realm.houses:
        raise Http404
    everyone = list(Character.objects.filter(campaign=visit.campaign).order_by("born", "key"))
    title = f"The family tree of House {realm.houses[seat].name}"
    heirs = {court.key: heir(realm, court, view.options.succession == "sons") for court in realm.courts_of(seat)}
    homes = dict.fromkeys([*heirs, *(who.court for who in realm.people_of(seat))])
    courts = [
        (
            realm.courts[key],
            heirs.get(key),
            [Person(view, who) for who in realm.members(realm.courts[key]) if key in heirs or who.seat == seat],
        )
        for key in homes
    ]
    tree = family_tree(
        title, everyone, seat, lambda key: reverse("settlements:character", args=[visit.campaign.pk, key])
    )
    return show(
        request, visit, "settlements/family.html", seat=seat, house=realm.houses[seat], tree=tree, courts=courts
    )


@campaign_page(RULES.key)
def character(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    everyone = {who.key: who for who in Character.objects.filter(campaign=visit.campaign).order_by("born", "key")}
    if key not in everyone:
        raise Http404
    who, living = everyone[key], visit.view.realm.characters.get(key)
    ties = {
        "Parents": who.parents,
        "Married to": [who.spouse],
        "Children": [other.key for other in everyone.values() if key in other.parents],
        "Other relatives": living.cousins if living else [],
        "Friends": living.friends if living else [],
        "Enemies": living.enemies if living else [],
    }
    context: dict[str, Any] = {
        "who": who,
        "person": Person(visit.view, living) if living else None,
        "ties": {label: [everyone[each] for each in keys if each] for label, keys in ties.items() if any(keys)},
        "annals": _annals(visit, "character", key),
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
    picture = framed(turn_map(visit.view, years[round], turns[: turn.number + 1]), "Replay")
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
