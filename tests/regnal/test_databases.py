"""Regnal's own layers on SQLite and PostgreSQL."""

import threading
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.db import DataError, IntegrityError, OperationalError, connection, transaction

from accounts import quick_queries
from campaigns import jobs
from campaigns.models import Job
from regnal.postgres import prepared
from regnal.sqlite import base as sqlite

pytestmark = pytest.mark.django_db(transaction=True)
NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)


def add(*names):
    for name in names:
        quick_queries.insert([jobs.job("a", None, name, NOON)])


def names():
    return [name.removeprefix("a::") for name in Job.objects.order_by("pk").values_list("name", flat=True)]


def is_anyones_turn():
    return sqlite._turn.locked()


def test_a_transaction_that_fails_is_undone_and_holds_up_no_other_writer():
    add("kept")
    with pytest.raises(IntegrityError), transaction.atomic():
        add("undone", "kept")
    assert not is_anyones_turn()
    with pytest.raises(IntegrityError):
        add("kept")
    assert (names(), is_anyones_turn()) == (["kept"], False)


def test_a_connection_that_is_closed_in_a_transaction_holds_up_no_other_writer():
    with transaction.atomic():
        add("lost")
        connection.close()
    assert (names(), is_anyones_turn()) == ([], False)


def test_a_writer_waits_for_a_transaction_and_then_goes_at_once():
    def write():
        with suppress(IntegrityError):
            add("same")
        add("second")
        connection.close()

    with transaction.atomic():
        add("same")
        assert is_anyones_turn() == (not settings.ON_POSTGRES)
        writer = threading.Thread(target=write)
        writer.start()
        add("first")
    writer.join()
    assert (names(), is_anyones_turn()) == (["same", "first", "second"], False)


def test_statements_still_run_when_there_are_too_many_to_keep_prepared(monkeypatch):
    monkeypatch.setattr(prepared, "MOST_STATEMENTS", 3)
    add("one")
    for number in [*range(5), *range(5)]:
        sql = f"UPDATE campaigns_job SET failures = %s WHERE name LIKE '%%one' AND {number} = {number}"
        assert quick_queries.execute(sql, [10**number]) == 1
        assert Job.objects.get().failures == 10**number


@pytest.mark.skipif(not settings.ON_POSTGRES, reason="For the run on PostgreSQL")
def test_postgresqls_errors_keep_their_kinds():
    with pytest.raises(DataError):
        quick_queries.execute("SELECT 1 / %s", [0])
    with pytest.raises(OperationalError):
        quick_queries.execute("SELECT pg_terminate_backend(pg_backend_pid())", [])
    connection.close()
    assert names() == []


@pytest.mark.skipif(not settings.ON_POSTGRES, reason="For the run on PostgreSQL")
def test_the_pool_gives_out_the_connection_that_it_was_last_given():
    connection.close()
    with connection.pool.connection() as last, connection.pool.connection():
        pass
    for _ in range(3):
        connection.ensure_connection()
        assert connection.connection is last
        connection.close()
