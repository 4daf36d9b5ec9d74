"""The GM takes the game back to an earlier entry."""

from uuid import UUID

from django.core.exceptions import PermissionDenied

from accounts.models import Person
from campaigns import clock, notices
from campaigns.change import locked
from campaigns.commitments import renew_secret
from campaigns.draft import Actor, Draft
from campaigns.jobs import ADVANCE
from campaigns.journal import REWIND
from campaigns.lobby import Refused
from campaigns.models import Status
from history.returning import answered, request_key, return_to, went_back
from tabletop.events import Event, Fact

LONGEST_REASON = 2000
NEW_SECRET = "The dice have a new secret, since the old one was shown when the game ended."
# The starts of the names of notices that tell of the game as it stood. Talk, briefings and receipts still hold.
OUTDATED = ("turn:", "reminder:", "result:", "paused:", "message:missed:", "message:away")


class Rewound(Fact, name=REWIND):
    back_to: int
    from_end: bool


class MovedOn(Refused):
    pass


def rewind(
    campaign_id: UUID, gm: Person, seq: int, reason: str, *, seen: int | None = None, pause: bool = False
) -> int:
    """Restore the game as it stood after entry `seq`, and return the number of the entry that says so.

    With `seen`, only if the journal is still that long; a repeat then acts once. Raises `Refused`.
    """
    key = None if seen is None else request_key(gm, REWIND, seq, seen)
    with locked(campaign_id) as draft:
        campaign, actor = draft.campaign, Actor("gm", gm)
        if not draft.is_gm(gm):
            raise PermissionDenied
        if key and (earlier := answered(draft, key)):
            return earlier
        if campaign.parent_id and campaign.status == Status.FINISHED:
            raise Refused("This battle’s ending has gone to its campaign. To fight it again, rewind the campaign.")
        if seen not in (None, campaign.seq):
            raise MovedOn("The game has moved on, so nothing was rewound. Look again at what has been exposed.")
        if not 1 <= seq < campaign.seq:
            raise Refused(f"There is no entry {seq} to go back to: the game stands at entry {campaign.seq}.")
        if not 1 <= len(reason.strip()) <= LONGEST_REASON:
            raise Refused(f"Give the players a reason, of at most {LONGEST_REASON:,} characters.")
        written = _restore(draft, actor, seq, reason.strip(), key)
        _restart_clocks(draft, actor, pause)
        _tell_everyone(draft, gm, written)
        return written


def _restore(draft: Draft, actor: Actor, seq: int, reason: str, key: str | None) -> int:
    campaign, seats = draft.campaign, list(draft.game.table.seats.values())
    fact = Rewound(back_to=seq, from_end=campaign.status == Status.FINISHED)
    if fact.from_end:
        campaign.status, campaign.paused_at, campaign.paused_by_clock = Status.RUNNING, None, False
    return_to(draft, seq, keep_open=False)
    game, text = draft.game, f"The GM rewound the game to entry {seq}: {reason}"
    game.table.events.append(Event(text=text, phase=game.table.phase, kind=REWIND, data=fact.model_dump()))
    draft.write(actor, key=key, back_to=seq)
    written = campaign.seq
    if fact.from_end and not game.outcome:
        renew_secret(draft, actor, NEW_SECRET)
    # A seat's key opens its private events and its talk, so it is never left free for someone else to be given.
    for seat in seats[len(game.table.seats) :]:
        draft.write(actor, seat=game.admit(seat.name).key)
    return written


def _restart_clocks(draft: Draft, actor: Actor, pause: bool) -> None:
    """Every prompt is new, and so already has a whole turn. Nobody is taken to be away, and a window has its grace."""
    draft.campaign.made_up_to = draft.now
    for seat in draft.seats:
        seat.forgive()
    for prompt in draft.game.prompts():
        if prompt.sealed and not draft.is_bot(prompt.seat):
            draft.prompts[prompt.id].ordered = draft.now
    clock.go_on_if_able(draft, actor, "The campaign goes on.")
    if pause:
        clock.pause(draft, actor, "The GM paused the campaign.")


def _tell_everyone(draft: Draft, gm: Person, seq: int) -> None:
    campaign = draft.campaign
    pending = campaign.jobs.filter(kind=notices.NOTICE).values_list("pk", "name")
    campaign.jobs.filter(pk__in=[pk for pk, name in pending if name.split(":", 3)[3].startswith(OUTDATED)]).delete()
    campaign.jobs.filter(kind=ADVANCE).delete()
    went_back(draft, set(draft.members))
    for person in draft.members.keys() - {gm.pk}:
        notices.notify(draft, person, REWIND, seq=seq)
