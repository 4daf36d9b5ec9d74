"""Each side's objectives as pages list them, and the form for deploying in zones."""

from dataclasses import dataclass
from typing import Any

from django import template
from pydantic_core import to_json

from campaigns.moveforms import OfferForm
from skirmish.rules.aim_words import needs_words, plain_words, ties_words
from skirmish.rules.drawing.aims import marked
from skirmish.rules.drawing.kit import kit_of, kits
from skirmish.rules.forces import SIDES
from skirmish.rules.line_up import to_place, usual_line
from skirmish.rules.scenario import Scenario
from skirmish.rules.tables import Tables
from skirmish.rules.view import RaidView
from skirmish.rules.zones import zones_for
from skirmish.templatetags.raid_forms import controls_of, lines_of

register = template.Library()


@dataclass(frozen=True)
class Row:
    """`exactly` is what the objective takes, where the scenario has words of its own for it."""

    words: str
    exactly: str
    status: str
    state: str


@register.simple_tag
def objectives(view: RaidView) -> dict[str, Any]:
    scenario, sides = view.tables.scenario, []
    for side in sorted(SIDES, key=lambda each: each != view.side):
        rows = []
        for aim in view.aims:
            if aim.side == side:
                plain = plain_words(scenario, side, aim.objective, view.last_turn)
                status = "lost" if view.over and not aim.met else aim.status if view.turn else "open"
                rows.append(Row(aim.words, plain if plain != aim.words else "", status, aim.state if view.turn else ""))
        title, needs = scenario.side_title(side), needs_words(scenario, side)
        sides.append({"key": side, "title": title, "needs": needs, "yours": side == view.side, "rows": rows})
    return {"sides": sides, "ties": ties_words(scenario), "last_turn": view.last_turn}


@register.simple_tag
def line_up_form(form: OfferForm, view: RaidView) -> list[dict[str, Any]]:
    scenario, usual, companies = view.tables.scenario, usual_line(view), to_place(view)
    names = {company.key: company.name for company in companies}
    lines = lines_of(controls_of(form, form.move or usual)["units"], "unit", names, usual["units"])
    return [
        {"line": line, "zones": to_json([zone.points for zone in zones_for(scenario, company)]).decode()}
        for line, company in zip(lines, companies, strict=True)
    ]


@register.filter
def key_to_kit(scenario: Scenario, tables: Tables) -> list[dict[str, Any]]:
    """The mounts, the armour and the mark of an objective, as far as the scenario's units have them."""
    found, pieces = kits(tables), {}
    for key in dict.fromkeys(muster.troop for company in scenario.companies for muster in company.figures):
        troop = scenario.troops[key]
        mount, armour = kit_of(found, f"{key}-1")
        if troop.mount:
            pieces[tables.mounts[troop.mount].name] = [mount]
        if troop.armour and armour:
            pieces[tables.armours[troop.armour].name] = ["attackers-up", armour]
    if marked(scenario):
        pieces["named in an objective"] = ["marked"]
    return [{"name": name, "parts": parts} for name, parts in pieces.items()]
