"""The kinds of thing that can be put on a table, as the editor's script needs to know them."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic import BaseModel

from skirmish.rules.forces import MOST_UNITS, MOST_ZONES, Zone
from skirmish.rules.objectives import Terms
from skirmish.rules.terrain import Area, Building, Crossing, Gate, River, Road, Terrain, Wall


@dataclass(frozen=True)
class Kind:
    """`group` is the list that holds it, and `most` is the room there. static/skirmish/editor/layout.js has the forms.

    `keyed` says what its key is made from. `defaults` has its settings, and `first_name` is for one that needs a name.
    """

    label: str
    group: str
    form: Literal["area", "line", "span", "spot", "box"]
    most: int
    corners: int = 2
    colour: str = "#3a2c1c"
    help: str = ""
    hint: str = ""
    look: Literal["oblong", "round", "rounded"] = "oblong"  # Of an area that is dragged out.
    size: float = 4  # In inches, of one that is only tapped.
    on: str = ""  # The group of what it is put on.
    keyed: Literal["name", "side", "single", "fixed"] = "name"
    defaults: dict[str, Any] = field(default_factory=dict)
    named: bool = True
    first_name: str = ""
    marked: bool = False  # The editor marks it, since the table's own drawing doesn't show it.
    mark: str = ""
    layer: int = 0


def room(model: type[BaseModel], name: str) -> int:
    return next(int(each.max_length) for each in model.model_fields[name].metadata if hasattr(each, "max_length"))


def _feature(group: str, form: Any, model: type[BaseModel], **more: Any) -> Kind:
    settings = {name: each.default for name, each in model.model_fields.items()}
    defaults = {name: value for name, value in settings.items() if name not in ("key", "name", "points", "kind")}
    corners = 2 if form == "span" else room(model, "points")
    return Kind("", group, form, room(Terrain, group), corners, defaults=defaults, **more)


def _spot(label: str, group: str, most: int, mark: str, help: str, **more: Any) -> Kind:
    more.setdefault("first_name", label)
    return Kind(label, group, "spot", most, help=help, marked=True, mark=mark, **more)


_AREA = _feature("areas", "area", Area, look="rounded", size=8)
_ROAD = _feature("roads", "line", Road)
_CROSSING = _feature("crossings", "span", Crossing, on="rivers", hint="Tap a river, or drag from bank to bank.")
_BUILDING = _feature("buildings", "area", Building, help="Nobody enters it or sees through it. It gives cover.")
_WALL = _feature("walls", "line", Wall, help="It stops feet, eyes and shots. Give it a gate, or leave a gap.")
_GATE = _feature(
    "gates",
    "span",
    Gate,
    on="walls",
    colour="#b0834a",
    hint="Tap a wall, or drag across a gap.",
    help="Anyone passes, unless one side has barred it. Then the other must force it.",
)

GROUND = {
    "woods": replace(_AREA, label="Woods", colour="#54733f", help="Slow going, with cover. Nobody sees far into them."),
    "hill": replace(
        _AREA, label="Hill", colour="#b9a56b", help="A little slow. It hides what is behind, and helps those on top."
    ),
    "marsh": replace(_AREA, label="Marsh", colour="#7d9c8a", help="Very slow going, and easy to be shot in."),
    "field": replace(
        _AREA, label="Field", colour="#cbb45a", look="oblong", help="Standing crops: a little slow, with cover."
    ),
    "fallow": replace(
        _AREA, label="Pasture", colour="#c4a873", look="oblong", help="Open ground, where cattle wander."
    ),
    "rough": replace(_AREA, label="Rough", colour="#6f8a52", help="Bush and rocks: slow going, with cover."),
    "clearing": replace(_AREA, label="Clearing", colour="#dccb9c", help="Open ground, laid over any other."),
    "river": replace(
        _feature("rivers", "line", River), label="River", colour="#6b9fb8", help="Crossed only at a bridge or a ford."
    ),
    "bridge": replace(_CROSSING, label="Bridge", colour="#8a6a45", help="It crosses a river at full speed."),
    "ford": replace(_CROSSING, label="Ford", colour="#a9c8cf", help="It crosses a river slowly."),
    "road": replace(
        _ROAD, label="Road", colour="#cdb27a", help="Quicker than open ground. It needs a bridge or a ford."
    ),
    "trail": replace(_ROAD, label="Trail", colour="#b79d68", help="As quick as open ground, through woods or marsh."),
}
BUILT = {
    "house": replace(_BUILDING, label="House", colour="#a5563c"),
    "hut": replace(_BUILDING, label="Hut", colour="#c79a4b", look="round", size=3),
    "tower": replace(_BUILDING, label="Tower", colour="#8d8a82", look="round"),
    "stone": replace(_WALL, label="Stone wall", colour="#77736a"),
    "stockade": replace(_WALL, label="Stockade", colour="#5b3d21"),
    "thin": replace(_WALL, label="Thin wall", help="For rooms. Figures pass through a gap of half an inch."),
    "gate": replace(_GATE, label="Gate", size=3),
    "door": replace(_GATE, label="Door", size=2),
}
PLACES = {
    "zone": Kind(
        "Deployment zone",
        "zones",
        "area",
        MOST_ZONES,
        room(Zone, "points"),
        help="Where one side’s units set up.",
        size=8,
        defaults={"side": "attackers", "units": []},
        first_name="Zone",
        marked=True,
    ),
    "hold": _spot(
        "Place to hold",
        "holds",
        room(Terms, "objectives"),
        "★",
        "An objective: a side must have figures there, and its enemy none.",
        colour="#6b3380",
        first_name="the objective",
        keyed="side",
        defaults={"side": "both", "radius": 4, "turns": 1, "at_once": False, "words": ""},
    ),
    "unit": _spot(
        "Unit’s place",
        "units",
        2 * MOST_UNITS,
        "U",
        "Where a unit sets up unless its player chooses.",
        named=False,
        keyed="fixed",
    ),
    "place": _spot("Landmark", "landmarks", room(Terrain, "landmarks"), "L", "A place that an order can name."),
    "prize": _spot(
        "Prize", "prize", 1, "P", "What an objective can carry off.", keyed="single", first_name="the prize"
    ),
    "post": _spot("Sentry’s post", "posts", room(Terrain, "posts"), "S", "A sentry may stand here.", first_name="Post"),
    "quarter": _spot(
        "Sleeping place",
        "quarters",
        room(Terrain, "quarters"),
        "Z",
        "One defending unit can sleep here.",
        defaults={"compound": False},
    ),
    "pen": Kind(
        "Pen",
        "pens",
        "box",
        room(Terrain, "pens"),
        help="It holds captives, whom the attackers can free.",
        defaults={"captives": 6},
        first_name="Pen",
        marked=True,
    ),
    "compound": Kind(
        "Compound",
        "compound",
        "area",
        1,
        room(Terrain, "compound"),
        colour="#8a5a00",
        help="The camp’s inner yard, where its leaders sleep. Draw its walls under Build.",
        size=12,
        keyed="single",
        named=False,
        marked=True,
    ),
}
PICTURE = Kind("Picture", "backdrop", "box", 1, keyed="single", defaults={"shows_terrain": False}, named=False)

_ALL = {**GROUND, **BUILT, **PLACES, "picture": PICTURE}
_GROUPS = list(dict.fromkeys(kind.group for kind in _ALL.values()))
KINDS = {key: replace(kind, layer=_GROUPS.index(kind.group)) for key, kind in _ALL.items()}
