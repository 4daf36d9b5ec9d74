"""Real PostgreSQL, Redis, Celery worker and beat."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.sync.client import connect

from tests.harness.deployment import play_suggested, read
from tests.harness.programs import eventually

pytestmark = pytest.mark.xdist_group("production")


def socket_of(production, demo, sitter):
    with httpx.Client(trust_env=False, timeout=60) as browser:
        browser.get(sitter["link"])
        browser.post(sitter["link"], data={"csrfmiddlewaretoken": browser.cookies["regnal_csrf"]})
        cookie = {"Cookie": f"regnal_session={browser.cookies['regnal_session']}"}
    address = demo["url"].replace("http", "ws", 1) + "socket"
    return connect(address, origin=production.url, additional_headers=cookie, proxy=None, open_timeout=60)


def routes_of(production, demo):
    code = f"""
import json
from campaigns.models import Entry
entries = Entry.objects.filter(campaign="{demo["id"]}").order_by("seq")
print(json.dumps([json.loads(entry.body)["route"] for entry in entries]))
"""
    return json.loads(production.python(code))


def test_twelve_bids_at_once_are_resolved_once_by_a_worker_and_a_page_hears_of_it(production):
    demo = production.demo("throne-war", 12)
    apis = [production.api(demo, seat) for seat in demo["seats"]]
    opening = read(apis[0])["suggested"]["prompt"]
    with socket_of(production, demo, demo["gm"]) as socket:
        first = json.loads(socket.recv(60))["revision"]
        with ThreadPoolExecutor(12) as pool:
            assert all(pool.map(play_suggested, apis))
        # Twelve changes are the web process's, and the thirteenth is the worker's.
        eventually(lambda: json.loads(socket.recv(60))["revision"] == first + 13, "the worker's push")
    assert read(apis[0])["suggested"]["prompt"] != opening
    assert routes_of(production, demo) == ["gm", *["api"] * 12, "clock"]


def test_beat_finds_a_job_that_no_hint_announced(production):
    demo = production.demo("throne-war", 2)
    apis = [production.api(demo, seat) for seat in demo["seats"]]
    campaign = f"from campaigns.models import *; campaigns = Campaign.objects.filter(pk='{demo['id']}')"
    production.python(f"{campaign}; campaigns.update(grace_minutes=60)")
    assert all(play_suggested(api) for api in apis)
    assert read(apis[0])["waiting_on"] == []
    due_now = "Job.objects.filter(campaign__in=campaigns, kind='advance').update(due=campaigns.get().created)"
    production.python(f"{campaign}; campaigns.update(grace_minutes=0); {due_now}")
    assert eventually(lambda: read(apis[0])["waiting_on"], "the sweep") == ["p1", "p2"]


def test_with_redis_frozen_moves_are_still_answered_and_resolve_afterwards(production):
    demo = production.demo("throne-war", 2)
    apis = [production.api(demo, seat) for seat in demo["seats"]]
    production.redis.send_signal(signal.SIGSTOP)
    try:
        assert all(play_suggested(api) for api in apis)
    finally:
        production.redis.send_signal(signal.SIGCONT)
    assert eventually(lambda: read(apis[0])["waiting_on"], "the round to resolve") == ["p1", "p2"]
