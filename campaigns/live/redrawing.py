"""What each open play page needs after a change: a few small parts, its whole middle, or to fetch itself.

The campaign is loaded once for all of them. Every part, and the choice of parts, comes from the reader's `Visit`.
"""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.contrib.sessions.models import Session
from django.db.models import Count
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from pydantic_core import to_json

from accounts.session_store import row_key
from campaigns import journal
from campaigns.draft import Draft
from campaigns.journal import Body
from campaigns.loaded import Loaded
from campaigns.models import Campaign, Entry, Member, Prompt
from campaigns.navigation import tabs_of
from campaigns.pages import page_context
from campaigns.views.play import latest_context, play_context, play_templates
from campaigns.visit import Visit
from tabletop.sealing import SEALED

MOST_NEW_ENTRIES = 30


@dataclass(frozen=True)
class Shown:
    """What a page has on it. The rest are digests: of the view, and of what else its banner and middle come from."""

    revision: int
    seq: int
    view: str
    tabs: bytes
    surround: bytes
    position: bytes
    prompts: bytes


@dataclass(eq=False)
class Watcher:
    """A play page that is in front of someone. `password` is the hash that their session was opened under."""

    person_id: UUID
    session_key: str
    password: str
    csrf_cookie: str
    revision: int
    shown: Shown | None = None


@dataclass(frozen=True)
class Redrawn:
    """`html` takes a page from the revision `after` to `revision`. Without it, the page must fetch itself."""

    watcher: Watcher
    revision: int
    after: int = 0
    html: str = ""


@dataclass(frozen=True)
class Sketch:
    """What to draw besides the small parts. An order that was `just_sealed` gets its form when that is opened."""

    watcher: Watcher
    visit: Visit
    after: int
    middle: bool
    latest: bool
    just_sealed: bool

    @property
    def likeness(self) -> object:
        """Spectators who are alike in these get one drawing. Anyone who can act has forms, with their own token."""
        visit = self.visit
        alike = (self.middle, self.latest, visit.member.seen, visit.person.time_zone)
        return self.watcher if visit.own.answers_for else alike


def redraw(campaign_id: UUID, watchers: Collection[Watcher], draft: Draft | None = None) -> Iterator[Redrawn]:
    """The quickest to draw come first. `draft` is the latest change, if this process committed it."""
    loaded = _as_committed(draft) if draft else Loaded(Campaign.objects.get(pk=campaign_id))
    campaign = loaded.campaign
    behind = [each for each in watchers if each.shown is None or each.shown.revision < campaign.revision]
    visits = _visits(loaded, behind) if behind else {}
    bodies = _new_bodies(campaign, [each.shown.seq for each in visits if each.shown], draft)
    sketches: list[Sketch] = []
    for watcher in behind:
        visit, before = visits.get(watcher), watcher.shown
        if watcher.revision > campaign.revision:  # It has come from a later change, whose hint is on its way.
            continue
        watcher.shown = now = _shown(visit, before, bodies) if visit else None
        if now and before is None and watcher.revision == now.revision:
            continue
        if visit and now and before and before.surround == now.surround and _wants_push(visit, before, bodies):
            sketches.append(_sketch(watcher, visit, before, now, bodies))
        else:
            yield Redrawn(watcher, campaign.revision)
    owed = _owed_counts([sketch.watcher.person_id for sketch in sketches]) if sketches else {}
    drawn: dict[object, str] = {}
    for sketch in sorted(sketches, key=lambda sketch: (sketch.middle, sketch.just_sealed, sketch.latest)):
        count = owed.get(sketch.watcher.person_id, 0)
        if (likeness := (sketch.likeness, count)) not in drawn:
            drawn[likeness] = _draw(sketch, count)
        yield Redrawn(sketch.watcher, campaign.revision, sketch.after, drawn[likeness])
    if told := [sketch.visit.member.pk for sketch in sketches if sketch.latest]:
        Member.objects.filter(pk__in=told, seen__lt=campaign.seq).update(seen=campaign.seq)


def _sketch(watcher: Watcher, visit: Visit, before: Shown, now: Shown, bodies: Sequence[Body]) -> Sketch:
    new = [journal.passage_of(body, [visit.viewer]) for body in bodies if body.seq > before.seq]
    events = [event for passage in new for event in passage.events]
    sealed = any(event.kind == SEALED and event.seat in visit.answers_for for event in events)
    middle = before.position != now.position or any(event.kind != SEALED for event in events)
    middle |= not visit.hosted.steady_board if sealed else before.prompts != now.prompts
    # With no new entry at all, a move may still be undone, and the button for that is made from the latest entries.
    return Sketch(watcher, visit, before.revision, middle, bool(events) or now.seq == before.seq, sealed)


