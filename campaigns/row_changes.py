"""Noting how a game's `record` function changes its rows, so that the changes can be taken back.

`Record` and its query set say what they are about to write. Any other write, such as raw SQL or a deletion that
cascades, is noticed too, and makes the notes incomplete.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.apps import apps
from django.core import serializers
from django.db import connection
from django.db.models import Model, QuerySet

HARMLESS = ("SELECT", "SAVEPOINT", "RELEASE")


class RowChanges:
    def __init__(self) -> None:
        self.complete = True
        self.announced = False
        # By model, the key of each row that was written. `_before` has those that were there at the start.
        self._keys: defaultdict[str, set[Any]] = defaultdict(set)
        self._before: list[Model] = []

    def __bool__(self) -> bool:
        return bool(self._keys) or not self.complete

    def note_before(self, rows: QuerySet[Any]) -> None:
        for row in rows:
            if row.pk not in self._keys[row._meta.label]:
                self._keys[row._meta.label].add(row.pk)
                self._before.append(row)

    def note_written(self, rows: Iterable[Model]) -> None:
        for row in rows:
            self._keys[row._meta.label].add(row.pk)
            if row.pk is None:  # Before 3.35, SQLite doesn't say which rows a bulk insert made.
                self.complete = False

    def watch(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if not self.announced and not sql.lstrip("( \n").upper().startswith(HARMLESS):
            self.complete = False
        return execute(sql, *arguments)

    def dump(self) -> str:
        keys = {label: list(each) for label, each in self._keys.items()}
        return json.dumps([keys, serializers.serialize("python", self._before)], default=str, separators=(",", ":"))


_noting: ContextVar[RowChanges | None] = ContextVar("noting", default=None)


@contextmanager
def noted() -> Iterator[RowChanges]:
    changes = RowChanges()
    token = _noting.set(changes)
    try:
        with connection.execute_wrapper(changes.watch):
            yield changes
    finally:
        _noting.reset(token)


@contextmanager
def writing(model: type[Model], changed: QuerySet[Any] | None) -> Iterator[list[Any]]:
    """Wrap a write in this. `changed` has every row that it may change or delete. Add those it makes to the list."""
    changes = _noting.get()
    made: list[Any] = []
    # A model that inherits from one with a table writes to both.
    if changes is None or model._meta.parents:
        yield made
        return
    if changed is not None:
        changes.note_before(changed)
    changes.announced = True
    try:
        yield made
    except BaseException:
        changes.complete = False
        raise
    finally:
        changes.announced = False
    changes.note_written(made)


def take_back(dumped: str, **owner: object) -> None:
    """Call it in a transaction, since foreign keys may dangle on the way. It deletes only rows that fit `owner`."""
    keys, before = json.loads(dumped)
    rows = defaultdict(list)
    for each in serializers.deserialize("python", before):
        rows[each.object._meta.label].append(each.object)
    for label in keys:
        table = apps.get_model(label)._base_manager
        # A plain `delete()` would cascade to rows that are to stay.
        table.filter(pk__in=keys[label], **owner)._raw_delete(connection.alias)
        table.bulk_create(rows[label])
