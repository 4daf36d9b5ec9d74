import logging
import threading

from django.db import connection

from campaigns import jobs
from campaigns.models import Job
from campaigns.wake import bells

log = logging.getLogger(__name__)

# Two threads to a lane, so that one slow job doesn't hold up every other campaign.
LANES = ("game", "game", "post", "post")
IDLE_SECONDS = 1


class Ticker:
    """Runs jobs inside the web process, on a server that has no Celery."""

    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._threads = [threading.Thread(target=self._work, args=[lane], daemon=True) for lane in LANES]

    def start(self) -> None:
        # Whatever is still claimed was being run by this server when it stopped.
        Job.objects.exclude(claimed_until=None).update(claimed_until=None)
        connection.close()
        for lane in LANES:
            bells[lane].clear()
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for lane in LANES:
            bells[lane].set()
        for thread in self._threads:
            thread.join(timeout=5)

    def _work(self, lane: str) -> None:
        while not self._stopping.is_set():
            bells[lane].clear()
            try:
                if jobs.run_next(lane):
                    continue
            except Exception:
                log.exception("The sweep for jobs failed")
                connection.close()
            bells[lane].wait(IDLE_SECONDS)
        connection.close()
