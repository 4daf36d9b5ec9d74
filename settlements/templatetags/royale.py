"""What the play page needs beyond its view. These are tags, so that a form shows the same wherever it appears."""

import json
from typing import Any
from uuid import UUID

from django import template

from campaigns.moveforms import Control
from campaigns.visit import Visit
from settlements.estate import Estate, Person, percent_of_2d6
from settlements.overview import backdrop_address
from settlements.previews.building import outlook
from settlements.rules.building import SettlementPhase
from settlements.rules.ending import score_terms
from settlements.rules.goals import goal_text, is_met
from settlements.rules.lives import birth_bonuses, couples
from settlements.rules.market import Purchase
from settlements.rules.picture import realm_map
from settlements.rules.proposals import terms
from settlements.rules.rehearsal import Line
from settlements.rules.results import REPORTED
from settlements.rules.view import View
from tabletop.drawing.hexmap import framed
from tabletop.drawing.svg import Svg
from tabletop.offers import Ask, Move
from tabletop.sealing import salvage
from tabletop.sums import total

register = template.Library()

RESULTS_WITHIN = 40


@register.simple_tag
def board(view: View, campaign: UUID) -> Svg:
    realm = view.realm
    own = (realm.armies[each.key].hex if realm.armies else realm.place(each) for each in realm.courts_of(view.me))
    return framed(realm_map(view, backdrop_address(campaign, view)), "The realm", focus=next(own, None))


@register.simple_tag
def estate_of(view: View, key: str) -> Estate:
    return Estate(view, key)


@register.simple_tag
def own_estates(view: View) -> list[Estate]:
    """Each of the viewer's courts, followed by what it occupies."""
    realm = view.realm
    keys = [
        key
        for court in realm.courts_of(view.me)
        for key in (court.key, *(town.key for town in realm.occupied_by(court)))
    ]
    return [Estate(view, key) for key in keys]


@register.simple_tag
def standings(view: View) -> list[dict[str, Any]]:
    rows = [(seat, house, score_terms(view.realm, view.tables, seat)) for seat, house in view.realm.houses.items()]
    rows.sort(key=lambda row: -total(row[2]))
    return [{"seat": seat, "house": house, "terms": sums, "score": total(sums)} for seat, house, sums in rows]


@register.simple_tag
def goals(view: View, seat: str) -> list[dict[str, Any]]:
    realm = view.realm
    aims = realm.houses[seat].goals if seat in realm.houses else []
    return [{"text": goal_text(realm, aim), "points": aim.points, "met": is_met(realm, seat, aim)} for aim in aims]


@register.simple_tag
def dealings(view: View) -> list[dict[str, Any]]:
    realm = view.realm
    return [
        {
            "offer": each,
            "terms": terms(realm, each),
            "people": [Person(view, realm.characters[key]) for key in (each.who, each.partner) if key],
        }
        for each in view.proposals
        if each.answer != "declined"
    ]


@register.simple_tag
def prospects(view: View) -> dict[str, Any]:
    """The viewer's odds in the dynasty phase."""
    realm, tables = view.realm, view.tables
    births = [
        (
            mother,
            father,
            percent_of_2d6(tables.dynasty.birth_target - sum(birth_bonuses(realm, tables, mother, father).values())),
        )
        for mother, father in couples(realm, tables)
        if view.me in (mother.seat, father.seat)
    ]
    people = [Person(view, who) for who in realm.people_of(view.me)] if realm.round > 1 else []
    return {
        "births": births,
        "risks": sorted((each for each in people if each.survival < 100), key=lambda each: each.survival),
    }


@register.simple_tag
def cautions(view: View, ask: Ask) -> list[Line]:
    """What a sealed settlement order would waste or give up."""

    def check(move: Move) -> Move:
        move = ask.offers[0].clean(move)
        SettlementPhase().check(view, move)
        return move

    move = salvage(ask.order.move, check)[0] if ask.order else None
    return [line for line in outlook(view, move.args) if line.loss] if move else []


@register.simple_tag
def before_results(visit: Visit) -> int | None:
    """The entry to which the GM rewinds to take back this round's results."""
    if not (visit.is_gm and visit.view.realm.gm_campaigns and visit.view.realm.turns) or visit.outcome:
        return None
    for passage in visit.journal_backwards(most=RESULTS_WITHIN):
        if any(event.text.startswith(REPORTED) for event in passage.events):
            return passage.seq - 1
    return None


@register.simple_tag
def town_hexes(view: View) -> str:
    return json.dumps({town.name: town.hex for town in view.realm.settlements.values()})


@register.filter
def touched(wares: list[tuple[str, Purchase, int]], spend: Control) -> bool:
    """Whether the form has an amount in any of these."""
    return any(key in (spend.value or {}) for key, _, _ in wares)
