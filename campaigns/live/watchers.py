"""What all the open play pages of one campaign are sent after a change. It is loaded once for all of them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.contrib.sessions.models import Session
from django.db.models import Exists, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.quick_queries import prepared
from accounts.session_store import row_key
from campaigns import row_cache
from campaigns.draft import Draft
from campaigns.live import updates
from campaigns.live.updates import Digests, Shown, Update
from campaigns.loaded import Loaded, read_campaign
from campaigns.markup import lately
from campaigns.models import Holiday, Member, Prompt
from campaigns.visit import Visit

SMALL_PARTS = ("standing", "players", "news", lately.PART)


@dataclass(eq=False)
class Watcher:
    """A play page that is in front of someone. `password` is the hash that their session was opened under.

    `revision` and `parts` are what the page said it had. `shown` is worked out from those, and then follows it.
    """

    person_id: UUID
    session_key: str
    password: str
    revision: int
    parts: Digests
    shown: Shown | None = None

    def is_behind(self, revision: int) -> bool:
        """Or isn't known yet. A page that has come from a later change waits for that change's hint."""
        return self.shown.revision < revision if self.shown else self.revision <= revision


@dataclass(frozen=True)
class Frame:
    """`html` takes a page from the revision `after` to `revision`. If it is `whole`, it fits any revision between.

    Without `html` the page must get its new copy by itself, and without `after` it is no longer watched.
    """

    revision: int
    after: int | None = None
    html: str = ""
    whole: bool = False


Frames = dict[Watcher, Frame]


def send_changes(
    campaign_id: UUID, watchers: Collection[Watcher], send: Callable[[Frames], object], draft: Draft | None = None
) -> list[Visit]:
    """`draft` is the latest change, if this process committed it. Returns those who were sent the latest entries."""
    loaded = draft.as_committed() if draft else Loaded(read_campaign(campaign_id))
    revision = loaded.campaign.revision
    behind = [each for each in watchers if each.is_behind(revision)]
    if not behind:
        return []
    visits = _visits(loaded, behind)
    if draft is None:
        row_cache.keep(loaded.campaign, loaded.seats, loaded.prompts.values())
    oldest = loaded.campaign.seq - updates.MOST_NEW_ENTRIES
    near = [each.shown.seq for each in visits if each.shown and each.shown.seq >= oldest]
    since = min(near, default=loaded.campaign.seq)
    entries = updates.entries_since(loaded.campaign, since, draft)
    frames: Frames = {}
    planned: dict[Watcher, Update] = {}
    told: list[Visit] = []
    for watcher in behind:
        visit, before = visits.get(watcher), watcher.shown
        if visit and before is None and watcher.revision == revision:
            watcher.shown = Shown.to(visit, watcher.parts)
            continue
        if visit is None or before is None:
            frames[watcher] = Frame(revision)
            continue
        is_far_behind = before.seq < oldest
        new = [] if is_far_behind else [body for body in entries if body.seq > before.seq]
        own_moves = (body for body in new if body.actor == str(visit.person.pk) and body.route in ("web", "gm"))
        # One that is far behind may have been answered too.
        answered = is_far_behind or any(own_moves)
        more_followed = is_far_behind or (answered and revision > before.revision + 1)
        update = updates.plan(visit, _once_answered(before) if answered else before, new, whole_middle=more_followed)
        if update is None:
            frames[watcher] = Frame(revision)
            continue
        if answered and not more_followed:
            frames[watcher] = Frame(revision, before.revision)
            watcher.shown = update.shown
        else:
            planned[watcher] = update
        if update.latest:
            told.append(visit)
    # Those who need little get it while the rest is being drawn.
    slow = {watcher: update for watcher, update in planned.items() if update.middle}
    send(frames | _draw({watcher: update for watcher, update in planned.items() if watcher not in slow}))
    if slow:
        send(_draw(slow))
    return told


def _once_answered(before: Shown) -> Shown:
    """A move in a browser gets its new page as the answer, and that changes the small parts at least."""
    parts = {name: digest for name, digest in before.parts.items() if not name.startswith(SMALL_PARTS)}
    return before._replace(parts=parts, heading=None)


def _draw(planned: dict[Watcher, Update]) -> Frames:
    drawn: dict[object, tuple[str, Shown]] = {}
    frames: Frames = {}
    for watcher, update in planned.items():
        assert watcher.shown is not None
        owed = getattr(update.visit.member, "owed")  # noqa: B009 - `_members` adds it.
        likeness = (_likeness(update), owed)
        if likeness not in drawn:
            drawn[likeness] = updates.draw(update, owed)
        html, shown = drawn[likeness]
        frames[watcher] = Frame(shown.revision, watcher.shown.revision, html, update.middle)
        watcher.shown = update.shown._replace(parts=shown.parts, heading=shown.heading)
    return frames


def _likeness(update: Update) -> object:
    """Pages that are alike in all of these get one drawing: a person's tabs, and the spectators."""
    visit, person = update.visit, update.visit.person
    reader = person.pk if visit.own.answers_for else (person.time_zone, bool(person.email))
    drawn = (update.middle, update.own_orders, update.latest, visit.member.seen if update.latest else None)
    return reader, drawn, update.shown.heading, frozenset(update.shown.parts.items())


def _visits(loaded: Loaded, watchers: Sequence[Watcher]) -> dict[Watcher, Visit]:
    """For those who are still signed in, and still in the campaign. That usually takes one query."""
    campaign, sessions = loaded.campaign, {each: row_key(each.session_key) for each in watchers}
    keys, now = list(set(sessions.values())), timezone.now()
    found: list[Any] = _members(campaign.pk, [each.person_id for each in watchers], keys, now)
    members = {member.person_id: member for member in found if member.person.is_active}
    open_sessions = keys if found and found[0].sessions == len(keys) else _open_sessions(keys, now)
    if found and not found[0].any_holiday:
        loaded.holidays = []
    visits: dict[Watcher, Visit] = {}
    for watcher in watchers:
        member = members.get(watcher.person_id)
        if member and sessions[watcher] in open_sessions and member.person.password == watcher.password:
            member.campaign = campaign
            visits[watcher] = Visit(member, member.person, loaded).as_chosen()
    return visits


@prepared
def _members(campaign_id: UUID, people: list[UUID], sessions: list[str], now: datetime) -> QuerySet[Member]:
    """Each with the decisions that they owe anywhere, and with two facts that would each cost another query."""
    members = Member.objects.filter(campaign=campaign_id, person__in=people).select_related("person")
    return members.defer("person__joined", "person__last_login").annotate(
        owed=_count(Prompt.objects.filter(person=OuterRef("person"), awaited=True)),
        sessions=_count(Session.objects.filter(pk__in=sessions, expire_date__gt=now)),
        any_holiday=Exists(Holiday.objects.filter(member__campaign=campaign_id, ends__gt=now)),
    )


def _count(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.values(count=Func("pk", function="COUNT", output_field=IntegerField())))


@prepared
def _open_sessions(keys: list[str], now: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(pk__in=keys, expire_date__gt=now).values_list("pk", flat=True)
