"""A deadline isn't kept while the post is failing. It is held, and afterwards moves out.

`Prompt.held` marks the prompts that the post has failed. Those that share their deadline wait with them.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.conf import settings

from campaigns import hooks
from campaigns.clock import downtime
from campaigns.clock.due import is_played_at_once, locks_at, run_out
from campaigns.deadlines import allow, clock_time, in_groups, set_deadline, whole_turn_ends
from campaigns.draft import CLOCK, Draft
from campaigns.hours import DAY, HOUR
from campaigns.models import Hold, Prompt, Status
from campaigns.notices import notify

HELD = "held"
# A mailbox that fails for a few minutes isn't worth a letter.
TELL_GM_AFTER = timedelta(minutes=15)


def review(draft: Draft, mailbox_fails: bool) -> None:
    """Hold each deadline that has passed while the post is failing, and move out those that it no longer fails."""
    due = {prompt.key for prompt in run_out(draft)}
    for group in in_groups(draft.prompts.values()):
        waited_for = [prompt for prompt in group if prompt.key in due]
        if not waited_for:
            continue
        people = [each for each in waited_for if each.awaited and each.person_id and not is_played_at_once(draft, each)]
        untold = {key for find in hooks.UNTOLD for key in find(draft.campaign, people)}
        if untold or mailbox_fails:
            _hold(draft, [prompt for prompt in people if prompt.key in untold], Hold.LETTER)
            _hold_for_mailbox(draft, waited_for if mailbox_fails else [])
        elif any(prompt.held for prompt in group):
            _move_out(draft, group, _time_after_hold(draft, group))


def drop_needless(draft: Draft) -> None:
    """A hold ends when nothing is due, as when a changed order starts the round's grace again."""
    due = {prompt.key for prompt in run_out(draft)}
    locking = {each.id for each in draft.game.windows() if each.complete and locks_at(draft, each) <= draft.now}
    for group in in_groups(draft.prompts.values()):
        if not any(prompt.key in due or prompt.window in locking for prompt in group):
            for prompt in group:
                if prompt.held:
                    prompt.held, draft.touched = "", True


def hold_lock(draft: Draft, window: str) -> None:
    """A round has all its orders, but the mailbox may hold a change to one that came in time."""
    prompts = [prompt for prompt in draft.prompts.values() if prompt.window == window]
    _hold(draft, [prompt for prompt in prompts if prompt.held], Hold.MAILBOX)
    _hold_for_mailbox(draft, prompts)


def _hold_for_mailbox(draft: Draft, prompts: Sequence[Prompt]) -> None:
    # Whoever had no letter is owed a whole turn, so that mark is kept.
    fresh = [prompt for prompt in prompts if not prompt.held]
    _hold(draft, fresh, Hold.MAILBOX)
    if fresh and draft.campaign.gm_id:
        notify(draft, draft.campaign.gm_id, HELD, delay=TELL_GM_AFTER.total_seconds())


def _hold(draft: Draft, prompts: Sequence[Prompt], reason: Hold) -> None:
    for prompt in prompts:
        if prompt.held != reason:
            prompt.held, draft.touched = reason, True


def _time_after_hold(draft: Draft, group: Sequence[Prompt]) -> datetime:
    """A whole turn for whoever had no letter. The others have had their turn, but were told that the clock waits."""
    if any(prompt.awaited and prompt.held == Hold.LETTER for prompt in group):
        return whole_turn_ends(draft, group)
    ran_out = max(prompt.deadline for prompt in group if prompt.can_run_out and prompt.deadline)
    return allow(draft, group, draft.now, HOUR if draft.now - ran_out < HOUR else _day_or_turn(draft))


def _day_or_turn(draft: Draft) -> timedelta:
    campaign = draft.campaign
    return min(DAY, HOUR * campaign.turn_hours) if campaign.due_hour is None and campaign.turn_hours else DAY


def told_late(draft: Draft, keys: Collection[str], delay: timedelta) -> None:
    """The letter about these prompts has only now gone, `delay` after it should have. Their turn starts from now."""
    if draft.campaign.status == Status.RUNNING:
        downtime.make_up(draft, CLOCK)
    for group in in_groups(draft.prompts.values()):
        for prompt in group:
            if prompt.key in keys and prompt.awaited and prompt.plain:
                ends = whole_turn_ends(draft, group)
                slack = min(HOUR, (ends - clock_time(draft)) / 10)
                if min(delay, ends - prompt.plain) > slack:
                    _move_out(draft, group, ends)
                    break


def _move_out(draft: Draft, group: Sequence[Prompt], ends: datetime) -> None:
    for prompt in group:
        prompt.held, prompt.late = "", False
        set_deadline(draft, prompt, max(prompt.plain or ends, ends))
        if prompt.awaited and prompt.person_id:
            # The letter that they have names the old deadline.
            notify(draft, prompt.person_id, "reminder", delay=settings.REGNAL_MAIL_DELAY, moved=True)
    first = group[0]
    text = f"The server’s mail was held up, so the deadline has moved out: {first.title}."
    draft.note(CLOCK, text, [first.seat] if first.discreet else None)
