"""Puts a backup's rows in place of the database's. The caller holds the one transaction that all of it happens in."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

from regnal.backups.format import Header, Row, Table, Unusable
from regnal.backups.schema import columns_of, rows_at_once, tables_after

quoted = connection.ops.quote_name


def replace_database(header: Header, contents: Iterable[Table | Row]) -> set[str]:
    """Make the tables as they were when the backup was made, fill them, and upgrade them.

    Returns the columns that held text which this database can't.
    """
    _drop_tables()
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate([], [step for step in plan if (step[0].app_label, step[0].name) in header.migrations])
    tables, mended = tables_after(executor.loader, header.migrations), set[str]()
    _execute(f"DELETE FROM {quoted(table)}" for table in tables)  # A migration may have made rows.
    for table, rows in _in_batches(contents):
        if table.table not in tables or set(table.columns) != set(columns_of(tables[table.table])):
            raise Unusable(f"Its table {table.table} isn't as its migrations would have made it.")
        _insert(tables[table.table], table.columns, rows, mended)
    _execute(connection.ops.sequence_reset_sql(no_style(), list(tables.values())))
    # PostgreSQL alters no table that has checks outstanding, so they are made before each migration.
    connection.check_constraints()
    executor = MigrationExecutor(connection, lambda *progress: connection.check_constraints())
    executor.migrate(executor.loader.graph.leaf_nodes())
    return mended


def _execute(statements: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _drop_tables() -> None:
    """Only Regnal's own."""
    loader = MigrationLoader(connection)
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    tables = [*tables_after(loader, loader.applied_migrations), "django_migrations"]
    _execute(f"DROP TABLE IF EXISTS {quoted(table)}{cascade}" for table in tables)


def _in_batches(contents: Iterable[Table | Row]) -> Iterator[tuple[Table, list[Row]]]:
    table, rows = Table(table="", columns=[]), list[Row]()
    for part in contents:
        if rows and (isinstance(part, Table) or len(rows) == rows_at_once(table.table)):
            yield table, rows
            rows = []
        if isinstance(part, Table):
            table = part
        else:
            rows.append(part)
    if rows:
        yield table, rows


def _insert(model: type[Model], columns: list[str], rows: list[Row], mended: set[str]) -> None:
    """Not through the models, which would stamp new times and send signals."""
    table, known = model._meta.db_table, columns_of(model)

    def stored(column: str, value: Any) -> Any:
        field = known[column]
        if value is None and field.null:
            return None
        if connection.vendor == "postgresql" and (fitted := _fit(field, value)) != value:
            mended.add(f"{table}.{column}")
            value = fitted
        return field.get_db_prep_value(field.to_python(value), connection)

    into = (
        f"INSERT INTO {quoted(table)} ({', '.join(map(quoted, columns))}) VALUES ({', '.join(['%s'] * len(columns))})"
    )
    with connection.cursor() as cursor:
        cursor.executemany(into, [[stored(*cell) for cell in zip(columns, row, strict=True)] for row in rows])


def _fit(field: "Field[Any, Any]", value: Any) -> Any:
    """SQLite keeps NUL characters, halves of surrogate pairs and text past a column's length. PostgreSQL doesn't."""
    if isinstance(value, str):
        longest = field.max_length if field.get_internal_type() == "CharField" else None
        return value.replace("\0", "?").encode(errors="replace").decode()[:longest]
    if isinstance(value, dict):
        return {_fit(field, key): _fit(field, each) for key, each in value.items()}
    return [_fit(field, each) for each in value] if isinstance(value, list) else value
