"""The daily backup. An old one is deleted only once a new one is whole."""

import logging
import shutil
import socket
import time
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from accounts.models import Person
from campaigns.models import Job
from owner import storage
from owner.backups import EVERY
from owner.models import Backups

log = logging.getLogger(__name__)

OURS = "daily-*.jsonl.gz"
# What a backup must leave free, since the database may be on the same disk.
RESERVE = 200 * 1024 * 1024
RETRY = timedelta(hours=1)


class NoRoom(Exception):
    pass


def back_up(job: Job) -> datetime | None:
    plan, folder = Backups.current(), settings.REGNAL_BACKUPS
    found: dict[str, object] = {"problem": ""}
    try:
        # An empty server, as under a wrong DATABASE_URL, mustn't push out the backups of the real one.
        if Person.objects.exists():
            found |= _make(folder, plan)
    except (OSError, NoRoom) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        found["problem"] = f"No backup could be written to {folder}: {cause}. The older ones are kept."[:500]
        log.warning(found["problem"])
    plan, _ = Backups.objects.update_or_create(pk=1, defaults=found)
    return timezone.now() + (RETRY if plan.problem else EVERY) if plan.on else None


def _make(folder: Path, plan: Backups) -> dict[str, object]:
    from regnal.backups import saving

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for draft in folder.glob(f".{OURS}.*"):
        if time.time() - draft.stat().st_mtime > RETRY.total_seconds():
            draft.unlink()  # A crash left it.
    needed, free = storage.database_size() + RESERVE, shutil.disk_usage(folder).free
    if free < needed:
        raise NoRoom(f"it has {filesizeformat(free)} free, and needs {filesizeformat(needed)}")
    made = timezone.now()
    path = folder / f"daily-{made:%Y%m%d-%H%M%S}.jsonl.gz"
    saving.save(path)
    # The new one stays whatever its name, which a clock that was set back would put among the old.
    older = sorted((each for each in folder.glob(OURS) if each != path), reverse=True)
    for each in older[plan.keep - 1 :]:
        each.unlink(missing_ok=True)
    sizes = [each.stat().st_size for each in [path, *older[: plan.keep - 1]]]
    place = {"folder": str(folder)[:500], "machine": socket.gethostname(), "free": shutil.disk_usage(folder).free}
    return {"made": made, "size": sizes[0], "kept": len(sizes), "stored": sum(sizes)} | place
