"""The open pages of one process, campaign by campaign. It runs on the server's loop, unless it says otherwise."""

import asyncio
import logging
import threading
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from typing import Protocol
from uuid import UUID

from channels.db import database_sync_to_async
from django.db import connection

from campaigns import push
from campaigns.draft import Draft
from campaigns.live import drawing_queue
from campaigns.live.watchers import Frame, Frames, Watcher, send_changes
from campaigns.models import Campaign
from campaigns.play_page import mark_seen

log = logging.getLogger(__name__)

PATROL_SECONDS = 5
ROOMS_A_QUERY = 500
LONGEST_SEND_SECONDS = 0.1


class Page(Protocol):
    """`watcher` is set while the page shows the play tab to someone, and wants what changes sent to it."""

    person_id: UUID
    watcher: Watcher | None

    def hint(self, revision: int) -> None: ...
    def nudge(self) -> None: ...
    def show(self, frame: Frame) -> None: ...


class Room:
    def __init__(self, campaign_id: UUID) -> None:
        self.campaign_id = campaign_id
        self.pages: set[Page] = set()
        self.revision = 0
        self._loop = asyncio.get_running_loop()
        self._lock = threading.Lock()
        self._queued_revision = 0
        self._draft: Draft | None = None

    def moved(self, revision: int) -> None:
        if revision > self.revision:
            self.revision = revision
            for page in self.pages:
                if page.watcher is None:
                    page.hint(revision)
            self.draw(revision)

    def draw(self, revision: int | None = None, draft: Draft | None = None) -> None:
        """Any thread may call it. Changes that come faster than they can be drawn are drawn together."""
        with self._lock:
            if revision is not None and revision <= self._queued_revision:
                return
            self._queued_revision = revision or self._queued_revision
            self._draft = None
            if self._watchers():
                self._draft = draft
                drawing_queue.add(self._draw)

    def _watchers(self) -> list[Watcher]:
        return [watcher for page in list(self.pages) if (watcher := page.watcher)]

    def _draw(self) -> None:
        """On the drawing thread."""
        with self._lock:
            draft, self._draft = self._draft, None
        try:
            self._send_changes(draft)
        except Exception:
            log.exception("The pages of %s couldn't be drawn, and will fetch themselves", self.campaign_id)
            self._loop.call_soon_threadsafe(self._hint_to_all)

    def _send_changes(self, draft: Draft | None) -> None:
        def send(frames: Frames) -> None:
            self._loop.call_soon_threadsafe(self._show, frames)

        try:
            told = send_changes(self.campaign_id, self._watchers(), send, draft)
            if told:
                _let_frames_go(self._loop)
                mark_seen(told)
        finally:
            # SQLite reads the whole schema on connecting. PostgreSQL's connection goes back to the pool.
            if connection.vendor != "sqlite" or connection.errors_occurred:
                connection.close()

    def _show(self, frames: Frames) -> None:
        for page in self.pages:
            if page.watcher in frames:
                page.show(frames[page.watcher])

    def _hint_to_all(self) -> None:
        for page in self.pages:
            page.hint(self.revision)


def _let_frames_go(loop: asyncio.AbstractEventLoop) -> None:
    """Waits for the loop's next turn, in which it sends what it has been given."""
    gone = threading.Event()
    loop.call_soon_threadsafe(loop.call_soon, gone.set)
    gone.wait(LONGEST_SEND_SECONDS)


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._look_now = asyncio.Event()
        self._tasks = [
            asyncio.create_task(push.listen(self._hear, self._draw_commit, self._look_now.set)),
            asyncio.create_task(self.patrol()),
        ]

    def enter(self, campaign_id: UUID, page: Page) -> Room:
        room = self._rooms.setdefault(str(campaign_id), Room(campaign_id))
        room.pages.add(page)
        return room

    def leave(self, room: Room, page: Page) -> None:
        room.pages.discard(page)
        if not room.pages and self._rooms.get(str(room.campaign_id)) is room:
            del self._rooms[str(room.campaign_id)]

    def _draw_commit(self, draft: Draft) -> None:
        """On the thread that committed it, so that the drawing needn't wait for the loop."""
        if room := self._rooms.get(str(draft.campaign.pk)):
            room.draw(draft.campaign.revision, draft)

    def _hear(self, hint: push.Hint) -> None:
        if room := self._rooms.get(hint["campaign"]):
            room.moved(hint.get("revision", 0))
            for page in room.pages:
                if str(page.person_id) in hint.get("people", ()):
                    page.nudge()

    async def patrol(self) -> None:
        """Finds the changes whose hints were lost, or were made by a process that can't reach this one."""
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._look_now.wait(), PATROL_SECONDS)
            self._look_now.clear()
            try:
                revisions = await database_sync_to_async(_revisions)(list(self._rooms)) if self._rooms else []
            except Exception as error:
                log.warning("Open pages couldn't be checked against the database: %r", error)
            else:
                for campaign_id, revision in revisions:
                    self._hear({"campaign": str(campaign_id), "revision": revision})


def _revisions(campaign_ids: Collection[str]) -> list[tuple[UUID, int]]:
    ids, rows = list(campaign_ids), Campaign.objects.values_list("pk", "revision")
    return [row for at in range(0, len(ids), ROOMS_A_QUERY) for row in rows.filter(pk__in=ids[at : at + ROOMS_A_QUERY])]


@cache
def rooms_of(loop: asyncio.AbstractEventLoop) -> Rooms:
    return Rooms()
