"""The players' vote to pause, resume or end their game. Each function that takes a draft needs it under its lock.

The open vote is a column of the campaign, so that drawing it at every move costs no query.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, get_args

from django.urls import reverse
from django.utils import timezone

from accounts import server
from accounts.limits import Limit
from accounts.models import Person
from campaigns import clock, notices
from campaigns.draft import Actor, Draft
from campaigns.gms import gm_ids
from campaigns.lobby import Refused
from campaigns.models import Campaign, Seat, Status
from tabletop.model import Model
from tabletop.wording import listed

Motion = Literal["pause", "resume", "end"]
MOTIONS: tuple[Motion, ...] = get_args(Motion)
OPEN_FOR = timedelta(days=7)
CALLS = Limit("votes", 10, 24 * 3600, "You can call at most 10 votes a day in one campaign.")
BALLOTS = Limit("ballots", 60, 3600, "You can vote at most 60 times an hour in one campaign.")
EFFECTS: dict[Motion, str] = {
    "pause": "If more than half agree, the clock stops until the players or the GM start it again.",
    "resume": "If more than half agree, the clock starts again.",
    "end": "If all agree, the game ends at once with no winner, and its secrets open as at any ending.",
}


class Vote(Model):
    """`seats` are those that were at the table when it was called, and any that have voted since."""

    motion: Motion
    called: datetime
    seats: list[str]
    ballots: dict[str, bool] = {}

    @property
    def lapses(self) -> datetime:
        return self.called + OPEN_FOR

    @property
    def effect(self) -> str:
        return EFFECTS[self.motion]

    def voters(self, seats: Sequence[Seat]) -> list[Seat]:
        return [seat for seat in seats if seat.key in self.seats and has_a_vote(seat)]

    def needed(self, seats: Sequence[Seat]) -> int:
        """An ending takes away everyone's chance to win, so it needs everyone."""
        voters = len(self.voters(seats))
        return voters if self.motion == "end" else voters // 2 + 1

    def side(self, seats: Sequence[Seat], agrees: bool | None) -> list[Seat]:
        """Those for it, those against it, or with None those who haven't said."""
        return [seat for seat in self.voters(seats) if self.ballots.get(seat.key) is agrees]


def has_a_vote(seat: Seat | None) -> bool:
    return seat is not None and seat.person_id is not None and not seat.retired


def why_not(campaign: Campaign, motion: Motion) -> str:
    if campaign.parent_id:
        return "A battle has no votes of its own. Call one in its campaign."
    if campaign.status not in (Status.RUNNING, Status.PAUSED):
        return "A vote can be held only while the game is being played."
    if motion == "pause" and campaign.paused_at:
        return "The game is already paused."
    if motion == "resume" and not campaign.paused_at:
        return "The game isn’t paused."
    if motion == "resume" and campaign.gm_id and campaign.paused_at != campaign.paused_by_players:
        return "The players didn’t pause the game, so it is for the GM to resume."
    return ""


def open_vote(campaign: Campaign) -> Vote | None:
    if campaign.vote is None:
        return None
    vote = Vote.model_validate(campaign.vote)
    return vote if timezone.now() < vote.lapses and not why_not(campaign, vote.motion) else None


def cast(draft: Draft, actor: Actor, motion: Motion, agrees: bool, called: datetime | None = None) -> str:
    """Vote, and say how things stand. A first vote in favour calls it.

    With `called`, this answers only the vote that was called then, and never calls another.
    """
    assert actor.person
    seat, vote = draft.seat_of(actor.person), open_vote(draft.campaign)
    if seat is None or not has_a_vote(seat):
        raise Refused("Only the players who are still in the game have a vote.")
    if reason := why_not(draft.campaign, motion):
        raise Refused(reason)
    if (called and (vote is None or vote.called != called)) or (vote is None and not agrees):
        raise Refused("That vote has closed.")
    if vote and vote.motion != motion:
        raise Refused(f"A vote to {vote.motion} the game is open, and must be settled first.")
    if vote and vote.ballots.get(seat.key) is agrees:
        return _standing(draft, vote)
    is_new = vote is None
    (CALLS if is_new else BALLOTS).spend((draft.campaign.pk, actor.person.pk))
    if vote is None:
        at_the_table = [each.key for each in draft.seats if has_a_vote(each) and not each.away]
        vote = Vote(motion=motion, called=draft.now, seats=at_the_table)
        draft.note(actor, f"{seat.name} calls a vote to {motion} the game.")
    else:
        draft.note(actor, f"{seat.name} votes {'to' if agrees else 'not to'} {motion} the game.")
    vote.seats = list(dict.fromkeys([*vote.seats, seat.key]))
    vote.ballots[seat.key] = agrees
    draft.campaign.vote = vote.model_dump(mode="json")
    if result := count(draft, actor):
        return result
    if is_new:
        _ask_the_others(draft, actor.person, seat, vote)
    return _standing(draft, vote)


