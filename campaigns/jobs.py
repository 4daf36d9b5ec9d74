"""Work to be done is a row with a due time. The embedded ticker and Celery both run it through `sweep`."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from django.db import Error, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import quick_queries
from campaigns import wake
from campaigns.models import Campaign, Job

log = logging.getLogger(__name__)

# A slow mail server holds up only its own lane.
Lane = Literal["game", "post"]
Handler = Callable[[Job], datetime | None]
ADVANCE = "advance"
# A claim is short, so that a dead worker's job is soon taken up, and is renewed while the job runs, unless it hangs.
LEASE = timedelta(seconds=15)
RENEWALS_A_LEASE = 4
MOST_RENEWALS = 160
FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(minutes=30)
REPLACE = "ON CONFLICT (name) DO UPDATE SET due = excluded.due, details = excluded.details, stamp = excluded.stamp"
DELETE = f"DELETE FROM {Job._meta.db_table} WHERE id = %s AND stamp = %s"


@dataclass(frozen=True)
class Kind:
    lane: Lane
    handler: Handler


# A handler must be safe to run twice, and may return a time at which to run again. `regnal/wiring.py` lists them.
KINDS: dict[str, Kind] = {}


def job(kind: str, campaign: Campaign | None, name: str, due: datetime, **details: Any) -> Job:
    owner, stamp = campaign.pk if campaign else None, secrets.token_hex(8)
    return Job(name=f"{kind}:{owner or ''}:{name}", kind=kind, campaign_id=owner, due=due, details=details, stamp=stamp)


def schedule(jobs: Iterable[Job]) -> None:
    """Add jobs, or replace those of the same names, as part of the caller's transaction."""
    latest = list({each.name: each for each in jobs}.values())
    quick_queries.insert(latest, on_conflict=REPLACE)
    now = timezone.now()
    if lanes := {KINDS[each.kind].lane for each in latest if each.due <= now and each.kind in KINDS}:
        transaction.on_commit(lambda: wake.wake(lanes))


@quick_queries.prepared
def _first_ready(kinds: list[str], now: datetime) -> QuerySet[Job]:
    unclaimed = Q(claimed_until=None) | Q(claimed_until__lt=now)
    return Job.objects.filter(unclaimed, kind__in=kinds, due__lte=now).order_by("due")[:5]


def others_wait(kind: str) -> bool:
    """Whether a job of another kind is ready to run in this kind's lane."""
    others = [name for name, other in KINDS.items() if other.lane == KINDS[kind].lane and name != kind]
    return bool(_first_ready(others, timezone.now()))


def _claim(lane: str) -> Job | None:
    kinds, now = [name for name, kind in KINDS.items() if kind.lane == lane], timezone.now()
    while candidates := _first_ready(kinds, now):
        for each in candidates:
            as_read = {"id": each.pk, "stamp": each.stamp, "due": each.due, "claimed_until": each.claimed_until}
            each.claimed_until = now + LEASE
            if quick_queries.update(Job, as_read, {"claimed_until": each.claimed_until}):
                return each
    return None


@contextmanager
def _claim_kept(claimed: Job) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        held = claimed.claimed_until
        for _ in range(MOST_RENEWALS):
            if done.wait(LEASE.total_seconds() / RENEWALS_A_LEASE):
                return
            try:
                until = timezone.now() + LEASE
                if not Job.objects.filter(pk=claimed.pk, claimed_until=held).update(claimed_until=until):
                    return
                held = until
            except Error as error:
                log.warning("The claim on the job %s couldn't be renewed: %s", claimed.name, error)
            finally:
                connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def run_next(lane: str) -> bool:
    """Run one due job, if there is one."""
    claimed = _claim(lane)
    if claimed is None:
        return False
    try:
        with _claim_kept(claimed):
            again = KINDS[claimed.kind].handler(claimed)
    except Exception as error:
        log.exception("The job %s failed", claimed.name)
        retry = timezone.now() + min(FIRST_RETRY * 2 ** min(claimed.failures, 12), LONGEST_RETRY)
        # The GM sees this, and may be playing: an error's own words could hold a secret.
        _release(claimed, retry, failures=claimed.failures + 1, error=type(error).__name__)
    else:
        _release(claimed, again, failures=0, error="")
    return True


def _release(claimed: Job, again: datetime | None, failures: int, error: str) -> None:
    """A job that was scheduled again while it ran has a new stamp, and keeps its new time."""
    unchanged = {"id": claimed.pk, "stamp": claimed.stamp}
    released = {"claimed_until": None, "failures": failures, "error": error}
    if again:
        done = quick_queries.update(Job, unchanged, released | {"due": again})
    else:
        done = quick_queries.execute(DELETE, [claimed.pk, claimed.stamp])
    if not done:
        quick_queries.update(Job, {"id": claimed.pk}, released)


def sweep(lane: str) -> None:
    while run_next(lane):
        pass
