"""Hints that a campaign has changed, for the sockets of this process and, through Redis, of every other.

Nothing here waits or fails: a hint that is lost costs a few seconds, until `rooms.patrol` reads the database.
"""

import asyncio
import os
import threading
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any
from uuid import UUID

from django.conf import settings

from campaigns.draft import Draft

Hint = dict[str, Any]
_server_loop: asyncio.AbstractEventLoop | None = None
_hear: Callable[[Hint], None] | None = None
_draw: Callable[[Draft], None] | None = None
_publishing: set[asyncio.Task[None]] = set()  # The loop doesn't keep its tasks.


def use_loop(loop: asyncio.AbstractEventLoop | None) -> None:
    global _server_loop
    _server_loop = loop


def announce(draft: Draft) -> None:
    """This process's own pages are drawn from the draft itself, so nothing may change it after its commit."""
    if _draw and _server_loop:
        _draw(draft)
    send({"campaign": str(draft.campaign.pk), "revision": draft.campaign.revision})


def nudge(campaign_id: UUID, people: Iterable[UUID]) -> None:
    """Tell some members of private news. Nobody else's socket sends anything."""
    send({"campaign": str(campaign_id), "people": [str(person) for person in people]})


def send(hint: Hint) -> None:
    loop = _server_loop or (_own_loop(os.getpid()) if settings.REDIS_URL else None)
    if loop and not loop.is_closed():
        loop.call_soon_threadsafe(_send, hint)


def _send(hint: Hint) -> None:
    if _hear:
        _hear(hint)
    if settings.REDIS_URL:
        from campaigns import redis_hints

        task = asyncio.create_task(redis_hints.publish(hint))
        _publishing.add(task)
        task.add_done_callback(_publishing.discard)


async def listen(hear: Callable[[Hint], None], draw: Callable[[Draft], None], subscribed: Callable[[], None]) -> None:
    """Pass every hint to `hear`, for as long as the loop runs. One subscription serves all of a process's sockets.

    `draw` is first given each change that this process commits.
    """
    global _hear, _draw
    _hear, _draw = hear, draw
    if settings.REDIS_URL:
        from campaigns import redis_hints

        await redis_hints.listen(hear, subscribed)


@cache
def _own_loop(process: int) -> asyncio.AbstractEventLoop:
    """For a worker or a command. A forked process must not use its parent's."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop
