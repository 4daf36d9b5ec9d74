import pytest

from tests.harness.deployment import NO_FSYNC, Deployment


@pytest.fixture(scope="package")
def production():
    """A web process, a Celery worker and beat, on PostgreSQL and Redis. Tests share it, each with a demo of its own."""
    with Deployment() as running:
        running.use_postgres(*NO_FSYNC)
        running.quicken_migrations()
        running.regnal("migrate")
        running.use_redis()
        running.serve()
        running.celery("worker")
        running.celery("beat")
        yield running
