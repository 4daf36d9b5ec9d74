"""Makes the database ready for a command. Only `serve` and `migrate` may change the format of existing data."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.commands.migrate import Command as Migrate
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor


def migration_state() -> tuple[bool, bool]:
    """Whether there are migrations to run, and whether there is data."""
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        raise CommandError(f"The database {connection.settings_dict['NAME']} can't be opened: {error}") from None
    loader = executor.loader
    if any(key not in loader.graph.nodes and key[0] in loader.migrated_apps for key in loader.applied_migrations):
        raise CommandError("The database was last used by a later Regnal than this one. Upgrade Regnal to open it.")
    has_data = ("accounts", "0001_initial") in loader.applied_migrations
    return bool(executor.migration_plan(loader.graph.leaf_nodes())), has_data


@contextmanager
def migrations_locked() -> Iterator[tuple[bool, bool]]:
    """The `migration_state()`, which no other process changes meanwhile."""
    with (settings.REGNAL_DATA / "migrate.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        yield migration_state()


def migrate() -> None:
    """Django's own command, which takes no lock and makes no backup."""
    call_command(Migrate(), verbosity=0, interactive=False, skip_checks=True)
    apps.clear_cache()  # It would keep the migrations' own copy of every model.


def make_ready() -> None:
    with migrations_locked() as (pending, has_data):
        if pending and has_data:
            raise CommandError("The database is from an earlier Regnal. Run `regnal serve` or `regnal migrate` first.")
        if pending:
            migrate()


class DatabaseCommand(BaseCommand):
    """A command that uses the database, and makes one if there is none."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        make_ready()
        return super().execute(*args, **options)
