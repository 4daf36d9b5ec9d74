"""Ladders as SVG. They draw only what a view holds, and take the page's text colour."""

from collections.abc import Sequence
from itertools import accumulate
from textwrap import wrap

from auctions.rules.catalogue import Lot
from auctions.rules.ladders import Ladder, Rung, rung_words
from auctions.rules.view import View
from tabletop.drawing.arms import Arms
from tabletop.drawing.svg import SANS, SERIF, Svg, document, join, move, path, shorten, tag, text, text_width
from tabletop.wording import ordinal

WIDTH, ROW, LINE, NAMES, BAR, FIGURES = 300, 30, 15, 58, 242, 36
NAMELESS = "#8d7f66"


def ladder_picture(view: View, lot: Lot) -> Svg:
    ladder = view.ladders[lot.key]
    words = [rung_words(lot, rung, view.names.get(rung.seat or "", "")) for rung in ladder.rungs]
    title = f"{lot.name}: {', '.join(words) or 'no bids'}"
    return document(title, (0, 0, WIDTH, _height(view, ladder)), _ladder(view, lot), class_="ladder", font_family=SANS)


def board_picture(view: View) -> Svg | None:
    """The category on sale, or once the auction is over its attributes."""
    lots = view.live(view.category or "attribute")
    lots = [lot for lot in lots if lot.key in view.ladders and view.ladders[lot.key].rungs]
    if not lots or not (view.category or view.closed):
        return None
    parts, top = [], 10.0
    for start in range(0, len(lots), 2):
        pair = lots[start : start + 2]
        for column, lot in enumerate(pair):
            name = text(shorten(lot.name, 19, WIDTH), 0, -8, font_size=19, font_family=SERIF, fill="currentColor")
            parts.append(tag("g", name, _ladder(view, lot), transform=move(16 + column * (WIDTH + 28), top + 30)))
        top += 44 + max(_height(view, view.ladders[lot.key]) for lot in pair)
    return document("The ladders", (0, 0, 2 * WIDTH + 60, top), parts, font_family=SANS)


def _name_lines(view: View, rung: Rung) -> list[str]:
    """A name is never cut short: one that is too wide takes more lines."""
    name = view.names[rung.seat] if rung.seat else "A rival"
    lines, letters = [name], len(name)
    while any(text_width(line, 14) > WIDTH - NAMES - FIGURES for line in lines):
        letters -= 1
        lines = wrap(name, letters)
    return lines


def _tops(view: View, ladder: Ladder) -> list[int]:
    """Where each rung starts, and where the last one ends."""
    return list(accumulate((ROW + LINE * (len(_name_lines(view, rung)) - 1) for rung in ladder.rungs), initial=0))


def _height(view: View, ladder: Ladder) -> int:
    return max(ROW, _tops(view, ladder)[-1]) + 2


def _ladder(view: View, lot: Lot) -> Svg:
    ladder = view.ladders[lot.key]
    if not ladder.rungs:
        words = "No bids" if ladder.whole else "You have no bid here"
        return text(words, 0, 18, font_size=14, font_style="italic", fill="currentColor", opacity=0.75)
    beside = [rung for each in view.live(lot.category) for rung in view.ladders[each.key].rungs]
    scale = BAR / max(max(rung.effective, rung.amount or 1) for rung in beside)
    tops = _tops(view, ladder)
    rungs = [tag("g", _rung(view, rung, scale), transform=move(0, tops[row])) for row, rung in enumerate(ladder.rungs)]
    return tag("g", rungs, _cut(lot, ladder, tops), fill="currentColor", font_size=13)


def _cut(lot: Lot, ladder: Ladder, tops: Sequence[int]) -> Svg | None:
    """A line under the last winning place."""
    if lot.category == "attribute" or not ladder.whole:
        return None
    inside = [row for row, rung in enumerate(ladder.rungs, 1) if _winning(rung, ladder)]
    if not inside or inside[-1] == len(ladder.rungs):
        return None
    return path(f"M0 {tops[inside[-1]]}h{WIDTH}", "none", stroke="currentColor", stroke_dasharray="4 3", opacity=0.6)


def _winning(rung: Rung, ladder: Ladder) -> bool:
    return rung.fate in ("won", "advanced") if ladder.closed else bool(rung.rank and rung.rank <= ladder.places)


def _rung(view: View, rung: Rung, scale: float) -> Svg:
    arms = Arms(view.names[rung.seat], list(view.names).index(rung.seat)) if rung.seat else None
    lines = _name_lines(view, rung)
    struck = "line-through" if rung.fate == "forfeited" else None
    weight = 700 if rung.seat == view.me else None
    return join(
        text(ordinal(rung.rank) if rung.rank else "basic", 0, 19, font_size=11.5, opacity=0.8),
        arms.at(NAMES - 14, 15, 20) if arms else None,
        [text(line, NAMES, 15 + LINE * n, font_weight=weight, text_decoration=struck) for n, line in enumerate(lines)],
        _bars(rung, scale, arms.colour if arms else NAMELESS, top=5 + LINE * len(lines)),
        text(str(rung.effective), WIDTH, 15, text_anchor="end", font_weight=weight or 600),
    )


def _bars(rung: Rung, scale: float, colour: str, top: int) -> Sequence[Svg]:
    """Solid for the points bid, pale for what a modifier adds, and hollow for what it takes away."""
    amount = rung.amount or rung.effective

    def bar(length: int, **paint: str | float) -> Svg:
        return tag("rect", x=NAMES, y=top, width=max(1.5, length * scale), height=6, rx=1.5, **paint)

    solid = bar(min(amount, rung.effective), fill=colour)
    if amount > rung.effective:
        return [bar(amount, fill="none", stroke=colour), solid]
    return [bar(rung.effective, fill=colour, opacity=0.38), solid]
