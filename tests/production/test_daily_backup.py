"""The daily backup through a real Celery worker, on Redis and PostgreSQL."""

from pathlib import Path

import pytest

from regnal.backups import format
from tests.harness.programs import eventually

pytestmark = pytest.mark.xdist_group("production")


def test_serving_schedules_a_backup_and_the_worker_makes_it(production):
    production.demo("throne-war", 3)
    assert production.sql("SELECT 1 FROM campaigns_job WHERE kind = 'back-up' AND due > now()")
    production.sql("UPDATE campaigns_job SET due = now() WHERE kind = 'back-up'")
    made = "SELECT folder FROM owner_backups WHERE made IS NOT NULL"
    eventually(lambda: production.sql(made), "the backup")
    (backup,) = Path(production.sql(made)[0][0]).glob("daily-*")
    with backup.open("rb") as file:
        assert ("owner", "0001_initial") in format.check(file).migrations
