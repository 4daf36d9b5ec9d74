"""Whole games played in memory, with everything checked after every move."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from tabletop.battles import Battlefield, Fought, Waiting, result_move, waiting_battles
from tabletop.dice import Dice
from tabletop.errors import Illegal, RulesBroke
from tabletop.events import Event
from tabletop.game import Game
from tabletop.offers import Ask, Move
from tabletop.rules import AnyRules
from tabletop.setup import Setup
from tabletop.typed_options import BadOption, with_options

Bot = Callable[[Any, Ask, Random], Move | None]
MOST_MOVES = 20_000
MOST_FREE_MOVES = 20
TRIES = 24


class SelfPlayFailed(Exception):
    def __init__(self, seed: int, players: int, moves: int, cause: Exception) -> None:
        super().__init__(f"The game with seed {seed} and {players} players failed after {moves} moves: {cause!r}")
        self.seed, self.players = seed, players


def random_move(game: Game, ask: Ask, rng: Random) -> Move:
    """A legal move from one of the offers. Samples grow plainer until the step's own check lets one pass."""
    offer = rng.choice(ask.offers)
    for attempt in range(TRIES):
        move = offer.clean(offer.sample(rng, zeal=max(0, 1 - attempt / (TRIES / 2))))
        try:
            return game.check(ask.prompt, move)
        except Illegal as illegal:
            refusal = illegal
            if not all(fault.rule for fault in illegal.faults):
                raise RulesBroke(f"A refusal of {offer.verb} names no rule: {illegal}") from illegal
    raise RulesBroke(f"{offer.verb} is offered to {ask.seat} at {ask.step}, but can't be played: {refusal}")


@dataclass
class Playout:
    """One game. `bots` replaces the game's bot in some seats; `watch` is called after every move.

    Battles by plans and online are fought on `battlefield`. Without one, they are settled the quick way.
    """

    rules: AnyRules
    seed: int
    players: int
    random: bool = False
    options: Any = None
    tables: Any = None
    bots: Mapping[str, Bot] = field(default_factory=dict)
    checks: bool = True
    moderated: bool = True
    watch: Callable[[Game], None] | None = None
    events: list[Event] = field(default_factory=list)
    moves: int = 0
    typed_options: Mapping[str, str] = field(default_factory=dict)
    scenario: Any = None
    battlefield: Battlefield | None = None
    game: Game = field(init=False)

    def play(self) -> "Playout":
        self.rng = Random(self.seed)
        try:
            self._start()
            while not self.game.outcome:
                self._advance()
        except Exception as cause:
            raise SelfPlayFailed(self.seed, self.players, self.moves, cause) from cause
        return self

    def take_up(self, game: Game) -> None:
        """In place of `play`, for a game that is played a phase at a time."""
        self.game, self.rng = game, Random(self.seed)

    def play_phase(self) -> None:
        phase = self.game.table.phase
        while self.game.table.phase == phase and not self.game.outcome:
            self._advance()

    def _start(self) -> None:
        rules = self.rules
        options = self._choose_options() if self.options is None else self.options
        dice = Dice(f"self-play {self.seed}".encode())
        setup = Setup(
            rules, options, rules.default_tables(options) if self.tables is None else self.tables, self.scenario
        )
        self.game = Game.start(setup, setup.seating(self.players), dice, self.moderated)
        self._after_move()

    def _choose_options(self) -> Any:
        """Random options that don't go with the typed ones are drawn again."""
        rules, players = self.rules, self.players
        typed = {**(self.scenario.options if self.scenario else {}), **self.typed_options}
        if self.random:
            for _ in range(TRIES):
                with suppress(BadOption):
                    return _playable(rules, rules.random_options(players, self.rng), players, typed, self.scenario)
        return _playable(rules, rules.demo_options(players), players, typed, self.scenario)

    def _advance(self) -> None:
        if self.moves > MOST_MOVES:
            raise RulesBroke("The game doesn't end.")
        if window := next((window for window in self.game.windows() if window.complete), None):
            self.game.close(window.id)
            return self._after_move()
        awaited = [prompt for prompt in self.game.prompts() if prompt.awaited]
        if not awaited:
            if battle := next((each for each in waiting_battles(self.game) if isinstance(each.step, Fought)), None):
                return self._play(self.game.ask(battle.prompt), self._fight(battle))
            raise RulesBroke("The game hasn't ended, but nobody can act.")
        if self.random:
            return self._play_at_random(self.rng.choice(awaited).id)
        prompt = awaited[0]
        self._play_free_moves(prompt.seat)
        if any(each.id == prompt.id for each in self.game.prompts()):
            ask = self.game.ask(prompt.id)
            move = self._bot_move(ask)
            if move is None:
                raise RulesBroke(f"The bot has no move at {ask.step}.")
            self._play(ask, move)

    def _fight(self, battle: Waiting) -> Move:
        if self.battlefield is None or (self.random and self.rng.random() < 0.25):
            return battle.step.lapse()
        staging, seed = self.battlefield.stage(battle.fixture), self.rng.getrandbits(32)
        fight = Playout(staging.setup.rules, seed, len(staging.seats), self.random, checks=self.checks)
        fight.take_up(Game.start(staging.setup, staging.seats, Dice(f"battle {seed}".encode()), moderated=False))
        while not fight.game.outcome:
            fight._advance()
        for stack, frame in self.game.snapshot.waiting():
            if frame.step is battle.step:
                # The battle's first wait was counted when it began.
                stack.waits += max(0, fight.game.snapshot.waits - 1)
                self.game.snapshot.waits = max(self.game.snapshot.waits, stack.waits)
        result = self.battlefield.result(battle.fixture, fight.game)
        return result_move(result) if result else battle.step.lapse()

    def _bot_move(self, ask: Ask) -> Move | None:
        bot = self.bots.get(ask.seat)
        return bot(self.game.view(ask.seat), ask, self.rng) if bot else self.game.suggest(ask)

    def _play_free_moves(self, seat: str) -> None:
        # The server lets a bot go on at its next prompt. Here it must finish, and a large realm has much to do.
        for _ in range(10 * MOST_FREE_MOVES):
            ask = self.game.free_ask(seat)
            if not ask.offers or (move := self._bot_move(ask)) is None:
                return
            self._play(ask, move)
        raise RulesBroke(f"The bot in {seat} never stops taking free actions.")

    def _play_at_random(self, prompt: str) -> None:
        game, luck = self.game, self.rng.random()
        if luck < 0.01 and game.rules.takes_newcomers(game.table):
            game.join(f"Newcomer {len(game.table.seats) + 1}")
            return self._after_move()
        if luck < 0.2 and (asks := game.asks(self.rng.choice(list(game.table.seats)))):
            ask = self.rng.choice(asks)
            return self._play(ask, random_move(game, ask, self.rng))
        ask = game.ask(prompt)
        # The default and the bot must cope with any position, however silly the moves that led to it.
        move = game.default(prompt) if luck < 0.25 else game.suggest(ask) if luck < 0.3 else None
        self._play(ask, move or random_move(game, ask, self.rng))

    def _play(self, ask: Ask, move: Move) -> None:
        self.game.play(ask.prompt, move)
        self.moves += 1
        self._after_move()

    def _after_move(self) -> None:
        game = self.game
        self.events += game.take_events()
        game.table.dice.draws.clear()
        if self.checks:
            if broken := list(game.rules.broken(game.table)):
                raise RulesBroke("; ".join(broken))
            self.game = Game.load(game.setup, game.dump(), game.table.dice)
            if self.game.snapshot != game.snapshot:
                raise RulesBroke("The state doesn't survive being stored as JSON.")
        if self.watch:
            self.watch(self.game)


