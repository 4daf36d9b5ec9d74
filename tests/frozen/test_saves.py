"""A game that a release left at any prompt opens whole, is shown, takes that release's moves, and can be finished."""

import json
import zlib

import pytest

from campaigns import games, storage
from campaigns.change import locked
from campaigns.draft import CLOCK
from tabletop.battles import waiting_battles
from tabletop.commands import read_commands
from tabletop.dice import Dice
from tabletop.events import Event, Fact
from tabletop.game import Game
from tabletop.offers import Move
from tabletop.sealing import SEALED
from tabletop.selfplay import MOST_MOVES
from tabletop.setup import Setup
from tests.frozen.releases import RELEASES, lost, read_json
from tests.harness.party import Party

FILES = [path for release in RELEASES for path in sorted((release / "saves").iterdir())]
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parents[1].name}-{key_of(path)}")


def key_of(path):
    return path.name.partition(".")[0]


def opened(path, save):
    setup = Setup.load(games.hosted(key_of(path)).rules, save["setup"])
    return Game.load(setup, save["snapshot"].encode(), Dice(bytes.fromhex(save["secret"]), save["draws"]))


def let_bots_finish(game):
    for _ in range(MOST_MOVES):
        if game.outcome:
            return
        if window := next((window for window in game.windows() if window.complete), None):
            game.close(window.id)
        elif prompt := next((prompt for prompt in game.prompts() if prompt.awaited), None):
            game.play(prompt.id, game.suggest(game.ask(prompt.id)))
        else:  # It waits for a battle that has a campaign of its own, which no save holds.
            battle = next(iter(waiting_battles(game)))
            game.play(battle.prompt, battle.step.lapse())


@each_file
def test_each_save_opens_whole_takes_its_moves_and_is_finished(path):
    for save in read_json(path)["saves"]:
        game, stored = opened(path, save), json.loads(save["snapshot"])
        for upgrade in game.rules.upgrades_from(stored.pop("version")):
            stored = upgrade.snapshot(stored)
        assert lost(stored, json.loads(game.dump())) == [], save["name"]
        for sent in save["moves"]:
            move = game.check(sent["prompt"], Move(**sent["move"]))
            (by_mail,) = read_commands(sent["command"], game.ask(sent["prompt"]).offers).commands
            assert game.check(sent["prompt"], by_mail.move) == move, save["name"]
        let_bots_finish(game)
        assert game.outcome, save["name"]
        assert list(game.rules.broken(game.table)) == [], save["name"]


@each_file
def test_each_save_is_shown_to_whoever_it_waits_for(db, path):
    parties = {}
    for save in read_json(path)["saves"]:
        game = opened(path, save)
        players = min(len(game.table.seats), game.rules.players[-1])
        party = parties[players] = parties.get(players) or Party(key_of(path), players)
        with locked(party.id) as draft:
            draft.game, campaign = game, draft.campaign
            campaign.setup, campaign.secret, campaign.status = (
                storage.store_setup(game.setup),
                save["secret"],
                "running",
            )
            draft.write(CLOCK)
            campaign.snapshot = zlib.compress(save["snapshot"].encode())
        for ask in [game.ask(sent["prompt"]) for sent in save["moves"]]:
            assert f'name="_prompt" value="{ask.prompt}"' in party.browser(ask.seat).get(party.url).text, save["name"]
            assert ask.prompt in {offer["prompt"] for offer in party.api(ask.seat).get(party.api_url).json()["offers"]}
            assert game.rules.summary(game.view(ask.seat))
        assert not game.outcome or 'aria-label="The ending"' in party.browser("gm").get(party.url).text


def facts(kind=Fact):
    for each in kind.__subclasses__():
        yield from [each, *facts(each)]


@each_file
def test_each_kind_of_event_still_reads_as_its_fact(path):
    game, frozen = games.hosted(key_of(path)), read_json(path)
    own = [fact for fact in facts() if fact.__module__.startswith(f"{game.app}.") and hasattr(fact, "fact_name")]
    for stored in frozen["events"]:
        for upgrade in game.rules.upgrades_from(frozen["version"]):
            stored = upgrade.event(stored)
        event = Event.model_validate(stored)
        assert event.kind == SEALED or any(fact.of(event) for fact in own), event.kind
