"""What a side's objectives, and its enemy's, ask of each unit. Every seat of the side works out the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist
from typing import Literal

from skirmish.rules.bot.squad import Squad
from skirmish.rules.forces import Side, enemy_of
from skirmish.rules.ground import middle
from skirmish.rules.objectives import Objective
from skirmish.rules.regalia import takes_prize
from skirmish.rules.state import ON_TABLE
from skirmish.rules.terrain import Spot
from skirmish.rules.view import RaidView

GUARD = 4  # How near the prize its guard stays.
SPARE = 1.5  # How many figures are sent to escape for each that must.


@dataclass(frozen=True)
class Task:
    """`who` is the figure or unit to attack or escort. `at` is the place to hold, or where `who` is.

    An attack on `who` isn't `urgent` if beating the rest would do as well.
    """

    kind: Literal["attack", "hold", "stand", "take", "escape", "escort", "keep-safe"]
    at: Spot | None = None
    radius: float = 0
    who: str | None = None
    urgent: bool = True


def share_out(view: RaidView, side: Side, force: Sequence[Squad]) -> dict[str, Task]:
    """Each task in turn takes the nearest unit that is left, until every unit has one."""
    given = _escapes(view, side, force)
    tasks = _tasks(view, side, force)
    wards = {aim.who for aim in _open(view, side, "protect") + _open(view, enemy_of(side), "kill")}
    free = [squad for squad in force if squad.unit.key not in given]
    fighters = [squad for squad in free if not any(squad.includes(who) for who in wards)] or free
    given |= {squad.unit.key: Task("keep-safe") for squad in free if squad not in fighters}
    for number in range(len(fighters)):
        task = tasks[number % len(tasks)]
        squad = min(fighters, key=lambda each: each.turns_to(task.at or each.at) + each.shoots)
        fighters.remove(squad)
        given[squad.unit.key] = task
    return given


def _open(view: RaidView, side: Side, *kinds: str) -> list[Objective]:
    """Those that can still change. A place that is held and a figure that is safe must be kept so."""
    return [
        aim.objective
        for aim in view.aims
        if aim.side == side
        and aim.objective.kind in kinds
        and (aim.status == "open" or (aim.met and aim.objective.kind in ("hold", "protect")))
    ]


def _wins_by_waiting(view: RaidView, side: Side) -> bool:
    victory = view.tables.scenario.victory

    def safe(its_side: Side) -> bool:
        aims = [aim for aim in view.aims if aim.side == its_side and aim.status != "lost"]
        return sum(aim.met or aim.objective.kind == "last" for aim in aims) >= victory.terms(its_side).needs

    if safe(side):
        return not safe(enemy_of(side)) or victory.both == side
    return victory.neither == side and not safe(enemy_of(side))


def _escapes(view: RaidView, side: Side, force: Sequence[Squad]) -> dict[str, Task]:
    """Those who are named, or else the quickest units."""
    given = {}
    for aim in _open(view, side, "escape"):
        wanted = SPARE * aim.count
        for squad in sorted(force, key=lambda each: (each.unit.arrives > view.turn, -each.pace)):
            if squad.includes(aim.who) if aim.who else wanted > 0:
                given[squad.unit.key] = Task("escape")
                wanted -= len(squad.figures)
    return given


def _tasks(view: RaidView, side: Side, force: Sequence[Squad]) -> list[Task]:
    """A side goes for the nearest of its own objectives, as many as it needs, and opposes all the enemy's."""
    carrier = next((figure for figure in view.figures if figure.key == view.things.carrier), None)
    if carrier and carrier.side != side and takes_prize(view.tables.scenario, carrier.side):
        return [Task("attack", carrier.at, who=carrier.key)]
    centre = middle(squad.at for squad in force)
    needs = view.tables.scenario.victory.terms(side).needs
    own = sorted(_gaining(view, side), key=lambda task: dist(task.at or centre, centre))[:needs]
    tasks = [*own, *_denying(view, side, own)]
    if not any(task.urgent for task in tasks) and _lets_them_come(view, side):
        return [Task("stand")]
    waits = _wins_by_waiting(view, side)
    if len(own) < needs and not waits and _open(view, side, "break", "guns") and all(task.at for task in tasks):
        tasks.append(Task("attack"))
    return tasks or [Task("stand" if waits else "attack")]


def _lets_them_come(view: RaidView, side: Side) -> bool:
    """A side that far outshoots its enemy can spend the first turns where it is, unless it is coming off worse."""

    def fire(its_side: Side) -> float:
        weapons = [view.tables.weapons[figure.weapon] for figure in view.of_side(its_side, "up")]
        return sum(weapon.range / (1 + weapon.reload) for weapon in weapons if not weapon.thrown)

    enemy = enemy_of(side)
    unhurt = len(view.of_side(side, "out")) <= len(view.of_side(enemy, "out"))
    return view.turn <= view.last_turn / 4 and unhurt and fire(side) > 2 * fire(enemy) and not view.things.mist


def _gaining(view: RaidView, side: Side) -> Iterator[Task]:
    for aim in _open(view, side, "hold", "carry", "kill", "escape"):
        if aim.kind == "hold" and aim.at:
            yield Task("hold", aim.at, aim.radius)
        elif aim.kind == "carry":
            who = view.things.carrier
            yield Task("escort", _where(view, who), who=who) if who else Task("take", view.regalia_last_seen)
        elif aim.kind == "kill":
            any_one_wins = view.tables.scenario.victory.terms(side).needs == 1
            urgent = not (any_one_wins and _open(view, side, "break"))
            yield Task("attack", _where(view, aim.who), who=aim.who, urgent=urgent)
        elif aim.who and (at := _where(view, aim.who)):
            yield Task("escort", at, who=aim.who)


def _denying(view: RaidView, side: Side, own: Sequence[Task]) -> Iterator[Task]:
    places = {task.at for task in own}
    for aim in _open(view, enemy_of(side), "hold", "carry", "escape", "protect"):
        if aim.kind == "hold" and aim.at and aim.at not in places:
            yield Task("hold", aim.at, aim.radius)
        elif aim.kind == "carry" and view.regalia_last_seen not in places:
            yield Task("hold", view.regalia_last_seen, GUARD)
        elif aim.kind == "escape" or (aim.kind == "protect" and not own and not _wins_by_waiting(view, side)):
            yield Task("attack", _where(view, aim.who), who=aim.who)


def _where(view: RaidView, who: str | None) -> Spot | None:
    spots = [each.at for each in view.figures if who in (each.key, each.unit) and each.pose in ON_TABLE]
    return spots[len(spots) // 2] if spots else None
