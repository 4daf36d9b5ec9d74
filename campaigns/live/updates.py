"""Bringing one play page up to date: which of its parts have changed, and their HTML.

Every part, and the choice of parts, comes from the reader's `Visit`.
"""

import re
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.template import Context, Engine

from accounts.quick_queries import prepared
from campaigns import journal
from campaigns.draft import Draft
from campaigns.journal import Body
from campaigns.models import Campaign, Entry
from campaigns.moveforms.forms import first_template
from campaigns.navigation import tabs_of
from campaigns.pages import page_context
from campaigns.play_page import latest_context, play_context, play_templates
from campaigns.visit import Visit
from tabletop.sealing import SEALED

# A page that is further behind has its whole middle drawn, which is quicker than finding what it lacks.
MOST_NEW_ENTRIES = 8
# No token is ever pushed. live.js puts the page's own in the place of this.
NO_TOKEN = "page-token"
REPORT = re.compile(r"([0-9]{1,9})((?: [\w-]{1,60}=[0-9a-f]{16}){0,50})")
SEATING = attrgetter("key", "name", "side", "bot", "empty", "retired")

Digests = Mapping[str, str]


def read_report(text: str) -> tuple[int, Digests] | None:
    """A page's revision and the digests of its parts, from what it says of itself: `12 board=… players=…`."""
    found = REPORT.fullmatch(text)
    if found is None:
        return None
    return int(found[1]), dict(pair.split("=") for pair in found[2].split())


class Shown(NamedTuple):
    """What a page was drawn from.

    The page must be fetched again if its `banner` or `tabs` change. Its middle follows the `view` and the `position`.
    """

    revision: int
    seq: int
    banner: object
    tabs: object
    view: str
    position: object
    prompts: object
    parts: Digests
    heading: object = None

    @classmethod
    def to(cls, visit: Visit, parts: Digests, view: str | None = None) -> "Shown":
        campaign = visit.campaign
        view = visit.view_digest if view is None else view
        sources = (_banner(visit), _tabs(visit), view, _position(visit), visit.own_prompts)
        return cls(campaign.revision, campaign.seq, *sources, parts=parts)


class Update(NamedTuple):
    """What to draw besides the small parts, which are drawn at every change. `shown` is the page once it has them."""

    visit: Visit
    shown: Shown
    middle: bool
    latest: bool
    own_orders: bool


def entries_since(campaign: Campaign, since: int, committed: Draft | None) -> list[Body]:
    """`committed` is the latest change, if this process made it."""
    written = [body for _, body in committed.entries] if committed else []
    if since >= campaign.seq - len(written):
        return [body for body in written if body.seq > since]
    return [journal.open_body(campaign, text) for text in _bodies(campaign.pk, since, campaign.seq)]


@prepared
def _bodies(campaign_id: UUID, after: int, last: int) -> QuerySet[Entry, str]:
    entries = Entry.objects.filter(campaign=campaign_id, seq__gt=after, seq__lte=last)
    return entries.order_by("seq").values_list("body", flat=True)


def plan(visit: Visit, before: Shown, entries: Sequence[Body], whole_middle: bool = False) -> Update | None:
    """What has changed for this reader in the `entries` since `before`. None if the page must be fetched again.

    With `whole_middle`, the entries can be left out.
    """
    campaign = visit.campaign
    if (len(entries) != campaign.seq - before.seq and not whole_middle) or _banner(visit) != before.banner:
        return None
    events = [event for body in entries for event in journal.passage_of(body, [visit.viewer], visit.sight.of).events]
    own_orders = any(event.kind == SEALED and event.seat in visit.answers_for for event in events)
    # Sealing an order changes nobody's view, so most moves need none to be worked out.
    view = before.view if entries and all(map(_only_seals, entries)) else visit.view_digest
    position, prompts = _position(visit), visit.own_prompts

    middle = whole_middle or view != before.view or position != before.position
    if any(event.kind != SEALED for event in events):
        middle = True
    elif own_orders:
        middle = middle or not _has_steady_board(visit)
    else:
        middle = middle or prompts != before.prompts
    if middle and _tabs(visit) != before.tabs:
        return None

    sources = (before.banner, before.tabs, view, position, prompts)
    now = Shown(campaign.revision, campaign.seq, *sources, before.parts, before.heading)
    # With no new entry at all, a move may still be undone, and the button for that is made from the latest entries.
    return Update(visit, now, middle, middle or bool(events) or not entries, own_orders)


def draw(update: Update, owed: int) -> tuple[str, Shown]:
    """The HTML, and what the page shows once it has that. `owed` is how many decisions the reader owes, anywhere."""
    visit, parts = update.visit, dict(update.shown.parts)
    heading = (owed, visit.campaign.phase)
    context = page_context(visit) | {
        "surround": "campaigns/pushed.html",
        "user": visit.person,
        "csrf_token": NO_TOKEN,
        "owed_count": owed,
        "held_parts": parts,
        "new_heading": heading != update.shown.heading,
    }
    if update.middle or update.own_orders:
        context |= play_context(visit) | {"view": visit.view}
    elif update.latest:
        context |= latest_context(visit)
    name = first_template(*play_templates(visit)) if update.middle else "campaigns/pushed_parts.html"
    html = Engine.get_default().get_template(name).render(Context(context))
    return html, update.shown._replace(parts=parts, heading=heading)


def _has_steady_board(visit: Visit) -> bool:
    steady = visit.hosted.steady_board
    return steady(visit.view) if callable(steady) else steady


def _only_seals(body: Body) -> bool:
    return [event.kind for event in body.events] == [SEALED]


def _banner(visit: Visit) -> object:
    campaign = visit.campaign
    arms = [seat.arms for seat in visit.seats if seat.arms]
    return campaign.name, campaign.status, campaign.gm_id, visit.viewer, visit.own.is_gm, visit.blindfolded, arms


def _tabs(visit: Visit) -> object:
    return [tab.route for tab in tabs_of(visit)]


def _position(visit: Visit) -> object:
    deadlines = [(prompt.id, visit.deadline_of(prompt.id)) for prompt in visit.own_prompts]
    seats = list(map(SEATING, visit.seats))
    return visit.outcome, visit.campaign.grace_minutes, visit.person.time_zone, deadlines, seats
