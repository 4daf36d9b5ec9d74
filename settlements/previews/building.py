"""A settlement order, played once for each roll of the growth die that makes a difference."""

import json
from collections.abc import Mapping
from typing import Any

from settlements.rules.building import SettlementPhase, occupations
from settlements.rules.reckoning import reckon
from settlements.rules.rehearsal import Line, rehearsal, shown
from settlements.rules.view import View
from tabletop.errors import Illegal
from tabletop.events import Event
from tabletop.offers import Move

Orders = Mapping[str, Mapping[str, Any]]
FACES = range(1, 7)
UNNAMED = "a new settlement"
BY_CHANCE = {
    "B9": "{} loses a slot, and a development with it, at random.",
    "B13": "The people of {} fill a new slot, by a roll.",
}


def outcome(view: View, orders: Orders, die: int) -> list[Line]:
    """What the journal would say if each of the viewer's settlements rolled `die`, less what other dice decide."""
    table = rehearsal(view, [die] * sum(not court.camp for court in view.realm.courts_of(view.me)))
    realm = table.state.realm
    courts = realm.courts_of(view.me)
    towns = [town for court in courts if (town := realm.town(court))]
    reckon(table, orders, occupations(realm), courts, towns)
    unnamed = {order["site"] for order in orders.values() if order.get("site") and not order["name"]}
    rolled_names = [town.name for town in realm.settlements.values() if town.hex in unnamed]
    # A change of faith or a lost title may follow from which development the dice pick.
    picked = any(event.dice and event.rule in BY_CHANCE for event in table.events)
    lines = []
    for event in table.events:
        in_the_form = event.rule == "B2" or event.data.get("income") is not None
        if not in_the_form and not (picked and event.rule in ("B12", "B17")):
            lines.append(_line(event, rolled_names))
    return list(dict.fromkeys(lines))


def _line(event: Event, rolled_names: list[str]) -> Line:
    line = Line.of(event)
    if event.dice and event.rule in BY_CHANCE:
        return line._replace(text=BY_CHANCE[event.rule].format(event.data["towns"][0]["name"]))
    for name in rolled_names:
        line = line._replace(text=line.text.replace(name, UNNAMED))
    return line._replace(text=line.text[0].upper() + line.text[1:]) if line.text.startswith(UNNAMED) else line


def outlook(view: View, orders: Orders) -> list[Line]:
    """What is certain, and then what depends on the die, with the rolls on which it comes true."""
    key = json.dumps(orders, sort_keys=True)
    lines: list[Line] | None = view.rehearsed.get(key)
    if lines is None:
        lines = _over_every_roll(view, orders)
        view.rehearsed.clear()
        view.rehearsed[key] = lines
    return lines


def _over_every_roll(view: View, orders: Orders) -> list[Line]:
    by_die = {die: outcome(view, orders, die) for die in (FACES[0], FACES[-1])}
    _fill_between(view, orders, by_die, FACES[0], FACES[-1])
    rolls: dict[Line, list[int]] = {}
    for die in FACES:
        for line in by_die[die]:
            rolls.setdefault(line, []).append(die)
    likeliest = sorted(rolls, key=lambda line: -len(rolls[line]))
    return [line._replace(text=_when(rolls[line]) + line.text) for line in likeliest]


def _fill_between(view: View, orders: Orders, by_die: dict[int, list[Line]], low: int, high: int) -> None:
    """A higher roll only lowers growth, so two rolls with one outcome share it with those between."""
    if by_die[low] == by_die[high]:
        by_die.update(dict.fromkeys(range(low, high), by_die[low]))
    elif high - low > 1:
        middle = (low + high) // 2
        by_die[middle] = outcome(view, orders, middle)
        _fill_between(view, orders, by_die, low, middle)
        _fill_between(view, orders, by_die, middle, high)


def _when(dice: list[int]) -> str:
    if len(dice) == len(FACES):
        return ""
    if dice == list(FACES[: len(dice)]) and len(dice) > 1:
        return f"If the die shows {dice[-1]} or less: "
    if dice == list(FACES[-len(dice) :]) and len(dice) > 1:
        return f"If the die shows {dice[0]} or more: "
    return f"If the die shows {' or '.join(map(str, dice))}: "


def preview_building(view: View, move: Move) -> dict[str, Any]:
    try:
        SettlementPhase().check(view, move)
    except Illegal as illegal:
        return {"refusals": illegal.faults}
    return shown(outlook(view, move.args))
