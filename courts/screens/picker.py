"""The activity picker."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from courts.rules.appraisal import suited
from courts.rules.attempts import percent
from courts.rules.counsel import Counsel, counsels, spokesman
from courts.rules.menu import Activity, menu, name_of
from courts.rules.plans import slots
from courts.rules.view import View
from courts.screens.board import figure
from courts.screens.odds import own_modifier
from courts.screens.previews import rivals_ahead
from tabletop.fields import Option

MOST_SHOWN = 9
SHORT = {"first": "1st", "second": "2nd", "fallback": "Fallback"}
PURPOSES = {
    "recruit": "A neutral joins your house, and brings any office.",
    "court": "A royal is worth power, and is your claim to the throne.",
    "propose": "A spouse joins your house, takes up no room, and brings PP.",
    "travel": "To reach the pretender or an ambassador, or to come home.",
    "intrigue": "You take one of a rival's cards, picked blind.",
    "expose": "Spends a Scandal card. It costs their house PP, and may cost them an office.",
    "duel": "The winner gains PP, and a wide margin kills. A noble may pay to get out of it.",
    "treachery": "They leave a rival's house for yours, with any office.",
    "assassinate": "You will be accused whatever happens, and an assassin who fails stands trial.",
    "usurp": "Spends all your Support cards. Rivals take sides in secret, and failure means a trial.",
}
COUNSELS = {"honour": "Honour", "dismiss": "Dismiss", "inquiry": "Inquiry", "pardon": "Pardon", "recall": "Recall"}


@dataclass(frozen=True)
class Line:
    """`name` is the label without the verb that all of its kind share."""

    key: str
    label: str
    name: str
    house: str | None
    note: str
    chance: str


@dataclass(frozen=True)
class Kind:
    """A table, which has a `modifier`, or a scheme. One that is barred has no lines."""

    key: str
    name: str
    purpose: str
    cost: int
    barred: str
    rule: str
    modifier: int | None
    lines: list[Line]

    @property
    def keys(self) -> list[str]:
        return [line.key for line in self.lines]

    @property
    def shown(self) -> list[Line]:
        return self.lines if len(self.lines) <= MOST_SHOWN + 3 else self.lines[:MOST_SHOWN]

    @property
    def folded(self) -> dict[str, Line]:
        return {line.key: line for line in self.lines[len(self.shown) :]}


def _line(view: View, activity: Activity) -> Line:
    target, chance = activity.target, percent(activity.attempt.chance) if activity.attempt else ""
    if target is None:
        return Line(activity.key, activity.label, activity.label, None, activity.note, chance)
    shown = figure(view, target)
    role = f"{shown.role} of Ability {shown.ability}" if target.rank == "henchman" else shown.role
    note = ", ".join(filter(None, [role, activity.note]))
    return Line(activity.key, activity.label, shown.name, target.house, note, chance)


def _kind(view: View, key: str, activities: list[Activity]) -> Kind:
    first, table = activities[0], view.tables.pastimes.get(key)
    lines = [_line(view, activity) for activity in activities if not activity.barred]
    cost, modifier = (table.cost, own_modifier(view, key)) if table else (first.cost, None)
    return Kind(key, name_of(view, key), PURPOSES.get(key, ""), cost, first.barred, first.rule, modifier, lines)


def _counsels(view: View) -> list[tuple[str, list[Option]]]:
    speaker = spokesman(view)

    def is_anothers(counsel: Counsel) -> bool:
        return counsel.target.house != view.me

    return [
        (COUNSELS[kind], [counsel.option(view, speaker) for counsel in sorted(group, key=is_anothers)])
        for kind, group in groupby(view.once(counsels), key=lambda counsel: counsel.kind)
    ]


def picker(view: View) -> dict[str, Any]:
    """A radio button can't be in two places, so what leads is taken out of the lists below. A table goes whole."""
    leading = view.once(suited)
    first = [_kind(view, each.kind, [each]) for each in leading if each.kind not in view.tables.pastimes]
    taken = [key for kind in first for key in kind.keys]
    rest = [each for each in view.once(menu) if each.key not in taken]
    kinds = [_kind(view, key, list(group)) for key, group in groupby(rest, key=lambda each: each.kind)]
    kinds.sort(key=lambda kind: bool(kind.barred))
    first += [kind for kind in kinds if kind.modifier is not None and kind.key in [each.kind for each in leading]]
    kinds = [kind for kind in kinds if kind not in first]
    return {
        "slots": [(slot, SHORT[slot]) for slot in slots(view)],
        "suited": first,
        "others": {key for kind in kinds for key in kind.keys},
        "tables": [kind for kind in kinds if kind.modifier is not None],
        "schemes": [kind for kind in kinds if kind.modifier is None],
        "ahead": rivals_ahead(view),
        "counsels": _counsels(view),
    }
