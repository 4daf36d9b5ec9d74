"""Finding and starting threads."""

from collections.abc import Collection

from campaigns.journal import EVERYONE
from campaigns.lobby import Refused
from campaigns.visit import Visit
from tabletop.fields import tidy_text
from tabletop.seats import GM
from talk.models import LONGEST_TITLE, SIDE, Thread, slug_of


def thread_for(visit: Visit, audience: str = EVERYONE, title: str = "") -> Thread:
    """The thread of these readers and this title. A new one isn't saved until its first post."""
    title = tidy_text(title)
    if len(title) > LONGEST_TITLE:
        raise Refused(f"A title can have at most {LONGEST_TITLE} characters.")
    slug = slug_of(audience, title)
    found = Thread.objects.filter(campaign=visit.campaign, slug=slug).first()
    return found or Thread(campaign=visit.campaign, slug=slug, audience=audience, title=title)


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
