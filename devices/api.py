from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from accounts.models import ApiToken
from accounts.tokens import digest
from campaigns.api import shapes
from campaigns.api.routes import PROBLEMS, caller
from devices import vapid
from devices.panels import data_of
from devices.subscribing import PushSubscription, subscribe, unsubscribe

router = Router()


class DeviceOut(BaseModel):
    service: str
    added: datetime


class Devices(BaseModel):
    public_key: str | None
    devices: list[DeviceOut]


class Endpoint(BaseModel):
    endpoint: str


@router.get("/devices", response={200: Devices, **PROBLEMS})
def list_devices(request: HttpRequest) -> Any:
    return {"public_key": vapid.public_key(), "devices": data_of(caller(request))}


@router.post("/devices", response={200: Devices, 422: shapes.Refusal, **PROBLEMS})
def notify_a_device(request: HttpRequest, sent: PushSubscription) -> Any:
    token = ApiToken.objects.get(digest=digest(request.headers["Authorization"].partition(" ")[2]))
    subscribe(caller(request), sent, token=token.pk)
    return list_devices(request)


@router.delete("/devices", response={200: Devices, 422: shapes.Refusal, **PROBLEMS})
def stop_notifying_a_device(request: HttpRequest, sent: Endpoint) -> Any:
    unsubscribe(caller(request), sent.endpoint)
    return list_devices(request)
