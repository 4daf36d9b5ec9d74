"""Writing, changing, revealing and deleting pages. Each raises `Refused` or `Limited`, with words for the writer."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace

from django.http import Http404
from django.utils import timezone

from accounts.limits import Limit
from campaigns import hooks
from campaigns.change import lock_only
from campaigns.lobby import Refused
from campaigns.visit import Visit
from library import merging, reading, sections, telling
from library.models import Content, Kind, Page, Version
from pictures import showing
from pictures.errors import BadPicture
from pictures.models import Picture
from pictures.references import keys_in
from prose.parsing import name_key
from tabletop.fields import tidy_text

LONGEST_PAGE = 40_000
MOST_LINES = 2_000
MOST_PAGES_EACH = 500
SAVES = Limit("pages", 120, 3600, "You may save or reveal pages 120 times an hour.")
PICTURES = "page"
NO_SECTIONS = "A page that its readers can edit can’t have GM-only sections."
NOT_FROM_ITS_WRITER = (
    "The player who wrote this page reads its GM-only sections too, so you can’t add to them. "
    "Keep your own notes in a page of your own."
)


@dataclass(frozen=True)
class Wording:
    """What an edit can change."""

    title: str
    text: str = ""
    kind: str = Kind.OTHER
    portrait: str = ""


class Overtaken(Refused):
    """Someone else changed the page meanwhile, in a way that can't be put together with this change."""


def may_write(visit: Visit) -> bool:
    """A player's pages belong to their seat, which has no key until the game starts."""
    return visit.is_gm or bool(visit.seat and visit.seat.key)


def create(visit: Visit, wording: Wording, audience: str, key: str, readers_edit: bool = False) -> Page:
    """The same `key` from the same writer gives the first page again."""
    seat = visit.seat.key if visit.seat else ""
    slug = hashlib.sha256(ascii([seat, visit.is_gm, key]).encode()).hexdigest()[:20]
    if earlier := reading.find(visit, slug):
        return earlier
    page = Page(campaign=visit.campaign, slug=slug, author=visit.person, seat=seat, by_gm=visit.is_gm)
    page.audience, page.readers_edit = audience, readers_edit
    wording, pictures = _checked(visit, page, wording)
    with _locked(visit) as visit:
        if earlier := reading.find(visit, slug):
            return earlier
        if not may_write(visit) or visit.campaign.pages.filter(slug=slug).exists():
            raise Http404
        if visit.campaign.pages.filter(author=visit.person).count() >= MOST_PAGES_EACH:
            raise Refused(f"One person can have at most {MOST_PAGES_EACH} pages in a campaign.")
        _store(visit, page, wording, pictures)
        telling.tell_readers(visit, page)
    return page


def edit(visit: Visit, page: Page, wording: Wording, base: int, announce: bool = False) -> bool:
    """`base` is the version that the writer began from, by their own count. True if another's edit was merged in."""
    mine, pictures = _checked(visit, page, wording)
    wording = _merged(visit, page, mine, base)  # Comparing texts can be slow, so it holds no lock.
    if wording == wording_of(visit, page) and not announce:
        return wording != mine
    with _locked(visit) as visit:
        now = reading.find(visit, page.slug)
        if now is None or not reading.reader_of(visit).edits(now):
            raise Refused("You can no longer edit this page. Copy what you wrote, if you want to keep it.")
        if now.version != page.version:
            raise Overtaken("Someone else saved this page at the same moment.")
        if wording != wording_of(visit, now):
            _store(visit, now, wording, pictures)
        if announce:
            telling.tell_readers(visit, now, changed=True)
    return wording != mine


def reveal(visit: Visit, slug: str, audience: str, readers_edit: bool = False) -> int:
    """Sets who reads the page, and returns how many people are told of it."""
    SAVES.spend(visit.person.pk)
    with _locked(visit) as visit:
        page = _own(visit, slug)
        if readers_edit and sections.has_gm_sections(page.text):
            raise Refused(NO_SECTIONS)
        if (audience, readers_edit) == (page.audience, page.readers_edit):
            return 0
        before = telling.readers(page)
        page.audience, page.readers_edit = audience, readers_edit
        _store(visit, page, wording_of(visit, page), [])
        return telling.tell_readers(visit, page, but=before)


def delete(visit: Visit, slug: str) -> None:
    with _locked(visit) as visit:
        _own(visit, slug).delete()
        showing.forget(visit.campaign.pk, PICTURES, slug)


def wording_of(visit: Visit, page: Page, version: Version | None = None) -> Wording:
    content: Content = version or page
    return Wording(content.title, reading.text_for(visit, page, version), content.kind, content.portrait)


