import re
from pathlib import Path

import pytest

from courts.rules import RULES
from courts.rules.cast import christen
from courts.rules.council import Council
from courts.rules.options import Options
from courts.rules.plans import Plans
from courts.rules.state import Standing, StandingBribe
from courts.rules.turns import Arrival
from tabletop.commands import read_commands
from tabletop.selfplay import Playout
from tests.courts.salon import Salon
from tests.tabletop.round_trip import assert_offers_round_trip

MANUAL = (Path(__file__).parents[2] / "docs" / "games" / "fandonia.md").read_text(encoding="utf-8")
RULE_IDS = [*(f"F{number}" for number in range(1, 30)), *(f"FH{number}" for number in range(1, 11))]


@pytest.mark.parametrize("players", RULES.players)
def test_random_moves_finish_a_game_with_every_invariant_intact(players):
    playout = Playout(RULES, players, players, random=True, options=Options(turns=6)).play()
    assert playout.game.outcome.winners
    assert {event.rule for event in playout.events} <= {None, *RULE_IDS}


def test_four_bots_finish_within_the_waits_of_a_postal_game():
    playout = Playout(RULES, 1, 4).play()
    assert playout.game.snapshot.waits <= 36


@pytest.mark.slow
def test_every_offer_of_a_game_can_be_typed_in_a_letter():
    tried = []

    def watch(game):
        if game.table.state.court.turn < 3 and not game.outcome:
            offers = [offer for ask in game.asks("p1") for offer in ask.offers]
            tried.append(assert_offers_round_trip(offers, seed=len(tried), samples=1))

    Playout(RULES, 5, 2, options=Options(turns=3), checks=False, watch=watch).play()
    assert sum(tried) > 30


def test_every_rule_is_in_the_rulebook():
    rulebook = (Path(__file__).parents[2] / "courts" / "rulebook.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^### (\S+)", rulebook, re.MULTILINE)) == sorted(RULE_IDS)


def test_a_rivals_cards_claims_answers_and_turncoat_leave_a_view_and_its_offers_alone():
    seen = []
    for hidden in (False, True):
        salon = Salon()
        salon.put_to_sea(5, "hook")
        secrets = salon.state.secrets["p2"]
        secrets.hand, secrets.counters = (["alibi"], ["dan"]) if hidden else (["support"], ["eve"])
        if hidden:
            secrets.standing, secrets.bribe = Standing(duel="ask", rising="crown"), StandingBribe(to="solve")
            salon.state.turncoats["hook"] = "p2"
        salon.run(Plans())
        seen.append([salon.view(viewer).model_dump() for viewer in ("p1", "public", "p2")] + [salon.ask("p1").offers])
    assert [one == other for one, other in zip(*seen, strict=True)] == [True, True, False, True]


def test_a_view_is_not_changed_by_later_moves():
    salon = Salon()
    view = salon.view("p1")
    salon.do("socialise", 6, 6, 3)
    assert (view.house.pp, view.mine.hand) == (20, [])


def test_tables_that_lose_an_office_in_play_break_an_invariant():
    salon = Salon()
    salon.appoint("ann", "navy")
    del salon.tables.offices["navy"]
    assert list(RULES.broken(salon.table)) == ["“navy” is in play, but not in the tables."]


@pytest.mark.parametrize("command", re.search(r"```\n(.*?)\n```", MANUAL, re.DOTALL)[1].splitlines())
def test_the_manuals_commands_can_be_played(command):
    salon = Salon()
    christen(salon.state, "p1", "Anne Grey", "female")
    salon.court.problems, salon["anne"].counselor = ["pirates", "riots"], True
    salon.run({"present": Arrival(), "council": Council()}.get(command.split()[0], Plans()))
    ask = salon.ask("p1", command.split()[0])
    reading = read_commands(command, ask.offers)
    assert not reading.problems
    assert salon.game.play(ask.prompt, reading.commands[0].move).verb == command.split()[0]
