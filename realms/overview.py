"""What the shared pages ask of this game: its charts, and the names that written text can link to."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from django.urls import reverse

from realms.models import Accounts
from realms.rules.picture import arms_of
from tabletop.drawing.chart import Series, chart
from tabletop.drawing.svg import Svg

if TYPE_CHECKING:
    from campaigns.visit import Visit


def yearly_chart(visit: "Visit", accounts: Sequence[Accounts], figure: str, title: str) -> Svg:
    world = visit.view.world
    lines = [
        Series(
            country.name,
            [(world.calendar(row.year), getattr(row, figure)) for row in accounts if row.country.key == key],
            arms_of(country),
        )
        for key, country in world.countries.items()
    ]
    if world.calendar(1) > 0:
        return chart(title, lines, x_label="Year")
    if all(world.calendar(row.year) < 0 for row in accounts):
        return chart(title, lines, x_label="Year BC", x_words=lambda year: f"{-year:.0f}")
    return chart(title, lines, x_label="Year", x_words=_with_era)


def _with_era(year: float) -> str:
    """There is no year 0, so a tick there has no label."""
    if year == 0:
        return ""
    return f"{-year:.0f} BC" if year < 0 else f"AD {year:.0f}"


def score_chart(visit: "Visit") -> Svg | None:
    accounts = list(Accounts.objects.filter(campaign=visit.campaign).select_related("country"))
    return yearly_chart(visit, accounts, "score", "Score") if accounts else None


def names(visit: "Visit") -> Iterator[tuple[str, str]]:
    world, campaign = visit.view.world, visit.campaign.pk
    for key, country in world.countries.items():
        yield country.name, reverse("realms:characters", args=[campaign, key])
    for city in world.cities.values():
        yield city.name, reverse("realms:maps", args=[campaign, city.owner])
