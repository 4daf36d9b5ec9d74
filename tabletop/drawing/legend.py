"""The key under a map."""

from collections.abc import Iterable, Mapping

from tabletop.drawing.arms import Arms
from tabletop.drawing.glyphs import GROUNDS
from tabletop.drawing.markers import Stamps
from tabletop.drawing.outlines import HEXAGON
from tabletop.drawing.svg import Svg, join, move, path, shorten, tag, text, text_width
from tabletop.maps import Terrain


def swatch(kind: Terrain) -> Svg:
    return join(path(HEXAGON, GROUNDS[kind].fill, stroke="#8b7040"), GROUNDS[kind].drawings[0])


def legend(
    title: str, houses: Mapping[str, Arms], swatches: Iterable[tuple[str, Svg]], width: float, stamps: Stamps
) -> tuple[Svg, float]:
    """The key and its height. It grows with the map, so that it can be read when a large map is shrunk to fit."""
    scale = max(1, width / 640)
    room = width / scale
    shields = [(stamps.arms(arms, 11, 0, 22), shorten(name, 14, 200), 14) for name, arms in houses.items()]
    grounds = [(stamps.use(drawing, 11, 0, 0.42), name, 12) for name, drawing in swatches]
    drawn, y = [text(shorten(title, 20, room), 0, 25, font_size=20, font_weight=600)], 20.0
    for group in (shields, grounds):
        x = room
        for symbol, words, size in group:
            wide = 28 + text_width(words, size)
            if x + wide > room:
                x, y = 0, y + 27
            drawn.append(tag("g", symbol, text(words, 27, 4.5, font_size=size), transform=move(x, y)))
            x += wide + 10
    return tag("g", drawn, transform=move(0, 0, scale)), (y + 14) * scale
