"""Finding and starting threads."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.limits import Limit
from accounts.models import Person
from campaigns import hooks
from campaigns.audiences import SIDE
from campaigns.change import unrevised
from campaigns.draft import Draft
from campaigns.journal import EVERYONE
from campaigns.lobby import Refused
from campaigns.visit import Visit
from tabletop.fields import tidy_text
from tabletop.seats import GM
from talk.models import LONGEST_TITLE, Post, Thread, slug_of
from talk.readers import may_read, posts_for, readable, readers
from talk.unread import Listed, note_change, threads_of

TABLE = slug_of(EVERYONE, "")
SPECTATORS = "Spectators can read the talk, but can't join in."
STARTS = Limit("threads", 20, 60, "You can start at most 20 threads a minute.")


def thread_for(visit: Visit, audience: str = EVERYONE, title: str = "") -> Thread:
    """The thread of these readers and this title. A new one isn't saved until its first post.

    One whose cast has changed is passed over: what is meant for the old cast mustn't reach the new.
    """
    title = tidy_text(title)
    if len(title) > LONGEST_TITLE:
        raise Refused(f"A title can have at most {LONGEST_TITLE} characters.")
    taken = 0
    while True:
        slug = slug_of(audience, title, taken)
        found = Thread.objects.filter(campaign=visit.campaign, slug=slug).first()
        if found is None:
            starter = "" if slug == TABLE else next(iter(visit.answers_for), "")
            return Thread(campaign=visit.campaign, slug=slug, audience=audience, title=title, starter=starter)
        if not found.recast and found.audience == audience:
            return found
        taken += 1


def found_by(visit: Visit, slug: str) -> Thread:
    """Raises `Http404` alike for a thread that doesn't exist and for one that the reader may not read."""
    if slug == TABLE:
        return thread_for(visit)
    if slug.isascii() and slug.isalnum():
        for thread in readable(visit.campaign.threads.filter(slug=slug), visit):
            return thread
    raise Http404


def post_found_by(visit: Visit, slug: str, number: int) -> Post:
    """Raises `Http404` as `found_by` does, and for a line that only says what happened to the thread."""
    return get_object_or_404(posts_for(found_by(visit, slug), visit), number=number, event="")


@contextmanager
def held(thread: Thread, person: Person) -> Iterator[tuple[Draft, Thread]]:
    """The thread as it is now, saved, with its campaign locked so that no seat or cast changes meanwhile.

    The draft is never committed. Raises `Http404` for someone who can't read the thread.
    """
    with unrevised(thread.campaign_id) as draft:
        begun = {name: getattr(thread, name) for name in ("id", "audience", "title", "starter")}
        thread = Thread.objects.get_or_create(campaign=draft.campaign, slug=thread.slug, defaults=begun)[0]
        if not may_read(thread, person):
            raise Http404
        yield draft, thread


def start(visit: Visit, audience: str, title: str) -> Thread:
    """Saves a thread that has no post yet."""
    if not visit.answers_for:
        raise Refused(SPECTATORS)
    if reason := hooks.why_no_writing(visit.campaign, visit.person):
        raise Refused(reason)
    thread = thread_for(visit, audience, title)
    if thread._state.adding:
        STARTS.spend(visit.person.pk)
    with held(thread, visit.person) as (_, saved):
        if thread._state.adding:
            note_change(saved, readers(saved))
    return saved


def my_side(visit: Visit) -> str | None:
    """The audience of the reader's side, if anyone else is on it."""
    mine = visit.seat
    if mine and mine.side and any(seat.side == mine.side and seat != mine for seat in visit.seats):
        return SIDE + mine.side


def correspondents(visit: Visit) -> dict[str, str]:
    """The keys and names of those with whom the reader can start a private thread. Seats get keys when play starts."""
    if not visit.campaign.started:
        return {}
    names = {seat.key: seat.name for seat in visit.seats if seat != visit.seat and not seat.bot}
    return names if visit.is_gm else names | {GM: "The GM"}


def between(visit: Visit, others: Collection[str]) -> str:
    """The audience of the reader and some of their `correspondents`."""
    return " ".join(sorted({visit.seat.key if visit.seat else GM, *others}))


def audience_of(visit: Visit, keys: Collection[str]) -> str:
    """As `between`, for keys that haven't been checked."""
    if not visit.campaign.started:
        raise Refused("Private threads can be started once the campaign has.")
    for key in keys:
        if key != GM and key not in visit.seats_by_key:
            raise Refused(f"“{tidy_text(key[:20])}” is neither a seat's key nor “{GM}”.")
    return between(visit, keys)


def listed(visit: Visit) -> list[Listed]:
    """The table, then the pinned, the open and the closed threads, each with the latest to be written in first."""
    found = threads_of(visit)
    if not any(each.thread.is_the_table for each in found):
        found.append(Listed(thread_for(visit), "The table", 0))
    return sorted(found, key=lambda each: (not each.thread.is_the_table, not each.thread.pinned, each.thread.closed))
