"""One side's units: who is in each, and how it comes to the table."""

from copy import deepcopy
from dataclasses import dataclass
from functools import partial

from campaigns.lobby import Refused
from scenarios.cast.boxes import Box, value_at
from scenarios.cast.outline import Row, Section
from skirmish.forces_editor.boxes import Data, Form, Sheet, listed
from skirmish.forces_editor.lists import key_for, rearrange, rekey, unused_name
from skirmish.rules.forces import DEFENDERS, Company, Muster, Side
from skirmish.rules.scenario import Scenario

USUAL_QUALITY, USUAL_SIZE = 7, 6


@dataclass(frozen=True)
class UnitShown:
    """`row` has all its boxes, with those of its `figures`."""

    row: Row
    naming: list[Box]
    arriving: list[Box]
    figures: Section
    strength: int


def units_form(side: Side, sheet: Sheet) -> Form:
    shown = [_unit(sheet, side, place) for place in range(len(sheet.data[side]))]
    units = listed(Scenario, (side,), [each.row for each in shown])
    context = {"side": side, "units": units, "shown": shown, "strength": sum(each.strength for each in shown)}
    context["has_zones"] = bool(sheet.scenario.zones_of(side))
    sections = [units, *(each.figures for each in shown)]
    return Form([], sections, context, partial(_follow_names, sheet, side), partial(_press, sheet, side))


def _unit(sheet: Sheet, side: Side, place: int) -> UnitShown:
    path, scenario = (side, place), sheet.scenario
    company = scenario.units(side)[place]
    naming = [sheet.box(Company, (*path, "name")), sheet.box(Company, (*path, "quality"))]
    zones = {zone.key: zone.name for zone in scenario.zones_of(side)}
    arriving = [sheet.box(Company, (*path, "arrives"))]
    if zones or company.zone:
        arriving.append(sheet.pick((*path, "zone"), "Deploys in", zones, "Any of its zones"))
    if zones or company.hidden:
        arriving.append(sheet.box(Company, (*path, "hidden")))
    if side == DEFENDERS and (company.compound or any(quarter.compound for quarter in scenario.terrain.quarters)):
        arriving.append(sheet.box(Company, (*path, "compound")))
    groups = [_group(sheet, (*path, "figures", number)) for number in range(len(company.figures))]
    figures = listed(Company, (*path, "figures"), groups)
    row = Row(f"{side}.{place}", company.name, [*naming, *arriving, *figures.all_boxes])
    return UnitShown(row, naming, arriving, figures, company.strength)


def _group(sheet: Sheet, path: tuple[str | int, ...]) -> Row:
    labels = {
        "count": "How many",
        "troop": "Kind",
        "name": "Name, if only one",
        "leader": "Leads",
        "wounded": "Wounded",
    }
    boxes = [sheet.box(Muster, (*path, field), label) for field, label in labels.items()]
    return Row(".".join(map(str, path)), "Figures", boxes)


def _follow_names(sheet: Sheet, side: Side) -> None:
    data = sheet.data
    for unit, was in zip(data[side], sheet.scenario.units(side), strict=True):
        if unit["name"] != was.name:
            rekey(data, unit, key_for(data, unit["name"], unit["key"]))
        for group, before in zip(unit["figures"], was.figures, strict=True):
            if group["name"] != before.name or (group["count"] > 1 and not group["name"]):
                rekey(data, group, key_for(data, group["name"], group["key"]) if group["name"] else "")


def _press(sheet: Sheet, side: Side, section: Section, verb: str, place: int | None) -> str:
    rows, of_units = value_at(sheet.data, section.path), section.path == (side,)
    if verb == "remove" and len(rows) == 1 and not of_units:
        raise Refused("A unit needs a figure. Remove the whole unit, or add other figures first.")
    new = None
    if verb == "copy" and of_units and place is not None:
        new = _copy(sheet.data, side, rows[place])
    elif verb == "add":
        new = _new_unit(sheet.data, side) if of_units else _new_group(sheet.data, 1)
    elif verb == "copy":
        return ""
    return rearrange(section, rows, verb, place, new)


def _new_group(data: Data, count: int) -> Data:
    if not data["troops"]:
        raise Refused("Add a kind of figure first.")
    return Muster(troop=next(iter(data["troops"])), count=count).model_dump(mode="json")


def _new_unit(data: Data, side: Side) -> Data:
    name = unused_name("New unit", (unit["name"] for unit in data[side]))
    return {
        "key": key_for(data, name),
        "name": name,
        "quality": USUAL_QUALITY,
        "figures": [_new_group(data, USUAL_SIZE)],
    }


def _copy(data: Data, side: Side, unit: Data) -> Data:
    """Its named figures lose their names, and it has no place of its own yet."""
    name = unused_name(unit["name"], (each["name"] for each in data[side]))
    copy: Data = deepcopy(unit) | {"key": key_for(data, name), "name": name, "at": None}
    for group in copy["figures"]:
        group["key"] = group["name"] = ""
    return copy
