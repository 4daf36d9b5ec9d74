"""The orders of the dynasty and festivals phases, and the results that a GM enters."""

from collections.abc import Iterator
from typing import Any

from settlements.rules.dynasty import give_orders
from settlements.rules.festivals import FestivalsPhase
from settlements.rules.market import market
from settlements.rules.proposals import single
from settlements.rules.rehearsal import Line, rehearsal, shown
from settlements.rules.results import Results
from settlements.rules.revels import keep_promises
from settlements.rules.state import Court, Realm
from settlements.rules.view import View
from tabletop.errors import Illegal
from tabletop.offers import Move


def preview_dynasty(view: View, move: Move) -> dict[str, Any]:
    table = rehearsal(view)
    give_orders(table, move)
    lines = [Line.of(event) for event in table.events]
    for court in table.state.realm.courts_of(view.me):
        lines += _in_vain(view, table.state.realm, court)
    return shown(lines)


def _in_vain(view: View, realm: Realm, court: Court) -> Iterator[Line]:
    tables, town = view.tables, realm.town(court)
    oaths = [each for each in view.proposals if each.liege == court.key and each.answer != "declined"]
    if court.festival == "coronation" and not (oaths or realm.occupied_by(court)):
        yield Line(f"As things stand, nobody would kneel at a coronation in {court.name}.", "BH4", loss=True)
    if court.festival == "marriage" and not any(single(realm, tables, who) for who in realm.members(court)):
        yield Line(f"Nobody in {court.name} is free to marry.", "BH4", loss=True)
    if town:
        before, _ = market(view.realm, tables, view.realm.courts[court.key], [])
        after, _ = market(realm, tables, court, [])
        for key in town.upgrades:
            if key in before and key not in after:
                text = f"Under a ruler of that faith, {town.name} can't finish its {before[key].label}."
                yield Line(text, "B11", loss=True)


def preview_festivals(view: View, move: Move) -> dict[str, Any]:
    """The weddings, oaths and moves of house. A newcomer's name is rolled, as is all that comes of being a guest."""
    try:
        FestivalsPhase().check(view, move)
    except Illegal as illegal:
        return {"refusals": illegal.faults}
    table, before = rehearsal(view), view.realm
    guests = [row for row in move.args.get("guests", []) if before.courts[row["at"]].seat == view.me]
    keep_promises(table, {view.me: move.args | {"guests": guests}})
    after, lines = table.state.realm, [Line.of(event) for event in table.events if not event.dice]
    wed = set()
    for who in before.people_of(view.me):
        now = after.characters[who.key]
        if now.spouse != who.spouse:
            wed.add(who.court)
            if now.spouse not in before.characters:
                lines.append(Line(f"{who.name} marries one of the gentry.", "BH4"))
        if who.title and not now.title:
            text = f"{who.name} gives up the title of {view.tables.titles[who.title].name}, and its income."
            lines.append(Line(text, "B17", loss=True))
    knelt = {court.liege for key, court in after.courts.items() if _liege(before, key) != court.liege}
    for court in before.courts_of(view.me):
        if court.festival == "marriage" and court.key not in wed:
            lines.append(Line(f"Nobody from {court.name} marries at its festival.", "BH4", loss=True))
        if court.festival == "coronation" and court.key not in knelt:
            lines.append(Line(f"Nobody kneels at the coronation in {court.name}.", "BH4", loss=True))
    return shown(lines)


def _liege(realm: Realm, court: str) -> str | None:
    return realm.courts[court].liege if court in realm.courts else None


def preview_results(view: View, move: Move) -> dict[str, Any]:
    step = Results(seat=view.me)
    try:
        step.check(view, move)
    except Illegal as illegal:
        return {"refusals": illegal.faults}
    table = rehearsal(view)
    step.answer(table, move)
    return {"lines": [Line.of(event) for event in table.events]}
