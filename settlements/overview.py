"""What the shared pages ask of this game: the ending's chart, and the names that written text can link to."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING
from uuid import UUID

from django.urls import reverse

from pictures.references import address
from settlements.models import Tally
from settlements.rules.picture import arms_of
from settlements.rules.view import View
from tabletop.drawing.chart import Series, chart
from tabletop.drawing.svg import Svg

if TYPE_CHECKING:
    from campaigns.visit import Visit


def backdrop_address(campaign: UUID, view: View) -> str:
    """Of the picture on which a scenario's map is played, if there is one."""
    backdrop = view.scenario.map.backdrop if view.scenario else None
    return address(campaign, backdrop.picture, "large") if backdrop else ""


def score_chart(visit: "Visit") -> Svg | None:
    points = defaultdict(list)
    for row in Tally.objects.filter(campaign=visit.campaign).order_by("round"):
        points[row.seat].append((row.round, row.score))
    houses = visit.view.realm.houses
    lines = [Series(houses[seat].name, scores, arms_of(visit.view, seat)) for seat, scores in points.items()]
    return chart("Score", lines, x_label="Round") if lines else None


def names(visit: "Visit") -> Iterator[tuple[str, str]]:
    realm, campaign = visit.view.realm, visit.campaign.pk
    # The public record, and so these pages, begin with the first round.
    if not realm.round:
        return
    for town in realm.settlements.values():
        yield town.name, reverse("settlements:settlement", args=[campaign, town.key])
    for seat, house in realm.houses.items():
        yield f"House {house.name}", reverse("settlements:family", args=[campaign, seat])
    for who in realm.characters.values():
        yield who.name, reverse("settlements:character", args=[campaign, who.key])
