"""Each of Regnal's Redis clients against a real Redis, by TLS and by a Unix socket."""

import json
from urllib.parse import quote

import pytest
import redis

from tests.harness.deployment import Deployment
from tests.harness.programs import eventually, free_port, is_listening, need
from tests.postal.certificates import self_signed

pytestmark = pytest.mark.xdist_group("redis")

PASSWORD = "p@ss;w/rd%2"
TRY_EVERY_CLIENT = """
import asyncio, json, logging
from django.conf import settings
from redis import Redis
from campaigns import redis_hints, wake
from regnal.celery import app

def fail(message, error):
    raise error

def as_a_worker():
    with app.connection_for_read() as broker:
        broker.ensure_connection(max_retries=0).default_channel.client.ping()

def as_the_web_server():
    class Once:
        rings = [False, True]
        wait, clear = rings.pop, lambda self: None
    wake.bells["game"], wake.log.warning = Once(), fail
    wake._tell_celery("game")

def as_a_page():
    redis_hints.log.warning = fail
    asyncio.run(redis_hints.publish({}))

def as_a_rate_limit():
    Redis.from_url(settings.REDIS_URL).ping()

outcomes = []
for client in (as_a_worker, as_the_web_server, as_a_page, as_a_rate_limit):
    try:
        outcomes.append(client() or "connected")
    except Exception as error:
        outcomes.append("distrusted" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error))
print(json.dumps(outcomes))
"""


@pytest.fixture(scope="module")
def host():
    with Deployment() as host:
        host.certificate, key = self_signed(host.folder)
        host.tls_port, host.unix = free_port(), host.folder / "redis.sock"
        command = [need("redis-server", install="Redis"), "--port", "0", "--bind", "127.0.0.1", "--save", ""]
        command += ["--tls-port", str(host.tls_port), "--tls-cert-file", host.certificate, "--tls-key-file", key]
        command += ["--tls-auth-clients", "no", "--unixsocket", host.unix, "--requirepass", PASSWORD]
        host.spawn("redis", command)
        eventually(lambda: is_listening(host.tls_port) and host.unix.exists(), "Redis to start")
        yield host


def outcomes(host, url):
    parts = {"password": quote(PASSWORD, safe=""), "port": host.tls_port, "ca": host.certificate, "socket": host.unix}
    host.env["REDIS_URL"] = url.format(**parts)
    return json.loads(host.python(f"exec({TRY_EVERY_CLIENT!r}, {{}})"))


@pytest.mark.parametrize(
    "url",
    ["rediss://:{password}@127.0.0.1:{port}/0", "rediss://:{password}@localhost:{port}/0?ssl_ca_certs={ca}"],
    ids=["of an unknown authority", "for another name"],
)
def test_no_client_trusts_a_certificate(host, url):
    assert outcomes(host, url) == ["distrusted"] * 4


@pytest.mark.parametrize(
    ("url", "database"),
    [
        ("rediss://:{password}@127.0.0.1:{port}/1?ssl_ca_certs={ca}", 1),
        ("rediss://:{password}@localhost:{port}?ssl_cert_reqs=none&db=2", 2),
        ("unix://default:{password}@{socket}?db=3", 3),
        ("unix://{socket}?password={password}", 0),
    ],
)
def test_every_client_connects_and_the_hint_reaches_the_database_that_was_named(host, url, database):
    assert outcomes(host, url) == ["connected"] * 4
    with redis.Redis(unix_socket_path=str(host.unix), password=PASSWORD, db=database) as client:
        assert client.llen("game") == 1


def test_a_worker_and_beat_run_jobs_through_a_unix_socket_and_log_no_password(host):
    host.env["REDIS_URL"] = f"unix://{host.unix}?db=4&password={quote(PASSWORD, safe='')}"
    host.lay_database()
    worker, beat = host.celery("worker"), host.celery("beat")
    eventually(lambda: worker.poll() or beat.poll() or host.sql("SELECT jobs FROM campaigns_pulse"), "a sweep", 60)
    assert (worker.poll(), beat.poll()) == (None, None), host.log("worker")
    assert "w%2Frd" not in host.log("worker") + host.log("beat")
