"""The open pages of one process, campaign by campaign. It runs on the server's loop, unless it says otherwise."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from typing import Protocol
from uuid import UUID

from channels.db import database_sync_to_async
from django.db import connection

from campaigns import push
from campaigns.draft import Draft
from campaigns.live.watchers import Frame, Frames, Watcher, send_changes
from campaigns.models import Campaign
from campaigns.play_page import mark_seen

log = logging.getLogger(__name__)

PATROL_SECONDS = 5
ROOMS_A_QUERY = 500
# One thread, so that however many pages are open, drawing them takes no more than its share from the moves.
DRAWING_THREAD = ThreadPoolExecutor(1, thread_name_prefix="drawing")
LONGEST_REST_SECONDS = 0.3
LONGEST_SEND_SECONDS = 0.1
_wanting_drawn: set["Room"] = set()
_queueing = threading.Lock()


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
        self._queued_revision = 0
        self._stale = False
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
        with _queueing:
            if revision is not None and revision <= self._queued_revision:
                return
            self._queued_revision = revision or self._queued_revision
            watched = bool(self._watchers())
            self._stale, self._draft = True, draft if watched else None
            if watched and self not in _wanting_drawn:
                _wanting_drawn.add(self)
                DRAWING_THREAD.submit(self._draw)

    def _watchers(self) -> list[Watcher]:
        return [watcher for page in list(self.pages) if (watcher := page.watcher)]

    def _draw(self) -> None:
        """On the drawing thread."""
        with _queueing:
            draft, self._draft, self._stale = self._draft, None, False
        try:
            with giving_way(lambda: len(_wanting_drawn) > 1):
                self._send_changes(draft)
        except Exception:
            log.exception("The pages of %s couldn't be drawn, and will fetch themselves", self.campaign_id)
            self._loop.call_soon_threadsafe(self._hint_to_all)
        finally:
            with _queueing:
                if self._stale and self._watchers():
                    DRAWING_THREAD.submit(self._draw)
                else:
                    self._draft = None
                    _wanting_drawn.discard(self)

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


@contextmanager
def giving_way(is_queue: Callable[[], bool]) -> Iterator[None]:
    """Rests for twice the block's time, if other threads were busier than this one and more drawing is waiting.

    The process is then at its limit. Moves go first, and the changes that they make meanwhile are drawn together.
    """
    started, process, thread = time.monotonic(), time.process_time(), time.thread_time()
    yield
    own = time.thread_time() - thread
    others = time.process_time() - process - own
    if others > own and is_queue():
        time.sleep(min(2 * (time.monotonic() - started), LONGEST_REST_SECONDS))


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
