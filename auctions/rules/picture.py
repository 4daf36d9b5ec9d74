"""Ladders as SVG. They draw only what a view holds, and take the page's text colour."""

from collections.abc import Sequence

from auctions.rules.catalogue import Lot
from auctions.rules.ladders import Ladder, Rung, rung_words
from auctions.rules.view import View
from tabletop.drawing.arms import Arms
from tabletop.drawing.svg import SANS, SERIF, Svg, document, join, move, path, shorten, tag, text
from tabletop.wording import ordinal

WIDTH, ROW, NAMES, BARS, BAR = 300, 26, 58, 158, 104
NAMELESS = "#8d7f66"


def ladder_picture(view: View, lot: Lot) -> Svg:
    ladder = view.ladders[lot.key]
    words = [rung_words(lot, rung, view.names.get(rung.seat or "", "")) for rung in ladder.rungs]
    title = f"{lot.name}: {', '.join(words) or 'no bids'}"
    return document(title, (0, 0, WIDTH, _height(ladder)), _ladder(view, lot), class_="ladder", font_family=SANS)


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
        top += 44 + max(_height(view.ladders[lot.key]) for lot in pair)
    return document("The ladders", (0, 0, 2 * WIDTH + 60, top), parts, font_family=SANS)


def _height(ladder: Ladder) -> int:
    return ROW * max(1, len(ladder.rungs)) + 2


def _ladder(view: View, lot: Lot) -> Svg:
    ladder = view.ladders[lot.key]
    if not ladder.rungs:
        words = "No bids" if ladder.whole else "You have no bid here"
        return text(words, 0, 18, font_size=14, font_style="italic", fill="currentColor", opacity=0.75)
    beside = [rung for each in view.live(lot.category) for rung in view.ladders[each.key].rungs]
    scale = BAR / max(max(rung.effective, rung.amount or 1) for rung in beside)
    rungs = [tag("g", _rung(view, rung, scale), transform=move(0, ROW * row)) for row, rung in enumerate(ladder.rungs)]
    return tag("g", rungs, _cut(lot, ladder), fill="currentColor", font_size=13)


def _cut(lot: Lot, ladder: Ladder) -> Svg | None:
    """A line under the last winning place."""
    if lot.category == "attribute" or not ladder.whole:
        return None
    inside = [row for row, rung in enumerate(ladder.rungs, 1) if _winning(rung, ladder)]
    if not inside or inside[-1] == len(ladder.rungs):
        return None
    return path(f"M0 {ROW * inside[-1]}h{WIDTH}", "none", stroke="currentColor", stroke_dasharray="4 3", opacity=0.6)


def _winning(rung: Rung, ladder: Ladder) -> bool:
    return rung.fate in ("won", "advanced") if ladder.closed else bool(rung.rank and rung.rank <= ladder.places)


def _rung(view: View, rung: Rung, scale: float) -> Svg:
    arms = Arms(view.names[rung.seat], list(view.names).index(rung.seat)) if rung.seat else None
    name = shorten(view.names[rung.seat], 13, BARS - NAMES - 4) if rung.seat else "A rival"
    weight = 700 if rung.seat == view.me else None
    return join(
        text(ordinal(rung.rank) if rung.rank else "basic", 0, 17.5, font_size=11.5, opacity=0.8),
        arms.at(NAMES - 13, 13, 18) if arms else None,
        text(
            name, NAMES, 17.5, font_weight=weight, text_decoration="line-through" if rung.fate == "forfeited" else None
        ),
        _bars(rung, scale, arms.colour if arms else NAMELESS),
        text(str(rung.effective), WIDTH, 17.5, text_anchor="end", font_weight=weight or 600),
    )


def _bars(rung: Rung, scale: float, colour: str) -> Sequence[Svg]:
    """Solid for the points bid, pale for what a modifier adds, and hollow for what it takes away."""
    amount = rung.amount or rung.effective

    def bar(length: int, **paint: str | float) -> Svg:
        return tag("rect", x=BARS, y=7, width=max(1.5, length * scale), height=12, rx=1.5, **paint)

    solid = bar(min(amount, rung.effective), fill=colour)
    if amount > rung.effective:
        return [bar(amount, fill="none", stroke=colour), solid]
    return [bar(rung.effective, fill=colour, opacity=0.38), solid]
