"""`--option`, for `demo` and `selfplay`."""

import io
import json
from random import Random

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Person
from campaigns import games, storage
from campaigns.models import Campaign
from tabletop.selfplay import Playout
from tabletop.typed_options import split_options, with_options
from tests.tabletop.wager import Stakes


def run(line):
    call_command(*line.split(), "--json", stdout=(printed := io.StringIO()))
    return json.loads(printed.getvalue())


def options_of(ruleset):
    return storage.setup_of(Campaign.objects.get(ruleset=ruleset)).options


def test_a_demo_has_the_options_that_were_typed_and_a_demos_own_for_the_rest(db):
    run("demo throne-war --option war=no --option points=120 --option Preset=Classic --option review-hours=2")
    options = options_of("throne-war")
    assert (options.war, options.points, options.preset, options.review_hours) == (False, 120, "classic", 2)
    assert options.review == "none"


def test_with_no_game_named_an_option_goes_to_each_game_that_has_it(db):
    assert len(run("demo --option turns=3 --option scenario=toll-bell")["campaigns"]) == len(games.all_games())
    assert (options_of("fandonia").turns, options_of("regalia-raid").scenario) == (3, "toll-bell")


@pytest.mark.parametrize("rules", [game.rules for game in games.all_games()], ids=lambda rules: rules.key)
def test_every_option_of_every_game_can_be_typed(rules):
    for seed in range(10):
        wanted = rules.random_options(rules.usual_players, Random(seed))
        typed = [f"{key}={value}" for key, value in wanted if rules.options_model.model_fields[key].title]
        assert with_options(rules, rules.options_model(), split_options(typed, [rules])) == wanted


@pytest.mark.parametrize("command", ["demo", "selfplay"])
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("throne-war --option wars=no", "no option “wars”. The options are: preset, points"),
        ("throne-war --option turns=3", "no option “turns”"),
        ("throne-war --option war", "Write war=VALUE"),
        ("throne-war --option war=maybe", "war can't be “maybe”. It should be true or false.$"),
        ("throne-war --option raises=11", "raises can't be “11”. It should be less than or equal to 10"),
        ("throne-war --option raises=2.5", "raises can't be “2.5”"),
        ("throne-war --option raises=1 --option raises=2", "raises is given twice"),
        ("throne-war --option preset=blank", "nothing to auction"),
        ("regalia-raid --option scenario=../moon", "one of: .*regalia-raid, .*toll-bell"),
        ("regalia-raid --players 2 --option attackers=2", "defenders take from 1"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_made(db, command, arguments, words):
    with pytest.raises(CommandError, match=f"--option.*{words}"):
        run(f"{command} {arguments}")
    assert not Person.objects.exists()


@pytest.mark.parametrize("moves", ["", "--random"])
def test_self_play_keeps_a_typed_option_in_every_game_and_takes_only_counts_that_allow_it(monkeypatch, moves):
    started = []

    def only_start(playout):
        started.append((playout.players, playout.game.setup.options.scenario, playout.game.setup.options.attackers))
        playout.game.snapshot.outcome = type("Outcome", (), {"winners": []})

    monkeypatch.setattr(Playout, "_advance", only_start)
    run(f"selfplay regalia-raid --games 7 --option scenario=toll-bell --option attackers=2 {moves}")
    assert set(started) == {(3, "toll-bell", 2), (4, "toll-bell", 2)}


def test_self_play_refuses_a_game_that_would_never_end_though_a_demo_may_be_one(db):
    with pytest.raises(CommandError, match="only a GM can end the game"):
        run("selfplay blood-royale --option rounds=0")
    run("demo blood-royale --option rounds=0")
    assert options_of("blood-royale").rounds == 0


def test_an_option_changes_the_game_that_is_played():
    whole, short = (run(f"selfplay throne-war --players 3 --option war={war}") for war in ("true", "false"))
    assert whole["finished"] == short["finished"] == 1
    assert short["moves"] < whole["moves"]


def test_the_line_that_repeats_a_failure_has_the_options(monkeypatch):
    monkeypatch.setattr(Stakes, "resolve", lambda step, table, orders: setattr(table.state, "bank", 1))
    with pytest.raises(CommandError, match=r"--players \d+ --random --option rounds=2$"):
        run("selfplay wager --random --option rounds=2")
