"""The two sides, and the kinds of figure that their units are built from."""

from functools import partial

from campaigns.lobby import Refused
from houserules.edits import new_key
from scenarios.cast.outline import Row, Section
from skirmish.forces_editor.boxes import Form, Sheet, listed
from skirmish.forces_editor.lists import groups_in, rearrange, units_in, unused_name
from skirmish.rules.forces import SIDES, Troop
from skirmish.rules.scenario import Scenario
from tabletop import wording
from tabletop.scenarios import Side

RUN_BY = {"player": "Players", "bot": "A bot"}
# Each field with its label, and what leaving it empty means.
FIELDS = {
    "name": ("Name", ""),
    "weapon": ("Weapon", ""),
    "armour": ("Armour", "None"),
    "mount": ("Mount", "On foot"),
    "skill": ("Skill", ""),
    "shield": ("Shield", ""),
    "leader": ("Leader", ""),
    "trained": ("Trained", ""),
    "loots": ("Takes guns", ""),
}


def kinds_form(sheet: Sheet) -> Form:
    sides = [_side(sheet, number) for number in range(len(SIDES))]
    rows = [_kind(sheet, key, place) for place, key in enumerate(sheet.data["troops"])]
    kinds = listed(Scenario, ("troops",), rows)
    cards = [(side, row, sheet.scenario.units(side)) for side, row in zip(SIDES, sides, strict=True)]
    boxes = [box for row in sides for box in row.boxes]
    return Form(boxes, [kinds], {"cards": cards, "kinds": kinds}, partial(_follow_names, sheet), partial(_press, sheet))


def _side(sheet: Sheet, number: int) -> Row:
    name = sheet.box(Side, ("sides", number, "name"), "Name")
    name.guess = f"The {SIDES[number]}"
    about = sheet.box(Side, ("sides", number, "about"), "In a line, for players who are choosing")
    run_by = sheet.pick(("sides", number, "run_by"), "Played by", RUN_BY)
    return Row(f"sides.{number}", sheet.scenario.side_title(SIDES[number]), [name, run_by, about])


def _kind(sheet: Sheet, key: str, place: int) -> Row:
    """Its boxes go by its place in the list, since its key changes while its name is being typed."""
    boxes = [
        sheet.box(Troop, ("troops", key, field), label, f"troops.{place}.{field}", nothing)
        for field, (label, nothing) in FIELDS.items()
    ]
    return Row(f"troops.{place}", "A kind of figure", boxes)


def _follow_names(sheet: Sheet) -> None:
    """Figures are numbered after their kind's key in orders by mail, so it is made from the name."""
    troops, keys = sheet.data["troops"], {key: key for key in sheet.data["troops"]}
    for key, troop in troops.items():
        if troop["name"] != sheet.scenario.troops[key].name:
            keys[key] = new_key(troop["name"], set(keys.values()) - {key})
    sheet.data["troops"] = {keys[key]: troop for key, troop in troops.items()}
    for group in groups_in(sheet.data):
        group["troop"] = keys.get(group["troop"], group["troop"])


def _press(sheet: Sheet, section: Section, verb: str, place: int | None) -> str:
    troops = sheet.data["troops"]
    pairs = list(troops.items())
    if verb == "remove" and place is not None:
        key, troop = pairs[place]
        users = [unit["name"] for unit in units_in(sheet.data) if any(g["troop"] == key for g in unit["figures"])]
        if users:
            raise Refused(f"“{troop['name']}” is still used in {wording.listed(users)}. Change that first.")
    name = unused_name("New kind", (troop["name"] for troop in troops.values()))
    weapon = pairs[0][1]["weapon"] if pairs else next(iter(sheet.tables.weapons), "")
    new = Troop(name=name, weapon=weapon).model_dump(mode="json")
    anchor = rearrange(section, pairs, verb, place, (new_key(name, troops), new))
    sheet.data["troops"] = dict(pairs)
    return anchor
