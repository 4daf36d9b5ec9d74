import asyncio
import gzip
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast
from uuid import UUID

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db.models import Exists
from django.http import HttpRequest, parse_cookie
from django.urls import path, re_path
from pydantic_core import to_json

from accounts import server
from accounts.session_store import SessionStore, row_key
from campaigns import hooks
from campaigns.live.rooms import Room, rooms_of
from campaigns.live.updates import read_report
from campaigns.live.watchers import Frame, Watcher
from campaigns.models import Member

Answer = TypeVar("Answer")

MOST_UNSENT = 20
PING, REPORT = ".", "?"
SHOWING, AWAY = "showing ", "away"
# Less than this crosses a network in one round trip, so zipping it would cost more time than it saved.
SMALLEST_ZIPPED = 14_000


async def _from_database(read: Callable[[], Answer]) -> Answer:
    """In a task of its own, since what Django keeps in the context would otherwise last as long as the socket."""
    answer: Answer = await asyncio.create_task(database_sync_to_async(read)())
    return answer


class CampaignSocket(AsyncWebsocketConsumer):
    """Keeps one page up to date. docs/live-pages.md has what it sends and what it hears."""

    campaign_id: UUID
    person_id: UUID
    session_key: str
    password: str
    room: Room | None = None
    watcher: Watcher | None = None

    async def connect(self) -> None:
        self.campaign_id = self.scope["url_route"]["kwargs"]["campaign_id"]
        self.unsent: set[asyncio.Task[None]] = set()
        if not await _from_database(self._is_admitted):
            return await self.close()
        cast(list[object], self.scope["headers"]).clear()  # Only admitting needs them.
        await self.accept()
        self.room = rooms_of(asyncio.get_running_loop()).enter(self.campaign_id, self)
        # Read after entering, so that no change can fall between the two.
        await self._report()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own keeps another task for each socket, and visits a thread for each message, pings too."""
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            if self.room:
                rooms_of(asyncio.get_running_loop()).leave(self.room, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room is None:
            return
        if text_data == PING:
            await self.send("{}")
        elif text_data == AWAY:
            self.hint(self.room.revision)
        elif text_data and text_data.startswith(SHOWING):
            self._watch(self.room, text_data.removeprefix(SHOWING))
        elif text_data == REPORT:
            await self._report()

    def _watch(self, room: Room, text: str) -> None:
        if report := read_report(text):
            self.watcher = Watcher(self.person_id, self.session_key, self.password, *report)
            room.draw()

    def hint(self, revision: int) -> None:
        """The page will fetch itself, and then say again that it is watching."""
        self.watcher = None
        self._post(json.dumps({"revision": revision}))

    def nudge(self) -> None:
        self._soon(self._report())

    def show(self, frame: Frame) -> None:
        if frame.after is None:
            return self.hint(frame.revision)
        data = to_json(frame)
        self._post(data.decode() if len(data) < SMALLEST_ZIPPED else gzip.compress(data, compresslevel=1))

    def _post(self, frame: str | bytes) -> None:
        """A reader who can't keep up holds up nobody else: they are let go, and catch up on connecting again."""
        if len(self.unsent) >= MOST_UNSENT:
            self.watcher = None
            return self._soon(self.close()) if len(self.unsent) == MOST_UNSENT else None
        self._soon(self.send(frame) if isinstance(frame, str) else self.send(bytes_data=frame))

    def _soon(self, work: Any) -> None:
        async def unless_closed() -> None:
            with suppress(OSError, RuntimeError):
                await work

        task = asyncio.create_task(unless_closed())
        self.unsent.add(task)
        task.add_done_callback(self.unsent.discard)

    async def _report(self) -> None:
        news = await _from_database(self._news)
        if news is None:
            return await self.close()
        if self.room and not self.room.revision:
            self.room.revision = news["revision"]
        await self.send(json.dumps(news))

    def _is_admitted(self) -> bool:
        """From exactly our origin: Channels' own check lets in another port of the same host."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        scheme = "https" if self.scope.get("scheme") == "wss" else "http"
        ours = headers.get(b"origin") in (f"{scheme}://{headers.get(b'host')}", server.public_url())
        return ours and self._sign_in(headers.get(b"cookie", "")) and self._revision() is not None

    def _sign_in(self, cookies: str) -> bool:
        """Channels' middleware would keep the whole session and account in memory for as long as the socket is open."""
        request = HttpRequest()
        request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
        person = get_user(request)
        if not person.is_authenticated:
            return False
        self.person_id, self.password, self.session_key = person.pk, person.password, request.session.session_key or ""
        return True

    def _news(self) -> dict[str, int] | None:
        """`heard` is how much private news there has been for this reader: see `hooks.PRIVATE_NEWS`."""
        if (revision := self._revision()) is None:
            return None
        heard = hooks.heard(self.campaign_id, self.person_id)
        return {"revision": revision} | ({"heard": heard} if heard else {})

    def _revision(self) -> int | None:
        """None for someone who isn't, or is no longer, signed in and in the campaign."""
        signed_in = Exists(Session.objects.filter(pk=row_key(self.session_key)))
        members = Member.objects.filter(campaign=self.campaign_id, person=self.person_id, person__is_active=True)
        return members.filter(signed_in).values_list("campaign__revision", flat=True).first()


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


socket_patterns: list[Any] = [
    path("campaigns/<uuid:campaign_id>/socket", CampaignSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSocket.as_asgi()),  # type: ignore[arg-type]
]
