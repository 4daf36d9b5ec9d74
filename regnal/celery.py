"""`celery -A regnal worker` runs due jobs, and `celery -A regnal beat` sweeps for those that no hint announced."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "regnal.settings")

SWEEP_SECONDS = 2
LANES = ("game", "post")

app = Celery("regnal", broker=settings.REDIS_URL or "memory://")
app.conf.update(
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_schedule_filename=str(settings.REGNAL_DATA / "beat-schedule"),
    beat_schedule={
        lane: {"task": "regnal.sweep", "args": [lane], "schedule": SWEEP_SECONDS, "options": {"expires": 30}}
        for lane in LANES
    },
)


@app.task(name="regnal.sweep")
def sweep(lane: str) -> None:
    from campaigns import jobs
    from campaigns.clock import downtime

    downtime.beat_if_due("jobs")
    while jobs.run_next(lane):
        downtime.beat_if_due("jobs")
