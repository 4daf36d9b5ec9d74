"""The public record follows undos and rewinds by taking changes back, and does long work in batches."""

from contextlib import suppress
from random import Random
from unittest.mock import Mock

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from campaigns import change, games, jobs, journal, record, row_changes, story
from campaigns.lobby import Refused
from campaigns.models import Campaign, Job
from courts.models import Moment, Noble, Office
from history.rewind import rewind
from history.undo import undo
from tabletop.selfplay import random_move
from tests.harness.live import look
from tests.harness.party import Party
from tests.history.scenes import bodies, play_on

pytestmark = pytest.mark.django_db
FIVE = [game.key for game in games.all_games() if game.key != "wager"]
NOTICE = "is being written again"


def rows_of(campaign):
    """Every column, in the order of writing. A key is given as its row's place in that order."""
    models = record.record_models(campaign.hosted)
    rows = {model: list(model.objects.filter(campaign=campaign).order_by("pk").values()) for model in models}
    places = {model: {row["id"]: place for place, row in enumerate(rows[model])} for model in models}
    for model in models:
        links = [field for field in model._meta.concrete_fields if field.related_model in places]
        for row in rows[model]:
            del row["id"]
            for field in links:
                row[field.attname] = row[field.attname] and places[field.related_model][row[field.attname]]
    return rows


def written_from_nothing(party):
    campaign = party.campaign
    with transaction.atomic():
        for model in reversed(record.record_models(campaign.hosted)):
            model.objects.filter(campaign=campaign).delete()
        gone = story.undone(campaign)
        for body in bodies(party):
            facts = [event for event in body.events if event.to is None and event.kind]
            if facts and body.seq not in gone:
                campaign.hosted.record(campaign, body.seq, facts)
        rows = rows_of(campaign)
        transaction.set_rollback(True)
    return rows


def run_the_job():
    Job.objects.exclude(kind=record.CATCH_UP).delete()
    Job.objects.update(due=timezone.now())
    jobs.sweep("game")
    assert not Job.objects.exists()


