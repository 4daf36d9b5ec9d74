"""Who may read a thread. It is worked out afresh from the seats, so a thread goes with its seat to a substitute."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.utils.text import get_text_list

from accounts.models import Person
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
    pairs = members.values_list("person", "campaign__gm")
    return [person for person, gm in pairs if admits(thread, seats.get(person), person == gm)]


def may_read(thread: Thread, person: Person) -> bool:
    return person.pk in readers(thread)


def readable(threads: Iterable[Thread], visit: Visit) -> list[Thread]:
    return [thread for thread in threads if admits(thread, visit.seat, visit.is_gm)]


def seats_in(thread: Thread, seats: Sequence[Seat], gm: UUID | None) -> list[Seat]:
    return [seat for seat in seats if admits(thread, seat, gm is not None and seat.person_id == gm)]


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
    gm = visit.campaign.gm_id
    seats = seats_in(thread, visit.seats, gm)
    names = [f"{seat.name} (the GM)" if gm and seat.person_id == gm else seat.name for seat in seats]
    names += ["the GM"] * (GM in thread.keys and all(seat.person_id != gm for seat in seats))
    listed = get_text_list([*names], "and")
    if thread.side:
        return f"Only the side {thread.side} can read this: {listed}, and whoever joins it later."
    return f"Only {listed} can read this, and any substitute who takes one of their seats."
