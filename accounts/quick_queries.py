"""For the few queries that every request or move makes. Use the ORM for everything else.

The ORM takes several times as long to build a small query as the database takes to run it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache, wraps
from typing import Any, TypeVar, TypeVarTuple
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.sqlite3.base import SQLiteCursorWrapper
from django.db.models import Expression, Field, Model, QuerySet, query
from django.db.models.base import ModelState

Arguments = TypeVarTuple("Arguments")
Row = TypeVar("Row")
Saved = TypeVar("Saved", bound=Model)
MOST_PARAMETERS = 999  # In an old SQLite.


def prepared(build: Callable[[*Arguments], QuerySet[Any, Row]]) -> Callable[[*Arguments], list[Row]]:
    """Turns a function that returns a query set into one that returns its rows.

    The function is run once, on stand-ins for its arguments, so it must only hand them to filters, and whatever varies,
    such as the time, must be an argument. Each is an id, a time, a number, text, or a list of those. The rows may be
    models, with `select_related`, `defer` and `annotate`, or a `values_list`.
    """

    @lru_cache(maxsize=64)
    def plan_for(lengths: tuple[int | None, ...]) -> _Plan:
        blanks: Any = [_Blank(at, length) for at, length in enumerate(lengths)]
        return _Plan(build(*blanks))

    @wraps(build)
    def run(*arguments: *Arguments) -> list[Row]:
        try:
            plan = plan_for(tuple(len(each) if isinstance(each, list) else None for each in arguments))
        except EmptyResultSet:
            return []
        return plan.run(arguments)

    return run


class _Blank(Expression):
    """Stands for an argument, which is a list if it has a `length`."""

    def __init__(self, argument: int, length: int | None) -> None:
        super().__init__(output_field=Field())
        self.argument, self.length = argument, length

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        if self.length is None:
            return "%s", [_Slot(self.argument, None)]
        if self.length == 0:
            raise EmptyResultSet
        return ", ".join(["%s"] * self.length), [_Slot(self.argument, index) for index in range(self.length)]


@dataclass(frozen=True)
class _Slot:
    argument: int
    index: int | None

    def filled(self, arguments: Sequence[Any], database: Any) -> Any:
        value = arguments[self.argument] if self.index is None else arguments[self.argument][self.index]
        if isinstance(value, UUID) and not database.features.has_native_uuid_field:
            return value.hex
        return database.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


class _Plan:
    def __init__(self, rows: Any) -> None:
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select[: compiler.col_count]]
        self.converters = [
            (at, _as_uuid if convert.__name__ == "convert_uuidfield_value" else convert, column)
            for at, (converters, column) in compiler.get_converters(columns).items()
            for convert in converters
        ]
        self.flat = rows._iterable_class is query.FlatValuesListIterable
        self.model = rows.model if rows._iterable_class is query.ModelIterable else None
        if self.model:
            self.annotations = compiler.annotation_col_map
            self.names = [columns[at].target.attname for at in compiler.klass_info["select_fields"]]
            self.related = query.get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        values = [each.filled(arguments, database) if isinstance(each, _Slot) else each for each in self.parameters]
        return [self._read(list(row), database) for row in _execute(database, self.sql, values).fetchall()]

    def _read(self, row: list[Any], database: Any) -> Any:
        for at, convert, column in self.converters:
            row[at] = convert(row[at], column, database)
        if self.model is None:
            return row[0] if self.flat else tuple(row)
        instance = _instance(self.model, self.names, row)
        for name, at in self.annotations.items():
            setattr(instance, name, row[at])
        for relation in self.related:
            _join(instance, relation, row)
        return instance


def _as_uuid(text: str | None, column: Any, database: Any) -> UUID | None:
    """SQLite stores them as text, and the same few are read at every move."""
    return None if text is None else _uuid(text)


_uuid = lru_cache(maxsize=1024)(UUID)


def _instance(model: Any, names: Sequence[str], values: Sequence[Any]) -> Any:
    """As `from_db`, in a fifth of the time, for a model that adds nothing to `__init__`."""
    instance, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(instance).update(zip(names, values, strict=False), _state=state)
    return instance


def copy_row(row: Saved) -> Saved:
    """Its own columns, as if they had been read again. A JSON value is shared, so replace it to change it."""
    names, columns = column_names(type(row)), vars(row)
    copy: Saved = _instance(type(row), names, [columns[name] for name in names])
    return copy


@cache
def column_names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _join(instance: Any, relation: Any, row: Sequence[Any]) -> None:
    """Gives it a row that `select_related` asked for."""
    values, related = row[relation.cols_start : relation.cols_end], None
    if values[relation.pk_idx] is not None:
        related = _instance(relation.model_cls, relation.init_list, values)
        for further in relation.related_populators:
            _join(related, further, row)
        relation.remote_setter(related, instance)
    relation.local_setter(instance, related)


def execute(sql: str, values: Sequence[Any]) -> int:
    """Returns how many rows it changed."""
    return int(_execute(connections[DEFAULT_DB_ALIAS], sql, values).rowcount)


def _execute(database: Any, sql: str, values: Sequence[Any]) -> Any:
    """Returns the cursor. PostgreSQL plans a statement that comes this way once for each connection."""
    database.ensure_connection()
    if database.queries_logged:
        cursor = database.cursor()
    elif database.vendor == "postgresql":
        cursor = database.make_cursor(database.prepared_cursor(sql))
    else:
        cursor = database.make_cursor(database.connection.cursor(_SQLiteCursor))
    cursor.execute(sql, values)
    return cursor


class _SQLiteCursor(SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        return _with_question_marks(query)


@lru_cache(maxsize=256)
def _with_question_marks(sql: str) -> str:
    return sql % (("?",) * sql.replace("%%", "").count("%s"))


def update(model: type[Model], where: Mapping[str, Any], values: Mapping[str, Any]) -> int:
    """As `filter(**where).update(**values)`, for plain values of the model's own columns."""
    database = connections[DEFAULT_DB_ALIAS]
    equal = {name: value for name, value in where.items() if value is not None}
    sql, fields = _update_sql(model, tuple(values), tuple(where), tuple(equal))
    given = zip(fields, (*values.values(), *equal.values()), strict=True)
    return int(_execute(database, sql, [field.get_db_prep_save(value, database) for field, value in given]).rowcount)