def open_digest(content: Content) -> str:
    shown = [content.title, content.kind, content.open_text, content.portrait]
    return hashlib.sha256(ascii([str(each) for each in shown]).encode()).hexdigest()


def add_version(page: Page, **signature: object) -> Version:
    """Saves the page as it stands, as its next version."""
    page.open_text = sections.without_gm_sections(page.text)
    page.version += 1
    page.save()
    content = {field.name: getattr(page, field.name) for field in Content._meta.fields}
    return page.versions.create(
        number=page.version, at=page.changed, open_digest=open_digest(page), **content, **signature
    )


@contextmanager
def _locked(visit: Visit) -> Iterator[Visit]:
    """Gives the writer's standing as it is under the lock, where no seat can change hands."""
    with lock_only(visit.campaign.pk):
        yield Visit.of(visit.campaign.pk, visit.person)


def _own(visit: Visit, slug: str) -> Page:
    page = reading.find(visit, slug)
    if page is None or not reading.reader_of(visit).owns(page):
        raise Http404
    return page


def _checked(visit: Visit, page: Page, wording: Wording) -> tuple[Wording, list[Picture]]:
    title, text = tidy_text(wording.title), tidy_text(wording.text, prose=True)
    if len(text) > LONGEST_PAGE or text.count("\n") >= MOST_LINES:
        raise Refused(f"A page can have at most {LONGEST_PAGE:,} characters, in {MOST_LINES:,} lines. Split it in two.")
    if not title or any(mark in title for mark in "[]|"):
        raise Refused("Give the page a title with no [, ] or | in it, so that it can be linked to.")
    if name_key(title) != name_key(page.title):
        for other in reading.listed(visit):
            if name_key(other.title) == name_key(title) and other.slug != page.slug:
                raise Refused(f"There is already a page called “{other.title}”.")
    sections.refuse_mistyped(text)
    if page.readers_edit and sections.has_gm_sections(text):
        raise Refused(NO_SECTIONS)
    if not reading.reader_of(visit).owns(page) and _adds_a_section(page, text):
        raise Refused(NOT_FROM_ITS_WRITER)
    try:
        pictures = showing.usable(visit, filter(None, [wording.portrait, *keys_in(text)]))
    except BadPicture as error:
        raise Refused(str(error)) from None
    SAVES.spend(visit.person.pk)
    return replace(wording, title=title, text=text), pictures


def _adds_a_section(page: Page, text: str) -> bool:
    """One from an earlier version isn't new: the edit may have begun from that."""
    written = sections.gm_sections(text)
    for earlier in page.versions.values_list("text", flat=True).iterator(chunk_size=20) if written else ():
        written -= sections.gm_sections(earlier)
    return bool(written)


def _merged(visit: Visit, page: Page, mine: Wording, base: int) -> Wording:
    versions = reading.versions_for(visit, page)
    theirs = wording_of(visit, page)
    if mine == theirs or base == len(versions):
        return mine
    if not 0 < base < len(versions):
        raise Overtaken("The page has changed since you began.")
    began = versions[base - 1]
    if reading.reader_of(visit).owns(page) and began.audience != page.audience:
        raise Overtaken("Who can read this page has changed since you began. Check that you still want to say this.")
    old = wording_of(visit, page, began)
    try:
        return Wording(
            merging.either(old.title, mine.title, theirs.title),
            merging.merged(old.text, mine.text, theirs.text),
            merging.either(old.kind, mine.kind, theirs.kind),
            merging.either(old.portrait, mine.portrait, theirs.portrait),
        )
    except merging.Clash:
        raise Overtaken(f"{versions[-1].name} changed the same part of this page while you were writing.") from None


def _check_blocks(visit: Visit, page: Page) -> None:
    """A player's page for chosen seats is a private message to them. A GM's handouts are part of the game."""
    if visit.is_gm or not (visit.seat and visit.seat.key == page.seat):
        return
    named = {seat.person_id: seat.name for seat in visit.seats if seat.person_id and seat.key in page.audience.split()}
    for person in hooks.blockers(visit.person, list(named)):
        raise Refused(f"Private pages from you are blocked by {named[person]}. Take them off its readers.")


def _store(visit: Visit, page: Page, wording: Wording, pictures: list[Picture]) -> None:
    if reason := hooks.why_no_writing(visit.campaign, visit.person):
        raise Refused(reason)
    _check_blocks(visit, page)
    for name, value in asdict(wording).items():
        setattr(page, name, value)
    page.changed = timezone.now()
    add_version(page, author=visit.person, name=visit.person.name)
    showing.show(pictures, PICTURES, page.slug)
