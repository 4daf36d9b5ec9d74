"""The public results of an auction, for programs, spreadsheets and terminals."""

from collections.abc import Iterable, Iterator
from typing import Any

from auctions.rules.facts import LotClosed, TieDrawn
from auctions.rules.ladders import Rung
from auctions.rules.view import View
from tabletop.csv_out import csv_bytes
from tabletop.events import Event
from tabletop.wording import listed


def rungs_of(view: View, seat: str) -> dict[str, Rung]:
    return {lot: rung for lot, ladder in view.ladders.items() for rung in ladder.rungs if rung.seat == seat}


def player_result(view: View, seat: str) -> dict[str, Any]:
    rungs, account = rungs_of(view, seat), view.accounts[seat]
    return {
        "modifiers": account.modifiers,
        "ranks": {lot.key: rungs[lot.key].rank if lot.key in rungs else None for lot in view.live("attribute")},
        "powers": {lot.key: rungs[lot.key].fate for lot in view.live("power") if lot.key in rungs},
        "won": sorted(lot for lot, rung in rungs.items() if rung.fate == "won"),
        "attuned": any(view.catalogue.lot(lot).attunement for lot in rungs),
        "spent": account.spent,
        "left": account.left,
    }


def unclaimed(view: View) -> list[str]:
    won = {lot for lot, ladder in view.ladders.items() for rung in ladder.rungs if rung.fate == "won"}
    return sorted(key for key in view.places if view.catalogue.lot(key).prize and key not in won)


def as_json(view: View, events: Iterable[Event]) -> dict[str, Any]:
    draws = [draw for event in events if (draw := TieDrawn.of(event)) and draw.decides_winner]
    return {
        "players": {name: player_result(view, seat) for seat, name in view.names.items()},
        "unclaimed": unclaimed(view),
        "draws": [{"lot": draw.lot, "order": [view.names[seat] for seat in draw.seats]} for draw in draws],
    }


def as_csv(view: View) -> bytes:
    attributes, powers, prizes = view.live("attribute"), view.live("power"), view.live("position", "item")
    ranks = [f"{lot.name} rank" for lot in attributes]
    rows: list[list[object]] = [["Player", *ranks, *(lot.name for lot in powers + prizes), "Attuned", "Spent", "Left"]]
    for seat, name in view.names.items():
        result = player_result(view, seat)
        row = [name, *(rank or "Amber" for rank in result["ranks"].values())]
        row += [result["powers"].get(lot.key) for lot in powers]
        row += ["won" if lot.key in result["won"] else None for lot in prizes]
        rows.append([*row, result["attuned"], result["spent"], result["left"]])
    return csv_bytes(rows)


def as_lines(view: View, events: Iterable[Event]) -> Iterator[str]:
    phase = ""
    for event in (event for event in events if event.to is None):
        if event.phase != phase:
            phase = event.phase
            yield from ("", phase.upper())
        yield f"{event.text} ({event.rule})"
        yield from (f"    {line}" for line in event.working if LotClosed.of(event))
    yield from ("", "POINTS")
    for seat, name in view.names.items():
        yield f"{name} spent {view.accounts[seat].spent}, and has {view.accounts[seat].left} left."
    if lots := unclaimed(view):
        yield f"Unclaimed: {listed(view.catalogue.lot(lot).name for lot in lots)}."
