"""Who may read a page. It is worked out afresh from the seats, so a page goes with its seat to a substitute.

"The GM" here is a GM with no seat. One who plays has their seat's pages and those they wrote, and no more.
"""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaigns.audiences import SIDE, possible_readers
from campaigns.journal import EVERYONE
from campaigns.models import Campaign, Seat
from campaigns.visit import Visit
from library.models import Content, Kind, Page, Version
from pictures.references import keys_in
from tabletop.seats import GM


@dataclass(frozen=True)
class Reader:
    """A member of the page's campaign. With no arguments, any spectator."""

    person: UUID | None = None
    seat: Seat | None = None
    is_gm: bool = False

    @property
    def is_the_gm(self) -> bool:
        return self.is_gm and self.seat is None

    def owns(self, page: Page) -> bool:
        from_own_seat = self.seat is not None and page.seat != "" and page.seat == self.seat.key
        if page.by_gm:
            return self.is_the_gm or (self.is_gm and (from_own_seat or page.author_id == self.person))
        return from_own_seat

    def is_among(self, audience: str) -> bool:
        if audience == EVERYONE:
            return True
        if audience.startswith(SIDE):
            return self.seat is not None and audience == SIDE + self.seat.side
        return self.seat.key in audience.split() if self.seat else self.is_gm and GM in audience.split()

    def reads(self, page: Page) -> bool:
        return self.owns(page) or self.is_among(page.audience)

    def reads_gm_sections(self, page: Page) -> bool:
        return self.owns(page) or (self.is_the_gm and self.reads(page))

    def edits(self, page: Page) -> bool:
        return self.reads_gm_sections(page) or (page.readers_edit and self.seat is not None and self.reads(page))


def reader_of(visit: Visit) -> Reader:
    return Reader(visit.person.pk, visit.seat, visit.is_gm)


def _eyes(visit: Visit) -> list[Reader]:
    """A GM who views the game as a seat reads only what both of them may."""
    return [reader_of(visit), reader_of(visit.own)]


def members(campaign: Campaign) -> list[Reader]:
    return [Reader(*each) for each in possible_readers(campaign.pk)]


def may_read(visit: Visit, page: Page) -> bool:
    return page.campaign_id == visit.campaign.pk and all(reader.reads(page) for reader in _eyes(visit))


def reads_gm_sections(visit: Visit, page: Page) -> bool:
    return may_read(visit, page) and all(reader.reads_gm_sections(page) for reader in _eyes(visit))


def listed(visit: Visit) -> list[Page]:
    """Every page that this reader may read, without its text. The GM's come first, and then the oldest."""
    every = visit.campaign.pages.defer("text", "open_text").order_by("-by_gm", "created")
    return [page for page in every if may_read(visit, page)]


def pages(visit: Visit) -> QuerySet[Page]:
    return Page.objects.filter(pk__in=[page.pk for page in listed(visit)]).order_by("title", "slug")


def find(visit: Visit, slug: str) -> Page | None:
    """None alike for a page that doesn't exist and for one that the reader may not read."""
    page = visit.campaign.pages.filter(slug=slug).first()
    return page if page and may_read(visit, page) else None


def text_for(visit: Visit, page: Page, version: Version | None = None) -> str:
    """The Markdown that this reader may read. `version` must be one of `versions_for` them."""
    content: Content = version or page
    if reads_gm_sections(visit, page):
        return content.text
    return content.open_text if may_read(visit, page) else ""


def names(visit: Visit) -> list[tuple[str, str]]:
    return [(page.title, page.get_absolute_url()) for page in listed(visit)]


def npcs(visit: Visit) -> list[Page]:
    """Those whom a GM can speak as."""
    found = [page for page in listed(visit) if page.kind == Kind.NPC] if visit.is_gm else []
    return sorted(found, key=lambda page: page.title.casefold())


def versions_for(visit: Visit, page: Page) -> list[Version]:
    return versions_read_by(_eyes(visit), page)


def versions_read_by(eyes: list[Reader], page: Page) -> list[Version]:
    """Oldest first, without their texts. A reader numbers them by their places in this list.

    It leaves out what was written before the page was revealed to them, and any change that they couldn't see.
    """
    every = list(page.versions.defer("text", "open_text").order_by("number"))
    if all(reader.owns(page) for reader in eyes):
        return every
    whole = all(reader.reads_gm_sections(page) for reader in eyes)
    seen: list[Version] = []
    for version in every:
        was_theirs = all(reader.owns(page) or reader.is_among(version.audience) for reader in eyes)
        if was_theirs and (whole or not seen or seen[-1].open_digest != version.open_digest):
            seen.append(version)
    return seen


def shows_picture(visit: Visit, slug: str, key: str) -> bool:
    page = find(visit, slug)
    if page is None:
        return False
    if key == page.portrait or key in keys_in(text_for(visit, page)):
        return True
    theirs = page.versions.filter(pk__in=[version.pk for version in versions_for(visit, page)])
    column = "text" if reads_gm_sections(visit, page) else "open_text"
    return theirs.filter(portrait=key).exists() or theirs.filter(**{f"{column}__contains": f"picture:{key}"}).exists()