def _playable(rules: AnyRules, options: Any, players: int, typed: Mapping[str, str], scenario: Any) -> Any:
    """A game's options say `endless` when only a GM can end it."""
    options = with_options(rules, options, typed)
    if typed and getattr(options, "endless", False):
        raise BadOption("With these options only a GM can end the game, and self-play has none. Give it a limit.")
    setup = Setup(rules, options, rules.default_tables(options), scenario) if typed or scenario else None
    if setup and (faults := setup.start_faults(players, moderated=True) if typed else setup.seating_faults(players)):
        raise BadOption(" ".join(faults))
    return options


def _player_counts(rules: AnyRules, players: int | None, typed: Mapping[str, str], scenario: Any) -> list[int]:
    """Those that the typed options and the scenario allow."""
    possible = rules.scenarios.player_counts(scenario) if rules.scenarios and scenario else rules.players
    if scenario and len(possible) == 1:
        players = None
    counts, refusals = [], []
    for count in [players] if players else possible:
        try:
            _playable(rules, rules.demo_options(count), count, typed, scenario)
            counts.append(count)
        except BadOption as refusal:
            refusals.append(refusal)
    if not counts:
        raise refusals[0]
    return counts


def play_many(
    rules: AnyRules,
    games: int,
    seed: int,
    players: int | None,
    random: bool,
    typed_options: Mapping[str, str] | None = None,
    scenario: Any = None,
    battlefield: Battlefield | None = None,
) -> dict[str, Any]:
    """Game i has the seed `seed` + i. Without `players`, the seed also picks the count, so that all counts come up."""
    typed = typed_options or {}
    counts = _player_counts(rules, players, typed, scenario)
    wins: Counter[str] = Counter()
    rules_seen: set[str] = set()
    finished = moves = waits = 0
    for each in range(seed, seed + games):
        count = counts[each % len(counts)]
        playout = Playout(
            rules, each, count, random, typed_options=typed, scenario=scenario, battlefield=battlefield
        ).play()
        snapshot = playout.game.snapshot
        # A seat that a newcomer took during the game is listed only if it has won.
        wins.update(dict.fromkeys(list(snapshot.seats)[: playout.players], 0))
        if snapshot.outcome:
            finished += 1
            wins.update(snapshot.outcome.winners)
        rules_seen.update(event.rule for event in playout.events if event.rule)
        moves += playout.moves
        waits += snapshot.waits
    return {
        "games": games,
        "finished": finished,
        "moves": moves,
        "wins": dict(wins),
        "waits": round(waits / games, 2),
        "rules_seen": sorted(rules_seen, key=lambda rule: (rule.rstrip("0123456789"), len(rule), rule)),
    }
