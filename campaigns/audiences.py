"""Whom a thread or a page is for: `*`, or `side:` and a side, or the keys of seats with perhaps `gm`."""

from uuid import UUID

from campaigns.models import Member, Seat

SIDE = "side:"


def possible_readers(campaign_id: UUID) -> list[tuple[UUID, Seat | None, bool]]:
    """Each member who isn't suspended: their account, their seat, and whether they are a GM."""
    seats = {seat.person_id: seat for seat in Seat.objects.filter(campaign=campaign_id)}
    members = Member.objects.filter(campaign=campaign_id, person__is_active=True)
    rows = members.values_list("person", "campaign__gm", "co_gm")
    return [(person, seats.get(person), co_gm or person == gm) for person, gm, co_gm in rows]
