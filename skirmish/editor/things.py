"""All that has a place on a scenario's table, as the one list of things that the editor's script changes.

A thing has a `key`, a `kind`, a `name` and `points`, and the settings of its kind. Its key is its group's name, a
colon, and its key in the scenario. Both ways, these work on the scenario's JSON.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from skirmish.editor.kinds import KINDS
from skirmish.rules.forces import SIDES
from skirmish.rules.terrain import Spot

Json = dict[str, Any]
SETTINGS = ("width", "depth", "surface", "shelter")
FEATURES = ("areas", "rivers", "crossings", "roads", "buildings", "walls", "gates")
HOLD = ("radius", "turns", "at_once", "words")


class Thing(BaseModel):
    """The scenario's own model checks the rest."""

    model_config = ConfigDict(extra="allow")

    key: Annotated[str, Field(pattern="^[a-z]+:")]
    kind: Literal[tuple(KINDS)]  # type: ignore[valid-type]
    name: str
    points: list[Spot]
    units: list[str] = []

    @property
    def own_key(self) -> str:
        return self.key.partition(":")[2]

    @property
    def settings(self) -> Json:
        return self.model_extra or {}

    @property
    def at(self) -> Spot | None:
        return self.points[0] if self.points else None

    @property
    def box(self) -> list[float]:
        return [inches for corner in self.points[:2] for inches in corner]


def _thing(kind: str, key: str, name: str, points: list[Any], **settings: Any) -> Json:
    return {"key": f"{KINDS[kind].group}:{key}", "kind": kind, "name": name, "points": points, **settings}


def layout_of(scenario: Json) -> Json:
    terrain = scenario["terrain"]
    things = [*_on_the_ground(terrain), *_of_the_forces(scenario), *_holds(scenario["victory"])]
    things.sort(key=lambda thing: KINDS[thing["kind"]].layer)
    return {name: terrain[name] for name in SETTINGS} | {"things": things}


def _on_the_ground(terrain: Json) -> Iterator[Json]:
    for group in FEATURES:
        for feature in terrain[group]:
            yield _thing(**{"kind": "river"} | feature)
    for key, at in terrain["landmarks"].items():
        yield _thing("place", key, key, [at])
    for post in terrain["posts"]:
        yield _thing("post", post["key"], post["name"], [post["at"]])
    for quarter in terrain["quarters"]:
        yield _thing("quarter", quarter["key"], quarter["name"], [quarter["at"]], compound=quarter["compound"])
    for pen in terrain["pens"]:
        points = [pen["box"][:2], pen["box"][2:], *pen["guards"]]
        yield _thing("pen", pen["key"], pen["name"], points, captives=pen["captives"])
    if terrain["compound"]:
        yield _thing("compound", "", "", terrain["compound"])
    if backdrop := terrain["backdrop"]:
        left, top = backdrop["left"], backdrop["top"]
        points = [[left, top], [round(left + backdrop["width"], 6), round(top + backdrop["height"], 6)]]
        yield _thing("picture", "", "", points, picture=backdrop["picture"], shows_terrain=backdrop["shows_terrain"])


def _of_the_forces(scenario: Json) -> Iterator[Json]:
    """A zone lists the units that deploy in it, so that they follow it when a new name changes its key."""
    for zone in scenario["zones"]:
        units = [unit["key"] for side in SIDES for unit in scenario[side] if unit["zone"] == zone["key"]]
        yield _thing("zone", **zone, units=units)
    for side in SIDES:
        for unit in scenario[side]:
            yield _thing("unit", unit["key"], unit["name"], [unit["at"]] if unit["at"] else [], side=side)
    if prize := scenario["parts"]["prize"]:
        yield _thing("prize", "", prize["name"], [prize["at"]])


