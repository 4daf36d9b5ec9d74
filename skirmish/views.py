from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404

from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from skirmish import board
from skirmish.models import Battle, BattleTurn
from skirmish.record import reel_for
from skirmish.rules import RULES
from skirmish.rules.drawing.land import box_of, use
from skirmish.rules.drawing.table import definitions, layers, traces
from skirmish.rules.reel import Beat, Reel
from skirmish.rules.tables import Tables
from skirmish.rules.tape import measures
from tabletop.drawing.svg import Svg, document


@dataclass(frozen=True)
class Chapter:
    """One turn of the report."""

    number: int
    picture: Svg
    phases: list[tuple[str, list[Beat]]]


def _chapter(tables: Tables, reel: Reel, before: Reel | None) -> Chapter:
    """A turn's dawn was played at the end of the turn before."""
    box = box_of(tables.scenario.terrain)
    drawn = layers(tables, reel.end(), f"sight-{reel.turn}", traces(tables, reel))
    phases = [("Dawn of the turn", act.beats) for act in (before.acts if before else ()) if act.dawn]
    phases += [(act.title, act.beats) for act in reel.acts if not act.dawn]
    picture = document(f"The table at the end of turn {reel.turn}", box, use("land"), drawn)
    return Chapter(reel.turn, picture, [(title, beats) for title, beats in phases if beats])


@campaign_page(RULES.key)
def report(request: HttpRequest, visit: Visit) -> HttpResponse:
    tables = visit.view.tables
    reels = [reel_for(visit, turn) for turn in BattleTurn.objects.filter(campaign=visit.campaign)]
    return show(
        request,
        visit,
        "skirmish/report.html",
        battle=get_object_or_404(Battle, campaign=visit.campaign),
        chapters=[_chapter(tables, reel, before) for reel, before in zip(reels, [None, *reels], strict=False)],
        definitions=definitions(tables, board.backdrop_address(visit)),
        forces=board.forces(visit.view, board.descriptions(visit.view)),
    )


@campaign_page(RULES.key)
def replay(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    turns = BattleTurn.objects.filter(campaign=visit.campaign)
    numbers = list(turns.values_list("number", flat=True))
    turn = get_object_or_404(turns, number=number if number in numbers else 0)
    before = turns.filter(number=number - 1).first()
    reel = reel_for(visit, turn).from_dawn(reel_for(visit, before) if before else None, latest=number == numbers[-1])
    table = board.board(visit, reel.scene_after(reel.acts), turn, reel, board.descriptions(visit.view))
    return show(request, visit, "skirmish/replay.html", board=table, reel=reel, numbers=numbers)


@campaign_page(RULES.key)
def way(request: HttpRequest, visit: Visit) -> HttpResponse:
    """How far one of the reader's own side's units or figures can walk and shoot."""
    found = measures(visit.view, request.GET.get("who"))
    if not found:
        return JsonResponse({"detail": "You have no such unit or figure."}, status=404)
    return JsonResponse(found._asdict())
