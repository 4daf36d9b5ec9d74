"""Setting a prompt's deadline and moving it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from campaigns.hours import DAY, HOUR, Waking, next_fixed_hour
from campaigns.loaded import Loaded
from campaigns.models import Prompt


def is_solo(loaded: Loaded) -> bool:
    """With one person at the table, nobody is kept waiting: there is no deadline and no grace."""
    return sum(not seat.bot for seat in loaded.seats) <= 1


def is_timed(loaded: Loaded) -> bool:
    """A battle against a bot still keeps its campaign's other players waiting."""
    return loaded.campaign.has_deadlines and (loaded.campaign.parent_id is not None or not is_solo(loaded))


def clock_time(loaded: Loaded) -> datetime:
    return loaded.campaign.paused_at or loaded.now


def in_groups(prompts: Iterable[Prompt]) -> list[list[Prompt]]:
    """Those that share a deadline. A discreet prompt has its own, or it would hint at who else is asked."""
    groups = defaultdict(list)
    for prompt in prompts:
        groups[prompt.window if prompt.window and not prompt.discreet else prompt.key].append(prompt)
    return list(groups.values())


def start_turn(loaded: Loaded, prompts: Iterable[Prompt]) -> None:
    """Give prompts a whole turn from now."""
    for group in in_groups(prompts):
        ends = whole_turn_ends(loaded, group) if group[0].hours is not None or is_timed(loaded) else None
        for prompt in group:
            prompt.late = False
            set_deadline(loaded, prompt, ends)


def whole_turn_ends(loaded: Loaded, group: Sequence[Prompt]) -> datetime:
    """If it began now. A GM's review has its own length, and so has a battle."""
    start, hours = clock_time(loaded), group[0].hours
    return _turn_ends(loaded, group, start) if hours is None else start + HOUR * hours


def _turn_ends(
    loaded: Loaded, group: Sequence[Prompt], start: datetime, at_most: timedelta = timedelta.max
) -> datetime:
    campaign = loaded.campaign
    if campaign.due_hour is None:
        return allow(loaded, group, start, min(HOUR * (campaign.turn_hours or 0), at_most))
    earliest = allow(loaded, group, start, HOUR * max(campaign.waking_hours, 1))
    return next_fixed_hour(earliest, campaign.due_hour, campaign.due_days, campaign.zone)


def allow(loaded: Loaded, group: Sequence[Prompt], start: datetime, length: timedelta) -> datetime:
    """The end of a stretch of time, put off until everyone awaited has had their waking hours in it."""
    wanted = min(length, HOUR * loaded.campaign.waking_hours)
    return max([start + length, *(waking.after(start, wanted) for waking in _wakings(loaded, group))])


def _wakings(loaded: Loaded, group: Sequence[Prompt]) -> set[Waking]:
    awaited = (prompt for prompt in group if prompt.awaited and prompt.hours is None)
    members = (loaded.members.get(prompt.person_id) for prompt in awaited if prompt.person_id)
    return {Waking(member.person.zone, member.wakes, member.sleeps) for member in members if member}


def set_deadline(loaded: Loaded, prompt: Prompt, plain: datetime | None) -> None:
    """`plain` takes no account of holidays. It is kept, so that a holiday called off leaves nothing behind."""
    plain = plain and plain.replace(microsecond=0)
    prompt.deadline = plain and _past_holidays(loaded, prompt, plain)
    prompt.but_for_holiday = plain if plain != prompt.deadline else None
    if prompt.deadline is None or prompt.deadline > clock_time(loaded):
        prompt.held = ""
    if prompt.deadline is None or loaded.campaign.reminder_hours is None:
        prompt.remind_at = None
        return
    ahead = min(HOUR * loaded.campaign.reminder_hours, (prompt.deadline - prompt.opened) / 2)
    if prompt.remind_at or prompt.deadline - ahead > clock_time(loaded):
        prompt.remind_at = prompt.deadline - ahead


def _past_holidays(loaded: Loaded, prompt: Prompt, deadline: datetime) -> datetime:
    member = loaded.members.get(prompt.person_id) if prompt.person_id and prompt.hours is None else None
    for holiday in member.booked_holidays if member else ():
        if holiday.starts < deadline and holiday.ends > prompt.opened:
            deadline = max(deadline, _turn_ends(loaded, [prompt], holiday.ends, at_most=DAY).replace(microsecond=0))
    return deadline


def give_back(loaded: Loaded, group: Sequence[Prompt], since: datetime, until: datetime) -> None:
    """Move deadlines out by time that was lost. What was left of the day isn't paid back in the night."""
    timed = [(prompt, prompt.deadline, plain) for prompt in group if prompt.deadline and (plain := prompt.plain)]
    owed, ends = HOUR * loaded.campaign.waking_hours, max((plain for _, _, plain in timed), default=since)
    awake = [waking.after(until, min(owed, waking.between(since, ends))) for waking in _wakings(loaded, group)]
    for prompt, deadline, plain in timed:
        moved = plain + (until - since)
        set_deadline(loaded, prompt, max([moved, *awake]) if plain > since else moved)
        # The lost time may have swallowed the first day back from a holiday.
        least = (until + min(deadline - since, DAY)).replace(microsecond=0)
        if prompt.deadline and prompt.deadline < least:
            set_deadline(loaded, prompt, least)
