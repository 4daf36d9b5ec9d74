"""The opening of a game among bots, to show to visitors. It is played in memory, once in each process."""

import threading
from dataclasses import dataclass
from functools import cache

from campaigns.games import hosted
from tabletop.dice import Dice
from tabletop.events import Event
from tabletop.game import Game
from tabletop.seats import PUBLIC
from tabletop.setup import Setup
from tabletop.typed_options import with_options

NAMES = ("Aldith", "Berengar", "Cressida", "Drogo", "Elvira", "Fulk", "Gisela", "Hamon")
MOST_MOMENTS, MOST_MOVES, MOST_EVENTS = 8, 120, 8
_lock = threading.Lock()


@dataclass(frozen=True)
class Moment:
    """What a spectator would have been told in one phase, and would then have seen."""

    title: str
    events: list[Event]
    summary: list[str]
    picture: str | None


def moments_of(ruleset: str) -> list[Moment]:
    with _lock:  # Visitors who come together wait for one game.
        return _play(ruleset)


@cache
def _play(ruleset: str) -> list[Moment]:
    game = _start(ruleset)
    moments: list[Moment] = []
    told: list[Event] = []
    phase = game.table.phase
    for _ in range(MOST_MOVES):
        _move_on(game)
        told += [event for event in game.take_events() if event.to is None]
        if told and (game.table.phase != phase or game.outcome):
            moments.append(_moment(game, phase, told))
            told, phase = [], game.table.phase
        if game.outcome or len(moments) == MOST_MOMENTS:
            break
    return moments or [_moment(game, phase, told)]


def _start(ruleset: str) -> Game:
    game = hosted(ruleset)
    rules, players = game.rules, game.rules.usual_players
    options = with_options(rules, rules.demo_options(players), game.practice("").options)
    seats = rules.seating(players, options)
    for seat, name in zip(seats, NAMES, strict=False):
        seat.name = name
    return Game.start(Setup.new(rules, options), seats, Dice(b"a sample game"))


def _move_on(game: Game) -> None:
    if window := next((window for window in game.windows() if window.complete), None):
        return game.close(window.id)
    prompt = next(prompt for prompt in game.prompts() if prompt.awaited)
    if move := game.suggest(game.ask(prompt.id)):
        game.play(prompt.id, move)


def _moment(game: Game, phase: str, told: list[Event]) -> Moment:
    """Of many events, those that are news to someone come first."""
    best = sorted(range(len(told)), key=lambda index: not told[index].news)[:MOST_EVENTS]
    view = game.view(PUBLIC)
    return Moment(phase, [told[index] for index in sorted(best)], game.rules.summary(view), game.rules.picture(view))
