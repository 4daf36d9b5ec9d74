"""What the forms show of a plan or of a turn's orders before they are sealed."""

from functools import cache
from typing import Any

from pydantic_core import to_json

from skirmish.rules.forecast import Forecast, forecasts
from skirmish.rules.line_forecast import figure_places, line_notes
from skirmish.rules.line_up import line_faults
from skirmish.rules.orders import row_faults
from skirmish.rules.plan_forecast import plan_notes
from skirmish.rules.view import RaidView
from tabletop.offers import Caution, Move


def plan(view: RaidView, move: Move) -> dict[str, Any]:
    notes = list(plan_notes(view, move))
    return {
        "notes": [note for note in notes if not note.warning],
        "warnings": [Caution(note.text, note.rule) for note in notes if note.warning],
    }


def place(view: RaidView, move: Move) -> dict[str, Any]:
    stands = figure_places(view, move)
    return {
        "stands": to_json(stands).decode(),
        "notes": list(line_notes(view, move, stands)),
        "refusals": [fault.message for fault in line_faults(view, move)],
    }


def form_up(view: RaidView, move: Move) -> dict[str, Any]:
    """Only where the figures would start. What follows depends on the enemy's plan."""
    starts = [{"unit": row["unit"], "at": row["from"]} for row in move["units"] if row["from"]]
    return place(view, Move(verb="place", args={"units": starts}))


def order(view: RaidView, move: Move) -> dict[str, Any]:
    """A row that would be refused is named, and the rest are rehearsed without it.

    A rehearsal takes longer than a move, so it is run only when the preview itself is drawn, with its own warnings.
    """
    checked = [(row, [message for message, _, _ in row_faults(view, row)]) for row in move["orders"]]
    found = cache(lambda: forecasts(view, [row for row, refusals in checked if not refusals]))
    return {
        "forecasts": found,
        "refusals": [message for _, refusals in checked for message in refusals],
        "drawn": lambda: _for_the_script(found()),
    }


def _for_the_script(found: list[Forecast]) -> str:
    drawn = {each.who: {**vars(each), "notes": [note._asdict() for note in each.notes]} for each in found}
    return to_json(drawn).decode()
