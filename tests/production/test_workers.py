"""Real PostgreSQL, Redis, Celery worker and beat."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from tests.harness.deployment import play_suggested, read
from tests.harness.programs import eventually

pytestmark = pytest.mark.xdist_group("production")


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
    with production.socket(demo, production.signed_in(demo["gm"])) as socket:
        first = json.loads(socket.recv(60))["revision"]
        with ThreadPoolExecutor(12) as pool:
            assert all(pool.map(play_suggested, apis))
        # Twelve changes are the web process's, and the thirteenth is the worker's.
        eventually(lambda: json.loads(socket.recv(60))["revision"] == first + 13, "the worker's push")
    assert read(apis[0])["suggested"]["prompt"] != opening
    assert routes_of(production, demo) == ["gm", *["api"] * 12, "clock"]


def test_a_hint_alone_wakes_a_worker_and_no_more_are_sent_while_one_waits(deployment):
    deployment.use_redis()
    deployment.serve()
    demos = [deployment.demo("throne-war", 2) for _ in range(2)]
    with redis.Redis.from_url(deployment.env["REDIS_URL"]) as broker:
        for demo in demos:
            assert all(play_suggested(deployment.api(demo, seat)) for seat in demo["seats"])
            eventually(lambda: broker.llen("game"), "a hint")
        assert broker.llen("game") == 1
    deployment.celery("worker")
    for demo in demos:
        eventually(lambda demo=demo: read(deployment.api(demo, demo["gm"]))["waiting_on"], "the worker", 60)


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


THREE_DAYS_DOWN = """
from datetime import timedelta
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from campaigns.models import *
lost = timedelta(days=3)
long_ago = timezone.now() - lost
with transaction.atomic():
    Pulse.objects.update_or_create(pk=1, defaults=dict(web=long_ago, jobs=long_ago, whole=long_ago))
    Campaign.objects.filter(pk="{id}").update(made_up_to=long_ago)
    Prompt.objects.filter(campaign="{id}").update(opened=long_ago, deadline=F("deadline") - lost)
    Job.objects.filter(campaign="{id}", kind="advance").update(due=long_ago)
"""


def test_a_web_process_and_celery_workers_make_up_for_downtime_together(production):
    demo = production.demo("throne-war", 3)
    api = production.api(demo, demo["seats"][0])
    due = read(api)["deadline"]
    production.python(THREE_DAYS_DOWN.format(id=demo["id"]))
    eventually(lambda: "The server was down" in api.get("journal").text)
    assert (read(api)["status"], read(api)["deadline"] >= due) == ("running", True)


def test_the_doctor_finds_celery_at_work(production):
    def healthy():
        report = json.loads(production.regnal("doctor", "--json", check=False).stdout)
        return report["ok"] and report["findings"]

    findings = eventually(healthy, "the worker and beat to start")
    assert [each["part"] for each in findings if each["verdict"] == "ok"] == ["Database", "Redis", "Workers"]
