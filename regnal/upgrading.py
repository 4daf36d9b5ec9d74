"""Only `serve` and `migrate` change the format of existing data, and they make a backup first."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from accounts.database import migrate, migrations_locked


@contextmanager
def backed_up_first() -> Iterator[tuple[bool, Path | None]]:
    """Whether there are migrations to run, and the backup, if there was data for them to change."""
    with migrations_locked() as (pending, has_data):
        if pending and has_data:
            from regnal.backups.saving import keep_a_copy

            yield pending, keep_a_copy("before-upgrade")
        else:
            yield pending, None


def make_new_database() -> None:
    """If there is none. Another process does it, since it would leave a server larger and slower until it restarted."""
    with migrations_locked() as (_, has_data):
        if has_data:
            return
    same_imports = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    if failure := subprocess.call([sys.executable, "-P", "-m", "regnal", "migrate", "--verbosity=0"], env=same_imports):
        sys.exit(failure)


def bring_up_to_date() -> Path | None:
    with backed_up_first() as (pending, backup):
        if pending:
            migrate()
        return backup
