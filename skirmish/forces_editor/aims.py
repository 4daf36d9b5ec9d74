"""Each side's objectives, how many of them win, and who wins when both sides or neither meet them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from houserules.shapes import Choice
from scenarios.cast.boxes import Box, Path, value_at
from scenarios.cast.outline import Row, Section
from skirmish.forces_editor.boxes import Form, Pick, Sheet, listed, spot_text
from skirmish.forces_editor.lists import rearrange
from skirmish.rules.aim_words import terms_words
from skirmish.rules.forces import SIDES, Side, enemy_of
from skirmish.rules.objectives import FIELDS_OF, TIES, Objective, Terms, Victory
from skirmish.rules.scenario import Scenario

LABELS = {
    "place": "Called",
    "radius": "Within inches",
    "turns": "Turns running",
    "percent": "Per cent of them",
    "turn": "Turn, if not the last",
}


class Needs(Pick):
    def read(self, texts: Sequence[str]) -> int:
        return int(super().read(texts))


@dataclass(frozen=True)
class TermsShown:
    side: Side
    objectives: Section
    needs: list[Box]
    words: list[str]


def aims_form(sheet: Sheet) -> Form:
    ties = TIES | {side: f"{sheet.scenario.side_title(side)} win" for side in SIDES}
    ending = [
        sheet.box(Victory, ("victory", "turns")),
        sheet.pick(("victory", "both"), "If both sides meet their terms", ties),
        sheet.pick(("victory", "neither"), "If neither has by the end", ties),
    ]
    shown = [_terms(sheet, side) for side in SIDES]
    boxes = [*ending, *(box for each in shown for box in each.needs)]
    sections = [each.objectives for each in shown]
    return Form(boxes, sections, {"shown": shown, "ending": ending}, partial(_tidy, sheet), partial(_press, sheet))


def _terms(sheet: Sheet, side: Side) -> TermsShown:
    terms, path = sheet.scenario.victory.terms(side), ("victory", side, "objectives")
    rows = [_objective(sheet, side, each, (*path, place)) for place, each in enumerate(terms.objectives)]
    counts = {str(count): _so_many(count, len(rows)) for count in range(1, max(len(rows), terms.needs) + 1)}
    at, shape = ("victory", side, "needs"), Choice(given=lambda tables: counts)
    needs = Needs(f"victory.{side}.needs", at, "To win, they need", shape, terms.needs, 1, choices=counts)
    words = terms_words(sheet.scenario, side)
    return TermsShown(side, listed(Terms, path, rows), [needs] if len(counts) > 1 else [], words)


def _so_many(count: int, objectives: int) -> str:
    if count == objectives:
        return "Both of these" if count == 2 else "All of these"
    return "Any one of these" if count == 1 else f"Any {count} of these"


def _objective(sheet: Sheet, side: Side, objective: Objective, path: Path) -> Row:
    boxes = [sheet.box(Objective, (*path, "kind"))]
    for field in sorted(FIELDS_OF[objective.kind], key=lambda field: field != "at"):
        if field == "at":
            boxes.append(sheet.place((*path, "at"), "Where"))
        elif field == "who":
            whose = enemy_of(side) if objective.kind == "kill" else side
            nothing = "Any of their figures" if objective.kind == "escape" else "Choose…"
            boxes.append(sheet.pick((*path, "who"), "Figure or unit", _named(sheet.scenario, whose), nothing))
        else:
            boxes.append(sheet.box(Objective, (*path, field), LABELS.get(field, "")))
    boxes.append(sheet.box(Objective, (*path, "words"), "In your own words, if you like"))
    return Row(".".join(map(str, path)), "An objective", boxes)


def _named(scenario: Scenario, side: Side) -> dict[str, str]:
    units = scenario.units(side)
    figures = {each.key: each.name or each.key for unit in units for each in unit.figures if each.key}
    return figures | {unit.key: f"{unit.name} (the unit)" for unit in units}


def _tidy(sheet: Sheet) -> None:
    """An objective of another kind starts afresh, and a place that is chosen by name gives the objective that name."""
    places = sheet.places()
    for side in SIDES:
        rows = sheet.data["victory"][side]["objectives"]
        for place, was in enumerate(sheet.scenario.victory.terms(side).objectives):
            now = rows[place]
            if now["kind"] != was.kind:
                rows[place] = Objective(kind=now["kind"]).model_dump(mode="json")
            elif now["at"] and tuple(now["at"]) != was.at and now["place"] == was.place:
                name = places.get(spot_text(now["at"]), was.place)
                now["place"] = (f"the {name[4:]}" if name.startswith("The ") else name)[:60]


def _press(sheet: Sheet, section: Section, verb: str, place: int | None) -> str:
    terms = value_at(sheet.data, section.path[:-1])
    rows = terms["objectives"]
    needed_all = terms["needs"] == len(rows) > 1
    anchor = rearrange(section, rows, verb, place, Objective(kind="break").model_dump(mode="json"))
    terms["needs"] = max(1, len(rows) if needed_all else min(terms["needs"], len(rows)))
    return anchor
