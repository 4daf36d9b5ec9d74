import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Any, Self

from pydantic_core import from_json, to_json

from tabletop.actions import FreeAction
from tabletop.dice import Dice
from tabletop.errors import Illegal, NewerFormat, PromptClosed, RulesBroke
from tabletop.events import Event
from tabletop.news import bad
from tabletop.offers import FREE, REVIEW, Ask, Move, Offer, Order, offer_for
from tabletop.reviews import RELEASE, hand_to_gm, review_offers, send_back
from tabletop.runner import Runner
from tabletop.sealing import in_own_words, salvage, seal
from tabletop.seats import GM, PUBLIC, Seat
from tabletop.setup import Setup
from tabletop.snapshot import FORMAT, Frame, Outcome, Prompt, Snapshot, Stack
from tabletop.steps import Asking, Step, Window
from tabletop.table import Table
from tabletop.waiting import OpenPrompt, OpenWindow, open_prompts, open_windows

VOTED_OFF = "The players have voted to end the game, and nobody wins."
BROKEN_OFF = "The battle is broken off, and nobody wins it here."


class Game:
    """A game in memory. `play`, `close` and `join` change it, and leave their events in `table.events`."""

    def __init__(self, setup: Setup, snapshot: Snapshot, dice: Dice) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.snapshot = snapshot
        self.table: Table[Any, Any, Any] = Table(snapshot, setup.options, setup.tables_to_play, dice, setup.scenario)
        self.steps_run = 0  # By the latest change.
        self.shares_state = False
        # These four follow from the state, and are kept until it changes.
        self._views: dict[str, Any] = {}
        self._digests: dict[str, str] = {}
        self._offers_by_prompt: dict[str, Sequence[Offer]] = {}
        self._free_offers_by_seat: dict[str, list[tuple[FreeAction[Any, Any], Offer]]] = {}
        self._follow_state()

    def _follow_state(self) -> None:
        state, standing = self.table.state, self.setup.tables_to_play
        if state is not None and (tables := self.rules.tables_in_play(standing, state)) is not standing:
            self.table.tables = tables

    @classmethod
    def start(
        cls, setup: Setup, seats: Sequence[Seat], dice: Dice, moderated: bool = True, blind: bool = False
    ) -> Self:
        by_key = {seat.key: seat for seat in seats}
        snapshot = Snapshot(version=setup.rules.version, moderated=moderated, blind=blind, seats=by_key)
        snapshot.standing = {seat: snapshot.issue(seat) for seat in [*snapshot.seats, GM]}
        game = cls(setup, snapshot, dice)
        snapshot.state = game.table.state = setup.rules.set_up(game.table)
        game._follow_state()
        game.run(setup.rules.opening())
        return game

    @classmethod
    def load(cls, setup: Setup, data: bytes, dice: Dice) -> Self:
        stored = from_json(data)
        if stored["format"] > FORMAT:
            raise NewerFormat(f"This was saved by a later Regnal (format {stored['format']}). Upgrade to open it.")
        for upgrade in setup.rules.upgrades_from(stored["version"]):
            stored = upgrade.snapshot(stored)
        stored |= {"version": setup.rules.version, "state": setup.rules.state_model.model_validate(stored["state"])}
        return cls(setup, Snapshot.model_validate(stored, context={"steps": setup.rules.steps}), dice)

    def fork(self, dice: Dice) -> "Game":
        """A game to play on, leaving this one as it is. Its state is copied only when a change first needs that.

        Sealing an order never does, so most moves load no state, and make no view and no offer.
        """
        frames = self.snapshot.model_dump_json(by_alias=True, exclude={"state"})
        snapshot = Snapshot.model_validate(from_json(frames), context={"steps": self.rules.steps})
        snapshot.state = self.snapshot.state
        fork = Game(self.setup, snapshot, dice)
        fork.shares_state, fork._views, fork._digests = True, dict(self._views), dict(self._digests)
        fork._offers_by_prompt = dict(self._offers_by_prompt)
        fork._free_offers_by_seat = dict(self._free_offers_by_seat)
        return fork

    def own_state(self) -> None:
        """Call this before changing a fork's state from outside, and `forget_views` afterwards."""
        if self.shares_state:
            stored = from_json(self.snapshot.state.model_dump_json(by_alias=True))
            self.snapshot.state = self.table.state = self.rules.state_model.model_validate(stored)
            self.shares_state = False

    def dump(self) -> bytes:
        return self.snapshot.model_dump_json(by_alias=True).encode()

    @property
    def outcome(self) -> Outcome | None:
        return self.snapshot.outcome

    def take_events(self) -> list[Event]:
        events, self.table.events = self.table.events, []
        return events

    def view(self, viewer: str) -> Any:
        """A GM who plays knows no more as GM than the public does."""
        viewer = PUBLIC if viewer == GM and not self.snapshot.moderated else viewer
        if viewer not in self._views:
            self._views[viewer] = self.rules.view(self.table, viewer)
        return self._views[viewer]

    def view_digest(self, viewer: str) -> str:
        if viewer not in self._digests:
            self._digests[viewer] = hashlib.sha256(to_json(self.view(viewer))).hexdigest()[:16]
        return self._digests[viewer]

    def veiled(self) -> "Game":
        """The game for a GM who may not read sealed orders. It may share all but its state with this one."""
        state = self.rules.veiled(self.table)
        if state is self.table.state:
            return self
        return Game(self.setup, self.snapshot.model_copy(update={"state": state}), self.table.dice)

    def forget_views(self) -> None:
        """Call this after changing the state from outside, as a test may."""
        self._views.clear()
        self._digests.clear()
        self._offers_by_prompt.clear()
        self._free_offers_by_seat.clear()
        self._follow_state()

    def prompts(self) -> list[OpenPrompt]:
        return open_prompts(self.snapshot)

    def windows(self) -> list[OpenWindow]:
        return open_windows(self.snapshot)

    def asks(self, seat: str) -> list[Ask]:
        """The seat's open prompts, with the standing one last if it has anything to offer."""
        asks = [self.ask(prompt.id) for prompt in self.prompts() if prompt.seat == seat]
        return [ask for ask in [*asks, self.free_ask(seat)] if ask.offers or ask.awaited or ask.sealed]

    def locked_orders(self, seat: str) -> list[Order]:
        """The seat's orders that wait for the GM's review, and so have no open prompt."""
        prompts = [prompt for _, frame in self.snapshot.waiting() for prompt in frame.prompts]
        return [prompt.order for prompt in prompts if prompt.seat == seat and prompt.locked and prompt.order]

    def kept_order(self, seat: str) -> list[str]:
        """In words, the seat's order that a window keeps while it asks the other seats again."""
        steps = [frame.step for _, frame in self.snapshot.waiting() if isinstance(frame.step, Window)]
        return [line for step in steps for line in step.kept(self.view(seat), seat)]

    def free_ask(self, seat: str) -> Ask:
        offers = [offer for _, offer in self._free_offers(seat)]
        return Ask(self.snapshot.standing.get(seat, ""), seat, FREE, "At any time", offers, awaited=False)

    def seat_of(self, prompt_id: str) -> str:
        return self._standing_seat(prompt_id) or self._find(prompt_id)[2].seat

    def ask(self, prompt_id: str) -> Ask:
        if seat := self._standing_seat(prompt_id):
            return self.free_ask(seat)
        _, frame, prompt = self._find(prompt_id)
        step = frame.step
        if prompt is frame.review:
            orders = {each.seat: each.order for each in frame.prompts if each.order}
            offers = review_offers({seat: self.table.name(seat) for seat in orders})
            return Ask(prompt.id, GM, REVIEW, f"Review: {step.title()}", offers, under_review=orders)
        return Ask(
            prompt.id,
            prompt.seat,
            frame.name,
            step.title(),
            [offer for offer in self._offers(step, prompt) if not offer.for_server],
            awaited=prompt.awaited,
            sealed=frame.window is not None,
            about=step.about(),
            order=prompt.order,
            sent_back=prompt.sent_back,
        )

    def suggest(self, ask: Ask) -> Move | None:
        """The bot's move. It draws nothing, and is the same each time for the same view."""
        if ask.step == REVIEW:
            return Move(verb=RELEASE)
        return self.rules.bot(self.view(ask.seat), ask, Random(self.table.dice.derive(f"bot:{ask.prompt}")))

    def default(self, prompt_id: str) -> Move | None:
        """The move for a missed deadline. None asks for a pause."""
        _, frame, prompt = self._find(prompt_id)
        if prompt is frame.review:
            return Move(verb=RELEASE)
        move: Move | None = frame.step.default(self.view(prompt.seat))
        return move

    def check(self, prompt_id: str, move: Move) -> Move:
        """The cleaned move, or `Illegal` or `PromptClosed`. Nothing changes."""
        if seat := self._standing_seat(prompt_id):
            return self._vet_free(seat, move)[1]
        _, frame, prompt = self._find(prompt_id)
        if prompt is frame.review:
            return self.ask(prompt_id).offer(move.verb).clean(move)
        return self._vet(frame.step, prompt, move)[1]

    def amended(self, prompt_id: str, sealed: Move) -> Move:
        """A sealed order as the rules would cut it to fit the position."""
        _, frame, prompt = self._find(prompt_id)
        return frame.step.amend(self.view(prompt.seat), sealed) if isinstance(frame.step, Window) else sealed

    def play(self, prompt_id: str, move: Move) -> Move:
        """Make a move, and return it as cleaned. After `Illegal` or `PromptClosed`, nothing has changed."""
        if seat := self._standing_seat(prompt_id):
            action, move = self._vet_free(seat, move)
            with self._changing():
                action.take(self.table, seat, move)
            return move
        stack, frame, prompt = self._find(prompt_id)
        if prompt is frame.review:
            move = self.check(prompt_id, move)
            with self._changing() as runner:
                if move.verb == RELEASE:
                    self._resolve(runner, stack, frame)
                else:
                    send_back(runner, stack, frame, move["seat"], move["reason"])
            return move
        offer, move = self._vet(frame.step, prompt, move)
        if frame.window:
            seal(self.table, frame, prompt, offer, move)
        else:
            self._answer(stack, frame, prompt.seat, offer, move)
        return move

    def close(self, window_id: str) -> None:
        """Lock a window, and resolve it or hand it to the GM. Play the defaults of missing seats first."""
        for stack, frame in self.snapshot.waiting():
            if frame.window == window_id and not frame.review:
                return self._lock(stack, frame)
        raise PromptClosed(window_id)

    def join(self, name: str) -> Seat:
        if self.outcome or not self.rules.takes_newcomers(self.table):
            raise PromptClosed("This game takes no new players now.")
        return self.admit(name)

    def admit(self, name: str) -> Seat:
        """Seat someone without asking if there is room: after a rewind, those who had joined since."""
        with self._changing():
            seat = self.table.add_seat(name)
            self.rules.welcome(self.table, seat.key)
        return seat

    def open_secrets(self) -> None:
        """After the end, show everyone what the rules have left for the GM to show."""
        if not (self.outcome and self.rules.left_to_open(self.table)):
            raise PromptClosed("There is nothing left to open.")
        with self._changing():
            self.rules.open_secrets(self.table)

    def call_off(self, why: str = VOTED_OFF) -> None:
        """End the game where it stands, with no winner. `regnal verify` knows only the two reasons above."""
        if self.outcome:
            raise PromptClosed("The game is over.")
        with self._changing():
            self.table.finish([], why, rule=None)

    def run(self, step: Step[Any]) -> None:
        """Run a step on a stack of its own."""
        with self._changing():
            self.table.spawn(step)

    def settle(self) -> None:
        """Run whatever a change from outside has set going, or drop the prompts of a game that it has ended."""
        with self._changing():
            pass

    @contextmanager
    def _changing(self) -> Iterator[Runner]:
        def vet(step: Asking[Any, Any], seat: str, move: Move) -> Move:
            self.forget_views()
            return _checked(step, self.view(seat), step.offers(self.view(seat)), move)[1]

        self.own_state()
        runner = Runner(self.rules, self.table, vet)
        try:
            yield runner
            runner.settle()
        except Illegal as illegal:
            raise RulesBroke(f"A move was refused after it had begun to change the game: {illegal}") from illegal
        finally:
            self.steps_run = runner.steps_run
            self.forget_views()

    def _find(self, prompt_id: str) -> tuple[Stack, Frame, Prompt]:
        for stack, frame in self.snapshot.waiting():
            for prompt in [frame.review] if frame.review else frame.prompts:
                if prompt.id == prompt_id and not prompt.locked:
                    return stack, frame, prompt
        raise PromptClosed(prompt_id)

    def _standing_seat(self, prompt_id: str) -> str | None:
        seats = (seat for seat, standing in self.snapshot.standing.items() if standing == prompt_id)
        return None if self.outcome else next(seats, None)

    def _offers(self, step: Asking[Any, Any], prompt: Prompt) -> Sequence[Offer]:
        if prompt.id not in self._offers_by_prompt:
            self._offers_by_prompt[prompt.id] = step.offers(self.view(prompt.seat))
        return self._offers_by_prompt[prompt.id]

    def _vet(self, step: Asking[Any, Any], prompt: Prompt, move: Move) -> tuple[Offer, Move]:
        view, sealed = self.view(prompt.seat), prompt.order
        if isinstance(step, Window) and sealed and (sealed.move.verb, sealed.move.args) == (move.verb, move.args):
            move = step.amend(view, move)
        return _checked(step, view, self._offers(step, prompt), move)

    def _free_offers(self, seat: str) -> list[tuple[FreeAction[Any, Any], Offer]]:
        if self.outcome or seat not in [*self.table.players, GM]:
            return []
        if seat not in self._free_offers_by_seat:
            actions = self.rules.gm_actions if seat == GM else self.rules.free_actions
            pairs = [(action, action.offer(self.view(seat))) for action in actions]
            self._free_offers_by_seat[seat] = [(action, offer) for action, offer in pairs if offer]
        return self._free_offers_by_seat[seat]

    def _vet_free(self, seat: str, move: Move) -> tuple[FreeAction[Any, Any], Move]:
        pairs = self._free_offers(seat)
        offer = offer_for([offer for _, offer in pairs], move.verb)
        action = next(action for action, offered in pairs if offered is offer)
        move = offer.clean(move)
        action.check(self.view(seat), move)
        return action, move

    def _answer(self, stack: Stack, frame: Frame, seat: str, offer: Offer, move: Move) -> None:
        title, in_the_open, told = frame.step.title(), not frame.discreet, len(self.table.events)
        with self._changing() as runner:
            runner.follow(stack, frame.step.answer(self.table, move))
        # An answer that the rules pass on in silence is still in its player's journal, and so can be undone.
        if in_the_open and seat != GM and len(self.table.events) == told:
            text, working = f"{self.table.name(seat)} answered: {title}.", offer.describe(move) or [offer.label]
            self.table.whisper(text, seat, rule=offer.rule, working=working)

    def _lock(self, stack: Stack, frame: Frame) -> None:
        with self._changing() as runner:
            hours = frame.step.review_hours(self.table) if self.table.reviewed else None
            if hours is None or not any(prompt.order for prompt in frame.prompts):
                self._resolve(runner, stack, frame)
            else:
                hand_to_gm(runner, stack, frame, hours)

    def _resolve(self, runner: Runner, stack: Stack, frame: Frame) -> None:
        orders = {}
        for prompt in frame.prompts:
            if prompt.order and (move := self._still_legal(frame.step, prompt, prompt.order)):
                orders[prompt.seat] = move
        runner.follow(stack, frame.step.resolve(self.table, orders))

    def _still_legal(self, step: Window[Any, Any], prompt: Prompt, order: Order) -> Move | None:
        seat, check = prompt.seat, partial(self._vet, step, prompt)
        move, faults = salvage(step.amend(self.view(seat), order.move), lambda each: check(each)[1])
        for fault in [in_own_words(each, order) for each in faults]:
            part = "Part of" if move else "All of"
            text = f"{part} {self.table.name(seat)}'s order was no longer legal, and was dropped. {fault.message}"
            self.table.whisper(text, seat, rule=fault.rule, news=bad(f"{part} your order was dropped. {fault.message}"))
        if move is None and (default := step.default(self.view(seat))):
            return check(default)[1]
        return move


def _checked(step: Asking[Any, Any], view: Any, offers: Sequence[Offer], move: Move) -> tuple[Offer, Move]:
    """The move's offer and the move as cleaned, or `Illegal`."""
    offer = offer_for(offers, move.verb)
    move = offer.clean(move)
    step.check(view, move)
    return offer, move
