"""Tells open pages that a campaign has changed. The frame holds a number; each page then fetches its own view."""

import asyncio
import logging
import os
import threading
from collections.abc import Iterable
from functools import cache
from typing import Any
from uuid import UUID

from channels.layers import get_channel_layer
from django.conf import settings

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2
_server_loop: asyncio.AbstractEventLoop | None = None


def use_loop(loop: asyncio.AbstractEventLoop | None) -> None:
    global _server_loop
    _server_loop = loop


def group_of(campaign_id: UUID) -> str:
    return f"campaign.{campaign_id.hex}"


def announce(campaign_id: UUID, revision: int) -> None:
    send(campaign_id, {"type": "changed", "revision": revision})


def nudge(campaign_id: UUID, people: Iterable[UUID]) -> None:
    """Tell some members of private news. Nobody else's socket sends anything."""
    send(campaign_id, {"type": "nudged", "people": [str(person) for person in people]})


def send(campaign_id: UUID, message: dict[str, Any]) -> None:
    """Returns at once and never fails: a page that misses a hint finds out at its next check."""
    loop = _server_loop or (_own_loop(os.getpid()) if settings.REDIS_URL else None)
    if loop and not loop.is_closed():
        asyncio.run_coroutine_threadsafe(_send(group_of(campaign_id), message), loop)


async def _send(group: str, message: dict[str, Any]) -> None:
    try:
        if layer := get_channel_layer():
            await asyncio.wait_for(layer.group_send(group, message), TIMEOUT_SECONDS)
    except Exception as error:
        log.warning("Open pages couldn't be told of a change: %r", error)


@cache
def _own_loop(process: int) -> asyncio.AbstractEventLoop:
    """For a worker or a command. A forked process must not use its parent's."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop
