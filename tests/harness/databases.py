"""With TEST_ON=postgres, tests that use the test database run on a PostgreSQL of their own, leaving out repeats."""

import pytest
from django.conf import settings
from django.db import connection
from django.test import TransactionTestCase

from campaigns import row_cache
from tests.harness.blank_database import copy_blank_database
from tests.harness.deployment import NO_FSYNC, Deployment
from tests.harness.statements import repeats_among, uses_database

# Migrating fills these. Django's own flush empties them and fills them again, which is nearly all of its time.
KEPT = {"django_content_type", "auth_permission"}


def _always_runs_again(test):
    """Commits, locks and threads differ between the databases, and so does the index for searching."""
    marker = test.get_closest_marker("django_db")
    commits = "transactional_db" in test.fixturenames or (marker and marker.kwargs.get("transaction"))
    return commits or test.path.parent.name == "search"


def pytest_collection_modifyitems(config, items):
    if settings.ON_POSTGRES:
        tests = list(filter(uses_database, items))
        chosen = set(tests)
        if not config.option.keyword:
            sure_to_run = [test for test in tests if not test.get_closest_marker("skipif")]
            chosen -= repeats_among(sure_to_run, _always_runs_again)
        config.hook.pytest_deselected(items=[test for test in items if test not in chosen])
        items[:] = [test for test in items if test in chosen]


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix):
    if not settings.ON_POSTGRES:
        copy_blank_database(settings.DATABASES["default"]["TEST"]["NAME"])
        yield
        return
    with Deployment() as host:
        host.use_postgres(*NO_FSYNC)
        settings.DATABASES["default"]["PORT"] = host.postgres_port
        yield


@pytest.fixture(scope="session")
def django_db_keepdb():
    return not settings.ON_POSTGRES


@pytest.fixture(autouse=True)
def forgetting_rows():
    """Several tests load the same saved campaign, and may each take it to the same revision."""
    row_cache._rows.clear()


@pytest.fixture(scope="session", autouse=True)
def quick_flush():
    def flush(test_case):
        tables = set(connection.introspection.django_table_names(only_existing=True)) - KEPT
        # PostgreSQL's TRUNCATE would make each table's files again.
        connection.ops.execute_sql_flush([f'DELETE FROM "{table}"' for table in tables])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", flush)
        yield
