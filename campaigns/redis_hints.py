"""Carries `campaigns.push`'s hints between processes. A server without Redis never imports it."""

import asyncio
import json
import logging
import os
import secrets
from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from redis import asyncio as redis

log = logging.getLogger(__name__)

CHANNEL = "regnal.campaigns"
TIMEOUT_SECONDS = 2


async def publish(hint: dict[str, Any]) -> None:
    message = json.dumps(hint | {"from": _name(os.getpid())})
    connection, turn = _publisher(asyncio.get_running_loop())
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS), turn:
            try:
                await _say(connection, message)
            except redis.ConnectionError:  # Redis may have restarted since the last hint.
                await _say(connection, message)
    except Exception as error:
        log.warning("Other processes' pages couldn't be told of a change: %r", error)


async def _say(connection: redis.Connection, message: str) -> None:
    """It connects if it must, and disconnects if it fails."""
    await connection.send_command("PUBLISH", CHANNEL, message)
    await connection.read_response()


@cache
def _publisher(loop: asyncio.AbstractEventLoop) -> tuple[redis.Connection, asyncio.Lock]:
    """A bare connection, since a client's pool and retries would take longer than the hint."""
    pool: Any = redis.ConnectionPool.from_url(settings.REDIS_URL, socket_timeout=None)
    return pool.make_connection(), asyncio.Lock()


async def listen(hear: Callable[[dict[str, Any]], None], subscribed: Callable[[], None]) -> None:
    """For the other processes' hints."""
    while True:
        client = redis.Redis.from_url(settings.REDIS_URL, socket_timeout=None, socket_keepalive=True)
        try:
            async with client, client.pubsub() as subscription:
                await asyncio.wait_for(subscription.subscribe(CHANNEL), TIMEOUT_SECONDS)
                async for message in subscription.listen():
                    if message["type"] == "subscribe":
                        subscribed()
                    elif (hint := json.loads(message["data"]))["from"] != _name(os.getpid()):
                        hear(hint)
        except Exception as error:
            log.warning("Redis can't be listened to, so open pages are slower to follow: %r", error)
            await asyncio.sleep(TIMEOUT_SECONDS)


@cache
def _name(process: int) -> str:
    return secrets.token_hex(8)
