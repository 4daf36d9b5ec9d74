"""The latest entries that a process keeps must be those that the database has."""

import pytest
from django.db import transaction

from campaigns import latest_rows
from campaigns.change import locked
from campaigns.draft import CLOCK
from tests.harness.party import Party

VIEWERS = ("p1", "p2", "gm", "public")


def kept(campaign):
    return [latest_rows.seen_by(campaign, viewer, 3) for viewer in VIEWERS]


def stored(campaign):
    return [latest_rows._query(3)(campaign.pk, campaign.seq, f" {viewer} ") for viewer in VIEWERS]


def tell(party, *audiences):
    with locked(party.id) as draft:
        for to in audiences:
            draft.note(CLOCK, f"A word for {to}.", to=to)


def test_they_follow_this_processs_commits_without_a_query(db, django_assert_num_queries):
    party = Party("wager")
    kept(party.campaign)
    for audiences in ([["p1"]], [None, ["p2"]], [["p1", "p2"], [], None, ["p1"]]):
        tell(party, *audiences)
        campaign = party.campaign
        with django_assert_num_queries(0):
            found = kept(campaign)
        assert found == stored(campaign)


def test_they_follow_another_processs_commits_with_one_query(db, django_assert_num_queries, monkeypatch):
    party = Party("wager")
    kept(party.campaign)
    for audiences, queries in [([["p1"]], 1), ([None, ["p2"], []], 1), ([None] * 31, len(VIEWERS))]:
        with monkeypatch.context() as elsewhere:
            elsewhere.setattr(latest_rows, "add", lambda *given: None)
            tell(party, *audiences)
        campaign = party.campaign
        with django_assert_num_queries(queries):
            found = kept(campaign)
        assert found == stored(campaign)


@pytest.mark.parametrize("entries", [1, 2])
def test_a_commit_that_failed_leaves_no_trace_when_another_process_takes_its_number(db, monkeypatch, entries):
    party = Party("wager")
    kept(party.campaign)
    with transaction.atomic():
        tell(party, None)
        transaction.set_rollback(True)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(latest_rows, "add", lambda *given: None)
        tell(party, *[["p1"]] * entries)
    assert kept(party.campaign) == stored(party.campaign)
