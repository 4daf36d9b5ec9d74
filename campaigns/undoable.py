"""Whether a move may be taken back. It is worked out once, and kept with the entry, so that no page has to ask."""

from campaigns import game_cache
from campaigns.deadlines import clock_time
from campaigns.journal import PromptClock, Undoable
from campaigns.loaded import Loaded
from campaigns.models import Prompt
from prose.text import shortened
from tabletop.going_back import may_have_revealed

LONGEST_TEXT = 200


def clock_of(row: Prompt) -> PromptClock:
    return PromptClock(opened=row.opened, deadline=row.plain, late=row.late)


def of_move(loaded: Loaded, seat: str, prompt: str) -> Undoable | None:
    """For a move by the seat's own player that has been played, and not yet written."""
    game, row = loaded.game, loaded.prompts.get(prompt)
    told = next((event.text for event in game.table.events if event.seen_by([seat])), None)
    if told is None or game.table.dice.draws or (row and row.deadline and row.deadline <= clock_time(loaded)):
        return None
    sealed = row is not None and bool(row.window)
    if not sealed and may_have_revealed(game_cache.game_of(loaded.campaign), game, seat, prompt):
        return None
    return Undoable(
        seq=loaded.campaign.seq + 1,
        seat=seat,
        actor=str(loaded.sitter(seat)),
        text=shortened(told, LONGEST_TEXT),
        clock=clock_of(row) if row and not sealed else None,
    )


def after_note(loaded: Loaded, standing: Undoable | None) -> Undoable | None:
    """A note that the player can't see ends it too, or they could tell it from a rival's secret move."""
    table = loaded.game.table
    seen = standing and any(event.seen_by([standing.seat]) for event in table.events)
    return standing if seen and not table.dice.draws else None
