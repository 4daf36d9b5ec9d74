"""Changing who sits in a seat once play has begun. Each of these needs a draft under its lock."""

from django.db import transaction

from accounts.models import Person
from campaigns import clock, notices, push
from campaigns.clock.due import everyone_is_away
from campaigns.clock.waiting_again import give_a_whole_turn, wait_for_substitute
from campaigns.draft import Actor, Draft
from campaigns.gms import gm_ids
from campaigns.lobby import PART_OF_ANOTHER, Refused
from campaigns.models import Invitation, Member, Seat, Status


def why_not(draft: Draft, seat: Seat) -> str:
    if draft.campaign.parent_id:
        return PART_OF_ANOTHER
    if draft.campaign.status not in (Status.RUNNING, Status.PAUSED):
        return "A seat can change hands only while the game is being played."
    return f"{seat.name} is out of the game." if seat.retired else ""


def invite(draft: Draft, seat: Seat) -> Invitation:
    """A link that works once. Whoever has the seat plays on until it is used."""
    if reason := why_not(draft, seat):
        raise Refused(reason)
    withdraw_invitation(seat)
    return Invitation.objects.create(campaign=draft.campaign, plays=True, seat=seat, replaces=True)


def withdraw_invitation(seat: Seat) -> None:
    Invitation.objects.filter(seat=seat).delete()


def seat_person(draft: Draft, seat: Seat, person: Person, own_orders: bool = False) -> None:
    """`person` must already be a member. With `own_orders`, whatever the seat has sealed is theirs, and stands."""
    withdraw_invitation(seat)
    news = f"{person.name} takes the seat of {seat.name}."
    _hand_over(draft, seat, person, Actor("web", person), news, own_orders)
    notices.notify(draft, person.pk, "briefing")


def give_to_person(draft: Draft, seat: Seat, person: Person, gm: Actor) -> None:
    """The GM seats a member, who has followed no link."""
    if reason := why_not(draft, seat):
        raise Refused(reason)
    withdraw_invitation(seat)
    _hand_over(draft, seat, person, gm, f"The GM handed the seat of {seat.name} to {person.name}.")
    notices.notify(draft, person.pk, "briefing", seated_by=gm.person.name if gm.person else "The GM")


def seat_bot(draft: Draft, seat: Seat, gm: Actor) -> None:
    if reason := why_not(draft, seat):
        raise Refused(reason)
    if not seat.bot:
        _hand_over(draft, seat, None, gm, f"The GM handed the seat of {seat.name} to a bot.")


def vacate(draft: Draft, seat: Seat, player: Actor, news: str) -> None:
    """The seat's own player gives it to a bot. They stay a member, and aren't written to."""
    seat.person = None
    _hand_over(draft, seat, None, player, news)


def _hand_over(
    draft: Draft, seat: Seat, person: Person | None, actor: Actor, news: str, own_orders: bool = False
) -> None:
    if seat.person_id and seat.person_id not in gm_ids(draft.campaign):
        _dismiss(draft, seat, news)
    seat.person, seat.bot = person, person is None
    seat.standing_orders, seat.practised = "", []
    seat.forgive()
    _void_ballot(draft, seat)
    draft.forget_members()
    draft.note(actor, news)
    clock.follow_settings(draft)
    if person and not own_orders:
        wait_for_substitute(draft, seat)
    elif person or draft.campaign.paused_by_clock:
        # A bot needs no time, but while the clock is stopped its decision mustn't stand as overdue.
        give_a_whole_turn(draft, [each for each in draft.prompts.values() if each.seat == seat.key and each.awaited])
    if not everyone_is_away(draft):
        clock.go_on_if_able(draft, actor, "The campaign goes on.")


def _void_ballot(draft: Draft, seat: Seat) -> None:
    if vote := draft.campaign.vote:
        ballots = {key: agrees for key, agrees in vote["ballots"].items() if key != seat.key}
        draft.campaign.vote = vote | {"ballots": ballots}


def _dismiss(draft: Draft, seat: Seat, news: str) -> None:
    campaign, person = draft.campaign, seat.person_id
    assert person is not None
    Member.objects.filter(campaign=campaign, person=person).delete()
    notices.cancel_for(campaign, person)
    text = f"{news} You no longer have a place in {campaign.name}, and will get no more letters about it."
    notices.tell(draft, person, "replaced", "Your seat has been handed on", text)
    # Their socket then finds that they are no longer a member, and closes.
    transaction.on_commit(lambda: push.nudge(campaign.pk, [person]))