def die_while_rebuilding(party, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(record, "WORK_A_BATCH", 1)
        patch.setattr(record.batches, "let_others_write", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            record.rebuild(party.campaign)


def slip(party, rng):
    game = party.game
    asks = [ask for seat in game.table.players for ask in game.asks(seat)]
    if free := [ask for ask in asks if not ask.awaited] or asks:
        ask = rng.choice(free)
        party.submit(ask.seat, ask.prompt, random_move(game, ask, rng))
        with suppress(Refused):
            undo(party.id, party.people[ask.seat])


@pytest.mark.slow
@pytest.mark.parametrize("key", FIVE)
def test_after_any_undos_and_rewinds_the_record_is_the_one_that_the_journal_gives(key, monkeypatch):
    party = Party(key, 2)
    play_on(party, 20)
    deeds = st.permutations(["play", "slip", "slip", "rewind", "rewind", "rewind", "batch"])

    @settings(max_examples=3, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(deeds, st.integers(0, 99))
    def check(deeds, seed):
        rng = Random(seed)
        for deed in deeds:
            # With little done at a time, moves and other rewinds come while the record is catching up.
            monkeypatch.setattr(record, "WORK_A_BATCH", rng.choice([1, 20_000, 10**9]))
            if deed == "play":
                play_on(party, 6)
            elif deed == "slip":
                slip(party, rng)
            elif deed == "batch":
                record._next_batch(party.id)
            else:
                rewind(party.id, party.gm, rng.randrange(1, party.campaign.seq), "Again.")
        run_the_job()
        assert party.campaign.record_seq is None
        assert rows_of(party.campaign) == written_from_nothing(party)
        assert not party.campaign.record_steps.filter(changes=None).exists()

    check()


def test_a_short_rewind_reads_no_earlier_entry_and_leaves_earlier_rows_alone(monkeypatch):
    party = Party("fandonia", 2)
    play_on(party, 30)
    rewind(party.id, party.gm, 5, "Long ago.")
    play_on(party, 10)
    last, opened, open_body = party.campaign.seq, [], journal.open_body
    monkeypatch.setattr(journal, "open_body", lambda *given: opened.append(open_body(*given)) or opened[-1])
    first = Moment.objects.values().first()
    rewind(party.id, party.gm, last - 2, "Just now.")
    assert (party.campaign.record_seq, Moment.objects.values().first()) == (None, first)
    assert {body.seq for body in opened} == {last - 2, last + 1}


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL doesn't use an index on a table this small")
def test_undos_and_rewinds_are_found_without_reading_other_entries():
    party = Party("wager")
    with CaptureQueriesContext(connection) as queries:
        story.undone(party.campaign)
    plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {queries[-1]['sql']}").fetchall()
    assert "goings_back" in str(plan)


def test_pages_say_that_the_record_is_not_whole_until_the_job_has_finished_a_rebuild_that_died(monkeypatch):
    party = Party("fandonia", 2)
    play_on(party, 12)
    reader, page = party.browser("p1"), reverse("courts:history", args=[party.id])
    assert NOTICE not in reader.get(page).text + reader.get(party.url).text
    die_while_rebuilding(party, monkeypatch)
    assert rows_of(party.campaign) != written_from_nothing(party)
    assert (reader.get(page).status_code, NOTICE in reader.get(page).text) == (503, True)
    assert NOTICE in reader.get(party.url).text
    play_on(party, 6)
    revision = party.campaign.revision
    run_the_job()
    assert party.campaign.revision == revision + 1
    assert rows_of(party.campaign) == written_from_nothing(party)
    assert NOTICE not in reader.get(page).text + reader.get(party.url).text


def test_an_open_page_comes_back_by_itself_when_the_record_is_whole(browser, monkeypatch):
    party = Party("fandonia", 2)
    die_while_rebuilding(party, monkeypatch)
    play = browser.open(party.people["p1"], party.url)
    page = browser.open(party.people["p1"], reverse("courts:history", args=[party.id]))
    for each, name in [(play, "record-behind-play"), (page, "record-behind")]:
        expect(each.get_by_text(NOTICE)).to_be_visible()
        look(each, name)
    Job.objects.filter(kind=record.CATCH_UP).update(due=timezone.now())
    for each in (play, page):
        expect(each.get_by_text(NOTICE)).to_have_count(0)
    browser.errors[:] = [error for error in browser.errors if not error.startswith("503 ")]


def test_a_move_that_was_worked_out_before_the_record_became_whole_is_worked_out_again(monkeypatch):
    party = Party("fandonia", 2)
    die_while_rebuilding(party, monkeypatch)
    draft = change.new_draft(party.id)
    run_the_job()
    assert not change.commit(draft)


@pytest.mark.parametrize("spoiled", [None, '[{"courts.Gone":[1]},[]]'])
def test_going_back_past_changes_that_are_not_known_writes_the_record_again(spoiled):
    party = Party("fandonia", 2)
    play_on(party, 20)
    party.campaign.record_steps.filter(seq__gt=1).update(changes=spoiled)
    rewind(party.id, party.gm, 3, "Again.")
    run_the_job()
    assert rows_of(party.campaign) == written_from_nothing(party)


def offices(campaign):
    return Office.objects.filter(campaign=campaign)


def rename_all(campaign):
    rows = list(offices(campaign))
    for row in rows:
        row.name = "Renamed"
    Office.objects.bulk_update(rows, ["name"])


def swap_keys(campaign):
    first, second = offices(campaign)[:2]
    for row, key in [(first, "spare"), (second, first.key), (first, second.key)]:
        row.key = key
        row.save()


def upsert(campaign):
    rows = [Office(campaign=campaign, key=key, name="New") for key in (offices(campaign)[0].key, "new")]
    Office.objects.bulk_create(rows, update_conflicts=True, unique_fields=["campaign", "key"], update_fields=["name"])


WRITES_THAT_ARE_NOTED = [
    rename_all,
    swap_keys,
    upsert,
    lambda campaign: Office.objects.update_or_create(campaign=campaign, key="new", defaults={"name": "New"}),
    lambda campaign: Moment.objects.filter(noble__campaign=campaign).delete(),
    lambda campaign: Moment.objects.first().delete(),
    lambda campaign: Noble.objects.first().life.update(turn=9),
    lambda campaign: Moment.objects.update(noble=Noble.objects.create(**noble_like(Noble.objects.first()))),
]
WRITES_THAT_ARE_NOT = [
    lambda campaign: Noble.objects.filter(campaign=campaign).delete(),
    lambda campaign: Noble.objects.first().delete(),
    lambda campaign: connection.cursor().execute("DELETE FROM courts_moment"),
    lambda campaign: Office.objects.bulk_create([Office(campaign=campaign, key="new")], ignore_conflicts=True),
    lambda campaign: Office._base_manager.update(name="Renamed"),
    lambda campaign: Campaign.objects.update(name="Renamed"),
]


def noble_like(noble):
    return Noble.objects.values().get(pk=noble.pk) | {"id": None, "key": "new"}


def test_however_a_game_writes_its_record_the_change_is_taken_back_or_known_to_be_unknown():
    campaign = Party("fandonia", 2).campaign
    Office.objects.create(campaign=campaign, key="second", name="Second")
    before = rows_of(campaign)
    for write in WRITES_THAT_ARE_NOTED:
        with row_changes.noted() as changes:
            write(campaign)
        assert (changes.complete, rows_of(campaign) != before) == (True, True)
        row_changes.take_back(changes.dump(), campaign=campaign)
        assert rows_of(campaign) == before
    for write in WRITES_THAT_ARE_NOT:
        with transaction.atomic():
            with row_changes.noted() as changes:
                write(campaign)
            assert (bool(changes), changes.complete) == (True, False)
            transaction.set_rollback(True)


def test_rows_are_known_to_be_unknown_where_the_database_does_not_say_which_it_made(monkeypatch):
    campaign = Party("fandonia", 2).campaign
    monkeypatch.setattr(type(connection.features), "can_return_rows_from_bulk_insert", False)
    with row_changes.noted() as changes:
        Office.objects.bulk_create([Office(campaign=campaign, key="second", name="Second")])
    assert not changes.complete
