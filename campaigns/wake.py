"""Hints that a job is due. A lost hint costs a second or two, so nothing here may fail or hold up a move."""

import json
import logging
import threading
from collections import defaultdict
from collections.abc import Iterable
from uuid import uuid4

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
    from redis import Redis

    broker = Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2)
    while bells[lane].wait():
        bells[lane].clear()
        try:
            # A hint that no worker has taken yet will find this job too.
            if not broker.llen(lane):
                broker.lpush(lane, _sweep_message(lane))
        except Exception as error:
            log.warning("The workers couldn't be woken, and will find the job by their sweep: %s", error)


def _sweep_message(lane: str) -> str:
    """What Celery's `send_task` would put in the queue. That takes a tenth of a move's time, and this almost none."""
    name, place = str(uuid4()), {"exchange": lane, "routing_key": lane}
    message = {
        "headers": {"task": "regnal.sweep", "id": name},
        "body": json.dumps([[lane], {}, {}]),
        "content-type": "application/json",
        "content-encoding": "utf-8",
        "properties": {"delivery_tag": name, "delivery_info": place},
    }
    return json.dumps(message)
