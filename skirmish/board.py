"""What the table's screen is given: its picture, the figures behind it, and the data for its script."""

import hashlib
from dataclasses import dataclass
from functools import cache, partial
from html import escape
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.safestring import SafeString
from pydantic_core import to_json

from accounts.quick_queries import prepared
from campaigns.markup.fragments import digest_of, drawn
from campaigns.markup.links import href
from campaigns.visit import Visit
from pictures.references import address
from skirmish.models import BattleTurn
from skirmish.record import told_reel, whole_reel
from skirmish.rules.drawing.aims import label_boxes, marked
from skirmish.rules.drawing.kit import kits
from skirmish.rules.drawing.land import frame_of
from skirmish.rules.drawing.table import definitions, layers, leaders, unit_colours
from skirmish.rules.reel import Scene
from skirmish.rules.ruleset import prize_line
from skirmish.rules.state import ATTACKERS, DEFENDERS, IN_PLAY
from skirmish.rules.tables import Tables
from skirmish.rules.view import Banner, RaidView, Token
from skirmish.rules.works import works_of
from skirmish.wording import describe_command, describe_figure
from tabletop.drawing.svg import number


@dataclass(frozen=True)
class Muster:
    """A unit in the list of forces. Each of its `figures` is a name and a few words."""

    unit: Banner
    colour: str
    order: str
    figures: list[tuple[str, str]]
    poses: list[str]
    yours: bool

    @property
    def shaken(self) -> bool:
        return self.unit.nerve not in (None, "steady") and any(pose != "out" for pose in self.poses)

    @property
    def strength(self) -> str:
        words = {"waiting": "off the table", "up": "up", "asleep": "asleep", "out": "out", "gone": "gone"}
        counts = [f"{self.poses.count(pose)} {word}" for pose, word in words.items() if pose in self.poses]
        return ", ".join(counts) or "not in sight"


def descriptions(view: RaidView) -> dict[str, str]:
    """Each figure in a few words, by its key."""
    return {figure.key: describe_figure(view, figure) for figure in view.figures}


def forces(view: RaidView, about: dict[str, str]) -> dict[str, list[Muster]]:
    colours = unit_colours(view.tables)
    return {
        side: [
            Muster(
                unit,
                colours[unit.key].colour,
                describe_command(view, unit.command) if unit.command and view.turn and view.members(unit.key) else "",
                [(figure.name, about[figure.key]) for figure in view.figures if figure.unit == unit.key],
                [figure.pose for figure in view.figures if figure.unit == unit.key],
                view.team and unit.seat == view.me,
            )
            for unit in view.units
            if unit.side == side
        ]
        for side in ((DEFENDERS, ATTACKERS) if view.side == DEFENDERS else (ATTACKERS, DEFENDERS))
    }


def _scenery_data(tables: Tables) -> dict[str, Any]:
    scenario = tables.scenario
    return {
        "terrain": scenario.terrain.model_dump(include={"width", "depth", "roads", "posts", "quarters", "pens"}),
        "built": works_of(scenario.terrain).outlines(),
        "landmarks": scenario.landmarks(),
        "numbers": tables.model_dump(include={"moving", "mist", "sentry", "dynamite", "weapons"}),
        "leaders": leaders(tables),
        "kits": kits(tables),
        "marked": marked(scenario),
        "labelled": label_boxes(scenario),
    }


def _position_data(visit: Visit, scene: Scene, reel: object, about: dict[str, str]) -> dict[str, Any]:
    view: RaidView = visit.view
    colours = unit_colours(view.tables)
    inside = {company.key for company in view.tables.scenario.defenders if company.compound}
    return {
        "units": {
            unit.key: {
                "name": unit.name,
                "side": unit.side,
                "nerve": unit.nerve,
                "command": unit.command,
                "colour": colours[unit.key].colour,
                "mine": unit.seat == view.me,
                "compound": unit.key in inside,
                "hidden": unit.hidden,
                "arrives": unit.arrives,
            }
            for unit in view.units
        },
        "figures": [_figure_data(figure, about[figure.key]) for figure in view.figures if figure.pose in IN_PLAY],
        "side": view.side,
        "team": view.team,
        "turn": view.turn,
        "scene": scene,
        "reel": reel,
        "wayUrl": href("skirmish:way", visit.campaign.pk),
    }


def _figure_data(figure: Token, about: str) -> dict[str, Any]:
    data = dict(vars(figure), about=about)
    del data["troop"], data["leader"]
    return data


def _in_attribute(data: dict[str, Any]) -> str:
    return escape(to_json(data).decode())


def backdrop_address(visit: Visit) -> str:
    backdrop = visit.view.tables.scenario.terrain.backdrop
    return address(visit.campaign.pk, backdrop.picture, "large") if backdrop else ""


def board(visit: Visit, scene: Scene, turn: BattleTurn | None, reel: object, about: dict[str, str]) -> dict[str, Any]:
    """`reel` is the turn's, as a `Reel` or as it is stored. Everyone on one side has the same scene, drawn once."""
    tables, setup = visit.view.tables, visit.campaign.setup_id
    backdrop = backdrop_address(visit)
    land = drawn.get((definitions, setup, backdrop), lambda: definitions(tables, backdrop))
    return {
        "frame": " ".join(map(number, frame_of(tables.scenario.terrain))),
        "keep": drawn.get((board, setup, backdrop), lambda: hashlib.sha256(land.encode()).hexdigest()[:16]),
        "definitions": land,
        "layers": drawn.get((layers, setup, digest_of(to_json(scene))), lambda: layers(tables, scene, "sight")),
        "turn": turn,
        "scenery": drawn.get((_scenery_data, setup), lambda: _in_attribute(_scenery_data(tables))),
        "data": SafeString(_in_attribute(_position_data(visit, scene, reel, about))),
    }


@prepared
def _last_turn(campaign_id: UUID, seq: int) -> QuerySet[BattleTurn]:
    return BattleTurn.objects.filter(campaign=campaign_id, seq__lte=seq).defer("reel").order_by("-number")[:1]


def _present_board(visit: Visit, about: dict[str, str]) -> dict[str, Any]:
    last = next(iter(_last_turn(visit.campaign.pk, visit.campaign.seq)), None)
    return board(visit, visit.view.scene(), last, _reel_to_watch(visit, last) if last else None, about)


def _reel_to_watch(visit: Visit, last: BattleTurn) -> object:
    """By plans the turns come too fast to be watched, so the whole battle plays once it is over."""
    if not visit.view.by_plans:
        return told_reel(visit, last)
    turns = BattleTurn.objects.filter(campaign=visit.campaign, seq__lte=last.seq).defer("reel")
    return whole_reel(visit, turns) if visit.outcome else None


def play_context(visit: Visit) -> dict[str, Any]:
    view: RaidView = visit.view
    lessons = view.tables.scenario.lessons
    learning = view.side == ATTACKERS and not visit.outcome and view.of_side(DEFENDERS, "asleep", "up")
    about = cache(partial(descriptions, view))
    return {
        "board": cache(lambda: _present_board(visit, about())),
        "forces": cache(lambda: forces(view, about())),
        "unfolded": True,  # The table's script draws a sealed order from its form.
        "prize_line": prize_line(view),
        "guns_carried": sum(figure.guns for figure in view.of_side(ATTACKERS)),
        "lesson": lessons[view.turn] if learning and view.turn < len(lessons) else "",
    }
