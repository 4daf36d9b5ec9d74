"""Makes the database ready for a command. Only `serve` and `migrate` may change the format of existing data."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


@contextmanager
def _pending() -> Iterator[tuple[bool, bool]]:
    """Whether there are migrations to run, and whether there is data. No other process migrates meanwhile."""
    with (settings.REGNAL_DATA / "migrate.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        try:
            executor = MigrationExecutor(connection)
        except DatabaseError as error:
            raise CommandError(f"The database {connection.settings_dict['NAME']} can't be opened: {error}") from None
        loader = executor.loader
        if any(key not in loader.graph.nodes and key[0] in loader.migrated_apps for key in loader.applied_migrations):
            raise CommandError("The database was last used by a later Regnal than this one. Upgrade Regnal to open it.")
        has_data = ("accounts", "0001_initial") in loader.applied_migrations
        yield bool(executor.migration_plan(loader.graph.leaf_nodes())), has_data


def bring_up_to_date() -> Path | None:
    """Run the migrations. An embedded database is copied first, and the copy's path returned."""
    with _pending() as (pending, has_data):
        if not pending:
            return None
        if has_data and connection.vendor != "sqlite":
            raise CommandError("The database needs upgrading. Back it up with pg_dump, then run `regnal migrate`.")
        backup = _copy_embedded() if has_data else None
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        return backup


def _copy_embedded() -> Path:
    path: Path = settings.REGNAL_DATA / "backups" / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path


def make_ready() -> None:
    with _pending() as (pending, has_data):
        if pending and has_data:
            raise CommandError("The database is from an earlier Regnal. Run `regnal serve` or `regnal migrate` first.")
        if pending:
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


class DatabaseCommand(BaseCommand):
    """A command that uses the database, and makes one if there is none."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        make_ready()
        return super().execute(*args, **options)
