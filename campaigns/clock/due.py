"""What the server has to do next in a campaign, and when. Every move asks, so nothing here makes a query."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from operator import attrgetter

from campaigns.clock.standing import own_move
from campaigns.deadlines import clock_time, in_groups, is_solo
from campaigns.draft import Draft
from campaigns.loaded import Loaded
from campaigns.models import Prompt, Seat, Status
from tabletop.waiting import OpenWindow


def locks_at_once(draft: Loaded, window: OpenWindow) -> bool:
    """Nobody means to change an order, or nobody is there to be hurried."""
    prompts = (prompt for prompt in draft.prompts.values() if prompt.window == window.id)
    return window.final or is_solo(draft) or not any(prompt.ordered for prompt in prompts)


def locks_at(draft: Loaded, window: OpenWindow) -> datetime:
    """When a window that has all its orders locks: after the grace, but not after its deadline."""
    prompts = [prompt for prompt in draft.prompts.values() if prompt.window == window.id]
    ordered = [prompt.ordered for prompt in prompts if prompt.ordered]
    if locks_at_once(draft, window):
        return draft.now
    grace_ends = max(ordered) + timedelta(minutes=draft.campaign.grace_minutes)
    return min(grace_ends, max((prompt.deadline for prompt in prompts if prompt.deadline), default=grace_ends))


def _last_deadlines(prompts: Iterable[Prompt]) -> list[tuple[datetime, list[Prompt]]]:
    """While a window waits for someone on holiday, the others' lateness holds nobody up."""
    groups = in_groups(prompt for prompt in prompts if prompt.can_run_out and prompt.deadline)
    return [(max(prompt.deadline for prompt in group if prompt.deadline), group) for group in groups]


def run_out(draft: Draft) -> list[Prompt]:
    deadlines = _last_deadlines(draft.prompts.values())
    return [prompt for ends, group in deadlines if ends <= clock_time(draft) for prompt in group]


def overdue(draft: Draft) -> list[Prompt]:
    """Those whose time has run out, unless the post holds their deadline."""
    held = held_among(draft.prompts.values())
    return [prompt for prompt in run_out(draft) if prompt.key not in held]


def held_among(prompts: Iterable[Prompt]) -> set[str]:
    """The keys of one campaign's prompts that are held, or share a deadline with one that is."""
    return {prompt.key for group in in_groups(prompts) if any(each.held for each in group) for prompt in group}


def late_among(prompts: Collection[Prompt], now: datetime) -> list[Prompt]:
    """Those of one campaign's prompts that are in their grace or overdue, and hold the game up."""
    if not any(prompt.late or (prompt.deadline and prompt.deadline <= now) for prompt in prompts):
        return []
    held, late = held_among(prompts), []
    for ends, group in _last_deadlines(prompts):
        waits_for_holiday = ends > now and any(prompt.but_for_holiday for prompt in group)
        for prompt in group:
            passed = prompt.deadline is not None and prompt.deadline <= now and not waits_for_holiday
            if prompt.awaited and (prompt.late or passed) and prompt.key not in held:
                late.append(prompt)
    return late


def _people(draft: Draft) -> list[Seat]:
    return [seat for seat in draft.seats if not (seat.bot or seat.retired)]


def everyone_is_away(draft: Draft) -> bool:
    """A battle never stops for that, or whoever was losing could sit it out until it was settled the quick way."""
    people = _people(draft)
    return bool(people) and not draft.campaign.parent_id and all(seat.away for seat in people)


def is_played_at_once(draft: Draft, prompt: Prompt) -> bool:
    """An away seat isn't waited for, unless nothing can be played for it or nobody is left to play against."""
    seat = draft.seat(prompt.seat)
    gone = attrgetter("absent" if prompt.discreet else "away")
    if not (prompt.awaited and seat and gone(seat)):
        return False
    if all(map(gone, _people(draft))) and not draft.campaign.parent_id:
        return False
    return draft.game.default(prompt.key) is not None or own_move(draft, prompt) is not None


def next_due(draft: Draft) -> datetime | None:
    if draft.campaign.status != Status.RUNNING:
        return None
    awaited = [prompt for prompt in draft.prompts.values() if prompt.awaited]
    if any(draft.is_bot(each.seat) or is_played_at_once(draft, each) for each in awaited) or _bots_may_answer(draft):
        return draft.now
    if any(prompt.held for prompt in draft.prompts.values()):
        return draft.now
    times = [ends for ends, _ in _last_deadlines(draft.prompts.values())]
    times += [prompt.remind_at for prompt in awaited if prompt.remind_at]
    times += [locks_at(draft, window) for window in draft.game.windows() if window.complete]
    return min(times, default=None)


def _bots_may_answer(draft: Draft) -> bool:
    """A person's free action, such as an offer of marriage, may call for a bot's."""
    standing = draft.game.snapshot.standing.values()
    freely = any(body.actor and body.prompt in standing for _, body in draft.entries)
    return freely and any(seat.bot for seat in draft.seats)
