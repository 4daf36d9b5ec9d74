"""What the benchmarks that time the same pages at two sizes share: a database of their own, a clock and a report."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import django
from django.db import connection
from django.test.utils import override_settings

from benchmarks.speed.figures import Figure
from tests.harness.deployment import NO_FSYNC, Deployment

# SQLite works in this process, whose CPU time a busy machine changes least.
clock = time.perf_counter if "--postgres" in sys.argv else time.process_time


def vacuum() -> None:
    """A PostgreSQL server does this by itself within a minute."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")


def ratios(small: dict[str, float], large: dict[str, float], most: float) -> list[Figure]:
    return [
        Figure(name, large[name] / ms, detail=f"{ms:.1f} to {large[name]:.1f} ms", most=most)
        for name, ms in small.items()
    ]


def run(compare: Callable[[], list[Figure]]) -> int:
    """Prints the figures, and returns the exit status."""
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        os.environ.update(DJANGO_SETTINGS_MODULE="regnal.settings", REGNAL_DATA=folder, DATABASE_URL="", REDIS_URL="")
        if "--postgres" in sys.argv:
            host = stack.enter_context(Deployment())
            host.use_postgres(*NO_FSYNC)
            os.environ["DATABASE_URL"] = f"postgres://regnal@127.0.0.1:{host.postgres_port}/postgres"
        django.setup()
        from accounts.database import make_ready

        make_ready()
        override_settings(ALLOWED_HOSTS=["testserver"]).enable()
        figures = compare()
    for figure in figures:
        print(f"{figure.name:40}{figure.value:5.2f} ×  {figure.detail}{'' if figure.holds else '  MISSED'}")
    return 0 if all(figure.holds for figure in figures) else 1
