"""What a preview says is what happens."""

from random import Random

import pytest

from realms.previews import marching_preview, spring_preview
from realms.rules import RULES
from realms.rules.facts import TreatyEnded, WarBegun
from realms.rules.marching import Marching
from realms.rules.options import Options
from tabletop.dice import Dice
from tabletop.offers import Move
from tabletop.sealing import salvage
from tabletop.testing import Sitting
from tests.realms.setting import Realm


def previewed(realm, verb, **args):
    move = realm.game.check(realm.ask("p1", verb).prompt, Move(verb=verb, args=args))
    before = realm.game.dump()
    shown = (spring_preview if verb == "govern" else marching_preview)(realm.view("p1"), move)
    assert realm.game.dump() == before
    return "\n".join(
        [*(f"! {each.text}" for each in shown["warnings"]), *(each.text for each in shown.get("lines", []))]
    )


def in_summer(realm):
    realm.world.season, realm.aria.mustered = "summer", True
    realm.run(Marching(season="summer"))


def test_declaring_war_warns_of_the_treaties_broken_and_the_allies_roused():
    realm = Realm()
    realm.treaty("trade")
    realm.treaty("alliance", "boria", "caria")
    shown = previewed(realm, "govern", declare=["boria"])
    for warning in ("Aria breaks its sea trade agreement", "Caria goes to war with Aria", "Broken faith"):
        assert f"! {warning}" in shown
    assert previewed(realm, "govern") == ""


def test_spring_orders_warn_of_idle_transports_lost_posts_and_bankruptcy():
    realm = Realm()
    assert "! 1 transport would earn nothing" in previewed(realm, "govern", launch={"transports": 1})
    realm.aria.people["elder"].post = "general"
    assert "! Elder is no longer General" in previewed(realm, "govern", post={"heir": "general"})
    realm.aria.treasury, realm.aria.army, realm.aria.warships = 0, {"spears": 12}, 12
    assert "bankruptcy" in previewed(realm, "govern")


def test_an_army_in_the_way_halts_the_march_and_the_siege_in_the_preview():
    realm = Realm()
    realm.war()
    realm.aria.camp, realm.boria.camp = "B4", "B6"
    in_summer(realm)
    shown = previewed(realm, "campaign", march="byblos", stance="siege")
    assert "2 hexes short" in shown
    assert "gives battle to the army of Boria" in shown
    assert "! It can make no siege" in shown
    realm.boria.camp = "B9"
    assert "Byblos falls on" in previewed(realm, "campaign", march="byblos", stance="siege")


def test_everyone_sees_the_orders_of_a_battle_that_waits_for_the_table():
    realm = Realm(battles="table")
    realm.war()
    realm.aria.camp, realm.boria.camp = "B5", "B6"
    assert realm.view("p2").battles == {}
    realm.march()
    orders = realm.view("p1").battles
    assert [order.name for order in orders.values()] == ["The battle near Akra (B5)"]
    assert [realm.view(viewer).battles for viewer in ("p2", "p3", "gm", "public")] == [orders] * 4


def resolved_alone(game, ask, move):
    fork = game.fork(Dice(b"another"))
    fork.own_state()
    # So that a battle and the winter wait, and the position can be read.
    fork.table.state.world.battle_ways = dict.fromkeys(fork.table.players, "table")
    for country in fork.table.state.world.countries.values():
        country.mustered = True
    fork.play(ask.prompt, move)
    fork.close(fork.windows()[0].id)
    return fork


def compare_spring(game, ask, move):
    view = game.view(ask.seat)
    shown, fork = spring_preview(view, move), resolved_alone(game, ask, move)
    assert fork.table.state.world.countries[view.me].treasury == shown["left"]
    grave = [event.text for event in fork.table.events if event.kind in (WarBegun.fact_name, TreatyEnded.fact_name)]
    warned = [each.text for each in shown["warnings"]]
    assert [text for text in grave if text not in warned] == []
    return 1 + len(grave)


def compare_marching(game, ask, move):
    view = game.view(ask.seat)
    move.args.pop("sail", None)
    shown, fork = marching_preview(view, move), resolved_alone(game, ask, move)
    told, compared = "\n".join(event.text for event in fork.table.events), 0
    name = view.country.name
    assert bool(shown["foes"]) == any(name in line for line in told.splitlines() if line.startswith("The armies of"))
    for line in (*shown["lines"], *shown["warnings"]):
        if any(words in line.text for words in ("leads the army", "invades", "breaks its", "goes to war", "raids")):
            assert line.text in told
            compared += 1
        elif " falls on " in line.text:
            assert f"The siege of {line.text.split(' falls on ')[0].removeprefix('The quick way, ')}" in told
        elif "can make no" in line.text and not shown["foes"]:
            assert "can make no" in told
    return compared


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_with_rivals_passive_and_cards_aside_what_was_previewed_happens(seed):
    game, rng = Sitting(RULES, 3, Options(countries=3, years=5), seed=seed).game, Random(seed)
    checks, compared = {"spring": compare_spring, "marching": compare_marching}, {"spring": 0, "marching": 0}
    while not game.outcome:
        asks = [game.ask(prompt.id) for prompt in game.prompts() if prompt.awaited]
        for ask in (ask for ask in asks if ask.step in checks):
            for given in (game.suggest(ask), *(ask.offers[0].sample(rng, zeal) for zeal in (0.4, 0.9))):
                if move := salvage(given, lambda move, ask=ask: game.check(ask.prompt, move))[0]:
                    compared[ask.step] += checks[ask.step](game, ask, move)
        for ask in asks:
            move = game.suggest(ask)
            if ask.step == "spring":
                move.args["muster"] = True
            game.play(ask.prompt, move)
        for window in game.windows():
            if window.complete:
                game.close(window.id)
    assert min(compared.values()) > 20, compared
