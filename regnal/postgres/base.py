"""Django's PostgreSQL backend, with cursors that prepare, and a check of pooled connections that doesn't wait."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base

MOST_KEPT_CURSORS = 64
TIMESTAMP = psycopg.adapters.types["timestamptz"].oid


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        while self.pool and has_been_closed(connection):
            self.pool.putconn(connection)  # The pool replaces it.
            connection = super().get_new_connection(conn_params)
        return connection

    def kept_cursor(self, sql: str) -> tuple[str, psycopg.Cursor[Any]]:
        """For `accounts.quick_queries`. A cursor keeps its converters while it is given the very same string."""
        kept: dict[str, tuple[str, psycopg.Cursor[Any]]] = vars(self.connection).setdefault("kept_cursors", {})
        if sql not in kept:
            if len(kept) >= MOST_KEPT_CURSORS:
                kept.clear()
            cursor = psycopg.Cursor(self.connection)
            # Django's reader of times is Python, and only adds the zone, which is the connection's own.
            cursor.adapters.register_loader(TIMESTAMP, psycopg.adapters.get_loader(TIMESTAMP, psycopg.pq.Format.TEXT))
            kept[sql] = (sql, cursor)
        return kept[sql]


def has_been_closed(connection: psycopg.Connection[Any]) -> bool:
    """By the server, or by the keep-alives that `regnal.environment` asks for, if the server has gone silent."""
    try:
        # The first reads the server's reason, and the second finds the end.
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return True
    return False
