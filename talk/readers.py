"""Who may read a thread. It is worked out afresh from the seats, so a thread goes with its seat to a substitute."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.utils.text import get_text_list

from accounts.models import Person
from campaigns.gms import gm_ids
from campaigns.models import Member, Seat
from campaigns.visit import Visit
from tabletop.seats import GM
from talk.models import Thread


def admits(thread: Thread, seat: Seat | None, is_gm: bool) -> bool:
    """The one rule, for a member of the thread's campaign."""
    if thread.is_public or (is_gm and GM in thread.keys):
        return True
    return seat is not None and (seat.side == thread.side if thread.side else seat.key in thread.keys)


def readers(thread: Thread) -> list[UUID]:
    """The accounts that may read the thread now."""
    seats = {seat.person_id: seat for seat in Seat.objects.filter(campaign=thread.campaign_id)}
    members = Member.objects.filter(campaign=thread.campaign_id, person__is_active=True)
    rows = members.values_list("person", "campaign__gm", "co_gm")
    return [person for person, gm, co_gm in rows if admits(thread, seats.get(person), co_gm or person == gm)]


def may_read(thread: Thread, person: Person) -> bool:
    return person.pk in readers(thread)


def readable(threads: Iterable[Thread], visit: Visit) -> list[Thread]:
    return [thread for thread in threads if admits(thread, visit.seat, visit.is_gm)]


def seats_in(thread: Thread, seats: Sequence[Seat], gm: UUID | None) -> list[Seat]:
    co_gms = Member.objects.filter(campaign=thread.campaign_id, co_gm=True).values_list("person", flat=True)
    gms = {gm, *co_gms} - {None}
    return [seat for seat in seats if admits(thread, seat, seat.person_id in gms)]


def title_of(thread: Thread, visit: Visit) -> str:
    """What the thread is called, for one of its readers."""
    if thread.title or thread.is_public:
        return thread.title or "The table"
    if thread.side:
        return f"Your side: {thread.side}"
    others = [seat.name for seat in visit.seats if seat.key in thread.keys and seat != visit.seat]
    others += ["the GM"] * (GM in thread.keys and not visit.is_gm)
    return f"With {get_text_list([*others], 'and')}" if others else "Your notes"


def who_can_read(thread: Thread, visit: Visit) -> str:
    """A sentence or two for the head of a page or a letter."""
    if thread.is_public:
        return "Everyone in the campaign can read this, spectators too."
    gm, gms = visit.campaign.gm_id, gm_ids(visit.campaign)
    seats = seats_in(thread, visit.seats, gm)
    roles = {person: " (the GM)" if person == gm else " (a co-GM)" for person in gms}
    names = [seat.name + roles.get(seat.person_id, "") if seat.person_id else seat.name for seat in seats]
    if GM in thread.keys:
        unseated = set(gms) - {seat.person_id for seat in seats}
        names += ["the GM"] * (gm is None or gm in unseated) + ["the co-GMs"] * bool(unseated - {gm})
    listed = get_text_list([*names], "and")
    if thread.side:
        return f"Only the side {thread.side} can read this: {listed}, and whoever joins it later."
    later = " So can whoever is made a GM later." * (GM in thread.keys)
    return f"Only {listed} can read this, and any substitute who takes one of their seats.{later}"
