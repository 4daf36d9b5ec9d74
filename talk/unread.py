"""What each person has yet to read."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import Person
from accounts.quick_queries import prepared
from campaigns import push
from campaigns.models import Member, Seat, Status
from campaigns.visit import Visit
from talk.models import Bookmark, Post, Thread
from talk.readers import admits, title_of, unseen


@dataclass(frozen=True)
class Listed:
    """A thread as one of its readers sees it in a list."""

    thread: Thread
    title: str
    unread: int
    awaited: bool = False


def read_of(thread: Thread, person: Person) -> int:
    return Bookmark.objects.filter(thread=thread.pk, person=person).values_list("read", flat=True).first() or 0


def is_unread(post: Post, person: Person) -> bool:
    return read_of(post.thread, person) < post.number


def mark_read(thread: Thread, person: Person, number: int) -> None:
    Bookmark.objects.bulk_create([Bookmark(thread=thread, person=person)], ignore_conflicts=True)
    Bookmark.objects.filter(thread=thread, person=person, read__lt=number).update(read=number)


def note_change(thread: Thread, people: Collection[UUID], weight: int = 1) -> None:
    """For anything but a new post. The open pages of these people, and of nobody else, fetch themselves."""
    Bookmark.objects.bulk_create([Bookmark(thread=thread, person_id=each) for each in people], ignore_conflicts=True)
    Bookmark.objects.filter(thread=thread, person__in=people).update(changes=F("changes") + weight)
    transaction.on_commit(lambda: push.nudge(thread.campaign_id, people))


def _bookmarked(column: str, person_id: UUID) -> Coalesce:
    return Coalesce(Subquery(Bookmark.objects.filter(thread=OuterRef("pk"), person=person_id).values(column)), 0)


def _with_read(threads: QuerySet[Thread], person_id: UUID) -> QuerySet[Any]:
    return threads.annotate(read=_bookmarked("read", person_id)).order_by("-latest")


@prepared
def _in_campaign(campaign_id: UUID, person_id: UUID) -> QuerySet[Any]:
    return _with_read(Thread.objects.filter(campaign=campaign_id), person_id)


def _listed(threads: list[Any], visit: Visit) -> list[Listed]:
    """Each of `threads` has the number `read`."""
    keys = visit.answers_for
    return [
        Listed(
            thread,
            title_of(thread, visit),
            unread=thread.length - max(thread.read, unseen(thread, keys)),
            awaited=any(key in keys for key in thread.waiting.split()),
        )
        for thread in threads
        if thread.campaign_id == visit.campaign.pk and admits(thread, visit.seat, visit.is_gm)
    ]


def threads_of(visit: Visit) -> list[Listed]:
    """The latest to be written in comes first."""
    return _listed(_in_campaign(visit.campaign.pk, visit.person.pk), visit)


def unread_count(visit: Visit) -> int:
    return sum(each.unread for each in threads_of(visit))


@prepared
def _lively(person_id: UUID) -> QuerySet[Any]:
    theirs = Member.objects.filter(person=person_id).values("campaign")
    threads = _with_read(Thread.objects.filter(campaign__in=theirs), person_id)
    open_pins = Q(pinned=True, closed=False) & ~Q(campaign__status=Status.FINISHED)
    return threads.filter(Q(length__gt=F("read")) | ~Q(waiting="") | open_pins)


@prepared
def _memberships(person_id: UUID, campaigns: list[UUID]) -> QuerySet[Member]:
    members = Member.objects.filter(person=person_id, campaign__in=campaigns)
    return members.select_related("campaign").defer("campaign__snapshot")


def for_home(person: Person) -> dict[str, list[tuple[Visit, Listed]]]:
    """Across all of someone's campaigns: the threads that wait for them, and the others that are unread or pinned."""
    lively = _lively(person.pk)
    talking = list({thread.campaign_id for thread in lively})
    visits = [Visit(member, person) for member in _memberships(person.pk, talking)] if talking else []
    found = [(visit, each) for visit in visits for each in _listed(lively, visit)]
    found.sort(key=lambda pair: pair[1].thread.latest, reverse=True)
    rest = [(visit, each) for visit, each in found if not each.awaited]
    return {
        "awaited": [(visit, each) for visit, each in found if each.awaited],
        "unread": [(visit, each) for visit, each in rest if each.unread],
        "pinned": [(visit, each) for visit, each in rest if not each.unread and _is_pinned(each.thread, visit)],
    }


def _is_pinned(thread: Thread, visit: Visit) -> bool:
    return thread.pinned and not thread.closed and visit.campaign.status != Status.FINISHED


@prepared
def _with_is_gm(campaign_id: UUID, person_id: UUID) -> QuerySet[Any]:
    as_gm = Member.objects.filter(Q(co_gm=True) | Q(campaign__gm=person_id), campaign=campaign_id, person=person_id)
    threads = Thread.objects.filter(campaign=campaign_id)
    return threads.annotate(is_gm=Exists(as_gm), changes=_bookmarked("changes", person_id))


def posts_heard(campaign_id: UUID, person_id: UUID) -> int:
    """How many posts and other changes a member may know of. An open page fetches itself again when this grows."""
    threads = _with_is_gm(campaign_id, person_id)
    all_public = all(thread.is_public for thread in threads)
    seat = None if all_public else Seat.objects.filter(campaign=campaign_id, person=person_id).first()
    posts = sum(thread.length for thread in threads if admits(thread, seat, thread.is_gm))
    return int(posts + sum(thread.changes for thread in threads))
