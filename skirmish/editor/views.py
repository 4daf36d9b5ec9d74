"""The table editor's page, and the address at which its script saves."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe
from pydantic import ValidationError

from campaigns.lobby import Refused
from pictures.decoding import USUAL
from scenarios import illustrations
from scenarios.merging import Clash, merged
from scenarios.pages import show
from scenarios.starting import replaced_key
from scenarios.views.saving import changes_in
from scenarios.working import Work
from skirmish.editor import kinds
from skirmish.editor.pages import skirmish_page
from skirmish.editor.starting import SURFACES
from skirmish.editor.things import layout_of, with_layout
from skirmish.rules.drawing import pieces
from skirmish.rules.drawing.land import box_of, land
from skirmish.rules.drawing.scale import use
from skirmish.rules.force_faults import aim_key
from skirmish.rules.forces import SIDES
from skirmish.rules.ground_faults import place_of
from skirmish.rules.terrain import LARGEST_TABLE, SMALLEST_TABLE
from tabletop.drawing.svg import Svg, document, tag


@require_safe
@skirmish_page
def editor(request: HttpRequest, work: Work) -> HttpResponse:
    sides = {side: work.scenario_rules.called(work.scenario, side) for side in SIDES}
    opening = {
        "kinds": {key: asdict(kind) for key, kind in kinds.KINDS.items()},
        "sides": {side: {"name": name, "colour": pieces.SIDES[side]} for side, name in sides.items()},
        "state": _state(work),
        "replaced": request.session.pop(replaced_key(work), None),
    }
    return show(
        request,
        work,
        "skirmish/editor/editor.html",
        opening=opening,
        palettes={"ground": kinds.GROUND, "built": kinds.BUILT, "places": kinds.PLACES},
        sides=sides,
        surfaces=SURFACES,
        limits={"smallest": SMALLEST_TABLE, "largest": LARGEST_TABLE, "picture": USUAL.megabytes},
    )


@require_POST
@skirmish_page
def data(request: HttpRequest, work: Work) -> HttpResponse:
    """Takes `{"before", "after"}`, as `Work.save` does. A clash gives 409, with the table as it stands."""
    try:
        before, after = changes_in(request)
        saved = work.change(lambda current: with_layout(current, merged(before, after, layout_of(current))))
        return JsonResponse(_state(saved) | {"elsewhere": layout_of(work.json) not in (before, after)})
    except Clash:
        return JsonResponse(_state(Work.of(work.stored.pk, work.person)) | {"elsewhere": True}, status=409)
    except ValidationError:
        return JsonResponse({"detail": "Nothing was saved: the changes couldn’t be read."}, status=422)
    except Refused as refusal:
        return JsonResponse({"detail": f"{refusal} Undo takes your change back."}, status=422)


def _state(work: Work) -> dict[str, Any]:
    """`document` is the part of the scenario that this editor changes. It has no briefing, so a browser may keep it."""
    return {"document": layout_of(work.json), "drawing": _drawn(work), "problems": _problems(work)}


def _problems(work: Work) -> list[dict[str, Any]]:
    """The script knows things by key and spots by number, so an objective is given as its spot."""
    spots = {
        aim_key(side, number): place_of(objective.at)[0]
        for side in SIDES
        for number, objective in enumerate(work.scenario.victory.terms(side).objectives, 1)
        if objective.at
    }
    return [asdict(each) | {"hexes": [spots.get(place, place) for place in each.hexes]} for each in work.problems]


def _drawn(work: Work) -> Svg:
    """By the play page's own drawing code, faults and all."""
    terrain = work.scenario.terrain
    picture = illustrations.address(work.stored, terrain.backdrop.picture) if terrain.backdrop else ""
    captives = (use(f"captives-{pen.key}") for pen in terrain.pens)
    return document("The table", box_of(terrain), tag("defs", land(terrain, picture)), use("land"), captives)
