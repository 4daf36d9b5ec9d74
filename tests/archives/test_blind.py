"""A campaign that hides sealed orders from its GM too."""

import json
import re
from random import Random

import pytest
from django.urls import reverse

from accounts.models import Person
from campaigns import games
from campaigns.models import Campaign, Member, Seat
from postal.composing import whole_turn
from tabletop.selfplay import random_move
from tests.archives.files import own_data
from tests.games.test_served import another_world
from tests.harness.forms import form_values
from tests.harness.party import Party, browser_of, new_person
from tests.harness.secrecy import assert_same_sight, comparable, everything_seen
from tests.history.scenes import play_on
from tests.relays.conftest import chat  # noqa: F401
from tests.relays.hooking import connected, run_webhooks
from tests.tabletop.wager import Options

pytestmark = pytest.mark.django_db


def test_it_is_chosen_before_the_start_shown_to_the_players_and_then_fixed():
    gm, url = browser_of(new_person("Gwen")), reverse("new-campaign", args=["wager"])
    lobby = gm.post(url, form_values(gm.get(url).text, "new-campaign") | {"blind": "on"}, follow=True)
    assert "Hidden from the GM too" in lobby.text
    home = lobby.context["campaign"].get_absolute_url()
    settings = form_values(gm.get(f"{home}manage/").text, "settings")
    unticked = {name: value for name, value in settings.items() if name != "blind"}
    assert "Hidden from the GM too" not in gm.post(f"{home}manage/", unticked, follow=True).text
    gm.post(f"{home}manage/", settings)
    for action in ("add-bot", "add-bot", "start"):
        gm.post(f"{home}lobby/{action}/")
    assert 'name="blind"' not in gm.get(f"{home}manage/").text
    assert "Saved." in gm.post(f"{home}manage/", unticked, follow=True).text
    assert Campaign.objects.values_list("status", "blind").get() == ("running", True)


def all_the_gm_gets(party, most):
    browser, visit = party.browser("gm"), party.visit("gm")
    seen = everything_seen(party, "gm", most) | {"letters": repr(whole_turn(visit, 0))}
    borrowed = [party.url]
    if visit.hosted.key == "wager":  # These are the same whatever the game.
        (own,) = own_data(browser)["campaigns"]
        seen["own data"] = comparable(party, json.dumps(own))
        seen["trust"] = comparable(party, browser.get(reverse("trust", args=[party.id])).text)
        borrowed.append(f"{party.url}journal/")
    Member.objects.filter(campaign=party.id, person=party.gm).update(viewing_as="p2")
    for url in borrowed:
        seen[f"as the seat: {url}"] = comparable(party, browser.get(url).text)
    return seen


def compare_two_orders(party, most):
    def a_window(game):
        return next((each for each in game.prompts() if each.window and each.seat == "p2"), None)

    play_on(party, until=a_window)
    game, rng = party.game, Random(1)
    prompt = a_window(game)
    first = random_move(game, game.ask(prompt.id), rng)
    others = (random_move(game, game.ask(prompt.id), rng) for _ in range(20))
    worlds = []
    for move in (first, next(other for other in others if other != first)):
        with another_world():
            party.submit("p2", prompt.id, move)
            worlds.append(all_the_gm_gets(party, most))
    assert_same_sight(*worlds, "gm")


@pytest.mark.slow
@pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)
def test_a_sealed_order_leaves_no_trace_in_what_the_gm_gets(game):
    compare_two_orders(Party(game.key, 2, blind=True), most=14 if game.key == "wager" else 1 + len(game.tabs))


def test_the_comparison_does_notice_a_gm_who_is_not_blind():
    with pytest.raises(AssertionError, match="tells gm something"):
        compare_two_orders(Party("wager", 2), most=1)


def test_nor_in_the_admin_or_a_webhook(chat):  # noqa: F811
    party, worlds = Party("wager", blind=True), []
    Person.objects.filter(pk=party.gm.pk).update(is_superuser=True)
    connected(party, chat, chat.discord)
    for coins in (1, 2):
        with another_world():
            party.play("p2", "stake", on={"odd": coins})
            party.browser("gm").post(f"{party.url}manage/pause/")
            run_webhooks()
            shown = party.browser("gm").get(reverse("admin:campaigns_campaign_change", args=[party.id])).text
            worlds.append([comparable(party, re.sub(r"<t:\d+", "", text)) for text in [shown, *chat.take()]])
    assert worlds[0] == worlds[1]
    assert "The GM paused" in worlds[0][-1]


