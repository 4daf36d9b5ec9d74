import json
import shlex
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns import games
from campaigns.lobby import Refused, check_player_count
from scenarios import files
from tabletop.selfplay import SelfPlayFailed, play_many
from tabletop.typed_options import BadOption, split_options


class Command(BaseCommand):
    help = "Play whole games in memory, checking every invariant after every move."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ruleset", choices=[game.key for game in games.all_games()])
        parser.add_argument("--games", type=int, default=1, dest="count", metavar="N")
        parser.add_argument("--seed", type=int, default=1, help="of the first game; each later game adds 1")
        parser.add_argument("--players", type=int, help="default: every allowed number in turn")
        parser.add_argument("--random", action="store_true", help="random legal moves, not the bot's")
        parser.add_argument(
            "--option", action="append", default=[], metavar="KEY=VALUE", help="one of the game's options; repeatable"
        )
        parser.add_argument("--scenario", metavar="KEY_OR_FILE", help="a world to play on, with all of its sides")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, ruleset: str, count: int, seed: int, players: int | None, **options: Any) -> None:
        rules = games.hosted(ruleset).rules
        if count < 1:
            raise CommandError(f"--games must be at least 1, not {count}.")
        named = options["scenario"]
        try:
            scenario = None if named is None else files.playable(named, ruleset, players).scenario
        except Refused as refusal:
            raise CommandError(f"--scenario: {refusal}") from None
        try:
            if players is not None and scenario is None:
                check_player_count(rules, players)
            typed = split_options(options["option"], [rules])
            result = play_many(rules, count, seed, players, options["random"], typed, scenario, games.battlefield())
        except BadOption as fault:
            raise CommandError(f"--option: {fault}") from None
        except Refused as refusal:
            raise CommandError(f"--players: {refusal}") from None
        except SelfPlayFailed as failure:
            again = f"regnal selfplay {ruleset} --games 1 --seed {failure.seed}"
            again += f" --scenario {shlex.quote(named)}" if scenario else f" --players {failure.players}"
            if options["random"]:
                again += " --random"
            for key, text in typed.items():
                again += f" --option {shlex.quote(f'{key}={text}')}"
            raise CommandError(f"{failure}\nRepeat it with: {again}") from failure
        self.stdout.write(json.dumps(result) if options["as_json"] else report(result))


def report(result: dict[str, Any]) -> str:
    return "\n".join(
        [
            f"{result['finished']} of {result['games']} games finished, in {result['moves']} moves.",
            f"Waits in a game: {result['waits']}",
            "Wins: " + ", ".join(f"{seat} {wins}" for seat, wins in result["wins"].items()),
            "Rules seen: " + " ".join(result["rules_seen"]),
        ]
    )
