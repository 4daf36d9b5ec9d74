"""What a person is shown of their devices."""

from typing import Any

from django.http import HttpRequest
from django.template import Context

from accounts.models import Person
from accounts.session_store import row_key
from devices import hosts, vapid
from devices.models import Device
from relays.origins import read_url


def session_of(request: HttpRequest) -> str:
    return row_key(request.session.session_key or "")


def switch(page: Context) -> dict[str, Any]:
    key = vapid.public_key() if hosts.any_listed() else None
    device = Device.objects.filter(session=session_of(page["request"])).first() if key else None
    return {"push_key": key, "device": device}


def data_of(person: Person) -> list[dict[str, Any]]:
    """An endpoint is a secret, so only its host is given."""
    devices = Device.objects.filter(person=person).order_by("added")
    return [{"service": read_url(device.endpoint).host, "added": device.added} for device in devices]
