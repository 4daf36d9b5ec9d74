"""Counting each seat's turns, on time and late, on the campaign's row, which a move writes anyway.

Holidays and outages have already moved the deadline. A secret decision isn't counted, since others see the totals.
"""

from campaigns.journal import OWN_ROUTES, Route
from campaigns.loaded import Loaded
from campaigns.models import Prompt


def count_turn(loaded: Loaded, prompt: Prompt, route: Route) -> None:
    """Call it for a move, before the prompt is marked as ordered. A changed order isn't another turn."""
    campaign, seat = loaded.campaign, loaded.seat(prompt.seat)
    if seat is None or seat.person_id is None or prompt.deadline is None:
        return
    if prompt.discreet or prompt.ordered or not prompt.awaited:
        return
    if route in OWN_ROUTES:
        stopped_at = campaign.paused_at if campaign.paused_by_clock else None
        is_late = prompt.late or bool(stopped_at and prompt.deadline <= stopped_at and not prompt.held)
    elif route == "clock" and prompt.deadline <= loaded.now and not seat.away:
        is_late = True
    else:
        return
    turns = campaign.turns or {}
    on_time, late = turns.get(seat.key, (0, 0))
    campaign.turns = turns | {seat.key: [on_time, late + 1] if is_late else [on_time + 1, late]}
