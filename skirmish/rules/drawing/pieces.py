"""The figures and markers, defined once. Attackers stand on round bases, and defenders on square ones."""

from skirmish.rules.drawing.scale import INK, TIMBER
from tabletop.drawing.svg import SANS, Svg, Value, join, path, tag, text

SIDES = {"attackers": "#8f1f17", "defenders": "#17457a"}  # Red and blue, as the first two seats' arms are.
UNITS = ("#ffd24a", "#ffffff", "#7fdcf0", "#ffa3c4", "#a6e67d", "#ff9f45", "#c9a7ff", "#4fd6b0", "#c9c9c9", "#e8e88a")
PALE = "#fffaf0"
PRIZES = {
    "crown": "M-6 4.5l-1.2-9 4.2 3.6L0-6.5l3 5.6 4.2-3.6L6 4.5z",
    "bell": "M-6.5 4.5Q-4 2.5-4-1.5a4 4 0 0 1 3-3.9V-7h2v1.6a4 4 0 0 1 3 3.9q0 4 2.5 6H1.6a1.6 1.6 0 0 1-3.2 0z",
}


def _piece(name: str, *parts: Svg) -> Svg:
    return tag("g", parts, id=f"rr-{name}")


def _line(d: str, colour: str, width: float) -> Svg:
    return path(d, "none", stroke=colour, stroke_width=width, stroke_linecap="round")


def _side(side: str, colour: str) -> Svg:
    """The head takes its fill from the figure, and so shows the unit."""
    rim: dict[str, Value] = {"fill": colour, "stroke": PALE, "stroke_width": 0.8}
    base = (
        tag("circle", r=5, **rim)
        if side == "attackers"
        else tag("rect", x=-4.5, y=-4.5, width=9, height=9, rx=1.6, **rim)
    )
    shadow = tag("circle", cx=1.1, cy=1.5, r=5.2, fill=INK, opacity=0.35)
    body = tag("rect", x=-3.6, y=-2.6, width=11, height=5.2, rx=2.6, fill=colour, opacity=0.8)
    head = tag("circle", cx=-5, r=2.3, stroke=colour, stroke_width=0.9)
    snore = text("z", -3, -4, font_size=6, font_family=SANS, font_weight=700, fill=INK)
    return join(
        _piece(f"{side}-up", shadow, base, tag("circle", r=2.1)),
        _piece(f"{side}-asleep", body, head, snore),
        _piece(f"{side}-out", tag("g", _line("M-2.6-2.6l5.2 5.2m0-5.2l-5.2 5.2", colour, 1.5), opacity=0.55)),
    )


def _gradient(name: str, colour: str, solid: float) -> Svg:
    stops = tag("stop", offset=solid, stop_color=colour), tag("stop", offset=1, stop_color=colour, stop_opacity=0)
    return tag("radialGradient", stops, id=f"rr-{name}")


def prize(shape: str) -> Svg:
    gold = path(PRIZES[shape], "#f5c431", stroke="#6b4a06", stroke_linejoin="round")
    return _piece(
        "regalia", tag("circle", r=12, fill="url(#rr-glow)"), gold, tag("circle", cy=1.6, r=1.3, fill="#b3261e")
    )


PIECES = join(
    (_side(side, colour) for side, colour in SIDES.items()),
    _piece(
        "spear",
        _line("M3 6.5L6-6", TIMBER, 1),
        path("M6.9-9.6L7.2-5.4L4.7-6z", "#e9edf0", stroke=INK, stroke_width=0.5),
    ),
    _piece("bow", _line("M4-6.5Q11 0 4 6.5", TIMBER, 1.4), _line("M4-6.5V6.5", PALE, 0.5)),
    _piece("musket", _line("M3.6 2L7.4-8.5", "#22201e", 1.2), _line("M2.6 5L4.6-.8", "#a8672c", 2.2)),
    _piece("breech-loader", _line("M3.6 2L6.8-7", "#22201e", 1.9), _line("M2.6 5L4 1", "#22201e", 2.6)),
    _piece(
        "leader",
        path("M0-4.2l1.2 2.7 2.9.3-2.2 1.9.7 2.9L0 2.1l-2.6 1.5.7-2.9-2.2-1.9 2.9-.3z", stroke=INK, stroke_width=0.4),
    ),
    _piece("wounded", tag("circle", cx=-4, cy=4, r=2.3, fill=PALE), _line("M-5.3 4h2.6M-4 2.7v2.6", "#d0190c", 1)),
    _piece(
        "cow",
        tag("ellipse", rx=6.5, ry=3.6, fill="#f6efe0", stroke=TIMBER, stroke_width=0.7),
        path("M-4-2a2.5 2.5 0 1 0 4 2a2.5 2.5 0 0 0-4-2z", "#7a4a26"),
        tag("circle", cx=7, r=2.3, fill="#7a4a26"),
        _line("M9-3.6Q6 0 9 3.6", PALE, 0.9),
    ),
    _piece(
        "fuse",
        tag("circle", r=20, fill="#e2451c", fill_opacity=0.14, stroke="#c4320d", stroke_dasharray="3 2.5"),
        _line("M-3.5 2.5L2-1", "#c21807", 3.4),
        _line("M2-1q2-1 2-4", INK, 0.7),
        path(
            "M4-9l1 2.6 2.8-.6-1.8 2.2 1.8 2.2-2.8-.6-1 2.6-1-2.6-2.8.6 1.8-2.2-1.8-2.2 2.8.6z",
            "#ffd93b",
            stroke="#c4320d",
            stroke_width=0.4,
        ),
    ),
    _gradient("glow", "#fff3b0", 0.35),
    _gradient("clearing", "#000", 0.75),
    _gradient("wisp", "#fff", 0),
)
