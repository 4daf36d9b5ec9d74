import errno
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.utils import timezone

from campaigns import jobs
from campaigns.models import Job
from owner import backups
from regnal.backups import format
from tests.harness.party import browser_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def folder(settings, tmp_path):
    settings.REGNAL_BACKUPS = tmp_path / "backups"
    backups.keep_scheduled()
    return settings.REGNAL_BACKUPS


def run_when_due():
    with time_machine.travel(backups.next_due() + timedelta(seconds=1)):
        jobs.sweep("post")


@pytest.mark.slow
def test_backups_are_made_daily_by_default_and_only_the_oldest_daily_ones_are_deleted(owner, folder):
    first = backups.next_due()
    jobs.sweep("post")
    backups.keep_scheduled()
    assert (folder.exists(), backups.next_due()) == (False, first)
    folder.mkdir()
    (folder / "before-upgrade-1.jsonl.gz").touch()
    for _ in range(8):
        run_when_due()
    daily = sorted(folder.glob("daily-*"))
    assert (len(daily), len(list(folder.iterdir()))) == (7, 8)
    with daily[0].open("rb") as file:
        assert (format.check(file).made - first).days == 1
    assert daily[0].stat().st_mode & 0o077 == 0
    shutil.rmtree(folder)  # The web process may be on another machine.
    assert f"7, in <code>{folder}</code>" in browser_of(owner).get("/server/").text


@pytest.mark.slow
@pytest.mark.parametrize("fills", ["before", "meanwhile"])
def test_a_full_disk_costs_no_old_backup_and_reaches_the_owners_desk(owner, folder, monkeypatch, fills):
    backups.set_plan(on=True, keep=1)
    run_when_due()
    kept, client = list(folder.iterdir()), browser_of(owner)

    def write_some(file, parts):
        file.write(b"some")
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        if fills == "before":
            patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100 * 1024 * 1024))
        else:
            patch.setattr(format, "write", write_some)
        run_when_due()
    assert list(folder.iterdir()) == kept
    assert all("No backup could be written" in client.get(page).text for page in ("/server/", "/desk/"))
    run_when_due()
    assert (backups.trouble(), len(list(folder.iterdir())), kept[0].exists()) == ("", 1, False)


def test_an_empty_server_writes_no_backup(folder):
    run_when_due()
    assert not folder.exists()


def test_backups_that_are_turned_off_stay_off_but_one_can_be_asked_for(owner, folder):
    client = browser_of(owner)
    assert "greater than or equal to 1" in client.post("/server/", {"keep": 0}).text
    client.post("/server/", {"keep": 2})
    backups.keep_scheduled()
    assert backups.next_due() is None
    client.post("/server/", {"now": 1})
    jobs.sweep("post")
    assert (len(list(folder.iterdir())), backups.next_due()) == (1, None)


def test_the_owner_sees_that_nothing_runs_the_jobs(owner, folder):
    assert "Nothing is overdue" in browser_of(owner).get("/server/").text
    Job.objects.update(due=timezone.now() - timedelta(hours=2), failures=2, error="OperationalError")
    page = browser_of(owner).get("/server/").text
    assert all(each in page for each in ("Work is overdue", "A backup is overdue", "failing with OperationalError"))
