"""The zones, the places to hold and the edges to escape by, in the colour of the side that they are for."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.rules.aim_words import place_name
from skirmish.rules.drawing.pieces import PALE, SIDES
from skirmish.rules.drawing.scale import INCH, at, scaled
from skirmish.rules.forces import ATTACKERS, DEFENDERS, Side, Zone
from skirmish.rules.objectives import Edge, Objective
from skirmish.rules.scenario import Scenario
from skirmish.rules.terrain import Spot
from tabletop.drawing.svg import SANS, Svg, Value, join, path, tag, text, text_width

CONTESTED = "#5b2a86"  # For a place that both sides want.
ARROW = "M0-9l8 9H3v7h-6V0h-5z"


class Label(NamedTuple):
    """In inches: the middle of its baseline, half of its width, and the size of its letters."""

    words: str
    x: float
    y: float
    half: float
    size: float


def _label_at(scenario: Scenario, words: str, spot: Spot) -> Label:
    terrain = scenario.terrain
    size = max(terrain.width, terrain.depth) / 42
    half = text_width(words, size) * 0.65 + 0.3
    x, y = min(max(spot[0], half), terrain.width - half), min(max(spot[1], size * 1.2), terrain.depth - size / 2)
    return Label(words, x, y, half, size)


def _hold_label(scenario: Scenario, objective: Objective, spot: Spot) -> Label:
    return _label_at(scenario, f"Hold {place_name(objective)}", (spot[0], spot[1] - objective.radius - 0.5))


def _places_to_hold(scenario: Scenario) -> list[tuple[Objective, Spot]]:
    return [(aim, aim.at) for side in (ATTACKERS, DEFENDERS) for aim in scenario.victory.aims(side, "hold") if aim.at]


def label_boxes(scenario: Scenario) -> list[tuple[float, float, float]]:
    """The middle and half the width of each place's label, which the units' names keep clear of."""
    labels = (_hold_label(scenario, aim, spot) for aim, spot in _places_to_hold(scenario))
    return [(label.x, label.y - label.size / 3, label.half) for label in labels]


def _zone_label(scenario: Scenario, zone: Zone) -> Label:
    """At the zone's foot: in the middle, or to one side if the ring of a place to hold is there."""
    across, foot = [x for x, _ in zone.points], max(y for _, y in zone.points) - 0.5
    aside = (max(across) - min(across)) * 0.3
    labels = [_label_at(scenario, zone.name, (zone.middle[0] + shift, foot)) for shift in (0, -aside, aside)]
    for label in labels:
        rings = [aim for aim, (_, y) in _places_to_hold(scenario) if abs(y - foot) < aim.radius + label.size]
        if not any(aim.at and abs(aim.at[0] - label.x) < aim.radius + label.half * 0.8 for aim in rings):
            return label
    return labels[0]


def _written(label: Label, colour: str) -> Svg:
    words, x, y, _, size = label
    style: dict[str, Value] = {
        "stroke": PALE,
        "stroke_width": size * 2.4,
        "stroke_linejoin": "round",
        "paint_order": "stroke",
    }
    font: dict[str, Value] = {
        "font_family": SANS,
        "font_size": size * INCH,
        "font_weight": 600,
        "text_anchor": "middle",
    }
    return text(words[0].upper() + words[1:], x * INCH, y * INCH, fill=colour, **style, **font)


def _zones(scenario: Scenario) -> Iterator[Svg]:
    for zone in scenario.zones:
        colour = SIDES[zone.side]
        yield path(f"M{scaled(zone.points)}z", colour, fill_opacity=0.13, stroke=colour, stroke_dasharray="6 4")
        yield _written(_zone_label(scenario, zone), colour)


def _place(scenario: Scenario, objective: Objective, spot: Spot, colour: str) -> Svg:
    ring = tag("circle", r=objective.radius * INCH, fill=PALE, fill_opacity=0.2, stroke=PALE, stroke_width=3.4)
    dashes = tag(
        "circle", r=objective.radius * INCH, fill="none", stroke=colour, stroke_width=2, stroke_dasharray="7 4"
    )
    flag = path("M0 0v-20l13 4.5L0-11", colour, stroke=PALE, stroke_width=2.6, paint_order="stroke")
    pole = path("M0 0v-20", stroke=colour, stroke_width=1.4)
    label = _written(_hold_label(scenario, objective, spot), colour)
    return join(tag("g", ring, dashes, flag, pole, transform=at(spot)), label)


def _exit(scenario: Scenario, side: Side, edge: Edge) -> Svg:
    """A band along the edge, with arrows that point off it."""
    width, depth = scenario.terrain.width, scenario.terrain.depth
    x, y, turned, length = {
        "north": (width / 2, 0, 0, width),
        "east": (width, depth / 2, 90, depth),
        "south": (width / 2, depth, 180, width),
        "west": (0, depth / 2, 270, depth),
    }[edge]
    band = tag("rect", x=-length * INCH / 2, width=length * INCH, height=5, opacity=0.55)
    arrows = (path(ARROW, transform=at((length * part, 1.2)), stroke=PALE) for part in (-0.4, -0.2, 0, 0.2, 0.4))
    return tag("g", band, arrows, fill=SIDES[side], transform=f"{at((x, y))} rotate({turned})")


def _aims(scenario: Scenario) -> Iterator[Svg]:
    victory, drawn = scenario.victory, set()
    wanted = {side: {(aim.at, aim.radius) for aim in victory.aims(side, "hold")} for side in (ATTACKERS, DEFENDERS)}
    for side in (ATTACKERS, DEFENDERS):
        for aim in victory.aims(side, "hold"):
            place = aim.at, aim.radius
            if aim.at and place not in drawn:
                drawn.add(place)
                shared = place in wanted[ATTACKERS] and place in wanted[DEFENDERS]
                yield _place(scenario, aim, aim.at, CONTESTED if shared else SIDES[side])
        edges = dict.fromkeys(aim.edge for aim in victory.aims(side, "escape") if aim.edge != "any")
        yield from (_exit(scenario, side, edge) for edge in edges)


def aim_pieces(scenario: Scenario) -> Svg:
    ring = path("M0-9.5L9.5 0L0 9.5L-9.5 0z", "#f5c431", stroke="#6b4a06", stroke_linejoin="round")
    return join(
        tag("g", _zones(scenario), id="rr-zones", clip_path="url(#rr-table)"),
        tag("g", _aims(scenario), id="rr-aims", clip_path="url(#rr-table)"),
        tag("g", ring, id="rr-marked"),
    )


def marked(scenario: Scenario) -> list[str]:
    """The figures that an objective names, which stand on a gold diamond."""
    named = {aim.who for side in (ATTACKERS, DEFENDERS) for aim in scenario.victory.terms(side).objectives}
    return [muster.key for company in scenario.companies for muster in company.figures if muster.key in named]
