"""What a preview says is what happens."""

from random import Random

import pytest

from settlements.previews.building import outcome, preview_building
from settlements.previews.court import preview_dynasty, preview_festivals, preview_results
from settlements.previews.marching import preview_marches, try_marches
from settlements.rules import RULES
from settlements.rules.campaign import CampaignPhase
from settlements.rules.facts import Marched
from settlements.rules.options import Options
from tabletop.dice import Dice, LoadedDice
from tabletop.offers import Move
from tabletop.sealing import salvage
from tabletop.testing import Sitting
from tests.settlements.realm import Royale
from tests.settlements.test_campaign import army, at_the_gates


def previewed(game, preview, verb, seat="p1", **args):
    move = game.game.check(game.ask(seat, verb).prompt, Move(verb=verb, args=args))
    before = game.game.dump()
    shown = preview(game.view(seat), move)
    assert game.game.dump() == before
    return shown


def building(game, **order):
    return [each.text for each in previewed(game, preview_building, "build", **{game.court.key: order})["warnings"]]


def marching(game, **order):
    return previewed(game, preview_marches, "march", **{game.court.key: order})


def promises(shown):
    return [line.text for _, lines in shown["plans"] for line in lines]


def warnings(shown):
    return " ".join(each.text for each in shown["warnings"])


@pytest.mark.rule("B18")
def test_paying_for_a_settlement_with_no_site_warns_that_nothing_is_founded(game):
    game.court.founding = 4
    game.open_settlement()
    text = (
        f"{game.home.name} has paid for a new settlement, but names no site, so nothing is founded yet. "
        "Founding it will also take 10 growth."
    )
    assert text in building(game, spend={"found": 6})
    site = game.site()
    founding = f"{game.home.name} gives up 10 growth to found a new settlement at {site}."
    assert founding in building(game, spend={"found": 6}, site=site)
    game.settle(spend={"found": 6})
    assert game.said(text)


@pytest.mark.rule("B18")
def test_the_preview_names_the_rolls_on_which_the_settlers_must_wait(game):
    game.court.founding, game.home.growth = 10, 7
    game.open_settlement()
    waiting = f"{game.home.name} can't spare 10 growth, so its settlers wait."
    assert f"If the die shows 4 or more: {waiting}" in building(game, site=game.site())


@pytest.mark.rule("B21")
def test_marching_away_from_a_stormed_town_is_warned_of_and_told(game):
    game.open_campaign()
    game.march(5, 1, 1, 1, stance="besiege", route=[game.free.hex])
    text = f"{game.home.name} marches away from {game.free.name}, and gives it up."
    assert warnings(marching(game)) == ""
    assert warnings(marching(game, route=[game.home.hex])) == f"Turn 5: {text}"
    game.march(route=[game.home.hex])
    assert game.said(text)


def test_gathering_promises_only_what_the_army_can_carry(game):
    game.open_campaign()
    route = game.realm.map.by_land(game.home.hex, game.rival.hex)[:3]
    game.realm.resources = dict.fromkeys(route, "iron")
    lines = marching(game, stance="gather", route=route, guard=2)
    assert sum("gathers iron" in line for line in promises(lines)) == 1
    assert warnings(lines).count("can carry only 1") == 2
    assert "no army" in warnings(marching(game, stance="gather", route=route, guard=3))
    assert "nothing to raid" in warnings(marching(game, stance="raid"))


def test_siege_odds_allow_for_the_end_of_the_campaign(game):
    """One die against one wins 2 throws in 9 and draws bloodlessly 4 in 9. The storm is on turn 11 of 7 to 12."""
    at_the_gates(game, game.free)
    game.give("walls", town=game.free)
    game.realm.turns, army(game).troops = 8, 1
    move = Move(verb="march", args={game.court.key: {"stance": "besiege", "route": [game.free.hex]}})
    met = try_marches(game.view("p1"), move).encounters[game.court.key]
    assert (met.turn, met.dice) == (11, (1, 1))
    assert met.chance == pytest.approx(2 / 9 * 2 / 6 + 4 / 9 * 2 / 9 * 1 / 6)
    game.realm.turns = 10
    assert "wait out the walls" in warnings(marching(game, stance="besiege", route=[game.free.hex]))


def test_the_odds_of_a_siege_are_how_often_it_is_won(game):
    at_the_gates(game, game.free)
    game.give("walls", town=game.free)
    game.free.growth, army(game).hex = 30, game.beside(game.free, 2)
    order = Move(verb="march", args={game.court.key: {"stance": "besiege", "route": [game.free.hex]}})
    chance = try_marches(game.view("p1"), order).encounters[game.court.key].chance
    game.game.play(game.ask("p1").prompt, order)
    won = 0
    for number in range(300):
        fork = game.game.fork(Dice(str(number).encode()))
        fork.own_state()
        fork.table.state.length = 7 + number % 6
        fork.close(fork.windows()[0].id)
        won += any("falls to" in event.text for event in fork.table.events)
    assert won / 300 == pytest.approx(chance, abs=0.07)


def test_an_armys_own_hex_halts_it_even_on_its_way_to_a_siege(game):
    game.open_campaign()
    game.march(stance="besiege", route=[game.rival.hex])
    here = army(game).hex
    assert promises(marching(game, route=[here])) == [f"It stays at {here}."]
    game.march(route=[here])
    last = Marched.of(game.said("turns 5 to 7")[0]).turns[-1]
    assert next(each.hex for each in last.armies if each.key == game.court.key) == here


