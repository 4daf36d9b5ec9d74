"""Adding a device, and whether it is still its person's."""

from base64 import b64decode

from django.contrib.auth import HASH_SESSION_KEY
from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel

from accounts.limits import Limit
from accounts.models import Person
from devices import hosts
from devices.models import LONGEST_ENDPOINT, Device
from devices.vapid import as_base64
from relays.origins import origin_of, read_url
from tabletop.errors import Fault, Illegal

MOST_DEVICES = 20
ADDING = Limit("devices", 100, 3600, "You can turn notifications on at most 100 times an hour.")


class PushKeys(BaseModel):
    p256dh: str
    auth: str


class PushSubscription(BaseModel):
    endpoint: str
    keys: PushKeys


def subscribe(person: Person, given: PushSubscription, session: str | None = None, token: int | None = None) -> Device:
    """Raises `Illegal`. A browser has one endpoint, so on a shared one the latest account takes it over."""
    endpoint = _endpoint(given.endpoint)
    details = {
        "person_id": person.pk,
        "session_id": session,
        "token_id": token,
        "p256dh": _public_key(given.keys.p256dh),
        "auth": as_base64(_decoded("auth", given.keys.auth, 16)),
    }
    if unchanged := Device.objects.filter(endpoint=endpoint, **details).first():
        return unchanged
    ADDING.spend(person.pk)
    with transaction.atomic():
        fresh = {"added": timezone.now(), "fault": ""}
        device, _ = Device.objects.update_or_create(endpoint=endpoint, defaults=details | fresh)
        others = Device.objects.filter(person=person).exclude(pk=device.pk)
        if session:
            others.filter(session=session).delete()
        oldest = others.order_by("-added").values_list("pk", flat=True)[MOST_DEVICES - 1 :]
        others.filter(pk__in=list(oldest)).delete()
    return device


def unsubscribe(person: Person, endpoint: str) -> None:
    try:
        Device.objects.filter(person=person, endpoint=str(read_url(endpoint))).delete()
    except ValueError as error:
        raise _refusal("endpoint", str(error)) from None


def is_signed_in(device: Device) -> bool:
    """Signing out deletes the session, and the device with it. Time and a new password leave its row, but void."""
    session, person = device.session, device.person
    if session is None:
        return True
    valid = [person.get_session_auth_hash(), *person.get_session_auth_fallback_hash()]
    return session.expire_date > timezone.now() and session.get_decoded().get(HASH_SESSION_KEY) in valid


def _refusal(field: str, message: str) -> Illegal:
    return Illegal([Fault(message, at=(field,))])


def _endpoint(text: str) -> str:
    try:
        url = read_url(text)
    except ValueError as error:
        raise _refusal("endpoint", str(error)) from None
    if len(str(url)) > LONGEST_ENDPOINT:
        raise _refusal("endpoint", f"An endpoint may have at most {LONGEST_ENDPOINT:,} characters.")
    if not hosts.is_listed(url):
        raise _refusal("endpoint", f"This server sends nothing to {origin_of(url)}: it isn’t in REGNAL_PUSH_HOSTS.")
    return str(url)


def _decoded(name: str, text: str, length: int) -> bytes:
    bare = text.rstrip("=")
    try:
        data = b64decode(bare + "=" * (-len(bare) % 4), altchars=b"-_", validate=True)
    except ValueError:
        data = b""
    if len(data) != length:
        raise _refusal(name, f"The key {name} must be {length} bytes, in base64url.")
    return data


def _public_key(text: str) -> str:
    from cryptography.hazmat.primitives.asymmetric import ec

    point = _decoded("p256dh", text, 65)
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise _refusal("p256dh", "The key p256dh isn’t a point on the curve P-256.") from None
    return as_base64(point)
