"""The cursors of `accounts.quick_queries`, whose statements PostgreSQL plans once for each connection.

psycopg's own cursor gives up the interpreter several times in a statement, and on a busy server queues for it each
time. These go through `psycopg.pq`, and wait once.
"""

import itertools
import re
import secrets
from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg import errors, pq
from psycopg.adapt import AdaptersMap, PyFormat, Transformer

MOST_STATEMENTS = 200
TIMESTAMP = psycopg.adapters.types["timestamptz"].oid
TIME_READER: Any = psycopg.adapters.get_loader(TIMESTAMP, pq.Format.TEXT)
Connection = psycopg.Connection[Any]


class PreparedCursor:
    """It runs only the statement that it was made for."""

    def __init__(self, connection: Connection, sql: str) -> None:
        self.connection, self.adapters = connection, AdaptersMap(connection.adapters)
        # Django's reader of times is slow, and only adds the zone, which is the connection's own.
        self.adapters.register_loader(TIMESTAMP, TIME_READER)
        self._converter = Transformer(self)
        numbers = itertools.count(1)
        self._sql = re.sub("%[s%]", lambda found: "%" if found[0] == "%%" else f"${next(numbers)}", sql).encode()
        self._names_by_types: dict[object, bytes] = {}

    def execute(self, sql: str, values: Sequence[Any]) -> None:
        link, converter = self.connection.pgconn, self._converter
        given: Any = converter.dump_sequence(values, [PyFormat.AUTO] * len(values))
        if not self.connection.autocommit and link.transaction_status == pq.TransactionStatus.IDLE:
            self._checked(link.exec_(_begin(self.connection)))
        name = self._names_by_types.get(converter.types)
        if name is None:
            name = secrets.token_hex(8).encode()
            self._checked(link.prepare(name, self._sql, converter.types))
            self._names_by_types[converter.types] = name
        self._result = self._checked(link.exec_prepared(name, given, converter.formats))
        self.rowcount = self._result.command_tuples

    def fetchall(self) -> list[Any]:
        self._converter.set_pgresult(self._result)
        rows = self._converter.load_rows(0, self._result.ntuples, tuple)
        self._result.clear()
        return rows

    def _checked(self, result: pq.abc.PGresult) -> pq.abc.PGresult:
        if self.connection.broken:
            raise psycopg.OperationalError(result.get_error_message())
        if result.status == pq.ExecStatus.FATAL_ERROR:
            raise errors.error_from_result(result)
        return result


def _begin(connection: Connection) -> bytes:
    level = connection.isolation_level
    return f"BEGIN ISOLATION LEVEL {level.name.replace('_', ' ')}".encode() if level else b"BEGIN"


def cursor_for(connection: Connection, sql: str) -> PreparedCursor:
    kept: dict[str, PreparedCursor] = vars(connection).setdefault("prepared_cursors", {})
    if sql not in kept:
        if len(kept) >= MOST_STATEMENTS:
            connection.execute("DEALLOCATE ALL")
            kept.clear()
        kept[sql] = PreparedCursor(connection, sql)
    return kept[sql]
