"""The game's forms have a fixed row for each unit or trail, filled in with a sensible choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from campaigns.markup.controls import option_state, wiring
from campaigns.markup.escaping import escaped
from campaigns.moveforms import OfferForm
from campaigns.moveforms.controls import Control, controls_for
from skirmish.rules.bot.planning import usual_plan
from skirmish.rules.deployment import quarters_for, usual_deployment
from skirmish.rules.scenario import NOBODY, Scenario
from skirmish.rules.state import CARRY_ON
from skirmish.rules.view import RaidView
from skirmish.wording import describe_command
from tabletop.fields import Option, is_blank
from tabletop.offers import Move

register = template.Library()
Row = dict[str, Any]
SHORT_RANKING = 4


@dataclass(frozen=True)
class Line:
    key: str
    name: str
    fields: dict[str, Control]
    note: str = ""


def controls_of(form: OfferForm, move: Move) -> dict[str, Control]:
    return controls_for(form.offer.fields, form.id, (), move.args, form.faults)


def lines_of(rows: Control, column: str, names: dict[str, str], blanks: Sequence[Row]) -> list[Line]:
    """A line for each of `blanks`, holding the row that was given for it if there is one."""
    given = {row.get(column): row for row in rows.value or ()}
    return [
        Line(key, names[key], replace(rows, at=(*rows.at, index), value=given.get(key, blank)).fields)
        for index, blank in enumerate(blanks)
        if (key := blank[column])
    ]


@register.simple_tag
def deployment_form(form: OfferForm, view: RaidView) -> dict[str, Any]:
    scenario, controls = view.tables.scenario, controls_of(form, form.move or usual_deployment(view))
    usual = quarters_for(scenario, [])
    beds = [{"unit": unit.key, "at": usual[unit.key].key} for unit in scenario.defenders if unit.key in usual]
    trails = {trail.key: trail.name for trail in scenario.terrain.posts}
    lines: dict[str, Any] = {}
    if beds:
        lines["quarters"] = lines_of(controls["quarters"], "unit", {unit.key: unit.name for unit in view.units}, beds)
        lines["attach"] = controls["attach"]
        lines["attached"] = not all(is_blank(row) for row in controls["attach"].value or ())
    if trails:
        unwatched = [{"trail": key, "from": NOBODY} for key in trails]
        lines["sentries"] = lines_of(controls["sentries"], "trail", trails, unwatched)
    return lines


@register.simple_tag
def plan_form(form: OfferForm, view: RaidView) -> dict[str, Any]:
    usual = usual_plan(view)
    controls, names = controls_of(form, form.move or usual), {unit.key: unit.name for unit in view.my_units}
    gun = view.tables.weapons[view.tables.scenario.parts.musket].name if "muskets" in controls else ""
    return {**controls, "gun": gun, "enter": lines_of(controls["enter"], "unit", names, usual["enter"])}


@register.simple_tag
def orders_form(form: OfferForm, view: RaidView) -> dict[str, Any]:
    rows = form.fields["orders"]
    units = {unit.key: unit for unit in view.obedient_units}
    blanks = [{"who": key, "do": CARRY_ON} for key in units]
    lines = [
        replace(line, note=describe_command(view, command) if (command := units[line.key].command) else "")
        for line in lines_of(rows, "who", {key: unit.name for key, unit in units.items()}, blanks)
    ]
    singles: list[Row] = [row for row in rows.value or () if row.get("who") not in units and not is_blank(row)]
    singles.append({})
    apart = [replace(rows, at=("orders", index), value=row) for index, row in enumerate(singles, len(lines))]
    return {"units": lines, "apart": apart, "any_apart": len(apart) > 1}


@register.simple_tag
def forecast(form: OfferForm) -> SafeString:
    return render_to_string("skirmish/previews/order.html", {"game": form.visit.hosted, **form.preview()})


@register.filter
def side_title(scenario: Scenario, side: str) -> str:
    return scenario.side_title(side)


@register.filter
def first_ranks(control: Control) -> list[Control]:
    return control.ranks[: max(SHORT_RANKING, len(control.value or ()) + 1)]


@register.simple_tag
def select(control: Control, label: str, blank: str = "") -> SafeString:
    """A list with no label beside it. An option's note is its tooltip."""
    lines = [f'<option value="">{escaped(blank)}</option>'] if blank else []
    lines += [_option(option, chosen) for option, chosen in control.options]
    return SafeString(f'<select {wiring(control)} aria-label="{escaped(label)}">{"".join(lines)}</select>\n')


@lru_cache(maxsize=1024)
def _option(option: Option, chosen: bool) -> str:
    """Kept, since every unit's row has the same long list of targets."""
    note = option.barred or option.note
    title = f' title="{escaped(capfirst(note))}"' if note else ""
    words = f"{option.label} ({option.barred})" if option.barred else option.label
    return f"<option {option_state(option, chosen, 'selected')}{title}>{escaped(words)}</option>"
