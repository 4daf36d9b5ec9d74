"""When things fall due."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from campaigns.models import Prompt, Status
from tabletop.waiting import OpenPrompt, OpenWindow

if TYPE_CHECKING:
    from campaigns.draft import Actor, Draft


def is_solo(draft: "Draft") -> bool:
    """With one person at the table, nobody is kept waiting: there is no deadline and no grace."""
    return sum(not seat.bot for seat in draft.seats) <= 1


def turn_ends(draft: "Draft", hours: float | None = None) -> datetime | None:
    hours = hours if hours is not None else None if is_solo(draft) else draft.campaign.turn_hours
    start = draft.campaign.paused_at or draft.now
    return None if hours is None else (start + timedelta(hours=hours)).replace(microsecond=0)


def deadline_for(draft: "Draft", prompt: OpenPrompt) -> datetime | None:
    return turn_ends(draft, prompt.hours)


def locks_at(draft: "Draft", window: OpenWindow) -> datetime:
    """When a window that has all its orders locks: after the grace, but not after its deadline."""
    prompts = [prompt for prompt in draft.prompts.values() if prompt.window == window.id]
    ordered = [prompt.ordered for prompt in prompts if prompt.ordered]
    if window.final or is_solo(draft) or not ordered:
        return draft.now
    grace_ends = max(ordered) + timedelta(minutes=draft.campaign.grace_minutes)
    return min(grace_ends, max((prompt.deadline for prompt in prompts if prompt.deadline), default=grace_ends))


def overdue(draft: "Draft") -> list[Prompt]:
    now = draft.campaign.paused_at or draft.now
    return [
        prompt for prompt in draft.prompts.values() if prompt.awaited and prompt.deadline and prompt.deadline <= now
    ]


def next_due(draft: "Draft") -> datetime | None:
    """When the campaign next needs the server to act."""
    if draft.campaign.status != Status.RUNNING:
        return None
    awaited = [prompt for prompt in draft.prompts.values() if prompt.awaited]
    if any(draft.is_bot(prompt.seat) for prompt in awaited) or _bots_may_answer(draft):
        return draft.now
    times = [prompt.deadline for prompt in awaited if prompt.deadline]
    times += [locks_at(draft, window) for window in draft.game.windows() if window.complete]
    return min(times, default=None)


def _bots_may_answer(draft: "Draft") -> bool:
    """A person's free action, such as an offer of marriage, may call for a bot's."""
    standing = draft.game.snapshot.standing.values()
    freely = any(body.actor and body.prompt in standing for _, body in draft.entries)
    return freely and any(seat.bot for seat in draft.seats)


def pause(draft: "Draft", actor: "Actor", reason: str) -> None:
    """Stop the clock. Moves are still taken, but no window locks and no bot plays."""
    campaign = draft.campaign
    if campaign.status == Status.RUNNING:
        campaign.status, campaign.paused_at, campaign.paused_by_clock = Status.PAUSED, draft.now, actor.person is None
        draft.note(actor, reason)


def resume(draft: "Draft", actor: "Actor", reason: str) -> None:
    """Everyone gets back the time that they had left, and whoever had none gets a whole turn."""
    campaign = draft.campaign
    if campaign.status != Status.PAUSED or campaign.paused_at is None:
        return
    late, lost = [prompt.key for prompt in overdue(draft)], draft.now - campaign.paused_at
    campaign.status, campaign.paused_at, campaign.paused_by_clock = Status.RUNNING, None, False
    for prompt in draft.prompts.values():
        if prompt.key in late:
            prompt.deadline = turn_ends(draft)
        elif prompt.deadline:
            prompt.deadline = (prompt.deadline + lost).replace(microsecond=0)
    draft.note(actor, reason)
