"""Sealed orders: their receipts, and what is left of one that has become illegal."""

import hashlib
import json
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

from tabletop.errors import Fault, Illegal
from tabletop.events import Event
from tabletop.fields.base import is_blank, quoted
from tabletop.offers import Move, Offer, Order
from tabletop.snapshot import Frame, Prompt
from tabletop.table import Table

SEALED = "order-sealed"


def salted(salt: str, move: Move) -> str:
    """The text whose SHA-256 is the receipt."""
    return salt + json.dumps({"verb": move.verb, "args": move.args}, sort_keys=True, separators=(",", ":"))


def receipt(salt: str, move: Move) -> str:
    return hashlib.sha256(salted(salt, move).encode()).hexdigest()


def seal(table: Table[Any, Any, Any], frame: Frame, prompt: Prompt, offer: Offer, move: Move) -> None:
    salt = table.dice.derive(f"receipt:{prompt.id}")
    prompt.order = Order(move=move, lines=offer.describe(move), salt=salt, receipt=receipt(salt, move))
    prompt.awaited = False
    event = Event(
        text=f"{table.name(prompt.seat)} sealed an order: {frame.step.title()}.",
        phase=table.phase,
        to=[prompt.seat],
        seat=prompt.seat,
        working=[*(prompt.order.lines or [offer.label]), f"Receipt: {prompt.order.receipt}"],
        kind=SEALED,
        data={"prompt": prompt.id, "salt": salt, "receipt": prompt.order.receipt},
    )
    table.events.append(event)


def salvage(move: Move, check: Callable[[Move], Move]) -> tuple[Move | None, list[Fault]]:
    """Drop the offending parts of an order, one at a time, until what is left is legal. None if nothing is."""
    dropped: list[Fault] = []
    while True:
        try:
            return check(move), dropped
        except Illegal as illegal:
            fault = illegal.faults[-1]
            # Dropping a value can leave its row incomplete, which is no news to the player.
            if not dropped or fault.at[: len(dropped[-1].at)] != dropped[-1].at:
                dropped.append(fault)
            args = deepcopy(move.args)
            if not _drop(args, fault.at):
                return None, dropped
            move = Move(verb=move.verb, args=args)


def in_own_words(fault: Fault, order: Order) -> Fault:
    """A choice that has gone is known only by its key, so it is named by the line of the receipt that it was in."""
    given = [name for name, value in order.move.args.items() if not is_blank(value)]
    line = dict(zip(given, order.lines, strict=False)).get(str(fault.at[0])) if fault.at else None
    if line and any(quoted(key) in fault.message for key in _keys_in(order.move.args)):
        return replace(fault, message=f"“{line}” can no longer be done as ordered.")
    return fault


def _keys_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from value
        yield from _keys_in(list(value.values()))
    elif isinstance(value, list):
        for part in value:
            yield from _keys_in(part)


def _drop(holder: Any, at: tuple[str | int, ...]) -> bool:
    """Remove the row that `at` points into, or else the deepest value on the way that is there."""
    if not at:
        return False
    part, rest = at[0], at[1:]
    if isinstance(holder, list) and isinstance(part, int) and part < len(holder):
        del holder[part]
        return True
    if isinstance(holder, dict) and part in holder:
        if not _drop(holder[part], rest):
            del holder[part]
        return True
    return False
