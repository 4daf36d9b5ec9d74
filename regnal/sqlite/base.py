"""Django's SQLite backend, in which a process's threads queue to write.

SQLite has no queue. A writer that finds the file locked sleeps and tries again, for longer each time, so on a busy
server the newest go first and one may wait for seconds. SQLite's own lock still keeps writers apart.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.db.backends.sqlite3 import base

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
LONGEST_QUEUE_SECONDS = 2  # A writer then tries out of turn.
_turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._has_turn = False
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self.connection.in_transaction or not sql.startswith(WRITES):
            return execute(sql, *rest)
        self._has_turn = self._has_turn or _turn.acquire(timeout=LONGEST_QUEUE_SECONDS)
        try:
            return execute(sql, *rest)
        finally:
            if not self.connection.in_transaction:
                self._end_turn()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()

    def commit(self) -> None:
        super().commit()
        self._end_turn()

    def rollback(self) -> None:
        super().rollback()
        self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()
