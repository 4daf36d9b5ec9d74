"""What the play page shows beside its forms."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from campaigns.markup.fragments import drawn, public_key
from pictures.references import address
from realms import sheets
from realms.rules import economy
from realms.rules.picture import close_up, master_map
from realms.rules.proposals import Proposal, clauses
from realms.rules.spring_orders import works
from realms.rules.tables import Building
from realms.rules.view import View
from realms.sheets import Sheet
from tabletop.battles import OrderOfBattle
from tabletop.drawing.hexmap import framed
from tabletop.drawing.svg import Svg
from tabletop.sums import total
from tabletop.table_battles import not_asked_of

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
        "battles": lambda: not_asked_of(visit.asks, view.battles),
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


def battlefield(view: View, order: OrderOfBattle) -> Svg:
    """A close-up of the ground where a battle is fought."""
    hex = view.world.countries[(order.attackers if order.ground.assault else order.defenders).key].camp
    return close_up(view, order.name, [hex], [hex])