def _holds(victory: Json) -> Iterator[Json]:
    """A place that both sides must hold on the same terms is one thing. An objective has no key, so its name serves."""
    ours, theirs = ([each for each in victory[side]["objectives"] if each["kind"] == "hold"] for side in SIDES)
    sided = []
    for objective in ours:
        shared = objective in theirs
        sided.append(("both" if shared else "attackers", objective))
        if shared:
            theirs.remove(objective)
    sided += [("defenders", objective) for objective in theirs]
    seen: defaultdict[str, int] = defaultdict(int)
    for side, objective in sided:
        key = f"{side}/{objective['place']}"
        seen[key] += 1
        points, settings = [objective["at"]] if objective["at"] else [], {name: objective[name] for name in HOLD}
        yield _thing(
            "hold", key if seen[key] == 1 else f"{key}#{seen[key]}", objective["place"], points, side=side, **settings
        )


def with_layout(scenario: Json, layout: Json) -> Json:
    """Changes `scenario`, and returns it. Raises `ValidationError` for what isn't a list of things."""
    groups: defaultdict[str, list[Thing]] = defaultdict(list)
    for thing in TypeAdapter(list[Thing]).validate_python(layout.get("things")):
        groups[KINDS[thing.kind].group].append(thing)
    scenario["terrain"] |= {name: layout.get(name) for name in SETTINGS} | _terrain(groups)
    scenario["zones"] = [_stored(zone, points=zone.points) for zone in groups["zones"]]
    places = {unit.own_key: unit.at for unit in groups["units"]}
    zones = {unit: zone.own_key for zone in groups["zones"] for unit in zone.units}
    for unit in (unit for side in SIDES for unit in scenario[side]):
        unit["zone"] = zones.get(unit["key"], unit["zone"])
        unit["at"] = places.get(unit["key"], unit["at"])
    old_prize, scenario["parts"]["prize"] = scenario["parts"]["prize"] or {}, None
    for prize in groups["prize"]:
        scenario["parts"]["prize"] = old_prize | {"name": prize.name, "at": prize.at}
    for side in SIDES:
        holds = [hold for hold in groups["holds"] if hold.settings.get("side") in (side, "both")]
        _put_holds(scenario["victory"][side], holds)
    return scenario


def _stored(thing: Thing, **place: Any) -> Json:
    return {**thing.settings, "key": thing.own_key, "name": thing.name, **place}


def _terrain(groups: defaultdict[str, list[Thing]]) -> Json:
    terrain: Json = {
        group: [_stored(each, points=each.points, kind=each.kind) for each in groups[group]] for group in FEATURES
    }
    terrain["rivers"] = [_stored(river, points=river.points) for river in groups["rivers"]]
    terrain["landmarks"] = {place.own_key: place.at for place in groups["landmarks"]}
    terrain["posts"] = [_stored(post, at=post.at) for post in groups["posts"]]
    terrain["quarters"] = [_stored(quarter, at=quarter.at) for quarter in groups["quarters"]]
    terrain["pens"] = [_stored(pen, box=pen.box, guards=pen.points[2:]) for pen in groups["pens"]]
    terrain["compound"] = next((compound.points for compound in groups["compound"]), [])
    terrain["backdrop"] = next((_backdrop(each) for each in groups["backdrop"] if len(each.points) == 2), None)
    return terrain


def _backdrop(picture: Thing) -> Json:
    left, top, right, bottom = picture.box
    size = {"width": round(right - left, 6), "height": round(bottom - top, 6)}
    return {**picture.settings, "left": left, "top": top, **size}


def _put_holds(terms: Json, holds: list[Thing]) -> None:
    """They take the old ones' places among a side's objectives, and any more come last."""
    new = [
        {"kind": "hold", "place": hold.name, "at": hold.at, **{name: hold.settings.get(name) for name in HOLD}}
        for hold in holds
    ]
    kept = []
    for objective in terms["objectives"]:
        if objective["kind"] != "hold":
            kept.append(objective)
        elif new:
            kept.append(new.pop(0))
    terms["objectives"] = kept + new
