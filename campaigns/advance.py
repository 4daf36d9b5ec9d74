"""The job that moves a campaign on: it plays the bots, locks the windows and keeps the deadlines.

It works everything out from the campaign as it stands, so running it twice, or early, does no harm.
"""

import time
from datetime import datetime
from functools import partial

from campaigns import clock, jobs
from campaigns.change import ADVANCE, change
from campaigns.draft import BOT, CLOCK, Draft
from campaigns.models import Job, Status
from tabletop.errors import RulesBroke
from tabletop.offers import Move
from tabletop.selfplay import MOST_FREE_MOVES

# A campaign of bots then goes to the back of the queue.
TURN_SECONDS = 2


@jobs.handles(ADVANCE, lane="game")
def advance(job: Job) -> datetime | None:
    if job.campaign_id is None:
        return None
    ends = time.monotonic() + TURN_SECONDS
    acted, due = change(job.campaign_id, partial(_step, first=True))
    while acted and time.monotonic() < ends:
        acted, due = change(job.campaign_id, _step)
    return due


def _step(draft: Draft, first: bool = False) -> tuple[bool, datetime | None]:
    if draft.campaign.status == Status.RUNNING:
        if first:
            for seat in [seat for seat in draft.seats if seat.bot]:
                _take_free_actions(draft, seat.key)
        for duty in (_play_bots, _lock_window, _keep_deadlines):
            if not draft.entries:
                duty(draft)
    return bool(draft.entries), clock.next_due(draft)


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
            draft.play(BOT, prompt.key, _final(move))


def _lock_window(draft: Draft) -> None:
    for window in draft.game.windows():
        if window.complete and clock.locks_at(draft, window) <= draft.now:
            draft.game.close(window.id)
            return draft.write(CLOCK)


def _keep_deadlines(draft: Draft) -> None:
    for prompt in clock.overdue(draft):
        if prompt.key in draft.prompts and (move := draft.game.default(prompt.key)):
            name = draft.game.table.name(prompt.seat)
            told = [prompt.seat] if prompt.discreet else None
            draft.note(CLOCK, f"{name} missed the deadline, and the default was played: {prompt.title}.", told)
            draft.play(CLOCK, prompt.key, _final(move))
    if clock.overdue(draft):
        clock.pause(draft, CLOCK, "A deadline passed on a decision that has no default. The campaign waits for it.")


def _final(move: Move) -> Move:
    return move.model_copy(update={"final": True})
