"""What the templates show, worked out from a seat's view."""

from functools import cache, partial
from typing import Any

from campaigns.visit import Visit
from courts.rules.council import nominees
from courts.screens import board, picker, questions


def play_context(visit: Visit) -> dict[str, Any]:
    view = visit.view
    parts = {
        "board": board.board,
        "sheets": board.sheets,
        "can_stand": nominees,
        "picker": picker.picker,
        "solicitations": questions.solicitations,
        "bribe_odds": questions.bribe_odds,
    }
    about = {ask.step: ask.about for ask in visit.asks}
    return {name: cache(partial(part, view)) for name, part in parts.items()} | {
        "question": cache(partial(questions.question, view, about))
    }
