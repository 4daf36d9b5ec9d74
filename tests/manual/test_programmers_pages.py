"""The programmers' pages say what the product does."""

import re
from pathlib import Path

from django.core.management import get_commands

from campaigns.games import all_games
from tests.frozen.interface import openapi

PAGES = Path(__file__).parents[2] / "docs" / "programmers"
API = (PAGES / "api.md").read_text("utf-8")
COMMAND = (PAGES / "command.md").read_text("utf-8")


def test_every_request_of_the_api_is_shown(db):
    short = {re.sub(r"^/api/v1(/campaigns/\{id\})?", "", path) for path in openapi()["paths"]}
    assert {path for path in short if not re.search(rf'{re.escape(path)}[`?"]', API)} == set()


def test_every_command_is_shown():
    ours = {name for name, app in get_commands().items() if not app.startswith(("django.", "allauth"))}
    assert {name for name in ours if not re.search(rf"`{name}\b", COMMAND)} == set()


def test_each_games_options_are_listed():
    listed = {key: re.findall(r"`(\w+)`", names) for key, names in re.findall(r"(?m)^\| `([\w-]+)` \| (.+)", COMMAND)}
    for game in all_games():
        if game.key != "wager":
            assert set(listed[game.key]) == set(game.rules.options_model.model_fields)
