"""Phones that decrypt what a push service on loopback is sent, by RFC 8291, with no push library."""

import json
import os
import time
from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils import timezone

from campaigns import jobs
from campaigns.models import Job
from campaigns.notices import NOTICE
from devices.delivery import PUSH
from devices.vapid import as_base64, public_key


def decoded(text):
    return urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class Phone:
    def __init__(self, service):
        self.service, self.path = service, f"/push/{os.urandom(8).hex()}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": as_base64(self.public), "auth": as_base64(self.auth)}
        self.subscription = {"endpoint": service.origin + self.path, "expirationTime": None, "keys": keys}

    def add_by(self, api):
        assert api.post("/api/v1/devices", self.subscription, "application/json").status_code == 200
        return self

    def switch_on(self, browser, **more):
        fields = {"endpoint": self.subscription["endpoint"], **self.subscription["keys"], **more}
        assert browser.post("/account/device/", fields).status_code == 204
        return self

    def take(self):
        """The pushes that have come since the last call. Each request must be one that a real service would take."""
        own = [each for each in self.service.received if each[0] == self.path]
        for each in own:
            self.service.received.remove(each)
        return [self._open(headers, body) for _, headers, body in own]

    def _open(self, headers, body):
        assert (headers["Content-Encoding"], int(headers["TTL"]) > 0, len(body) <= 4096) == ("aes128gcm", True, True)
        self._check_token(headers["Authorization"])
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        assert len(sealed) < int.from_bytes(body[16:20]), "It must be one record."
        shared = self.key.exchange(ec.ECDH(), point(sender))
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])

    def _check_token(self, authorization):
        token, _, key = authorization.removeprefix("vapid t=").partition(", k=")
        assert key == public_key()
        header, claims, signature = token.split(".")
        halves = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
        point(decoded(key)).verify(encode_dss_signature(*halves), f"{header}.{claims}".encode(), ec.ECDSA(SHA256()))
        claimed = json.loads(decoded(claims))
        assert (json.loads(decoded(header))["alg"], claimed["aud"]) == ("ES256", self.service.origin)
        assert time.time() < claimed["exp"] < time.time() + 24 * 3600
        assert claimed["sub"].startswith(("mailto:", "https://"))


def send_notices():
    Job.objects.filter(kind__in=[NOTICE, PUSH]).update(due=timezone.now())
    jobs.sweep("post")
    assert not Job.objects.filter(failures__gt=0).exists(), "A job failed: see the log."
