"""Checking, exporting and importing a long journal: a little at a time, and with nothing left half done."""

import base64
import itertools
import os
import re
import signal
import tempfile
import tracemalloc
from datetime import timedelta
from unittest import mock

import pytest
from django.apps import apps
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from archives import checking, exporting, importing, staging
from archives.audit import as_written
from archives.chronicle.book import write_chronicle
from archives.container import Container
from archives.exporting import write_members_copy
from archives.models import JournalCheck
from archives.own_data import write_data
from campaigns import entry_columns, jobs, record
from campaigns.change import locked
from campaigns.draft import CLOCK
from campaigns.models import Campaign, Entry, Job
from history.rewind import rewind
from tabletop.game import Game
from tests.archives.files import Arrived, Forgery, exported, finished_wager, regnal, say
from tests.archives.test_trust import page
from tests.harness.party import Party

pytestmark = pytest.mark.django_db


def note(party, count, text=lambda: "A word."):
    with locked(party.id) as draft:
        for _ in range(count):
            draft.note(CLOCK, text())


@pytest.fixture
def long_game():
    party = Party("wager")
    note(party, checking.SHORT_JOURNAL)
    party.play_on()
    return party


def test_a_long_journal_is_checked_once_by_a_job_that_shows_its_progress(long_game, monkeypatch):
    head, length = long_game.campaign.head, long_game.campaign.seq
    waiting = page(long_game, "p1", kept=head)
    assert f"0 of {length} entries so far" in waiting
    assert [words in waiting for words in ("Every check passes", "nowhere in", "✓ Fits</span>")] == [False] * 3
    shown, save = [], JournalCheck.save

    def save_and_look(check):
        save(check)
        if check.passed == 60:
            shown.append(page(long_game, "p2"))

    monkeypatch.setattr(checking, "REPORT_SECONDS", 0)
    monkeypatch.setattr(JournalCheck, "save", save_and_look)
    jobs.sweep("post")
    assert [f"60 of {length} entries so far" in each for each in shown] == [True]
    monkeypatch.setattr(checking, "links_of", None)
    done = page(long_game, "p3", kept=head)
    assert "Every check passes" in done
    assert f"That is the chain’s head at entry {length}." in done
    assert not Job.objects.filter(kind=checking.CHECK).exists()


def test_a_kept_result_is_not_shown_for_a_journal_that_has_since_grown(long_game):
    page(long_game, "p1")
    jobs.sweep("post")
    rewind(long_game.id, long_game.gm, 50, "Again.")
    long_game.play_on()
    Entry.objects.filter(seq=7).update(body=Entry.objects.get(seq=7).body.replace("A word", "A lie"))
    assert "is being checked" in page(long_game, "p1")
    jobs.sweep("post")
    failed = page(long_game, "p1", kept=long_game.campaign.head)
    assert "Entry 7: it doesn’t match its hash" in failed
    assert "That is nowhere in this journal" in failed


def test_every_draw_is_on_one_page_of_draws():
    party = Party("wager")
    for dice in (70, 90, 80):
        say(party, "p1", f"/roll {dice}d6")
    party.play_on()
    bodies = [as_written(text) for text in party.campaign.entries.order_by("seq").values_list("body", flat=True)]
    row = r'<tr><td class="number">(\d+)</td><td class="number">(\d+)</td>'
    listed = [each for number in (1, 2, 3) for each in re.findall(row, page(party, "p1", draws=number))]
    assert listed == [(str(draw.number), str(body.seq)) for body in bodies for draw in body.draws]