def test_there_is_no_review_and_the_gm_reads_the_orders_after_the_end():
    party = Party("wager", 2, options=Options(rounds=1, review=True), blind=True)
    party.play_on(but=["gm"])
    assert party.campaign.status == "finished"
    assert "Receipt: " in party.browser("gm").get(f"{party.url}journal/").text


def test_a_standing_order_that_is_sealed_for_an_away_seat_is_hidden_too():
    party = Party("wager", blind=True)
    Seat.objects.filter(key="p2").update(away=True, standing_orders="stake odd 6")
    party.play("p1", "stake")
    party.run_jobs()
    assert party.ask("p2").order.move.args == {"on": {"odd": 6}}
    assert "odd 6" not in party.api("gm").get(f"{party.api_url}/journal?after=0").text


def test_limits_and_unopened_bids_leave_no_trace_in_what_the_gm_gets():
    party, worlds = Party("throne-war", 2, blind=True), []
    fine = {"reason": "A fine.", "changes": [{"verb": "points", "args": {"who": "p2", "by": -500}}]}
    for pattern, limit, jewel in ((50, 101, 30), (90, 202, 77)):
        with another_world():
            limits = [{"lot": "psyche", "up-to": limit}]
            party.play("p2", "bid", bids={"pattern": pattern, "psyche": 5}, limits=limits, reserve=limit)
            party.play("p1", "bid", bids={"pattern": 50, "psyche": 2})
            party.run_jobs()
            prize = party.ask("p2").offer("bid").fields[0].shares[-1].key
            party.play("p2", "bid", bids={prize: jewel})
            party.play("p1", "bid", bids={})
            party.run_jobs()
            assert party.visit("gm").view.characters["p2"].held("psyche") == 5
            api, browser = party.api("gm"), party.browser("gm")
            answers = [
                api.get(f"{party.api_url}/seats/p2"),
                api.post(f"{party.api_url}/rulings/preview", fine, "application/json"),
                browser.get(reverse("rewind", args=[party.id, 1])),
                browser.get(reverse("past", args=[party.id, party.campaign.seq]), {"as": "p2"}),
            ]
            assert {answer.status_code for answer in answers} == {200}
            more = {f"answer {number}": comparable(party, each.text) for number, each in enumerate(answers)}
            worlds.append(all_the_gm_gets(party, most=8) | more)
    assert_same_sight(*worlds, "gm")


def test_a_move_for_a_seat_is_refused_without_telling_what_it_has_left():
    party = Party("throne-war", 2, blind=True)
    party.play("p2", "bid", bids={"pattern": 313, "psyche": 5})
    party.play("p1", "bid", bids={"pattern": 50})
    party.run_jobs()
    ask = party.ask("p2")
    move = {"prompt": ask.prompt, "verb": "bid", "args": {"bids": {ask.offer("bid").fields[0].shares[-1].key: 400}}}
    refusal = party.api("gm").post(f"{party.api_url}/seats/p2/moves", move, "application/json")
    assert refusal.status_code == 422
    assert "hidden from you" in refusal.text
    assert "182" not in refusal.text


@pytest.mark.parametrize("blind", [True, False])
def test_the_gm_cannot_ask_what_a_bot_would_order(blind):
    party = Party("wager", 3, bots=1, blind=blind)
    seen = party.api("gm").get(f"{party.api_url}/seats/p3").json()
    assert (seen["suggested"] is None) == blind
    Member.objects.filter(campaign=party.id, person=party.gm).update(viewing_as="p3")
    gm, prompt = party.browser("gm"), seen["offers"][0]["prompt"]
    assert ("Suggest a move" not in gm.get(party.url).text) == blind
    filled = form_values(
        gm.post(party.url, {"_prompt": prompt, "_verb": "stake", "_suggest": "1"}).text, f"{prompt}-stake"
    )
    assert (not any("".join(value) for name, value in filled.items() if name.startswith("on."))) == blind
