import json
from typing import Any
from uuid import UUID

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path, re_path

from accounts import server
from campaigns import hooks
from campaigns.live.push import group_of
from campaigns.models import Member


class CampaignSocket(AsyncWebsocketConsumer):
    """Sends the campaign's revision: on connecting, on each change, and whenever the page asks for it.

    `heard` is how much private news there has been for this reader: see `hooks.PRIVATE_NEWS`.
    """

    campaign_id: UUID
    person_id: Any

    async def connect(self) -> None:
        self.campaign_id = self.scope["url_route"]["kwargs"]["campaign_id"]
        self.person_id = getattr(self.scope.get("user"), "pk", None)
        if not await self._origin_is_ours() or await self._revision() is None:
            return await self.close()
        self.groups = [group_of(self.campaign_id)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        # Read after joining the group, so that no change can fall between the two.
        await self.receive()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        revision = await self._revision()
        if revision is None:
            return await self.close()
        heard = await database_sync_to_async(hooks.heard)(self.campaign_id, self.person_id)
        await self.send(json.dumps({"revision": revision} | ({"heard": heard} if heard else {})))

    async def nudged(self, message: dict[str, Any]) -> None:
        if str(self.person_id) in message["people"]:
            await self.receive()

    async def changed(self, message: dict[str, Any]) -> None:
        await self.send(json.dumps({"revision": message["revision"]}))

    @database_sync_to_async
    def _origin_is_ours(self) -> bool:
        """Exactly ours: Channels' own check lets in another port of the same host."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        scheme = "https" if self.scope.get("scheme") == "wss" else "http"
        return headers.get(b"origin") in (f"{scheme}://{headers.get(b'host')}", server.public_url())

    @database_sync_to_async
    def _revision(self) -> int | None:
        """None for someone who isn't, or is no longer, in the campaign."""
        members = Member.objects.filter(campaign=self.campaign_id, person=self.person_id, person__is_active=True)
        return members.values_list("campaign__revision", flat=True).first()


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


socket_patterns: list[Any] = [
    path("campaigns/<uuid:campaign_id>/socket", CampaignSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSocket.as_asgi()),  # type: ignore[arg-type]
]
