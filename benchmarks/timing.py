"""CPU time, which a busy machine changes little."""

from collections.abc import Callable
from time import process_time

from tabletop.dice import Dice
from tabletop.game import Game
from tabletop.rules import AnyRules
from tabletop.selfplay import Playout


def cpu_ms(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return (process_time() - start) * 1000


def move_ms(game: Game, prompt: str, times: int = 1) -> float:
    """What the engine does for the bot's move through the server: load, view, offers, play and dump."""
    stored, move = game.dump(), game.suggest(game.ask(prompt))
    assert move

    def play() -> None:
        for _ in range(times):
            copy = Game.load(game.setup, stored, Dice(b"timing"))
            copy.play(prompt, move)
            copy.dump()

    return cpu_ms(play) / times


def every_move_ms(rules: AnyRules, seed: int, players: int) -> list[float]:
    """The cost of each awaited move in one game of bots."""
    costs = []

    def measure(game: Game) -> None:
        if prompt := next((prompt for prompt in game.prompts() if prompt.awaited), None):
            costs.append(move_ms(game, prompt.id))

    Playout(rules, seed, players, checks=False, watch=measure).play()
    return costs
