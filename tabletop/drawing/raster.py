"""SVG to PNG, for mail clients and chat, which don't show SVG."""

from pathlib import Path

import resvg_py

from tabletop.drawing.palette import INK, PAPER
from tabletop.drawing.svg import Svg

FONT = Path(__file__).with_name("font") / "Alegreya-SemiBold.ttf"
WIDEST = 4000


def png(picture: Svg, width: int = 1000, background: str | None = PAPER) -> bytes:
    """The picture in ink on paper. Only the vendored font is used, so it comes out the same on every machine."""
    if not 1 <= width <= WIDEST:
        raise ValueError(f"A picture can be from 1 to {WIDEST} pixels wide.")
    return resvg_py.svg_to_bytes(
        svg_string=str(picture),
        width=width,
        background=background,
        style_sheet=f"svg {{ color: {INK} }}",
        skip_system_fonts=True,
        font_files=[str(FONT)],
        font_family="Alegreya",
        serif_family="Alegreya",
        sans_serif_family="Alegreya",
    )
