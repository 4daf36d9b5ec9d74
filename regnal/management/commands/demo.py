import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from accounts.database import DatabaseCommand
from accounts.models import Person
from campaigns import games
from campaigns.demos import make_demo
from campaigns.games import HostedGame
from campaigns.lobby import Refused
from campaigns.models import Campaign
from scenarios import files, keeping
from scenarios.keeping import Pictures
from scenarios.sources import Source
from tabletop.typed_options import BadOption, split_options


class Command(DatabaseCommand):
    help = "Make a started campaign of one game, or of each, and print a sign-in link for every seat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ruleset", nargs="?", choices=[game.key for game in games.all_games()])
        parser.add_argument("--players", type=int, help="default: the game's usual number")
        parser.add_argument(
            "--option", action="append", default=[], metavar="KEY=VALUE", help="one of the game's options; repeatable"
        )
        parser.add_argument("--scenario", metavar="KEY_OR_FILE", help="a world to play on, in place of a rolled one")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, ruleset: str | None, players: int | None, as_json: bool, **options: Any) -> None:
        source, pictures = _scenario(options["scenario"], ruleset, players)
        ruleset = source.game.key if source else ruleset
        chosen = [games.hosted(ruleset)] if ruleset else games.all_games()
        try:
            typed = split_options(options["option"], [game.rules for game in chosen])
            with transaction.atomic():
                made = [
                    _demo_on(source, pictures, players, typed) if source else _demo(game, players, typed)
                    for game in chosen
                ]
        except BadOption as fault:
            raise CommandError(f"--option: {fault}") from None
        except Refused as refusal:
            raise CommandError(f"{'--players and --option' if typed else '--players'}: {refusal}") from None
        if as_json:
            return self.stdout.write(json.dumps({"campaigns": made}))
        for game, demo in zip(chosen, made, strict=True):
            self.stdout.write(f"{game.rules.name}: {demo['url']}")
            for sitter in [demo["gm"], *demo["seats"]]:
                self.stdout.write(f"  {sitter['name']:12}{sitter['link']}")
        self.stdout.write("Each link signs in once. Use a private window or another browser for each seat.")


def _scenario(named: str | None, ruleset: str | None, players: int | None) -> tuple[Source | None, Pictures]:
    if named is None:
        return None, {}
    try:
        source = files.playable(named, ruleset, players)
        return source, source.pictures()
    except Refused as refusal:
        raise CommandError(f"--scenario: {refusal}") from None


def _demo(game: HostedGame, players: int | None, typed: dict[str, str]) -> dict[str, Any]:
    return make_demo(game, game.rules.usual_players if players is None else players, typed)


def _demo_on(source: Source, pictures: Pictures, players: int | None, typed: dict[str, str]) -> dict[str, Any]:
    def give(campaign: Campaign, gm: Person) -> None:
        keeping.keep(source.game, source.scenario, gm, campaign, pictures)

    return make_demo(source.game, players or len(source.scenario.open_sides), source.scenario.options | typed, give)
