"""A move starts from the seats and prompts that its process last committed, unless anything has changed them."""

from contextlib import suppress

import pytest
from django.db import connection, transaction
from django.forms.models import model_to_dict
from django.test.utils import CaptureQueriesContext

from archives.leaving import delete_account
from campaigns import games, row_cache
from campaigns.change import locked, new_draft
from campaigns.loaded import Loaded
from tests.archives.files import finished_wager
from tests.harness.party import Party

pytestmark = pytest.mark.django_db(transaction=True)


def rows(loaded):
    prompts = {key: model_to_dict(prompt) for key, prompt in loaded.prompts.items()}
    return list(map(model_to_dict, loaded.seats)), prompts


def assert_as_stored(party):
    assert rows(new_draft(party.id)) == rows(Loaded(party.campaign))


@pytest.mark.parametrize("hosted", games.all_games(), ids=lambda game: game.key)
def test_after_each_commit_the_next_draft_has_the_stored_rows_for_one_query(hosted):
    party = Party(hosted.key, max(hosted.rules.players[0], 2))
    for _ in range(4):
        game = party.game
        if prompt := next((prompt for prompt in game.prompts() if prompt.awaited), None):
            party.submit(prompt.seat, prompt.id, game.suggest(game.ask(prompt.id)))
        party.run_jobs()
        with CaptureQueriesContext(connection) as queries:
            new_draft(party.id)
        assert len(queries) == 1
        assert_as_stored(party)


def test_a_draft_that_is_dropped_leaves_no_mark():
    party = Party("wager")
    party.play("p1", "stake")
    dropped = new_draft(party.id)
    dropped.seats[0].away = True
    next(iter(dropped.prompts.values())).late = True
    assert_as_stored(party)


def rename(party, name):
    with locked(party.id) as draft:
        draft.seats[0].name = name


def test_another_process_takes_the_revision_of_a_commit_that_was_rolled_back(monkeypatch):
    party = Party("wager")
    party.play("p1", "stake")
    with suppress(KeyError), transaction.atomic():
        rename(party, "Never")
        raise KeyError
    monkeypatch.setattr(row_cache, "keep", lambda *rows: None)
    rename(party, "Elsewhere")
    assert new_draft(party.id).seats[0].name == "Elsewhere"


def test_a_finished_games_seat_is_empty_once_its_account_is_deleted():
    party = finished_wager()
    delete_account(party.people["p1"])
    assert new_draft(party.id).seat("p1").person_id is None
