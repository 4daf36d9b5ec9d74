"""What stands on a map, and how several things share a hex."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from zlib import crc32

from tabletop.drawing import glyphs
from tabletop.drawing.arms import Arms
from tabletop.drawing.outlines import centre
from tabletop.drawing.palette import INK, PAPER, SILVER
from tabletop.drawing.svg import SANS, Child, Svg, Value, join, move, shorten, tag, text, text_width
from tabletop.hexes import Hex

Kind = Literal["settlement", "city", "capital", "camp", "ruin", "army", "fleet", "resource", "battle"]
PLACES = ("capital", "city", "settlement", "camp", "ruin")
FORCES = ("army", "fleet")


@dataclass(frozen=True)
class Marker:
    """`label` is written under the hex, and `badge` is a figure or two on the marker: a size or a strength.

    A hex shows one label, a place's before any other; its tooltip has them all. A resource's label picks its drawing
    from `glyphs.RESOURCES`, and one that isn't there gets its first two letters.
    """

    hex: Hex
    kind: Kind
    arms: Arms | None = None
    label: str = ""
    badge: str | int = ""


class Stamps:
    """Drawings that a picture defines once and uses often. Ids come from content, so equal ids never disagree."""

    def __init__(self, picture: str) -> None:
        self._salt = crc32(picture.encode(errors="replace"))
        self._ids: dict[tuple[str, Svg, tuple[tuple[str, Value], ...]], str] = {}

    def define(self, drawing: Svg, element: str = "g", **attributes: Value) -> str:
        key = (element, drawing, tuple(attributes.items()))
        if key not in self._ids:
            content = "".join([element, drawing, *map(str, attributes.values())])
            self._ids[key] = f"m{crc32(content.encode(), self._salt):x}"
        return self._ids[key]

    def shape(self, d: str) -> str:
        """A value for `href`, to a path with no colour of its own."""
        return f"#{self.define(Svg(), 'path', d=d)}"

    def clip(self, shape: Svg) -> str:
        """A value for `clip_path`."""
        return f"url(#{self.define(shape, 'clipPath')})"

    def use(self, drawing: Svg, x: float = 0, y: float = 0, scale: float = 1) -> Svg:
        placed = move(x, y, scale) if (x, y, scale) != (0, 0, 1) else None
        return tag("use", href=f"#{self.define(drawing)}", transform=placed)

    def arms(self, arms: Arms, x: float, y: float, size: float) -> Svg:
        return self.use(arms.at(0, 0, 29), x, y, size / 29)

    def definitions(self) -> Svg:
        return tag("defs", (tag(name, inside, id=id, **dict(more)) for (name, inside, more), id in self._ids.items()))


def pieces(hex: Hex, here: Sequence[Marker], stamps: Stamps) -> Svg:
    """A place takes the middle and pushes forces to its right. Resources and battles go to the corners when crowded."""
    places = [marker for marker in here if marker.kind in PLACES]
    forces = [marker for marker in here if marker.kind in FORCES]
    resources = [marker for marker in here if marker.kind == "resource"]
    drawn: list[Child] = []
    spot: tuple[float, float, float]
    for i, marker in enumerate(resources):
        spot = (-18 + 9 * i, 10, 0.7) if places or forces else (_fanned(i, len(resources), 20), 3, 1)
        drawn.append(tag("g", _resource(marker.label, stamps), _badge(marker, 10, 7), transform=move(*spot)))
    for i, marker in enumerate(places):
        piece = stamps.use(glyphs.PIECES[marker.kind], 0, 0, 1.1)
        shield = stamps.arms(marker.arms, -20, -8, 19) if marker.arms else None
        badge = _badge(marker, *((0, 8) if forces else (17, 7)))
        drawn.append(tag("g", piece, shield, badge, transform=move(_fanned(i, len(places), 20), 2)))
    for i, marker in enumerate(forces):
        if places:
            spot = (22, -3 + _fanned(i, len(forces), 22), 0.8)
        else:
            spot = (_fanned(i, len(forces), 27), 1, 1 if len(forces) == 1 else 0.82)
        drawn.append(tag("g", _force(marker, stamps), transform=move(*spot)))
    if any(marker.kind == "battle" for marker in here):
        drawn.append(stamps.use(glyphs.PIECES["battle"], *((-20, 11, 0.7) if drawn else (0, 2, 1))))
    return tag("g", drawn, transform=move(*centre(hex)))


def label(hex: Hex, here: Sequence[Marker]) -> Svg | None:
    ranks = (*PLACES, "battle", *FORCES, "resource")
    named = min((marker for marker in here if marker.label), key=lambda marker: ranks.index(marker.kind), default=None)
    if not named:
        return None
    size = 14.5 if named.kind == "capital" else 13 if named.kind in PLACES else 10.5
    x, y = centre(hex)
    return text(shorten(named.label, size, 96), x, y + (24 if named.kind == "resource" else 26), font_size=size)


def told(marker: Marker) -> str:
    detail = marker.kind if marker.badge == "" else f"{marker.kind}, {marker.badge}"
    return f"{marker.label} ({detail})" if marker.label else detail


def _fanned(index: int, count: int, gap: float) -> float:
    return (index - (count - 1) / 2) * min(gap, 40 / max(count - 1, 1))


def _force(marker: Marker, stamps: Stamps) -> Svg:
    y, size = (0, 25) if marker.kind == "army" else (-4, 17)
    shield = stamps.arms(marker.arms, 0.5, y, size) if marker.arms else None
    return join(stamps.use(glyphs.PIECES[marker.kind]), shield, _badge(marker, 10, 9))


def _resource(name: str, stamps: Stamps) -> Svg:
    disc = tag("circle", r=10, fill=SILVER, stroke="#8b7040")
    drawing = glyphs.RESOURCES.get(name.casefold()) or text(name[:2].title(), 0, 3.5, font_size=11, fill=INK)
    return stamps.use(join(disc, drawing))


def _badge(marker: Marker, x: float, y: float) -> Svg | None:
    if marker.badge == "":
        return None
    words = shorten(str(marker.badge), 9, 26)
    width = max(12, text_width(words, 10) + 5)
    return join(
        tag("rect", x=x - width / 2, y=y - 6, width=width, height=12, rx=6, fill=INK, stroke=PAPER, stroke_width=0.8),
        text(words, x, y + 3.2, fill=PAPER, font_size=9, font_family=SANS),
    )
