import re
from pathlib import Path
from random import Random

import pytest

import realms
from realms.rules import RULES
from realms.rules.facts import Accounts
from realms.rules.options import Options
from tabletop.commands import read_commands, write_command
from tabletop.selfplay import Playout, random_move
from tests.realms.setting import Realm

RULEBOOK = (Path(realms.__file__).parent / "rulebook.md").read_text(encoding="utf-8")
HEADINGS = set(re.findall(r"^### (\w+) ", RULEBOOK, re.MULTILINE))


@pytest.mark.slow
@pytest.mark.parametrize("players", RULES.players)
def test_random_games_finish_and_name_only_rules_in_the_rulebook(players):
    playout = Playout(RULES, seed=players, players=players, random=True).play()
    assert playout.game.outcome
    assert {event.rule for event in playout.events} - {None} <= HEADINGS


@pytest.mark.parametrize("five_year", [False, True])
def test_the_accounts_of_a_bots_game_add_up_from_year_to_year(five_year):
    playout = Playout(RULES, 3, 2, options=Options(years=12, five_year=five_year)).play()
    carried = {}
    for accounts in filter(None, map(Accounts.of, playout.events)):
        assert accounts.opening == carried.get(accounts.country, 250 if five_year else 100)
        assert accounts.opening + sum(amount for _, amount in accounts.lines) == accounts.closing
        carried[accounts.country] = accounts.closing
    assert len(carried) == 4


def test_a_rivals_loyalty_and_sealed_order_leave_a_view_as_it_was():
    realm = Realm()
    before = [(realm.view(viewer).model_dump_json(), realm.ask("p1").offers) for viewer in ("p1", "public")]
    realm.state.loyalty["boria"]["heir"] = 1
    realm.play("p2", "govern", declare=["aria"], build=["market-byblos"])
    assert [(realm.view(viewer).model_dump_json(), realm.ask("p1").offers) for viewer in ("p1", "public")] == before
    assert realm.view("p2").loyalty == {"boria": realm.state.loyalty["boria"]}


def test_every_offer_can_be_written_and_read_as_a_mail_command():
    rng, verbs = Random(1), set()

    def post(game):
        for ask in game.asks("p1") if rng.random() < 0.3 else ():
            move = random_move(game, ask, rng)
            (command,) = read_commands(write_command(ask.offer(move.verb), move), ask.offers).commands
            assert command.move == move
            verbs.add(move.verb)

    Playout(RULES, 5, 3, random=True, options=Options(years=8), checks=False, watch=post).play()
    assert verbs >= {"govern", "campaign", "write", "battles"}


def test_spring_orders_read_as_a_person_would_type_them():
    letter = """govern tax heavy
build granary in Argos, market in Akra
recruit spears 2, bows 1
post heir general
propose Boria trade by road, border theirs, donations 1; Caria pact
"""
    reading = read_commands(letter, Realm().ask("p1").offers)
    assert not reading.problems
    move = reading.commands[0].move
    assert (move["tax"], move["build"], move["recruit"]) == (
        "heavy",
        ["granary-argos", "market-akra"],
        {"spears": 2, "bows": 1},
    )
    assert [(row["to"], row["donations"]) for row in move["propose"]] == [("boria", 1), ("caria", None)]


@pytest.mark.parametrize("seed", range(6))
def test_the_bot_gives_its_only_envoy_one_errand(seed):
    realm = Realm()
    for key in ("heir", "cadet"):
        realm.aria.people[key].age = 5
    realm.aria.people["elder"].post, realm.aria.people["elder"].at = "envoy", "caria"
    ask = realm.ask("p1")
    move = realm.game.check(ask.prompt, RULES.bot(realm.view("p1"), ask, Random(seed)))
    assert [row["envoy"] for row in move["propose"]] == ["elder"]
