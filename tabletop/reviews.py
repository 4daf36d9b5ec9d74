"""The GM's review of a window's orders, between their locking and their resolution."""

from collections.abc import Mapping

from tabletop.fields import Choice, Option, Text
from tabletop.news import bad
from tabletop.offers import Offer
from tabletop.runner import WINDOWS, Runner
from tabletop.seats import GM
from tabletop.snapshot import Frame, Stack

RELEASE = "release"
SEND_BACK = "send-back"


def review_offers(names: Mapping[str, str]) -> list[Offer]:
    whose = Choice("seat", "Whose order", [Option(seat, name) for seat, name in names.items()])
    reason = Text("reason", "Reason", longest=2000, prose=True)
    return [
        Offer(RELEASE, "Release the orders", help="They are resolved as they stand."),
        Offer(SEND_BACK, "Send one back", [whose, reason], help="The others stay locked until it returns."),
    ]


def hand_to_gm(runner: Runner, stack: Stack, frame: Frame, hours: float) -> None:
    for prompt in frame.prompts:
        prompt.locked, prompt.awaited = True, False
    frame.review = runner.prompt(GM, hours=hours)
    runner.count_wait(stack, GM)
    runner.table.tell(f"{frame.step.title()}: the orders are locked, and are with the GM.", rule=None)


def send_back(runner: Runner, stack: Stack, frame: Frame, seat: str, reason: str) -> None:
    table = runner.table
    for index, prompt in enumerate(frame.prompts):
        if prompt.seat == seat:
            frame.prompts[index] = runner.prompt(seat, order=prompt.order, sent_back=reason)
    frame.review, frame.window = None, runner.snapshot.issue(WINDOWS)
    runner.count_wait(stack, seat)
    table.tell("The GM sent an order back to be given again.", rule=None)
    news = bad(f"The GM sent your order back: {reason}")
    table.whisper(f"The GM to {table.name(seat)}: {reason}", seat, rule=None, news=news)
