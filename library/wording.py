"""Who reads a page, in words."""

from django.utils.text import get_text_list

from campaigns.audiences import SIDE
from campaigns.journal import EVERYONE
from campaigns.visit import Visit
from library.models import Page
from library.reading import Reader, members, reader_of
from tabletop.seats import GM


def in_brief(visit: Visit, page: Page) -> str:
    """For a tag beside its title. Only its owner learns who else was chosen."""
    if page.audience == EVERYONE:
        return ""
    if page.audience.startswith(SIDE):
        return f"Side: {page.audience.removeprefix(SIDE)}"
    if not reader_of(visit).owns(page):
        return "Private"
    if not page.audience:
        return "GM only" if page.by_gm else "Only you"
    names = [seat.name for seat in visit.seats if seat.key in page.audience.split()]
    if GM in page.audience.split():
        names.append("the GM")
    return f"For {get_text_list([*names], 'and')}"


def who_can_read(visit: Visit, page: Page) -> str:
    if page.audience == EVERYONE:
        return "Everyone in the campaign can read this page, spectators too."
    if page.audience.startswith(SIDE):
        keeper = "the GM" if page.by_gm else "its writer"
        return f"Only the side {page.audience.removeprefix(SIDE)} and {keeper} can read this page."
    if not reader_of(visit).owns(page):
        return "This page is private: only those whom its writer has chosen can read it."
    others = [each for each in members(visit.campaign) if each.person != visit.person.pk and each.reads(page)]
    names = ["you", *(seat.name for seat in visit.seats if Reader(seat.person_id, seat).is_among(page.audience))]
    names += [f"{each.seat.name} (who wrote it)" for each in others if each.seat and not each.is_among(page.audience)]
    if page.by_gm or GM in page.audience.split():
        names.append("any GM who doesn’t play" if visit.seat else "any other GM who doesn’t play")
    return f"Only {get_text_list([*names], 'and')} can read this page."