def _as_committed(draft: Draft) -> Loaded:
    loaded = Loaded(draft.campaign)
    if draft.entries:
        loaded.game, loaded.seats, loaded.clocks = draft.game, draft.seats, draft.prompts
    return loaded


def _visits(loaded: Loaded, watchers: Sequence[Watcher]) -> dict[Watcher, Visit]:
    """For those who are still signed in, and still in the campaign."""
    campaign = loaded.campaign
    people = Member.objects.filter(campaign=campaign, person__is_active=True).select_related("person")
    members = {member.person_id: member for member in people}
    keys = [row_key(each.session_key) for each in watchers]
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    open_sessions = set(sessions.values_list("pk", flat=True))
    visits: dict[Watcher, Visit] = {}
    for watcher in watchers:
        member = members.get(watcher.person_id)
        if member and row_key(watcher.session_key) in open_sessions and member.person.password == watcher.password:
            member.campaign = campaign
            visits[watcher] = Visit(member, member.person, loaded).as_chosen()
    return visits


def _new_bodies(campaign: Campaign, seqs: Sequence[int], draft: Draft | None) -> list[Body]:
    since = max(min(seqs, default=campaign.seq), campaign.seq - MOST_NEW_ENTRIES)
    if draft and since >= campaign.seq - len(draft.entries):
        return [body for _, body in draft.entries]
    entries = Entry.objects.filter(campaign=campaign, seq__gt=since, seq__lte=campaign.seq).order_by("seq")
    texts = entries.values_list("body", flat=True) if since < campaign.seq else ()
    return [journal.open_body(campaign, text) for text in texts]


def _wants_push(visit: Visit, before: Shown, bodies: Sequence[Body]) -> bool:
    """Not if it is far behind, or its reader has just moved in a browser, and so is getting the page as the answer."""
    own = (body for body in bodies if body.seq > before.seq and body.actor == str(visit.person.pk))
    return visit.campaign.seq - before.seq <= MOST_NEW_ENTRIES and all(body.route not in ("web", "gm") for body in own)


def _shown(visit: Visit, before: Shown | None, bodies: Sequence[Body]) -> Shown:
    campaign = visit.campaign
    new = [body for body in bodies if body.seq > before.seq] if before else []
    # Sealing an order changes nobody's view, so most moves need none to be worked out.
    if before and len(new) == campaign.seq - before.seq and all(map(_only_seals, new)):
        view, tabs = before.view, before.tabs
    else:
        view, tabs = visit.view_digest, _digest([tab.route for tab in tabs_of(visit)])
    surround = [campaign.name, campaign.status, campaign.gm_id, visit.viewer, visit.own.is_gm, tabs.hex()]
    position = [
        [view, visit.outcome, campaign.grace_minutes, visit.person.time_zone],
        [(prompt.id, visit.deadline_of(prompt.id)) for prompt in visit.own_prompts],
        [(seat.key, seat.name, seat.side, seat.bot, seat.empty, seat.retired) for seat in visit.seats],
    ]
    return Shown(campaign.revision, campaign.seq, view, tabs, *map(_digest, [surround, position, visit.own_prompts]))


def _only_seals(body: Body) -> bool:
    return [event.kind for event in body.events] == [SEALED]


def _digest(things: object) -> bytes:
    return hashlib.sha256(to_json(things)).digest()


def _owed_counts(people: Sequence[UUID]) -> dict[UUID | None, int]:
    owed = Prompt.objects.filter(person__in=people, awaited=True)
    return dict(owed.values_list("person").annotate(Count("pk")))


def _draw(sketch: Sketch, owed: int) -> str:
    request, visit = HttpRequest(), sketch.visit
    request.method, request.path, request.user = "GET", visit.campaign.get_absolute_url(), visit.person
    request.META = {"HTTP_REGNAL_LIVE": "1", "CSRF_COOKIE": sketch.watcher.csrf_cookie}
    context = page_context(visit) | {"owed_count": owed, "surround": "campaigns/pushed.html"}
    if sketch.middle or sketch.just_sealed:
        context |= play_context(visit) | {"view": visit.view, "just_sealed": sketch.just_sealed}
    elif sketch.latest:
        context |= latest_context(visit)
    return render_to_string(play_templates(visit) if sketch.middle else "campaigns/pushed_parts.html", context, request)
