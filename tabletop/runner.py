"""Runs steps until every stack waits for someone."""

from collections.abc import Callable
from typing import Any

from tabletop.errors import Illegal, RulesBroke
from tabletop.offers import Move
from tabletop.rules import AnyRules
from tabletop.snapshot import Frame, Prompt, Stack
from tabletop.steps import Asking, Call, Decision, Done, Flow, Step, Wait, Window
from tabletop.table import Table

MOST_STEPS = 200_000
WINDOWS = "window"
Vet = Callable[[Asking[Any, Any], str, Move], Move]


class Runner:
    def __init__(self, rules: AnyRules, table: Table[Any, Any, Any], vet: Vet) -> None:
        self.rules = rules
        self.table = table
        self.snapshot = table.snapshot
        self.vet = vet
        self.steps_run = 0

    def settle(self) -> None:
        # A step may spawn a stack, which this loop then reaches too.
        for stack in self.snapshot.stacks:
            self._run(stack)
        running = self.snapshot.outcome is None
        self.snapshot.stacks = [stack for stack in self.snapshot.stacks if stack.frames and running]

    def _run(self, stack: Stack) -> None:
        while stack.frames and self.snapshot.outcome is None:
            frame = stack.frames[-1]
            if frame.waiting or (frame.branches and not self._join(stack, frame)):
                return
            self.steps_run += 1
            if self.steps_run > MOST_STEPS:
                raise RulesBroke(f"The step {frame.name} never comes to rest.")
            self.table.result = stack.result
            self.follow(stack, getattr(frame.step, frame.at)(self.table) if frame.at else Done(stack.result))

    def _join(self, stack: Stack, frame: Frame) -> bool:
        for branch in frame.branches:
            self._run(branch)
        if any(branch.frames for branch in frame.branches) or self.snapshot.outcome:
            return False
        longest = max(frame.branches, key=lambda branch: branch.waits)
        stack.waits, stack.last = longest.waits, longest.last
        stack.result = [branch.result for branch in frame.branches]
        frame.branches = []
        return True

    def follow(self, stack: Stack, flow: Flow) -> None:
        """Do what the step on top of the stack has asked for."""
        frame = stack.frames[-1]
        frame.prompts, frame.window, frame.review = [], None, None
        if self.snapshot.outcome:
            return
        if isinstance(flow, Wait):
            self._open(stack, frame)
        elif isinstance(flow, Call):
            self._call(stack, frame, flow)
        else:
            stack.frames.pop()
            stack.result = flow.result if flow else None

    def _call(self, stack: Stack, frame: Frame, call: Call) -> None:
        frames = [self._frame(step) for step in call.steps]
        frame.at = call.then
        if call.together:
            frame.branches = [Stack(frames=[each], waits=stack.waits, last=stack.last) for each in frames]
            stack.result = []
            return
        if call.then is None:
            stack.frames.pop()
        stack.frames += reversed(frames)
        stack.result = None

    def _frame(self, step: Step[Any]) -> Frame:
        if self.rules.steps.get(getattr(step, "step_name", "")) is not type(step):
            raise RulesBroke(f"{type(step).__name__} has no name, or is not among the steps of {self.rules.name}.")
        return Frame(name=step.step_name, step=step)

    def _open(self, stack: Stack, frame: Frame) -> None:
        step = frame.step
        if isinstance(step, Decision):
            if move := self._standing_answer(step):
                return self.follow(stack, step.answer(self.table, move))
            frame.prompts = [self.prompt(step.seat, awaited=step.is_awaited)]
            self.count_wait(stack, step.seat if step.is_awaited else None)
        elif isinstance(step, Window):
            awaited, admitted = step.awaited(self.table), step.admitted(self.table)
            seats = [seat for seat in self.snapshot.seats if seat in awaited or seat in admitted]
            frame.prompts = [self.prompt(seat, awaited=seat in awaited) for seat in seats]
            frame.window = self.snapshot.issue(WINDOWS)
            if awaited:
                self.count_wait(stack, None)
        frame.discreet = step.discreet(self.table)

    def _standing_answer(self, step: Decision[Any, Any]) -> Move | None:
        move = step.standing(self.table)
        try:
            return self.vet(step, step.seat, move) if move else None
        except Illegal:
            return None

    def prompt(self, seat: str, **details: Any) -> Prompt:
        return Prompt(id=self.snapshot.issue(seat), seat=seat, **details)

    def count_wait(self, stack: Stack, seat: str | None) -> None:
        if seat is None or seat != stack.last:
            stack.waits += 1
        stack.last = seat
        self.snapshot.waits = max(self.snapshot.waits, stack.waits)
