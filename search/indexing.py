"""Keeping the index. Nothing is indexed as it is written: a search first takes in what is new since the last one.

So no move or post pays for it, and what an earlier release stored, or an import brought, needs no step of its own.
"""

import heapq
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, islice
from uuid import UUID

from django.utils import timezone

from accounts import quick_queries
from accounts.models import Person
from campaigns import batches, jobs, journal
from campaigns.change import lock_only
from campaigns.models import Campaign, Job
from library.models import Page
from search import texts
from search.models import Document, Progress, Source
from search.words import indexed
from talk.models import Post

INDEX = "index"
ROWS_AT_ONCE = 200
# What is left after this long is done by a job, in turns of the same length.
SECONDS_A_TURN = 5.0


def catch_up(campaign: Campaign) -> bool:
    """Whether everything is now in the index."""
    if _take_a_turn(campaign):
        return True
    jobs.schedule([jobs.job(INDEX, campaign, "", timezone.now())])
    return False


def go_on(job: Job) -> datetime | None:
    return None if job.campaign is None or _take_a_turn(job.campaign) else timezone.now()


def _take_a_turn(campaign: Campaign) -> bool:
    began = rested = time.monotonic()
    rows = Progress.objects.filter(campaign=campaign).values_list("source", "place", "number")
    done = {(source, place): number for source, place, number in rows}
    for _ in chain(_pages(campaign), _posts(campaign, done), _entries(campaign, done)):
        if time.monotonic() - began > SECONDS_A_TURN:
            return False
        if time.monotonic() - rested > batches.LONGEST_RUN_SECONDS:
            batches.let_others_write()
            rested = time.monotonic()
    return True


@contextmanager
def _step(campaign: Campaign, source: Source, places: set[str]) -> Iterator[dict[str, int]]:
    """Gives how far each place has got, and saves what is made of that. The lock keeps out edits and other indexers."""
    with lock_only(campaign.pk):
        rows = Progress.objects.filter(campaign=campaign, source=source, place__in=places)
        reached = dict.fromkeys(places, 0) | dict(rows.values_list("place", "number"))
        yield reached
        quick_queries.insert(
            [Progress(campaign=campaign, source=source, place=place, number=n) for place, n in reached.items()],
            on_conflict="ON CONFLICT (campaign_id, source, place) DO UPDATE SET number = excluded.number",
        )


def _pages(campaign: Campaign) -> Iterator[None]:
    """Each page has two documents, which say what version they are of."""
    known = Document.objects.filter(campaign=campaign, source=Source.LIBRARY, part=0)
    versions = dict(known.values_list("page", "number"))
    for pk, version in campaign.pages.values_list("pk", "version"):
        if versions.get(pk) != version:
            with _step(campaign, Source.LIBRARY, set()):
                Document.objects.filter(page=pk).delete()
                for page in campaign.pages.filter(pk=pk):
                    Document.objects.bulk_create(
                        Document(
                            campaign=campaign,
                            source=Source.LIBRARY,
                            page=page,
                            number=page.version,
                            part=part,
                            words=indexed(texts.of_page(page.title, text)),
                        )
                        for part, text in enumerate([page.open_text, page.text])
                    )
            yield


def _posts(campaign: Campaign, done: dict[tuple[str, str], int]) -> Iterator[None]:
    """In the order of their writing, across all threads."""
    waiting: list[list[tuple[datetime, UUID, str]]] = []
    for pk, slug, length in campaign.threads.values_list("pk", "slug", "length"):
        if (reached := done.get((Source.TALK, slug), 0)) < length:
            later = Post.objects.filter(thread=pk, number__gt=reached).order_by("number")
            waiting.append([(at, post, slug) for at, post in later.values_list("at", "pk")])
    # Merged, not sorted, so that each thread stays in order even if the clock was once set back.
    in_order = heapq.merge(*waiting)
    while batch := list(islice(in_order, ROWS_AT_ONCE)):
        with _step(campaign, Source.TALK, {slug for _, _, slug in batch}) as progress:
            posts = Post.objects.prefetch_related("whispers").in_bulk([pk for _, pk, _ in batch])
            documents = []
            for _, pk, slug in batch:
                if pk in posts and posts[pk].number > progress[slug]:
                    progress[slug] = posts[pk].number
                    documents += _documents_of(posts[pk], campaign.pk, slug)
            quick_queries.insert(documents)
        yield


def _documents_of(post: Post, campaign_id: UUID, slug: str) -> list[Document]:
    parts = [(" * ", texts.of_post(post))]
    parts += [(f" {post.writer} {each.to} ", each.words) for each in post.whispers.all()]
    where = {"campaign_id": campaign_id, "source": Source.TALK, "place": slug, "number": post.number, "post": post}
    return [Document(part=n, readers=readers, words=indexed(text), **where) for n, (readers, text) in enumerate(parts)]


def follow_post(post: Post) -> None:
    """A post that has changed keeps its rows, and so its place in the order."""
    documents, rows = _documents_of(post, post.thread.campaign_id, post.thread.slug), Document.objects.filter(post=post)
    for document in documents:
        rows.filter(part=document.part).update(words=document.words)
    rows.filter(part__gte=len(documents)).delete()


def forget_pages_by(person: Person) -> None:
    """For someone whose words are being erased. What is left of those pages is indexed by the next search."""
    Document.objects.filter(page__in=Page.objects.filter(versions__author=person)).delete()


def _entries(campaign: Campaign, done: dict[tuple[str, str], int]) -> Iterator[None]:
    """The journal only grows, so it is read outside the lock. Whether an entry was undone is asked of each hit."""
    reached = done.get((Source.JOURNAL, ""), 0)
    if reached >= campaign.seq:
        return
    documents: list[Document] = []
    for seq, text in journal.rows_of(campaign.entries.filter(seq__gt=reached, seq__lte=campaign.seq), "body"):
        for part, event in enumerate(journal.open_body(campaign, text).events):
            readers = " * " if event.to is None else f" {' '.join(event.to)} "
            if words := indexed(texts.of_event(event)):
                where = {"campaign": campaign, "source": Source.JOURNAL, "number": seq, "part": part}
                documents.append(Document(readers=readers, words=words, **where))
        if len(documents) >= ROWS_AT_ONCE or seq == campaign.seq:
            with _step(campaign, Source.JOURNAL, {""}) as progress:
                quick_queries.insert([each for each in documents if each.number > progress[""]])
                progress[""] = max(progress[""], seq)
            documents = []
            yield
