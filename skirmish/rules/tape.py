"""The tape measure: how far a figure could walk or shoot in a straight line, by the rules' own geometry."""

from math import dist
from typing import NamedTuple

from skirmish.rules import arms, shooting
from skirmish.rules.ground import middle, ring
from skirmish.rules.rehearsal import table_from
from skirmish.rules.sight import rounded
from skirmish.rules.state import IN_PLAY
from skirmish.rules.targets import known_foes
from skirmish.rules.terrain import Spot
from skirmish.rules.umpire import Umpire
from skirmish.rules.view import RaidView
from skirmish.rules.walk import Walk

RAYS = 90


class Measures(NamedTuple):
    """Three outlines round the figure at the heart of a unit, and the enemies whom any of the unit could shoot."""

    go: list[Spot]
    sneak: list[Spot]
    fire: list[Spot]
    in_range: list[str]


def measures(view: RaidView, who: str | None) -> Measures | None:
    """None unless `who` is a unit or figure of the viewer's side."""
    umpire = Umpire(table_from(view))
    raid, ground, moving = umpire.raid, umpire.ground, view.tables.moving
    own = [each for each in raid.side(view.side, *IN_PLAY) if who in (each.key, each.unit)] if view.side else []
    if not own:
        return None
    together = [each for each in own if not each.posted and not each.command]
    figures = [each for each in together if each.pose != "asleep"] or together or own
    centre = middle(each.at for each in figures)
    heart = min(figures, key=lambda each: dist(each.at, centre))
    time = 1 - heart.delay if heart.pose != "asleep" and raid.units[heart.unit].nerve == "steady" else 0

    def reach(pace: float) -> list[Spot]:
        outline = []
        ends = ring(heart.at, Walk(ground, pace, moving.rough, [heart.at]).top_pace, RAYS)
        for end in ground.ways_for(heart.side).gates.stopped(heart.at, ground.blocks.stopped(heart.at, ends)):
            walk = Walk(ground, pace, moving.rough, [heart.at])
            walk.step_to(end)
            outline.append(rounded(walk.until(time).end))
        return outline

    farthest = sorted(umpire.weapon(each).range for each in figures)[len(figures) // 2]
    farthest = min(farthest, view.tables.mist.sight) if raid.mist else farthest
    pace = arms.pace_of(view.tables, (each.troop for each in raid.members(heart.unit, *IN_PLAY)))
    return Measures(
        go=reach(pace),
        sneak=reach(min(moving.sneak, pace)),
        fire=[rounded(end) for end in ground.screens.stopped(heart.at, ring(heart.at, farthest, RAYS))],
        in_range=[foe.key for foe in known_foes(umpire, heart.side) if shooting.can_hit(umpire, figures, foe)],
    )
