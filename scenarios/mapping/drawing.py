"""What the map editor shows. All of it comes from the drawing code that the play page uses."""

from typing import Any, cast

from scenarios import illustrations
from scenarios.mapping.pages import map_rules
from scenarios.working import Work
from tabletop.drawing import terrain
from tabletop.drawing.arms import Arms
from tabletop.drawing.glyphs import GROUNDS
from tabletop.drawing.hexmap import Marker, hexmap
from tabletop.drawing.legend import swatch
from tabletop.drawing.markers import Kind, Stamps, pieces
from tabletop.drawing.svg import Svg
from tabletop.hexes import Hex
from tabletop.scenario_maps import ScenarioMap
from tabletop.scenarios import Palette, SiteKind

UNKNOWN = SiteKind("unknown", "Unknown", "ruin")


def arms_of(work: Work) -> dict[str, Arms]:
    numbers = work.scenario.numbers
    return {side.key: Arms(side.arms_seed, numbers[side.key]) for side in work.scenario.sides}


def picture_address(work: Work) -> str:
    backdrop = work.scenario.map.backdrop
    return illustrations.address(work.stored, backdrop.picture) if backdrop else ""


def drawn(work: Work) -> Svg:
    """Just what the GM has put there, faults and all, with the picture even if it is only to trace."""
    map: ScenarioMap = work.scenario.map
    arms, kinds = arms_of(work), {kind.key: kind for kind in map_rules(work).palette.sites}
    owners = {hex: arms[side] for hex, side in map.owners.items() if side in arms}
    return hexmap(
        map.ground,
        "The map",
        owners=owners,
        markers=[
            _marker(kinds.get(site.kind, UNKNOWN), site.hex, site.name, owners.get(site.hex)) for site in map.sites
        ],
        roads=map.roads,
        rivers=map.rivers,
        legend=False,
        backdrop=map.backdrop.model_copy(update={"shown": True}) if map.backdrop else None,
        backdrop_url=picture_address(work),
    )


def _marker(kind: SiteKind, hex: Hex, name: str = "", arms: Arms | None = None) -> Marker:
    if kind.marker == "resource":
        return Marker(hex, "resource", label=kind.key)
    return Marker(hex, cast(Kind, kind.marker), arms, name)


def paints(palette: Palette) -> tuple[dict[str, Any], Svg]:
    """What the tools offer, with the ids of its drawings, and the definitions of those."""
    stamps = Stamps("The map editor’s paints")
    terrains = {
        kind: {"fill": ground.fill, "pattern": terrain.pattern(kind, stamps), "icon": stamps.define(swatch(kind))}
        for kind, ground in GROUNDS.items()
        if kind in palette.terrains
    }
    sites = {
        kind.key: {
            "label": kind.label,
            "named": kind.named,
            "help": kind.help,
            "icon": stamps.define(pieces("A1", [_marker(kind, "A1")], stamps)),
        }
        for kind in palette.sites
    }
    return {"terrains": terrains, "sites": sites}, stamps.definitions()
