from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from regnal import __version__
from regnal.backups import format
from regnal.backups.format import Header, Row, Table, Unusable
from regnal.backups.schema import columns_of, rows_at_once, tables_after
from regnal.files import replacing

ACCOUNTS = "accounts_person"


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees one moment throughout, and holds up no writer."""
    if connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # Django's own transactions would take SQLite's write lock.
    connection.cursor().execute("BEGIN DEFERRED")
    try:
        yield
    finally:
        connection.connection.rollback()


def _everything() -> Generator[Header | Table | Row, None, None]:
    loader = MigrationLoader(connection)
    applied, keys = sorted(loader.applied_migrations), [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    yield Header(regnal=__version__, made=timezone.now(), migrations=applied, secret_keys=keys)
    for table, model in sorted(tables_after(loader, applied).items()):
        columns = columns_of(model)
        yield Table(table=table, columns=list(columns))
        rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in columns.values()))
        yield from map(list, rows.iterator(chunk_size=rows_at_once(table)))


def stream(file: IO[bytes]) -> None:
    # If the writing fails, the cursor that was being read must close before its connection does.
    with _snapshot(), closing(_everything()) as parts:
        format.write(file, parts)


def save(path: Path) -> None:
    with replacing(path) as file:
        stream(file)


def would_lose_every_account(path: Path) -> bool:
    """Whether `path` is a backup that has accounts, and this server has none."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {ACCOUNTS} LIMIT 1")
        if cursor.fetchone():
            return False
    with suppress(OSError, ValueError, TypeError, Unusable), path.open("rb") as file:
        table = ""
        for part in format.contents(file):
            if isinstance(part, Table):
                table = part.table
            elif table == ACCOUNTS:
                return True
    return False


def keep_a_copy(reason: str) -> Path:
    path: Path = settings.REGNAL_DATA / "backups" / f"{reason}-{timezone.now():%Y%m%d-%H%M%S-%f}.jsonl.gz"
    path.parent.mkdir(exist_ok=True)
    save(path)
    return path
