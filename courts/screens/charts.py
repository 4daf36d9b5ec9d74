"""The houses' fortunes, turn by turn, from the public record."""

from collections.abc import Sequence

from campaigns.visit import Visit
from courts.models import Fortune

CHARTS = {"pp": "Prestige", "ip": "Influence", "power": "Power"}


def charts(visit: Visit, figures: Sequence[str] = tuple(CHARTS)) -> dict[str, str]:
    # Drawing loads Shapely, which a process that only takes moves can do without.
    from courts.rules.picture import arms_of
    from tabletop.drawing.chart import Series, chart

    view, fortunes = visit.view, list(Fortune.objects.filter(campaign=visit.campaign))

    def line(seat: str, figure: str) -> Series:
        points = [(each.turn, getattr(each, figure)) for each in fortunes if each.house == seat]
        return Series(view.court.noble(seat).name, points, arms_of(view, seat))

    return {
        CHARTS[figure]: chart(
            f"{CHARTS[figure]} by turn", [line(seat, figure) for seat in view.court.houses], x_label="Turn"
        )
        for figure in figures
    }


def power_chart(visit: Visit) -> str | None:
    return charts(visit, ["power"])["Power"] if visit.view.court.turn else None