@lru_cache(maxsize=256)
def _update_sql(
    model: Any, changed: tuple[str, ...], tested: tuple[str, ...], equal: tuple[str, ...]
) -> tuple[str, list[Any]]:
    """With the fields of its blanks. What is `tested` and isn't to be `equal` to a value must be null."""
    field = model._meta.get_field
    changes = ", ".join(f'"{field(name).column}" = %s' for name in changed)
    tests = " AND ".join(f'"{field(name).column}" {"= %s" if name in equal else "IS NULL"}' for name in tested)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {tests}', [field(name) for name in (*changed, *equal)]


def delete(model: type[Model], ids: Sequence[int]) -> None:
    """Nothing cascades. The database refuses if another row still refers to one of them."""
    execute(f'DELETE FROM "{model._meta.db_table}" WHERE "id" IN ({", ".join(["%s"] * len(ids))})', ids)


def insert(rows: Sequence[Model], on_conflict: str = "") -> None:
    """As `bulk_create`, for rows of one model whose ids the database gives. `on_conflict` is SQL."""
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    fields, start, blanks = _insert_sql(type(rows[0]))
    at_once, gives_ids = MOST_PARAMETERS // len(fields), database.features.can_return_rows_from_bulk_insert
    for first in range(0, len(rows), at_once):
        batch = rows[first : first + at_once]
        sql = f"{start} VALUES {', '.join([blanks] * len(batch))} {on_conflict}"
        values = [each.get_db_prep_save(getattr(row, each.attname), database) for row in batch for each in fields]
        cursor = _execute(database, f'{sql} RETURNING "id"' if gives_ids else sql, values)
        for row, (row_id,) in zip(batch, cursor.fetchall(), strict=gives_ids):
            row.pk, row._state.adding, row._state.db = row_id, False, DEFAULT_DB_ALIAS


@cache
def _insert_sql(model: Any) -> tuple[list[Any], str, str]:
    """The fields, the start of the statement, and the blanks for one row."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return fields, f'INSERT INTO "{model._meta.db_table}" ({columns})', f"({', '.join(['%s'] * len(fields))})"
