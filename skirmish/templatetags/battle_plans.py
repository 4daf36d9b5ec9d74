"""The form of a battle plan: a row for each unit, filled in with the usual plan."""

import json
from dataclasses import replace

from django import template

from campaigns.moveforms import OfferForm
from skirmish.rules.battle_plan import ORDERS, STANCES
from skirmish.rules.usual_plan import usual_battle_plan
from skirmish.rules.view import Banner, RaidView
from skirmish.rules.zones import zones_for
from skirmish.templatetags.raid_forms import Line, controls_of
from tabletop.fields import Option
from tabletop.wording import counted

register = template.Library()


@register.simple_tag
def battle_plan_form(form: OfferForm, view: RaidView) -> list[tuple[Line, str]]:
    """Each line comes with the outlines of its unit's zone, as JSON. What a letter left out is filled in."""
    scenario, usual = view.tables.scenario, usual_battle_plan(view)
    rows = controls_of(form, form.move or usual)["units"]
    given = {row.get("unit"): row for row in rows.value or ()}
    companies = {company.key: company for company in scenario.companies}
    lines = []
    for index, (unit, blank) in enumerate(zip(view.my_units, usual["units"], strict=True)):
        row = blank | {name: value for name, value in given.get(unit.key, {}).items() if value}
        line = Line(unit.key, unit.name, replace(rows, at=(*rows.at, index), value=row).fields, _about(view, unit))
        lines.append((line, json.dumps([zone.points for zone in zones_for(scenario, companies[unit.key])])))
    return lines


@register.simple_tag
def plan_choices() -> list[Option]:
    return [*ORDERS, *STANCES]


def _about(view: RaidView, unit: Banner) -> str:
    figures, tables = view.members(unit.key), view.tables
    usual = figures[-1]
    mount = tables.scenario.troops[usual.troop].mount
    words = [counted(len(figures), "figure"), tables.weapons[usual.weapon].name]
    if mount:
        words.append(tables.mounts[mount].name)
    words += [f"led by {each.name}" for each in figures if each.leader]
    return ", ".join(words)