def test_a_festival_that_would_be_wasted_is_warned_of(game):
    hosting = previewed(game, preview_dynasty, "announce", **{game.court.key: {"host": "coronation"}})
    assert "nobody would kneel" in warnings(hosting)
    game.open_festivals(own="marriage")
    assert "Nobody from" in warnings(previewed(game, preview_festivals, "feast"))
    assert warnings(previewed(game, preview_festivals, "feast", wed=[game.steward.key])) == ""


def test_results_that_cannot_be_are_refused_and_the_rest_are_previewed():
    game = Royale(campaigns="entered")
    game.begin("campaign", CampaignPhase())
    home, rival, free = game.home.key, game.rival.key, game.free.key
    two, captive = {"settlement": home, "troops": 2}, {"who": game.steward.key, "by": rival}
    game.refuses("B2", game.play, "gm", "results", turns=9, losses=[{"settlement": free, "troops": 22}])
    game.refuses("B2", game.play, "gm", "results", turns=9, losses=[two, two])
    game.refuses("BH5", game.play, "gm", "results", turns=9, captives=[captive, captive])
    held = [{"settlement": free, "by": home}]
    game.refuses("B21", game.play, "gm", "results", turns=9, losses=[two | {"troops": 3}], held=held)
    results = {"turns": 9, "losses": [two], "captives": [captive], "held": held}
    lines = previewed(game, preview_results, "results", "gm", **results)["lines"]
    game.table.events.clear()
    game.play("gm", "results", **results)
    assert [line.text for line in lines] == [event.text for event in game.table.events]
    assert len(lines) == 4


def resolved_alone(game, ask, move, dice):
    """A copy of the game in which nobody else gives an order, and other players' armies stand still."""
    fork = game.fork(dice)
    fork.own_state()
    state = fork.table.state
    for key, march in state.marches.items():
        if state.realm.courts[key].seat != ask.seat:
            march.route, march.stance = [], "hold"
    fork.play(ask.prompt, move)
    fork.close(fork.windows()[0].id)
    return fork.table.events


def compare_building(game, ask, move, rng):
    view, die = game.view(ask.seat), rng.randint(1, 6)
    lines = outcome(view, move.args, die)
    shown = preview_building(view, move)
    for line in lines:
        assert any(each.text.endswith(line.text) for each in shown["warnings" if line.loss else "lines"])
    events = resolved_alone(game, ask, move, LoadedDice([die] * len(view.realm.settlements)))
    if any("at random" in line.text for line in lines):
        assert any("falls into ruin" in event.text for event in events)
        return 0
    told = [event.text for event in events]
    certain = [line.text for line in lines if "by a roll" not in line.text]
    assert [text for text in certain if text not in told] == []
    own = {court.key for court in view.realm.courts_of(ask.seat)}
    for event in events:
        if event.data.get("loss") and event.seat == ask.seat and event.rule not in ("B17", "BH2", "B22"):
            assert event.text in certain or own.isdisjoint(town["key"] for town in event.data["towns"])
    return len(certain)


def compare_marching(game, ask, move, rng):
    view = game.view(ask.seat)
    trial = try_marches(view, move)
    events = resolved_alone(game, ask, move, LoadedDice())
    turns = next(fact for event in events if (fact := Marched.of(event))).turns
    happened = [(turn.number, line) for turn in turns for line in turn.news]
    # What follows a battle is for the dice.
    until = min([turns[-1].number + 1, *(met.turn for met in trial.encounters.values())])
    deeds = [
        (deed.turn, deed.text) for each in trial.log.deeds.values() for deed in each if "carry only" not in deed.text
    ]
    assert sorted(each for each in deeds if each[0] < until) == sorted(each for each in happened if each[0] < until)
    first = [met for met in trial.encounters.values() if met.turn == until <= turns[-1].number]
    assert not first or any(line.startswith(met.opening) for met in first for turn, line in happened if turn == until)
    return sum(turn < until for turn, _ in deeds) + len(first)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_with_rivals_passive_and_dice_aside_what_was_previewed_happens(seed):
    game, rng = Sitting(RULES, 3, Options(rounds=6), seed=seed).game, Random(seed)
    checks, compared = {"settlement": compare_building, "marches": compare_marching}, {"settlement": 0, "marches": 0}
    while not game.outcome:
        asks = [game.ask(prompt.id) for prompt in game.prompts() if prompt.awaited]
        for ask in (ask for ask in asks if ask.step in checks):
            for given in (game.suggest(ask), ask.offers[0].sample(rng, 0.5), ask.offers[0].sample(rng, 1)):
                if move := salvage(given, lambda move, ask=ask: game.check(ask.prompt, move))[0]:
                    if ask.step == "settlement":
                        name_new_settlements(move)
                    compared[ask.step] += checks[ask.step](game, ask, move, rng)
        for ask in asks:
            game.play(ask.prompt, game.suggest(ask))
        for window in game.windows():
            if window.complete:
                game.close(window.id)
    assert min(compared.values()) > 40, compared


def name_new_settlements(move):
    """So that no name is left to chance. Which of a house's two founders goes first is chance too."""
    founders = [order for order in move.args.values() if order["site"]]
    for order in founders[:1]:
        order["name"] = "Newtown"
    for order in founders[1:]:
        order["site"] = None
