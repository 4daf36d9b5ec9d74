"""Starting a map from a box on the Earth."""

import math
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from accounts.limits import Limit, Limited
from campaigns.lobby import Refused
from scenarios.mapping.pages import map_page
from scenarios.mapping.replacing import replace_map
from scenarios.mapping.starting import TOO_LARGE, to_editor
from scenarios.pages import show
from scenarios.working import Work
from tabletop.drawing.hexmap import hexmap
from tabletop.earth import BadBox, Sheet, ground
from tabletop.earth.coasts import coasts, wrapped
from tabletop.scenario_maps import LONGEST_SIDE, ScenarioMap

SURVEYS = Limit("earth", 600, 3600, "You may look at 600 boxes on the Earth in an hour.")
TO_A_DEGREE = 40  # The world map's units. static/scenarios/map/earth.js has the same.
# West, south, east and north.
PLACES = {
    "Britain and Ireland": (-11, 49, 4, 59.5),
    "The Mediterranean": (-10, 29, 38, 47),
    "Western Europe": (-11, 35.5, 20, 58),
    "Italy": (6, 36, 19.5, 47),
    "Greece and the Aegean": (19, 34.5, 30, 42),
    "The Baltic": (4, 53, 31, 63),
    "The Near East": (25, 22, 58, 42),
    "India": (65, 5, 95, 33),
    "Japan and Korea": (124, 30, 146, 45),
    "The Caribbean": (-92, 8, -59, 28),
}

_ground = lru_cache(maxsize=8)(ground)


class Box(forms.Form):
    west = forms.FloatField()
    south = forms.FloatField()
    east = forms.FloatField()
    north = forms.FloatField()
    columns = forms.IntegerField(
        label="Hexes across", initial=30, min_value=2, max_value=LONGEST_SIDE, error_messages={"max_value": TOO_LARGE}
    )

    def clean(self) -> dict[str, Any]:
        if self.errors.keys() - {"columns"}:
            raise forms.ValidationError("Drag a box on the world first, or choose a place.")
        if not self.errors:
            try:
                self.sheet = Sheet.over(**self.cleaned_data)
            except BadBox as bad:
                raise forms.ValidationError(str(bad)) from None
        return self.cleaned_data


@require_http_methods(["GET", "HEAD", "POST"])
@map_page
def earth(request: HttpRequest, work: Work) -> HttpResponse:
    form = Box(request.POST if request.method == "POST" else None, label_suffix="", use_required_attribute=False)
    if form.is_valid():
        try:
            SURVEYS.spend(work.person.pk)
            replace_map(work, ScenarioMap(grid=_ground(form.sheet).grid))
            return to_editor(request, work, "terrain")
        except (Refused, Limited) as refusal:
            form.add_error(None, str(refusal))
    return show(request, work, "scenarios/map/earth.html", 422 if form.errors else 200, form=form, places=PLACES)


@require_safe
@map_page
def preview(request: HttpRequest, work: Work) -> HttpResponse:
    form = Box(request.GET)
    if not form.is_valid():
        return JsonResponse({"detail": (form.non_field_errors() or form.errors["columns"])[0]}, status=422)
    SURVEYS.spend(work.person.pk)
    sheet, found = form.sheet, _ground(form.sheet)
    size = f"{sheet.columns} by {sheet.rows} hexes, each about {sheet.kilometres:,.0f} km across"
    drawing = hexmap(found, "The map that this box gives", legend=False)
    return JsonResponse({"detail": f"{size}. {len(found.land):,} are land.", "drawing": drawing})


@require_safe
@cache_control(public=True, max_age=7 * 24 * 3600)
def coastline(request: HttpRequest) -> HttpResponse:
    """The `d` of a path round all the land, on Mercator's projection."""
    return HttpResponse(_world(), content_type="text/plain")


@cache
def _world() -> str:
    loops = []
    for _, points in coasts():
        # A coast that crosses the 180th meridian goes on past it, and doesn't leap to the other edge.
        turns = (wrapped(to[0] - at[0]) for at, to in pairwise(points))
        longitudes = list(accumulate(turns, initial=points[0][0]))
        flat = [(round(x * TO_A_DEGREE), _down(latitude)) for x, (_, latitude) in zip(longitudes, points, strict=True)]
        if abs(longitudes[-1] - longitudes[0]) > 180:  # It goes round the South Pole.
            flat += [(flat[-1][0], _down(-90)), (flat[0][0], _down(-90))]
        shift = 360 * TO_A_DEGREE * round(sum(longitudes) / len(longitudes) / 360)
        steps = " ".join(f"{to[0] - at[0]} {to[1] - at[1]}" for at, to in pairwise(flat) if at != to)
        if steps:
            loops.append(f"M{flat[0][0] - shift} {flat[0][1]}l{steps}z".replace(" -", "-"))
    return "".join(loops)


def _down(latitude: float) -> int:
    return round(-math.degrees(math.asinh(math.tan(math.radians(max(latitude, -85))))) * TO_A_DEGREE)
