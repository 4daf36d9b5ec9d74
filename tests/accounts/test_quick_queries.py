"""Each gives what the ORM gives."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models import Count, Q
from django.utils import timezone

from accounts import quick_queries
from accounts.models import Person
from campaigns import jobs
from campaigns.models import Campaign, Job, Member, Prompt, Seat
from tests.harness.party import Party

pytestmark = pytest.mark.django_db
QUERIES = {
    "models": lambda ids, now: Campaign.objects.filter(pk__in=ids, created__lte=now).order_by("created"),
    "json and nulls": lambda ids, now: Seat.objects.filter(campaign__in=ids).order_by("pk"),
    "joined": lambda ids, now: (
        Member.objects.filter(campaign__in=ids).select_related("person", "campaign").defer("campaign__snapshot")
    ).order_by("pk"),
    "annotated": lambda ids, now: Campaign.objects.filter(pk__in=ids).annotate(n=Count("seats")).order_by("created"),
    "tuples": lambda ids, now: (
        Prompt.objects.filter(Q(deadline__gt=now) | Q(campaign__in=ids)).values_list("deadline", "person", "awaited")
    ).order_by("pk"),
    "flat": lambda ids, now: Seat.objects.filter(campaign__in=ids).order_by("pk").values_list("person", flat=True)[:3],
}


def everything_in(row):
    if not hasattr(row, "_state"):
        return row
    related = {name: everything_in(each) for name, each in row._state.fields_cache.items()}
    return type(row), {name: value for name, value in vars(row).items() if name != "_state"}, related


@pytest.mark.parametrize("kind", QUERIES)
def test_a_prepared_query_reads_what_the_orm_reads_whatever_it_is_given(kind):
    one, two = (Party("wager").campaign.pk for _ in range(2))
    build, now = QUERIES[kind], timezone.now()
    read = quick_queries.prepared(build)
    assert read([one], now)
    for ids in ([one], [two], [one, two], [uuid4()], []):
        for moment in (now, now - timedelta(days=1), now + timedelta(days=30)):
            assert list(map(everything_in, read(ids, moment))) == list(map(everything_in, build(ids, moment)))


def test_text_stays_text():
    ann = Person.objects.create_user("ann@example.org", "' OR %s = %s --")
    named = quick_queries.prepared(lambda name: Person.objects.filter(name=name))
    assert (named(ann.name), named("' OR '' = '")) == ([ann], [])


def test_an_update_changes_only_the_rows_that_match_and_none_matches_null():
    now = timezone.now()
    quick_queries.insert([jobs.job("a", None, name, now) for name in ("free", "taken")])
    Job.objects.filter(name="a::taken").update(claimed_until=now)
    assert quick_queries.update(Job, {"due": now, "claimed_until": None}, {"details": {"x": [1]}}) == 1
    assert dict(Job.objects.values_list("name", "details")) == {"a::free": {"x": [1]}, "a::taken": {}}


def test_a_delete_takes_only_the_rows_that_it_is_given():
    rows = [jobs.job("a", None, name, timezone.now()) for name in "xyz"]
    quick_queries.insert(rows)
    quick_queries.delete(Job, [rows[0].pk, rows[2].pk])
    assert list(Job.objects.values_list("name", flat=True)) == ["a::y"]


def test_a_percent_sign_in_a_statement_is_not_a_blank():
    quick_queries.insert([jobs.job("a", None, "x", timezone.now())])
    quick_queries.execute(f"UPDATE {Job._meta.db_table} SET error = '%%s, 5%%' || %s", ["%s?"])
    assert Job.objects.get().error == "%s, 5%%s?"


def test_an_insert_gives_each_of_many_rows_its_own_id():
    rows = [jobs.job("a", None, str(number), timezone.now(), number=number) for number in range(250)]
    quick_queries.insert(rows)
    assert {row.pk: row.details for row in rows} == dict(Job.objects.values_list("pk", "details"))
