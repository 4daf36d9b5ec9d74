"""One reader's search. The index only suggests: each hit is read again from its source, by that source's own rule."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, islice

from django.db.models import Q
from django.urls import reverse

from accounts.quick_limits import QuickLimit
from campaigns import journal, story
from campaigns.views.journal import EVENTS_A_PAGE
from campaigns.visit import Visit
from library import reading as library
from search import indexing, matching, texts
from search.models import Source
from search.snippets import Piece, snippet
from search.words import Term, matches, terms_of
from tabletop.seats import GM
from talk import readers, reading
from talk.models import Post
from talk.reading import Seen

HITS_A_PAGE = 20
MOST_PAGES = 50
SEARCHES = QuickLimit("searches", 600, "You can search 600 times a minute.")


@dataclass(frozen=True)
class Hit:
    title: str
    path: str
    whole_text: str
    terms: list[Term]
    by: str = ""
    at: datetime | None = None
    markdown: bool = True

    @property
    def pieces(self) -> list[Piece]:
        return snippet(self.whole_text, self.terms, self.markdown)


@dataclass(frozen=True)
class Found:
    source: Source
    hits: list[Hit]
    more: bool


@dataclass(frozen=True)
class Results:
    """It isn't `complete` while a long history is still being indexed."""

    found: list[Found]
    complete: bool = True


def find(visit: Visit, query: str, only: str = "", page: int = 1) -> Results:
    """Raises `Refused` and `Limited`, whose words are for the reader."""
    terms = terms_of(query)
    if not terms:
        return Results([])
    SEARCHES.spend(visit.person.pk)
    complete = indexing.catch_up(visit.campaign)
    start, found = (max(1, min(page, MOST_PAGES)) - 1) * HITS_A_PAGE, []
    for source, hits_in in SOURCES.items():
        if only not in SOURCES or only == source:
            hits = list(islice(hits_in(visit, terms), start, start + HITS_A_PAGE + 1))
            found.append(Found(source, hits[:HITS_A_PAGE], more=len(hits) > HITS_A_PAGE and page < MOST_PAGES))
    return Results(found, complete)


def _told_to(keys: Iterable[str]) -> Q:
    told = Q(readers=" * ")
    for key in filter(None, keys):
        told |= Q(readers__contains=f" {key} ")
    return told


def _in_library(visit: Visit, terms: list[Term]) -> Iterator[Hit]:
    """Pages whose titles fit come first, and then by title."""
    batches = matching.batches(visit.campaign.pk, Source.LIBRARY, terms, Q())
    suggested = {document.page_id for batch in batches for document in batch}
    pages = [page for page in library.listed(visit) if page.pk in suggested] if suggested else []
    for page in sorted(pages, key=lambda page: (not matches(terms, page.title), page.title.casefold(), page.slug)):
        text = library.text_for(visit, page)
        if matches(terms, texts.of_page(page.title, text)):
            yield Hit(page.title, page.get_absolute_url(), texts.of_page("", text), terms, page.get_kind_display())


def _in_talk(visit: Visit, terms: list[Term]) -> Iterator[Hit]:
    threads = {thread.pk: thread for thread in readers.readable(visit.campaign.threads.all(), visit)}
    if not threads:
        return
    readable = Q(place__in=[thread.slug for thread in threads.values()]) & _told_to(visit.answers_for)
    last = None
    for batch in matching.batches(visit.campaign.pk, Source.TALK, terms, readable):
        posts = Post.objects.in_bulk([document.post_id for document in batch])
        for post in posts.values():
            post.thread = threads[post.thread_id]
        in_order = [posts[document.post_id] for document in batch if document.post_id in posts]
        for seen in reading.seen([post for post in in_order if readers.may_read_post(post, visit)], visit):
            # A post and its whispers make one hit.
            if seen.post != last:
                yield from islice(_in_post(seen, terms), 1)
            last = seen.post


def _in_post(seen: Seen, terms: list[Term]) -> Iterator[Hit]:
    post = seen.post
    parts = [(post.signature, texts.of_post(post))]
    parts += [(f"{post.signature}, whispering to {each.listeners}", each.whisper.words) for each in seen.whispers]
    for by, text in parts:
        if matches(terms, text):
            yield Hit(readers.title_of(post.thread, seen.visit), post.get_absolute_url(), text, terms, by, post.at)


def _in_journal(visit: Visit, terms: list[Term]) -> Iterator[Hit]:
    """What was undone is left out."""
    campaign, sight, undone = visit.campaign, visit.as_chosen().widest_sight, None
    readable = Q(number__lte=campaign.seq) & (Q() if GM in sight.viewers else _told_to(sight.viewers))
    for batch in matching.batches(campaign.pk, Source.JOURNAL, terms, readable):
        for seq, documents in groupby(batch, lambda document: document.number):
            undone = story.undone(campaign) if undone is None else undone
            body = journal.body_at(campaign, seq)
            if seq in undone and not body.note:
                continue
            shown = [sight.of(event) if event.seen_by(sight.viewers) else None for event in body.events]
            for document in documents:
                event = shown[document.part] if document.part < len(shown) else None
                if event and matches(terms, texts.of_event(event)):
                    path = _path_to(visit, seq, sum(each is not None for each in shown[: document.part]))
                    text, markdown = texts.of_event(event), event.prose_from is not None
                    yield Hit(event.phase or "The journal", path, text, terms, at=body.at, markdown=markdown)


def _path_to(visit: Visit, seq: int, place: int) -> str:
    page = f"&page={place // EVENTS_A_PAGE + 1}" if place >= EVENTS_A_PAGE else ""
    return f"{reverse('journal', args=[visit.campaign.pk])}?entry={seq}{page}"


SOURCES: dict[Source, Callable[[Visit, list[Term]], Iterator[Hit]]] = {
    Source.LIBRARY: _in_library,
    Source.TALK: _in_talk,
    Source.JOURNAL: _in_journal,
}
