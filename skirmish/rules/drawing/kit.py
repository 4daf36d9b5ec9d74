"""Mounts, armour and the older weapons, as they are drawn under and over a figure's base."""

from skirmish.rules.drawing.scale import INK, TIMBER
from skirmish.rules.tables import Tables
from tabletop.drawing.svg import Svg, join, path, tag

STEEL, HIDE, BAY = "#e9edf0", "#c08a4e", "#7a4a26"
Kit = tuple[str, str]  # The pieces for a figure's mount and its armour. Either may be empty.


def kits(tables: Tables) -> dict[str, Kit]:
    """By a named figure's key, or by the start of a numbered one's. Plain figures are left out."""
    scenario, by_kind = tables.scenario, {}
    for key, troop in scenario.troops.items():
        mount, armour = tables.mounts.get(troop.mount or ""), tables.armours.get(troop.armour or "")
        weight = min(3, armour.protection) if armour else 0
        by_kind[key] = (f"mount-{mount.shape}" if mount else "", f"armour-{weight}" if weight else "")
    musters = [muster for company in scenario.companies for muster in company.figures if muster.troop in by_kind]
    named = {muster.key: by_kind[muster.troop] for muster in musters if muster.key}
    return {key: kit for key, kit in ({f"{key}-": kit for key, kit in by_kind.items()} | named).items() if any(kit)}


def kit_of(found: dict[str, Kit], figure: str) -> Kit:
    return found.get(figure) or found.get(figure.rstrip("0123456789")) or ("", "")


def _piece(name: str, *parts: Svg) -> Svg:
    return tag("g", parts, id=f"rr-{name}")


def _stroke(d: str, colour: str, width: float) -> Svg:
    return path(d, "none", stroke=colour, stroke_width=width, stroke_linecap="round", stroke_linejoin="round")


def _solid(d: str, colour: str) -> Svg:
    return path(d, colour, stroke=INK, stroke_width=0.5, stroke_linejoin="round")


def _beast(colour: str, neck: str) -> Svg:
    """From the side, with its rider's base for a saddle. It is drawn small, so that riders can stand in a rank."""
    legs = _stroke("M-5.6 4l-1 5.2M-3.4 4.5l.4 4.7M3.4 4.5l-.4 4.7M5.4 4l1.2 5.2M-7 1.5q-2.4 1-2 4.5", INK, 1.1)
    body = tag("ellipse", cy=2.6, rx=7.4, ry=3.6, fill=colour, stroke=INK, stroke_width=0.5)
    return tag("g", legs, body, _solid(neck, colour), transform="translate(-.5 5.6) scale(.6)")


def _wheel(x: float, y: float, radius: float) -> Svg:
    return tag("circle", cx=x, cy=y, r=radius, fill=HIDE, stroke=INK, stroke_width=1)


def _shaft(top: float, colour: str = TIMBER) -> Svg:
    return join(_stroke(f"M5.4 6.5V{top:g}", colour, 1), _solid(f"M5.4 {top - 3.4:g}l1.2 3.6h-2.4z", STEEL))


HORSE_NECK = "M4.6 .4L7-4.6l.2-1.6 1.2 1.2 3 3-1.2 1.3-1.8-1L7.2 3z"
KIT = join(
    _piece("mount-horse", _beast(BAY, HORSE_NECK)),
    _piece("mount-camel", _beast("#d2a860", "M5.5 1Q8 1 7.8-6l3.8.4v1.6l-1.8.2Q10 4 6 4.5z")),
    _piece(
        "mount-elephant",
        _stroke("M-5 4v5M4 4v5", "#6f7478", 3.2),
        tag("ellipse", cy=0.8, rx=8.6, ry=6.4, fill="#8d9398", stroke=INK, stroke_width=0.5),
        _stroke("M10 0q2.6 2 1.6 7", "#6f7478", 2.2),
        tag("circle", cx=8, cy=-1, r=3.6, fill="#8d9398", stroke=INK, stroke_width=0.5),
        _stroke("M9.6 2l3.6.6", "#fffaf0", 1.1),
    ),
    _piece("mount-chariot", _solid(HORSE_NECK, BAY), _solid("M-7-2H6v7H-7z", TIMBER), _wheel(-4, 5.6, 3.4)),
    _piece(
        "mount-wagon",
        _solid("M-8.5 5V-2q0-5 4-5h9q4 0 4 5v7z", "#efe3c4"),
        _solid("M-9 3H9v3H-9z", TIMBER),
        _wheel(-5.5, 6.6, 2.5),
        _wheel(5.5, 6.6, 2.5),
    ),
    _piece("armour-1", tag("circle", r=3.2, fill="none", stroke=HIDE, stroke_width=1.2)),
    _piece("armour-2", tag("circle", r=3.2, fill="none", stroke=STEEL, stroke_width=1.3, stroke_dasharray="1.2 .8")),
    _piece("armour-3", tag("circle", r=3.3, fill="none", stroke=STEEL, stroke_width=1.7)),
    _piece(
        "javelin", _stroke("M3.5 5L6.5-5M5.5 5.5L8.5-4.5", TIMBER, 0.8), _stroke("M6.5-5l.5-1.7M8.5-4.5l.5-1.7", INK, 1)
    ),
    _piece("sling", _stroke("M4.5 1Q9 0 7.5-5", TIMBER, 0.8), tag("circle", cx=7.3, cy=-5.6, r=1.3, fill=INK)),
    _piece("longbow", _stroke("M4.5-8.5Q10.5 0 4.5 8.5", TIMBER, 1.3), _stroke("M4.5-8.5V8.5", "#fffaf0", 0.5)),
    _piece("crossbow", _stroke("M6 4V-6.5", TIMBER, 1.4), _stroke("M2.6-3.4Q6-7.4 9.4-3.4", INK, 1.1)),
    _piece("sword", _solid("M4.7 1V-6l.8-1.6.8 1.6v7z", STEEL), _stroke("M3.6 1.2h3.8M5.5 1.2v2.6", INK, 1)),
    _piece("axe", _stroke("M5.4 5V-6.5", TIMBER, 1.1), _solid("M5.4-5.6l3.2-1.8q1.2 2.6 0 5.2L5.4-4z", STEEL)),
    _piece("club", _solid("M4.4 4L5.6-5q1.6-2 2.6.6L5.4 4.2z", HIDE)),
    _piece("long-spear", _shaft(-7.5)),
    _piece("pike", _shaft(-12)),
    _piece("lance", _shaft(-10.5, INK), path("M5.8-10.4l4.6 1.4-4.6 1.4z", stroke=INK, stroke_width=0.4)),
)
