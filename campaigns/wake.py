"""Hints that a job is due. A lost hint costs a second or two, so nothing here may fail or hold up a move."""

import logging
import threading
from collections import defaultdict
from collections.abc import Iterable

from django.conf import settings

log = logging.getLogger(__name__)

bells: defaultdict[str, threading.Event] = defaultdict(threading.Event)
_couriers: dict[str, threading.Thread] = {}
_starting = threading.Lock()


def wake(lanes: Iterable[str]) -> None:
    for lane in lanes:
        with _starting:
            bells[lane].set()
            if settings.REDIS_URL and not (lane in _couriers and _couriers[lane].is_alive()):
                _couriers[lane] = threading.Thread(target=_tell_celery, args=[lane], daemon=True)
                _couriers[lane].start()


def _tell_celery(lane: str) -> None:
    from celery import Celery
    from redis import Redis

    from campaigns.broker import broker_url

    timeouts = {"socket_timeout": 2, "socket_connect_timeout": 2, "max_retries": 0}
    broker = Celery(broker=broker_url(settings.REDIS_URL), broker_transport_options=timeouts, set_as_current=False)
    queues = Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2)
    while bells[lane].wait():
        bells[lane].clear()
        try:
            # A hint that no worker has taken yet will find this job too. Celery's queue is a list of that name.
            if not queues.llen(lane):
                broker.send_task("regnal.sweep", args=[lane], queue=lane, retry=False, ignore_result=True, expires=30)
        except Exception as error:
            log.warning("The workers couldn't be woken, and will find the job by their sweep: %s", error)
