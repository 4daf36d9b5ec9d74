"""The optional parts: mist, sleepers, sentries, dynamite, guns, captives, cattle and the prize."""

from functools import partial

from scenarios.cast.boxes import Box
from skirmish.forces_editor.boxes import Form, Sheet
from skirmish.rules.parts import Parts, Prize

SHAPES = {"crown": "A crown", "bell": "A bell"}


def special_form(sheet: Sheet) -> Form:
    scenario, terrain = sheet.scenario, sheet.scenario.terrain

    def box(field: str, label: str) -> Box:
        return sheet.box(Parts, ("parts", field), label)

    guns = {key: weapon.name.capitalize() for key, weapon in sheet.tables.weapons.items() if weapon.gun}
    guards = {unit.key: unit.name for unit in scenario.defenders}
    has_compound = any(quarter.compound for quarter in terrain.quarters)
    parts: dict[str, list[Box]] = {
        "mist": [box("mist", "The battle starts in mist")],
        "sleepers": [box("asleep", "The defenders start asleep")],
        "escort": [box("escort", "Most who sleep beside a leader")] if has_compound else [],
        "sentries": [box("fewest", "Figures that a unit keeps back")] if terrain.posts else [],
        "dynamite": [box("sticks", "Sticks")],
        "guns": [box("muskets", "How many"), sheet.pick(("parts", "musket"), "Kind", guns)],
        "captives": [sheet.pick(("parts", "pen_guards"), "Guarded by", guards, "Nobody")] if terrain.pens else [],
        "cattle": [box("cattle", "In each fallow field")] if terrain.pastures or scenario.parts.cattle else [],
        "prize": _prize(sheet) if scenario.parts.prize else [],
        "lessons": [sheet.lines(("lessons",), "Hints")],
    }
    boxes = [box for each in parts.values() for box in each]
    return Form(boxes, [], {"parts": parts, "terrain": terrain}, buttons=partial(_press, sheet))


def _prize(sheet: Sheet) -> list[Box]:
    path = ("parts", "prize")
    name = sheet.box(Prize, (*path, "name"), "Called, as in a sentence")
    return [name, sheet.place((*path, "at"), "Where"), sheet.pick((*path, "shape"), "Drawn as", SHAPES)]


def _press(sheet: Sheet, button: str) -> str:
    parts = sheet.data["parts"]
    if button == "add-prize" and not parts["prize"]:
        parts["prize"] = Prize(at=sheet.scenario.heart).model_dump(mode="json")
    elif button == "no-prize":
        parts["prize"] = None
    return "prize"
