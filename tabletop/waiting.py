"""Who a game is waiting for, in the little detail that a server needs to keep its clocks."""

from dataclasses import dataclass

from tabletop.offers import REVIEW
from tabletop.snapshot import Prompt, Snapshot


@dataclass(frozen=True)
class OpenPrompt:
    id: str
    seat: str
    step: str
    title: str
    awaited: bool = True
    window: str | None = None
    discreet: bool = False
    hours: float | None = None
    sealed: bool = False


@dataclass(frozen=True)
class OpenWindow:
    """`complete`: every awaited order is in. `final`: and nobody who gave one means to change it."""

    id: str
    complete: bool
    final: bool


def open_prompts(snapshot: Snapshot) -> list[OpenPrompt]:
    """Every prompt that takes a move, but for the standing ones."""
    prompts = []
    for _, frame in snapshot.waiting():
        title = frame.step.title()
        if review := frame.review:
            prompts.append(OpenPrompt(review.id, review.seat, REVIEW, f"Review: {title}", hours=review.hours))
        for each in frame.prompts:
            if not each.locked:
                sealed = each.order is not None and not each.awaited
                standing = (each.awaited, frame.window, frame.discreet)
                prompts.append(OpenPrompt(each.id, each.seat, frame.name, title, *standing, sealed=sealed))
    return prompts


def wait_again(snapshot: Snapshot, prompt_id: str) -> None:
    """Wait for a seat whose order is sealed. The order stays, to be kept, changed, or played at the deadline."""
    for _, frame in snapshot.waiting():
        for prompt in frame.prompts:
            if prompt.id == prompt_id and prompt.order and not prompt.locked:
                prompt.awaited, prompt.sent_back = True, ""


def join_window(snapshot: Snapshot, step: str, seat: str, *, awaited: bool) -> bool:
    """Give a latecomer a prompt in the open window of this step. False if there is no such window."""
    for _, frame in snapshot.waiting():
        if frame.name == step and frame.window and not frame.review:
            if all(prompt.seat != seat for prompt in frame.prompts):
                frame.prompts.append(Prompt(id=snapshot.issue(seat), seat=seat, awaited=awaited))
                frame.prompts.sort(key=lambda prompt: list(snapshot.seats).index(prompt.seat))
            return True
    return False


def leave_windows(snapshot: Snapshot, seat: str) -> None:
    """Stop waiting for a seat in the open windows. An order that it has sealed stays, to be played."""
    for _, frame in snapshot.waiting():
        if frame.window and not frame.review:
            frame.prompts = [prompt for prompt in frame.prompts if prompt.seat != seat or prompt.order]
            for prompt in frame.prompts:
                prompt.awaited = prompt.awaited and prompt.seat != seat


def open_windows(snapshot: Snapshot) -> list[OpenWindow]:
    windows = []
    for _, frame in snapshot.waiting():
        if frame.window and not frame.review:
            complete = not any(prompt.awaited for prompt in frame.prompts)
            final = all(prompt.locked or not prompt.order or prompt.order.move.final for prompt in frame.prompts)
            windows.append(OpenWindow(frame.window, complete, complete and final))
    return windows
