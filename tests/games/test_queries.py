"""What a move and a page ask of the database is fixed, however long the journal and however full the table."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import games
from campaigns.change import locked
from campaigns.draft import CLOCK
from tests.harness.party import Party


def queries(request):
    with CaptureQueriesContext(connection) as made:
        assert request().status_code == 200
    return sum("SAVEPOINT" not in query["sql"] for query in made)


def costs(game, players, notes):
    party = Party(game.key, players)
    party.play_on(until=lambda: any(ask.sealed and ask.awaited for ask in party.visit("p1").asks))
    with locked(party.id) as draft:
        for _ in range(notes):
            draft.note(CLOCK, "Time passes.")
    api, browser, ask = party.api("p1"), party.browser("p2"), party.ask("p1")
    move = {"prompt": ask.prompt, "key": "once", **party.game.suggest(ask).model_dump(mode="json")}
    browser.get(party.url)  # The first finds the news, which later ones only add to.
    moving = queries(lambda: api.post(f"{party.api_url}/moves", move, content_type="application/json"))
    return moving, queries(lambda: browser.get(party.url))


@pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)
def test_a_sealed_order_and_a_page_make_a_fixed_number_of_queries(db, game):
    move, page = costs(game, 3, notes=0)
    assert costs(game, 6, notes=60) == (move, page)
    assert move == 9  # One fewer once the seat has had this step's hint.
    assert page <= 17
