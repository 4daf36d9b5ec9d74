"""The job that moves a campaign on: it plays the bots, locks the windows and keeps the deadlines.

It works everything out from the campaign as it stands, so running it twice, or early, does no harm.
"""

import time
from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from campaigns import clock, hooks, jobs
from campaigns.change import change
from campaigns.clock import downtime, missed
from campaigns.draft import BOT, CLOCK, Draft
from campaigns.models import Job, Status
from tabletop.errors import RulesBroke
from tabletop.selfplay import MOST_FREE_MOVES

# A campaign of bots then goes to the back of the queue.
TURN_SECONDS = 2
MAILBOX_WAIT = timedelta(seconds=30)


class MailUnread(Exception):
    """Something is about to close, and a reply that came in time may still be in the mailbox."""


@jobs.handles(jobs.ADVANCE, lane="game")
def advance(job: Job) -> datetime | None:
    if job.campaign_id is None:
        return None
    ends, first, mail_read = time.monotonic() + TURN_SECONDS, True, None
    while True:
        try:
            acted, due = change(job.campaign_id, partial(_step, first=first, mail_read=mail_read))
        except MailUnread:
            mail_read = timezone.now()
            if any(answer is True for _, answer in hooks.about_to_lock.send_robust(Draft, campaign_id=job.campaign_id)):
                return timezone.now() + MAILBOX_WAIT
            continue
        if not acted or time.monotonic() >= ends:
            return due
        first = False


def _step(draft: Draft, first: bool, mail_read: datetime | None) -> tuple[bool, datetime | None]:
    if draft.campaign.status != Status.RUNNING:
        return False, None
    overdue = clock.overdue(draft)
    # In this order: once the server is seen to be up, any outage before that has been written down.
    held = bool(overdue and downtime.down_since())
    if overdue or (first and any(prompt.deadline for prompt in draft.prompts.values())):
        downtime.make_up(draft, CLOCK)
    if first:
        for seat in [seat for seat in draft.seats if seat.bot]:
            _take_free_actions(draft, seat.key)
    for duty in (_play_bots, missed.play_away_seats, partial(_lock_window, mail_read=mail_read)):
        if not draft.entries:
            duty(draft)
    if not draft.entries:
        if held:
            return False, draft.now + timedelta(seconds=downtime.BEAT_SECONDS)
        for prompt in clock.overdue(draft):
            _need_mail(prompt.deadline, mail_read)
        missed.keep_deadlines(draft)
        missed.send_reminders(draft)
    return bool(draft.entries), clock.next_due(draft)


def _need_mail(up_to: datetime | None, mail_read: datetime | None) -> None:
    if up_to and (mail_read is None or mail_read < up_to):
        raise MailUnread


def _take_free_actions(draft: Draft, seat: str) -> None:
    for _ in range(MOST_FREE_MOVES):
        ask = draft.game.free_ask(seat)
        if not ask.offers or (move := draft.game.suggest(ask)) is None:
            return
        draft.play(BOT, ask.prompt, move)


def _play_bots(draft: Draft) -> None:
    for prompt in [prompt for prompt in draft.prompts.values() if prompt.awaited and draft.is_bot(prompt.seat)]:
        _take_free_actions(draft, prompt.seat)
        if prompt.key in draft.prompts:
            ask = draft.game.ask(prompt.key)
            move = draft.game.suggest(ask)
            if move is None:
                raise RulesBroke(f"The bot has no move at {ask.step}.")
            draft.play(BOT, prompt.key, move.model_copy(update={"final": True}))


def _lock_window(draft: Draft, mail_read: datetime | None) -> None:
    for window in draft.game.windows():
        if window.complete and (locks := clock.locks_at(draft, window)) <= draft.now:
            if not clock.locks_at_once(draft, window):
                _need_mail(locks, mail_read)
            draft.game.close(window.id)
            return draft.write(CLOCK)
