"""A table for a game's own tests."""

from collections.abc import Iterable
from typing import Any

from tabletop.dice import LoadedDice
from tabletop.errors import PromptClosed
from tabletop.events import Event
from tabletop.game import Game
from tabletop.offers import Ask, Move
from tabletop.rules import AnyRules
from tabletop.setup import Setup
from tabletop.steps import Step


class Sitting:
    """A started game with dice that can be loaded. A test may change `state` freely between moves."""

    def __init__(
        self,
        rules: AnyRules,
        players: int,
        options: Any = None,
        tables: Any = None,
        moderated: bool = True,
        seed: int = 0,
        scenario: Any = None,
    ) -> None:
        options = rules.demo_options(players) if options is None else options
        setup = Setup(rules, options, rules.default_tables(options) if tables is None else tables, scenario)
        self.dice = LoadedDice(secret=f"sitting {seed}".encode())
        self.game = Game.start(setup, setup.seating(players), self.dice, moderated)
        self.table = self.game.table
        self.state = self.table.state

    def load(self, *faces: int) -> None:
        """Set the next draws, counted from 1: a die's face, or a place in a list."""
        self.dice.faces = list(faces)

    def view(self, viewer: str) -> Any:
        self.game.forget_views()
        return self.game.view(viewer)

    def ask(self, seat: str, verb: str | None = None) -> Ask:
        """The seat's first open prompt, or the first that offers `verb`."""
        self.game.forget_views()
        asks = self.game.asks(seat)
        if not asks:
            raise PromptClosed(f"{seat} has no open prompt.")
        return next((ask for ask in asks if any(offer.verb == verb for offer in ask.offers)), asks[0])

    def play(self, seat: str, verb: str, /, **args: Any) -> None:
        self.game.play(self.ask(seat, verb).prompt, Move(verb=verb, args=args))

    def close(self) -> None:
        """Close the first open window, as its deadline would: the missing seats play their defaults."""
        self.game.forget_views()
        window = self.game.windows()[0]
        for prompt in self.game.prompts():
            if prompt.window == window.id and prompt.awaited and (move := self.game.default(prompt.id)):
                self.game.play(prompt.id, move)
        self.game.close(window.id)

    def run(self, step: Step[Any], dice: Iterable[int] = ()) -> None:
        """Run one step by itself, in place of whatever the game was waiting for."""
        self.load(*dice)
        self.game.snapshot.stacks.clear()
        self.game.run(step)

    def awaited(self) -> list[str]:
        return [prompt.seat for prompt in self.game.prompts() if prompt.awaited]

    def told(self, viewer: str, rule: str | None = None) -> list[Event]:
        events = self.table.events
        return [event for event in events if event.seen_by([viewer]) and rule in (None, event.rule)]