def test_older_receipts_are_a_link_away_and_can_be_looked_up():
    party, given = Party("wager"), []
    for stake in itertools.islice(itertools.cycle([1, 2, 3]), 12):
        party.play("p1", "stake", on={"odd": stake})
        given.append(party.ask("p1").order.receipt)
    newest = page(party, "p1")
    older = page(party, "p1", before=re.search(r"\?before=(\d+)", newest)[1])
    assert re.findall(r'"muted">Entry (\d+)', newest + older) == [str(seq) for seq in range(13, 1, -1)]
    assert "That is the receipt for your order" in page(party, "p1", kept=given[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    "write", [write_members_copy, write_chronicle, lambda visit, file: write_data(visit.person, file)]
)
def test_a_download_takes_far_less_memory_than_the_journal_holds(write):
    party = Party("wager")
    note(party, 200, lambda: os.urandom(25_000).hex())
    party.play_on()
    with tempfile.TemporaryFile() as file:
        tracemalloc.start()
        try:
            write(party.visit("p1"), file)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert file.tell() > 5_000_000 > peak


def test_verifying_reads_the_file_no_more_often_for_its_rewinds(tmp_path, monkeypatch):
    party = Party("wager")
    for target in (1, 2, 1, 4, 3):
        party.play("p1", "give", to="p2", coins=1)
        rewind(party.id, party.gm, target, "Again.")
    party.play_on()
    path, read, lines = exported(party, tmp_path), [], Container.lines
    monkeypatch.setattr(Container, "lines", lambda self, name: read.append(name) or lines(self, name))
    assert regnal("verify", path, "--json")["decreed"] == [3, 5, 7, 9, 11]
    assert read.count("states.jsonl") == 2  # Once for the entries, and once for the checksum.


def rows():
    return {model._meta.label: model._default_manager.count() for model in apps.get_models()}


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Of a campaign with talk and a public record, and to be written in several batches."""
    monkeypatch.setattr(importing, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(staging, "ROWS_AT_ONCE", 2)
    party = finished_wager()
    for number in range(5):
        say(party, "p1", f"Post {number}.")
    return exported(party, tmp_path)


def after_the_record(monkeypatch, act):
    rebuild = record.rebuild
    monkeypatch.setattr(record, "rebuild", lambda campaign: (rebuild(campaign), act()))


def test_an_import_writes_its_journal_and_talk_in_a_transaction_to_each_batch(export):
    depth, within = len(connection.savepoint_ids), []

    def watch(execute, sql, *more):
        if sql.startswith(('INSERT INTO "campaigns_entry"', 'INSERT INTO "talk_post"')):
            within.append(connection.savepoint_ids[depth])
        return execute(sql, *more)

    with connection.execute_wrapper(watch):
        copy = Arrived(export)
    assert (len(within) > 6, max(map(within.count, within))) == (True, importing.ROWS_AT_ONCE)
    thread = copy.campaign.threads.get()
    assert list(thread.posts.order_by("number").values_list("number", "text")) == [
        (n + 1, f"Post {n}.") for n in range(5)
    ]
    assert (thread.length, copy.campaign.jobs.filter(kind=staging.DISCARD).exists()) == (5, False)


def test_an_import_that_is_told_to_stop_leaves_nothing(export, monkeypatch):
    before = rows()
    after_the_record(monkeypatch, lambda: signal.raise_signal(signal.SIGTERM))
    with pytest.raises(KeyboardInterrupt):
        regnal("import", export)
    assert rows() == before


def test_what_a_killed_import_left_is_out_of_reach_and_is_removed_by_a_job(export, monkeypatch):
    jobs.sweep("post")
    before = rows()
    with monkeypatch.context() as killed:
        after_the_record(killed, lambda: signal.raise_signal(signal.SIGTERM))
        killed.setattr(staging, "_discard", lambda campaign_id: None)
        with pytest.raises(KeyboardInterrupt):
            regnal("import", export)
    left = Campaign.objects.get(jobs__kind=staging.DISCARD)
    assert [each.exists() for each in (left.entries, left.members, left.invitations, left.claims)] == [1, 0, 0, 0]
    jobs.sweep("post")
    assert rows() != before
    left.jobs.update(due=timezone.now())
    jobs.sweep("post")
    assert rows() == before


def test_an_import_that_was_taken_for_dead_is_refused_and_not_finished_in_part(export, monkeypatch):
    before, past = rows(), timezone.now() - timedelta(seconds=1)
    after_the_record(monkeypatch, lambda: Job.objects.filter(kind=staging.DISCARD).update(due=past))
    with pytest.raises(CommandError, match="stood still"):
        regnal("import", export)
    assert rows() == before


def test_a_large_state_is_exported_once_for_all_the_orders_sealed_on_it(tmp_path, monkeypatch):
    party = finished_wager()
    whole = Forgery(exported(party, tmp_path)).lines
    monkeypatch.setattr(exporting, "LEAST_SHARED", 1)
    path = exported(party, tmp_path)
    state, lines = b"", Forgery(path).lines
    for line, same in zip(lines, whole, strict=True):
        state = state[: line.get("shared", 0)] + base64.b64decode(line["state"])
        assert state == base64.b64decode(same["state"])
    assert sum("shared" in line for line in lines) >= 4
    assert regnal("verify", path, "--json")["head"] == party.campaign.head
    assert list(entry_columns.as_hashed(Arrived(path).campaign)) == list(entry_columns.as_hashed(party.campaign))


def test_verifying_loads_no_state_for_an_order_sealed_after_another_move(tmp_path):
    def loads(orders):
        party = Party("wager")
        for number in range(orders):
            party.play("p1", "stake", on={"odd": number % 3 + 1})
        party.play_on()
        path = exported(party, tmp_path)
        with mock.patch.object(Game, "load", wraps=Game.load) as load:
            assert regnal("verify", path, "--json")["unmatched"] == []
        return load.call_count

    assert loads(9) == loads(3)