def count(draft: Draft, actor: Actor) -> str:
    """Carry out or drop the open vote if it is decided, and say how it went."""
    campaign, vote = draft.campaign, open_vote(draft.campaign)
    if vote is None:
        return ""
    ayes, silent, needed = vote.side(draft.seats, True), vote.side(draft.seats, None), vote.needed(draft.seats)
    if not ayes or len(ayes) + len(silent) < needed:
        return _drop(draft, actor, f"The vote to {vote.motion} the game has failed.")
    if len(ayes) < needed:
        return ""
    campaign.vote, news = None, f"The players have voted to {vote.motion} the game."
    if vote.motion == "end":
        # Every member is sent the result, as at any ending.
        draft.game.call_off()
        draft.write(actor)
        return news
    if vote.motion == "pause":
        pause_for_players(draft, actor, news)
        news += " They can vote to resume it, or the GM can resume it."
    else:
        clock.resume(draft, actor, news)
    _tell_the_others(draft, actor.person, f"The game is {vote.motion}d", news)
    return news


def pause_for_players(draft: Draft, actor: Actor, reason: str) -> None:
    """A pause that a vote can end."""
    if not draft.campaign.paused_at:
        clock.pause(draft, actor, reason)
        draft.campaign.paused_by_players = draft.campaign.paused_at


def overrule(draft: Draft, gm: Actor) -> str:
    vote = open_vote(draft.campaign)
    if vote is None:
        raise Refused("That vote has closed.")
    return _drop(draft, gm, f"The GM has called off the vote to {vote.motion} the game.")


def _drop(draft: Draft, actor: Actor, news: str) -> str:
    draft.campaign.vote = None
    draft.note(actor, news)
    _tell_the_others(draft, actor.person, "The vote has closed", news)
    return news


def _standing(draft: Draft, vote: Vote) -> str:
    ayes, silent = vote.side(draft.seats, True), listed(seat.name for seat in vote.side(draft.seats, None))
    tally = f"{len(ayes)} of the {vote.needed(draft.seats)} votes that it needs"
    return f"Your vote is counted. The vote to {vote.motion} the game has {tally}, and waits for {silent}."


def _ask_the_others(draft: Draft, caller: Person, seat: Seat, vote: Vote) -> None:
    page = server.absolute(reverse("members:vote", args=[draft.campaign.pk]))
    news = f"{seat.name} calls a vote to {vote.motion} the game. {vote.effect} It is open for {OPEN_FOR.days} days."
    by_mail = ", or reply “vote yes” or “vote no”" if server.reply_address() else ""
    voters = {each.person_id for each in draft.seats if has_a_vote(each)}
    for person in voters.union(gm_ids(draft.campaign)):
        if person and person != caller.pk:
            how = f"Vote at {page}{by_mail}." if person in voters else f"As GM, you can call it off at {page}"
            notices.tell(draft, person, "vote", f"A vote to {vote.motion} the game", f"{news} {how}")


def _tell_the_others(draft: Draft, doer: Person | None, subject: str, text: str) -> None:
    """It takes the place of a call to vote that hasn't gone yet."""
    for person in {seat.person_id for seat in draft.seats}.union(gm_ids(draft.campaign)):
        if person and not (doer and person == doer.pk):
            notices.tell(draft, person, "vote", subject, text)
