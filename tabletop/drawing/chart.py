"""A line or step chart whose lines are labelled where they end. Axes and text take the page's `currentColor`."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tabletop.drawing import palette
from tabletop.drawing.arms import Arms
from tabletop.drawing.svg import SANS, SERIF, Svg, document, join, number, path, points, shorten, tag, text, text_width

# Drawn about as wide as a phone, so that its text is never scaled down far.
_WIDTH, _SCALE = 400, 1.6
_FIGURES, _NAMES, _ROW = 12.5, 14.5, 19
_DASHES = (None, "7 4", "1 4", "8 4 1 4")


@dataclass(frozen=True)
class Series:
    """A line, in the colour of its arms if it has any. Lines that would look alike get different dashes."""

    name: str
    points: Sequence[tuple[float, float]]
    arms: Arms | None = None


def ticks(low: float, high: float, most: int = 6, *, whole: bool = False) -> list[float]:
    """Round values, no more than `most` + 1 of them, that span `low` to `high`."""
    if high <= low:
        high = low + 1
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    for step in (max(power, 1 if whole else 0) * factor for factor in (1, 2, 5, 10, 20)):
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        if last - first <= most:
            break
    return [float(f"{i * step:.14g}") for i in range(first, last + 1)]


def chart(
    title: str,
    series: Sequence[Series],
    *,
    x_label: str = "",
    y_label: str = "",
    step: bool = False,
    zero: bool = True,
    x_words: Callable[[float], str] = lambda x: number(x, 6),
) -> Svg:
    """With `step`, a value holds until the next. With `zero`, the y axis includes 0. `x_words` labels a tick."""
    lines = [(one, sorted(one.points, key=lambda point: point[0])) for one in series if one.points]
    if not lines:
        words = text("Nothing to chart yet", _WIDTH / 2, 34, text_anchor="middle", font_size=_NAMES)
        return _picture(title, 60, words)
    xs, ys = zip(*(point for _, line in lines for point in line), strict=True)
    if not all(map(math.isfinite, xs + ys)):
        raise ValueError(f"The chart “{title}” has a value that isn't a finite number.")
    span = (*ys, 0) if zero else ys
    y_ticks = ticks(min(span), max(span), whole=all(y == int(y) for y in ys))
    first, last = min(xs), max(xs)
    x_ticks = [x for x in ticks(first, last, whole=all(x == int(x) for x in xs)) if first <= x <= last] or [first]

    names = [shorten(one.name, _NAMES, 120) for one, _ in lines]
    left = 10 + max(text_width(_figure(y), _FIGURES * 1.15) for y in y_ticks)
    right = _WIDTH - 34 - max(text_width(name, _NAMES) for name in names)
    top = 30 if y_label else 12
    bottom = top + max(190, _ROW * (len(lines) - 1))

    def across(x: float) -> float:
        return left + (right - left) * ((x - first) / (last - first) if last > first else 0.5)

    def down(y: float) -> float:
        return bottom - (bottom - top) * (y - y_ticks[0]) / (y_ticks[-1] - y_ticks[0])

    axes = [
        path(
            "".join(f"M{points((left, down(y)))}H{number(right)}" for y in y_ticks), stroke="currentColor", opacity=0.15
        ),
        path(
            f"M{points((left, down(0) if 0 in y_ticks else bottom))}H{number(right)}"
            + "".join(f"M{points((across(x), bottom))}v4" for x in x_ticks),
            stroke="currentColor",
            opacity=0.7,
        ),
        tag(
            "g",
            (text(_figure(y), left - 6, down(y) + 4, text_anchor="end") for y in y_ticks),
            (text(x_words(x), across(x), bottom + 18, text_anchor="middle") for x in x_ticks),
            font_family=SANS,
            font_size=_FIGURES,
            opacity=0.8,
        ),
        text(y_label, 2, 15, font_size=_NAMES) if y_label else None,
        text(x_label, (left + right) / 2, bottom + 37, font_size=_NAMES, text_anchor="middle") if x_label else None,
    ]
    rows = _spread([down(line[-1][1]) for _, line in lines], top, bottom)
    colours = [one.arms.colour if one.arms else palette.colour(i) for i, (one, _) in enumerate(lines)]
    drawn = []
    for i, (one, line) in enumerate(lines):
        dash = _DASHES[(colours[:i].count(colours[i]) if one.arms else i) % len(_DASHES)]
        placed = [(across(x), down(y)) for x, y in line]
        drawn.append(
            tag(
                "g",
                tag("title", f"{one.name}: {_figure(line[-1][1])}"),
                _line(placed, (right + 12, rows[i]), colours[i], dash, step),
                one.arms.at(right + 21, rows[i], 17) if one.arms else None,
                text(names[i], right + (32 if one.arms else 16), rows[i] + 4.5, font_size=_NAMES),
            )
        )
    return _picture(title, bottom + (44 if x_label else 26), join(axes, drawn))


def _picture(title: str, height: float, body: Svg) -> Svg:
    return document(
        title, (0, 0, _WIDTH, height), body, scale=_SCALE, class_="chart", fill="currentColor", font_family=SERIF
    )


def _line(
    placed: list[tuple[float, float]], label: tuple[float, float], colour: str, dash: str | None, step: bool
) -> Svg:
    onward = "".join(f"H{number(x)}V{number(y)}" if step else f"L{points((x, y))}" for x, y in placed[1:])
    x, y = placed[-1]
    return tag(
        "g",
        path(f"M{points(placed[0])}{onward}", stroke_width=2, stroke_dasharray=dash),
        path(f"M{points((x, y), (label[0] - 10, y), label)}", stroke_width=0.7, stroke_dasharray="1 2"),
        tag("circle", cx=x, cy=y, r=2.4, fill=colour),
        fill="none",
        stroke=colour,
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def _figure(value: float) -> str:
    return f"{value:,.12g}".replace("-", "−")


def _spread(wanted: list[float], top: float, bottom: float) -> list[float]:
    """Heights near those wanted, in the same order and a row apart: the mean of pushing down and pushing up."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    level = [wanted[i] - rank * _ROW for rank, i in enumerate(order)]
    lowest = bottom - (len(order) - 1) * _ROW
    rows = list(wanted)
    for rank, i in enumerate(order):
        middle = (max(level[: rank + 1]) + min(level[rank:])) / 2
        rows[i] = min(max(middle, top), lowest) + rank * _ROW
    return rows
