"""The library in an export, in a person's own data, and when an account is deleted."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F

from accounts.models import Person
from archives.container import BadFile
from archives.shapes import PageLine
from campaigns.journal import EVERYONE
from campaigns.models import Campaign
from campaigns.visit import Visit
from library import editing, reading
from library.models import Page, Version

CONTENT = {"title", "kind", "text", "portrait", "audience"}


def read_pages(campaign: Campaign, private: bool) -> Iterator[PageLine]:
    """A member's copy has only the pages for everyone, as they stand and without their GM-only sections."""
    pages = campaign.pages.all() if private else campaign.pages.filter(audience=EVERYONE)
    # No account travels, so a GM who plays finds their pages again by their seat.
    seats = {seat.person_id: seat.key for seat in campaign.seats.exclude(person=None)}
    for page in pages.order_by("slug").iterator(chunk_size=20):
        seat = seats.get(page.author_id, page.seat) if page.by_gm and private else page.seat
        own = {"id": page.slug, "seat": seat, "by_gm": page.by_gm, "readers_edit": page.readers_edit}
        if private:
            versions = page.versions.order_by("number").values(*CONTENT, "name", "at").iterator(chunk_size=20)
            yield from (PageLine.model_validate({**own, **version}) for version in versions)
        else:
            last = reading.versions_read_by([reading.Reader()], page)[-1]
            content = {name: getattr(last, name) for name in (*CONTENT - {"text"}, "name", "at")}
            yield PageLine.model_validate({**own, **content, "text": page.open_text})


def write_pages(campaign: Campaign, lines: list[PageLine]) -> None:
    seats = {seat.key for seat in campaign.seats.all()}
    for line in lines:
        if not line.by_gm and (not line.seat or line.seat not in seats):
            raise BadFile(f"The page “{line.title}” is from a seat that the campaign doesn’t have.")
        page = campaign.pages.filter(slug=line.id).first() or Page(campaign=campaign, slug=line.id, created=line.at)
        for name in (*CONTENT, "seat", "by_gm", "readers_edit"):
            setattr(page, name, getattr(line, name))
        page.changed = line.at
        editing.add_version(page, name=line.name)


def written_by(person: Person) -> Iterator[Any]:
    versions = Version.objects.filter(author=person).order_by("at")
    return versions.values("at", "title", "text", campaign=F("page__campaign")).iterator(chunk_size=20)


def read_by(visit: Visit) -> Iterator[dict[str, str]]:
    for page in reading.pages(visit).iterator(chunk_size=20):
        yield {"title": page.title, "kind": page.kind, "text": reading.text_for(visit, page)}


def unsign(person: Person, name: str, erased: str | None) -> None:
    """With `erased`, that stands for the text of each version that they saved, and of a page whose last one it is."""
    versions = Version.objects.filter(author=person)
    versions.update(name=name)
    if erased is not None:
        blank = {"text": erased, "open_text": erased, "portrait": ""}
        last_theirs = versions.filter(number=F("page__version")).values("page")
        # The digests stay, or a reader's list of versions would change.
        versions.update(**blank)
        for page in Page.objects.filter(pk__in=last_theirs):
            page.text, page.portrait = erased, ""
            editing.add_version(page, name=name)
