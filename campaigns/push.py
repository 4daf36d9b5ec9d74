"""Hints that a campaign has changed, for the sockets of this process and, through Redis, of every other.

Nothing here waits or fails: a hint that is lost costs a few seconds, until `rooms.patrol` reads the database.
"""

import asyncio
import logging
import os
import secrets
import threading
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any
from uuid import UUID

from channels.layers import get_channel_layer
from django.conf import settings

from campaigns.draft import Draft

log = logging.getLogger(__name__)

Hint = dict[str, Any]
GROUP = "campaigns"
TIMEOUT_SECONDS = 2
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
    if layer := get_channel_layer():
        task = asyncio.create_task(_publish(layer, hint))
        _publishing.add(task)
        task.add_done_callback(_publishing.discard)


async def _publish(layer: Any, hint: Hint) -> None:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await layer.group_send(GROUP, hint | {"from": _name(os.getpid())})
    except Exception as error:
        log.warning("Other processes' pages couldn't be told of a change: %r", error)


async def listen(hear: Callable[[Hint], None], draw: Callable[[Draft], None], subscribed: Callable[[], None]) -> None:
    """Pass every hint to `hear`, for as long as the loop runs. One subscription serves all of a process's sockets.

    `draw` is first given each change that this process commits.
    """
    global _hear, _draw
    _hear, _draw = hear, draw
    while layer := get_channel_layer():
        try:
            channel = await asyncio.wait_for(layer.new_channel(), TIMEOUT_SECONDS)
            await asyncio.wait_for(layer.group_add(GROUP, channel), TIMEOUT_SECONDS)
            subscribed()
            while True:
                if (hint := await layer.receive(channel))["from"] != _name(os.getpid()):
                    hear(hint)
        except Exception as error:
            log.warning("Redis can't be listened to, so open pages are slower to follow: %r", error)
            await asyncio.sleep(TIMEOUT_SECONDS)


@cache
def _name(process: int) -> str:
    return secrets.token_hex(8)


@cache
def _own_loop(process: int) -> asyncio.AbstractEventLoop:
    """For a worker or a command. A forked process must not use its parent's."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop
