"""The map editor's page, and the address at which its script saves."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.lobby import Refused
from scenarios.mapping import drawing
from scenarios.mapping.pages import is_started, map_page, map_rules
from scenarios.merging import Clash, merged
from scenarios.pages import show
from scenarios.starting import replaced_key
from scenarios.views.saving import changes_in
from scenarios.working import Work
from tabletop.scenario_maps import LONGEST_SIDE, MOST_RUNS, MOST_SITES
from tabletop.scenarios import MOST_SIDES


@require_safe
@map_page
def editor(request: HttpRequest, work: Work) -> HttpResponse:
    if not is_started(work):
        return redirect("scenario-new-map", work.stored.pk)
    rules = map_rules(work)
    paints, definitions = drawing.paints(rules.palette)
    limits = {"side": LONGEST_SIDE, "sides": MOST_SIDES, "sites": MOST_SITES, "runs": MOST_RUNS}
    opening = {"paints": paints, "limits": limits, "sideWord": rules.side_word, "state": _state(work)}
    opening["replaced"] = request.session.pop(replaced_key(work), None)
    return show(request, work, "scenarios/map/editor.html", rules=rules, opening=opening, definitions=definitions)


@require_POST
@map_page
def data(request: HttpRequest, work: Work) -> HttpResponse:
    """Takes `{"before", "after"}`, as `Work.save` does. A clash gives 409, with the map as it stands."""
    try:
        before, after = changes_in(request)
        return JsonResponse(_state(work.change(lambda current: _with_changes(current, before, after))))
    except Clash:
        return JsonResponse(_state(Work.of(work.stored.pk, work.person)), status=409)
    except Refused as refusal:
        return JsonResponse({"detail": str(refusal)}, status=422)


def _with_changes(current: dict[str, Any], before: dict[str, Any], after: dict[str, Any]) -> Any:
    """Two changes to the map always clash, since one may have moved every hex. The script merges them hex by hex."""
    old, new = before.get("map"), after.get("map")
    if old != new and current["map"] not in (old, new):
        raise Clash(("map",))
    return merged(before, after, current)


def _state(work: Work) -> dict[str, Any]:
    """`document` is the part of the scenario that this editor changes. It has no secret, so a browser may keep it."""
    sides = [{"key": side.key, "name": side.name} for side in work.scenario.sides]
    shields = {key: {"colour": arms.colour, "arms": arms.picture(26)} for key, arms in drawing.arms_of(work).items()}
    return {
        "document": {"map": work.scenario.map.model_dump(mode="json"), "sides": sides},
        "drawing": drawing.drawn(work),
        "picture": drawing.picture_address(work),
        "shields": shields,
        "problems": [asdict(problem) for problem in work.problems],
    }
