"""A private scene goes in the chronicle only as far as everyone who wrote in it has agreed."""

from dataclasses import dataclass
from uuid import UUID

from django.urls import reverse

from accounts import server
from archives.leaving import NAMELESS
from archives.models import Agreement
from campaigns import notices
from campaigns.change import unrevised
from campaigns.draft import Draft
from campaigns.journal import EVERYONE
from campaigns.models import Campaign, Member
from campaigns.visit import Visit
from talk import readers
from talk.models import Thread


@dataclass(frozen=True)
class Writer:
    """`person` is None for someone who can no longer be asked."""

    person: UUID | None
    name: str


def writers_of(thread: Thread) -> list[Writer]:
    """An imported post has no account. Its writer is whoever now has both its place and its name."""
    posts = thread.posts.filter(event="")
    rows = posts.values_list("author", "name", "seat", "by_gm").distinct().order_by("name")
    writers = {}
    for author, name, seat, by_gm in rows:
        person = author or _claimant(thread.campaign, name, seat, by_gm)
        writers[person or name] = Writer(person, name)
    return list(writers.values())


def _claimant(campaign: Campaign, name: str, seat: str, by_gm: bool) -> UUID | None:
    sitter = campaign.seats.filter(key=seat).first() if seat else None
    person = sitter.person if sitter else campaign.gm if by_gm else None
    return person.pk if person and person.name == name != NAMELESS else None


def _agreed(thread: Thread) -> dict[UUID | None, int]:
    return dict(thread.agreements.values_list("person", "upto"))


def agreed_length(thread: Thread) -> int:
    """How many of its posts the book may hold."""
    if thread.is_public:
        return thread.length
    agreed = _agreed(thread)
    return min((agreed.get(writer.person, 0) for writer in writers_of(thread)), default=0) if agreed else 0


@dataclass(frozen=True)
class Choice:
    """A scene as one of its writers may know of it. `awaited` is None unless they can read all of it."""

    thread: Thread
    title: str
    agreed: bool
    has_grown: bool
    awaited: list[str] | None


def choices_for(visit: Visit) -> list[Choice]:
    choices = []
    for thread in visit.campaign.threads.exclude(audience=EVERYONE).order_by("title", "slug"):
        writers = writers_of(thread)
        if visit.person.pk in [writer.person for writer in writers]:
            agreed = _agreed(thread)
            own = agreed.get(visit.person.pk, 0)
            reads_it = readers.admits(thread, visit.seat, visit.is_gm)
            awaited = [writer.name for writer in writers if not agreed.get(writer.person)]
            reads_all = reads_it and not readers.unseen(thread, visit.answers_for)
            title = readers.title_of(thread, visit) if reads_it else thread.title or "A scene that you have left"
            has_grown = reads_it and 0 < own < thread.length
            choices.append(Choice(thread, title, own > 0, has_grown, awaited if reads_all else None))
    return choices


def agree(visit: Visit, thread: Thread) -> None:
    """The first to agree has the other writers asked, so each is asked once."""
    with unrevised(thread.campaign_id) as draft:
        is_first = not thread.agreements.exists()
        Agreement.objects.update_or_create(thread=thread, person=visit.person, defaults={"upto": thread.length})
        if is_first:
            _ask_the_others(draft, visit, thread)


def _ask_the_others(draft: Draft, visit: Visit, thread: Thread) -> None:
    page = server.absolute(reverse("chronicle-scenes", args=[thread.campaign_id]))
    text = f"A private scene that you wrote in can go in the chronicle, if all its writers agree. Choose at {page}"
    others = Member.objects.filter(campaign=thread.campaign_id).exclude(person=visit.person)
    asked = others.filter(person__in=[writer.person for writer in writers_of(thread) if writer.person])
    for person in asked.values_list("person", flat=True):
        notices.tell(draft, person, "chronicle", "May a scene of yours go in the chronicle?", text)


def take_back(visit: Visit, thread: Thread) -> None:
    thread.agreements.filter(person=visit.person).update(upto=0)
