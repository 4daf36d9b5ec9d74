"""Django's PostgreSQL backend, with prepared cursors, and a check of pooled connections that doesn't wait."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base

from regnal.postgres import prepared


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        if self.pool:
            # The pool would take each in turn. The one that was given back last answers soonest.
            self.pool._pool.rotate()
        connection = super().get_new_connection(conn_params)
        while self.pool and has_been_closed(connection):
            self.pool.putconn(connection)  # The pool replaces it.
            connection = super().get_new_connection(conn_params)
        return connection

    def prepared_cursor(self, sql: str) -> prepared.PreparedCursor:
        with self.wrap_database_errors:
            return prepared.cursor_for(self.connection, sql)


def has_been_closed(connection: psycopg.Connection[Any]) -> bool:
    """By the server, or by the keep-alives that `regnal.environment` asks for, if the server has gone silent."""
    try:
        # The first reads the server's reason, and the second finds the end.
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return True
    return False
