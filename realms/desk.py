"""What the play page shows beside its forms."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from campaigns.markup.fragments import drawn, public_key
from pictures.references import address
from realms import sheets
from realms.rules import economy
from realms.rules.battle import advantages
from realms.rules.dispatches import ROLES, Result, result_lines
from realms.rules.forces import Field
from realms.rules.picture import close_up, master_map
from realms.rules.proposals import Proposal, clauses
from realms.rules.spring_orders import works
from realms.rules.tables import Building
from realms.rules.view import AT_THE_TABLE, View
from realms.sheets import Sheet
from tabletop.drawing.hexmap import framed
from tabletop.drawing.svg import Svg
from tabletop.sums import total

if TYPE_CHECKING:
    from campaigns.visit import Visit

MEANINGS = {
    "trade": "Each of you can then earn from its own sections of the road, or from its own transports.",
    "passage": "Its army, and its roads to other countries, may cross your land.",
    "marriage": "The match calms both capitals.",
    "pact": "Contingents join any battle in the other's land.",
    "alliance": "You join each other's wars, and may cross each other's land.",
    "peace": "The war ends.",
}


def play_context(visit: "Visit") -> Mapping[str, Any]:
    view: View = visit.view
    lazy = {
        "picture": lambda: framed(public_map(visit), focus=view.country.camp if view.me else None),
        "own": lambda: sheets.standing(view, view.country) if view.me else None,
        "own_people": lambda: sheets.people(view, view.country),
        "own_scholars": lambda: sheets.scholars(view, view.country) if view.me else [],
        "battles": lambda: _others_battles(visit),
        "taxes": lambda: _taxes(view),
        "sites": lambda: _sites(view),
    }
    return {name: cache(value) for name, value in lazy.items()} | {
        "marching": any(ask.step == "marching" for ask in visit.asks)
    }


def public_map(visit: "Visit") -> Svg:
    backdrop = visit.view.world.backdrop
    url = address(visit.campaign.pk, backdrop.picture, "large") if backdrop else ""
    return Svg(drawn.get((master_map, public_key(visit), url), lambda: master_map(visit.public_view, url)))


def _others_battles(visit: "Visit") -> list[Sheet]:
    """The orders of battle that no decision of the reader's shows already."""
    shown = [ask.about["field"] for ask in visit.asks if ask.step in AT_THE_TABLE]
    return [battlefield(visit.view, {"field": field}) for field in visit.view.battles if field not in shown]


def _taxes(view: View) -> list[Sheet]:
    cities = view.world.cities_of(view.country.key)
    return [
        {
            "key": key,
            "label": tax.label,
            "grows": tax.growth is not None,
            "revenue": sum(economy.tax_from(view, city, key) for city in cities) * view.options.span,
            "risks": [(city.name, max(0, min(13, total(economy.disorder(view, city, key))))) for city in cities],
        }
        for key, tax in view.tables.taxes.items()
    ]


def _does(key: str, building: Building) -> str:
    effects = {
        f"population × {building.population / 100:g}": building.population != 100,
        f"production × {building.production / 100:g}": building.production != 100,
        f"resists {building.guards}": building.guards,
        f"{building.calm} less disorder": building.calm,
        f"+{building.defence} defence, shelters an army": building.defence,
        "students and scholars": key in ("university", "staff-college"),
        "guards the throne": key == "palace",
    }
    return ", ".join(effect for effect, has in effects.items() if has)


def _sites(view: View) -> Sheet:
    """The grid of buildings against cities, and the roads that wait to be built."""
    cities, offered = view.world.cities_of(view.country.key), works(view)
    rows = [
        {
            "building": building,
            "does": _does(key, building),
            "cells": [{"key": f"{key}-{city.key}", "city": city, "built": key in city.buildings} for city in cities],
        }
        for key, building in view.tables.buildings.items()
    ]
    roads = [(key, *offered[key]) for key in offered if key.rpartition("-")[2] in view.world.countries]
    return {
        "cities": [sheets.city_sheet(view, city) for city in cities],
        "rows": rows,
        "offered": offered,
        "roads": roads,
    }


def audience(view: View, about: Mapping[str, Any]) -> Sheet:
    proposal = Proposal.model_validate(about["proposal"])
    gift = proposal.donations * view.tables.printed.donation
    return {
        "proposal": proposal,
        "clauses": clauses(view, proposal),
        "means": MEANINGS[proposal.kind],
        "gift": gift,
        "odds": about["odds"],
    }


def battlefield(view: View, about: Mapping[str, Any]) -> Sheet:
    field, world = Field.model_validate(about["field"]), view.world
    sides = [
        {
            "role": role,
            "country": world.countries[side.country],
            "troops": [
                (key, view.tables.elements[kind], count)
                for key, troops in side.troops.items()
                for kind, count in troops.items()
            ],
            "elements": sum(sum(troops.values()) for troops in side.troops.values()),
            "advantages": advantages(view, field, side)[1:],
        }
        for role, side in zip(ROLES, field.sides, strict=True)
    ]
    return {
        "field": field,
        "sides": sides,
        "picture": close_up(view, f"The field {field.place}", [field.hex], [field.hex]),
        "around": list(dict.fromkeys(world.map.terrain[hex] for hex in (field.hex, *world.map.neighbours(field.hex)))),
        "result": result_lines(view, Result.model_validate(about["result"])) if "result" in about else [],
    }
