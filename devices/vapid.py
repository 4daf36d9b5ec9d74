"""How the server proves itself to a push service: RFC 8292."""

import subprocess
import sys
import time
from base64 import urlsafe_b64encode
from functools import lru_cache
from pathlib import Path

from accounts import server
from accounts.models import Person
from devices.models import ServerKey

KEY_MAKER = Path(__file__).with_name("key_maker.py")
# A token may last for a day at most, and Apple asks that it be renewed no more than once an hour.
RENEWED_SECONDS = 6 * 3600


def as_base64(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def public_key() -> str | None:
    return ServerKey.objects.values_list("public", flat=True).first()


def make_keys() -> ServerKey:
    """Unless the server has them already."""
    if kept := ServerKey.objects.first():
        return kept
    made = subprocess.run([sys.executable, "-P", str(KEY_MAKER)], capture_output=True, check=True, text=True)
    private, public = made.stdout.split()
    new = {"private": private, "public": as_base64(bytes.fromhex(public))}
    return ServerKey.objects.get_or_create(pk=1, defaults=new)[0]


def authorization(origin: str) -> str:
    keys = make_keys()
    expires = (int(time.time()) // RENEWED_SECONDS + 2) * RENEWED_SECONDS
    return f"vapid t={_token(keys.private, origin, _contact(), expires)}, k={keys.public}"


def _contact() -> str:
    """Apple refuses a token with none, or with one at localhost."""
    url = server.public_url()
    if url.startswith("https:") and not server.is_local():
        return url
    owner = Person.objects.filter(is_superuser=True, is_active=True).exclude(email="").order_by("joined").first()
    return f"mailto:{owner.email}" if owner else "https://localhost"


@lru_cache(maxsize=64)
def _token(private: str, origin: str, contact: str, expires: int) -> str:
    from cryptography.hazmat.primitives.asymmetric import ec
    from py_vapid.jwt import sign

    key = ec.derive_private_key(int(private, 16), ec.SECP256R1())
    return str(sign({"aud": origin, "exp": expires, "sub": contact}, key))
