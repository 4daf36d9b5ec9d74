"""Someone comes back on a phone after three turns away, and a visitor who has no invitation."""

import pytest
from django.test import Client
from playwright.sync_api import expect

from campaigns import games
from campaigns.change import locked
from campaigns.draft import CLOCK, Actor
from campaigns.sample_games import moments_of
from tests.harness.live import look
from tests.harness.party import Party, new_person

WEIGHTS = ["grave", "triumph", "bad", "good", "notable", "minor"]
# The step with which each turn begins.
TURNS = {
    "throne-war": "raises",
    "fandonia": "plans",
    "blood-royale": "dynasty",
    "civilized": "spring",
    "regalia-raid": "orders",
}
FIVE = [game for game in games.all_games() if game.key != "wager"]


def leave_for_three_turns(party, step):
    """The clock plays for the first seat, and the rest play by the bot. Returns the events of that time."""
    turns = 0
    with locked(party.id) as draft:
        game = draft.game
        while not game.outcome:
            if window := next((each for each in game.windows() if each.complete), None):
                game.close(window.id)
                draft.write(CLOCK)
                continue
            prompt = next(each for each in game.prompts() if each.awaited)
            turns += prompt.seat == "p1" and prompt.step == step
            if turns > 3:
                break
            move = game.suggest(game.ask(prompt.id))
            if prompt.seat == "p1":
                draft.play(CLOCK, prompt.id, move)
            else:
                draft.play(Actor("api", party.people[prompt.seat]), prompt.id, move)
    assert turns > 3
    return [event for _, body in draft.entries for event in body.events]


@pytest.mark.parametrize("game", FIVE, ids=lambda game: game.key)
def test_after_three_turns_away_the_gravest_event_and_the_decision_are_on_the_first_screen(browser, game):
    party = Party(game.key, game.rules.usual_players)
    events = [event for event in leave_for_three_turns(party, TURNS[game.key]) if "p1" in event.news]
    gravest = min(reversed(events), key=lambda event: WEIGHTS.index(event.news["p1"].weight))
    page = browser.open(party.people["p1"], party.url, width=360)
    page.set_viewport_size({"width": 360, "height": 720})
    line = page.locator("#news li", has=page.locator("summary", has_text=gravest.news["p1"].headline or gravest.text))
    expect(line).to_be_in_viewport(ratio=1)
    expect(page.locator("#news")).to_be_in_viewport(ratio=1)
    look(page, f"news-{game.key}", axe=game is FIVE[0])
    line.locator("summary").click()
    expect(line.get_by_role("link", name=f"Rule {gravest.rule}")).to_be_visible()
    page.locator("#to-decision").click()
    expect(page.locator(":target")).to_be_in_viewport()


@pytest.mark.parametrize("game", FIVE, ids=lambda game: game.key)
def test_a_visitor_who_cant_sign_up_is_shown_a_game_being_played(db, game):
    new_person("Owner", is_superuser=True)
    visitor, address = Client(), f"/games/{game.key}/watch/"
    front = visitor.get("/").text
    assert (address in front, "Try it against bots" in front) == (True, False)
    assert "What happens next" in visitor.get(address).text
    assert "See the other games" in visitor.get(address, {"page": 99}).text
    assert all(event.to is None for moment in moments_of(game.key) for event in moment.events)
