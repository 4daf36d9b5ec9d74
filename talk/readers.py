"""Who may read a thread. It is worked out afresh from the seats, so a thread goes with its seat to a substitute."""

from collections.abc import Collection, Iterable, Sequence
from uuid import UUID

from django.db.models import QuerySet
from django.utils.text import get_text_list

from accounts.models import Person
from campaigns.audiences import possible_readers
from campaigns.gms import gm_ids
from campaigns.models import Member, Seat
from campaigns.visit import Visit
from tabletop.seats import GM
from talk.models import Post, Thread, Whisper


def admits(thread: Thread, seat: Seat | None, is_gm: bool) -> bool:
    """The one rule, for a member of the thread's campaign."""
    if thread.is_public or (is_gm and GM in thread.keys):
        return True
    return seat is not None and (seat.side == thread.side if thread.side else seat.key in thread.keys)


def unseen(thread: Thread, keys: Collection[str]) -> int:
    """How many posts went before a reader with these keys was brought in, and weren't shown to them."""
    return min((thread.since.get(key, 0) for key in keys if key in thread.keys), default=0)


def overhears(whisper: Whisper, keys: Collection[str]) -> bool:
    """For someone who may read its post. A GM who plays is someone's rival, so hears only what their seat does."""
    own = next((key for key in keys if key != GM), GM if keys else "")
    return bool(own) and (own == whisper.post.writer or own in whisper.keys)


def keys_of(seat: Seat | None, is_gm: bool) -> list[str]:
    keys = [seat.key] if seat else []
    return [*keys, GM] if is_gm else keys


def keys_by_reader(thread: Thread) -> dict[UUID, list[str]]:
    """The accounts that may read the thread now, each with its seat's key and perhaps GM."""
    members = possible_readers(thread.campaign_id)
    return {person: keys_of(seat, is_gm) for person, seat, is_gm in members if admits(thread, seat, is_gm)}


def readers(thread: Thread) -> list[UUID]:
    """The accounts that may read the thread now."""
    return list(keys_by_reader(thread))


def may_read(thread: Thread, person: Person) -> bool:
    return person.pk in readers(thread)


def readable(threads: Iterable[Thread], visit: Visit) -> list[Thread]:
    return [thread for thread in threads if admits(thread, visit.seat, visit.is_gm)]


def posts_for(thread: Thread, visit: Visit) -> QuerySet[Post]:
    if not admits(thread, visit.seat, visit.is_gm):
        return thread.posts.none()
    return thread.posts.filter(number__gt=unseen(thread, visit.answers_for))


def may_read_post(post: Post, visit: Visit) -> bool:
    return admits(post.thread, visit.seat, visit.is_gm) and post.number > unseen(post.thread, visit.answers_for)


def cast_of(thread: Thread, visit: Visit) -> dict[str, str]:
    """The keys and names of those who can write in the thread. Seats get keys when play starts."""
    cast = {seat.key: seat.name for seat in visit.seats if seat.key and admits(thread, seat, is_gm=False)}
    return cast | {GM: "The GM"} if admits(thread, None, is_gm=True) else cast


def names_of(keys: Collection[str], visit: Visit) -> str:
    """As in "Bob and the GM"."""
    seats = visit.seats_by_key
    names = [seats[key].name for key in keys if key in seats]
    return str(get_text_list([*names, "the GM"] if GM in keys else [*names], "and"))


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
    now = f"Only {listed} can read this, and any substitute who takes one of their seats.{later}"
    return f"{now} {_may_bring_in(thread, visit)}".strip()


def _may_bring_in(thread: Thread, visit: Visit) -> str:
    runners = [key for key in thread.keys if key in (thread.starter, GM)]
    names = names_of(runners, visit)
    return f"Others can be brought in by {names}, and shown what went before." if names else ""
