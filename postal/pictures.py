"""Draws a letter's picture in a process of its own.

The rasteriser holds the interpreter's lock for up to half a second, which in `regnal serve` would stop every page.
"""

import logging
import subprocess
import sys
from pathlib import Path

log = logging.getLogger(__name__)

WIDTH = 720
PATIENCE_SECONDS = 40
ROOT = Path(__file__).resolve().parents[1]


def as_png(svg: str) -> bytes:
    """Nothing if it can't be drawn: the letter tells the position in words too."""
    if not svg:
        return b""
    command = [sys.executable, "-m", "postal.pictures"]
    try:
        drawn = subprocess.run(command, input=svg.encode(), capture_output=True, cwd=ROOT, timeout=PATIENCE_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        log.error("A letter goes without its picture: %s", error)
        return b""
    if drawn.returncode:
        log.error("A letter goes without its picture: %s", drawn.stderr.decode(errors="replace"))
        return b""
    return drawn.stdout


if __name__ == "__main__":
    from tabletop.drawing.raster import png
    from tabletop.drawing.svg import Svg

    sys.stdout.buffer.write(png(Svg(sys.stdin.buffer.read().decode()), WIDTH))
