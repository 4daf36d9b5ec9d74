"""Returning to an earlier snapshot, and telling whether a move has shown its player anything."""

from collections.abc import Iterator
from typing import Any

from tabletop.game import Game
from tabletop.runner import WINDOWS
from tabletop.seats import GM
from tabletop.snapshot import Frame
from tabletop.steps import Decision

Path = tuple[str, ...]


def restore(earlier: Game, latest: Game, *, keep_open: bool) -> None:
    """Make `earlier` fit to follow `latest`, by giving its prompts ids that no branch of the game has used.

    With `keep_open`, whatever is open in both keeps its id, so that nobody else is disturbed. Sealed orders keep their
    salts and receipts.
    """
    snapshot, now = earlier.snapshot, latest.snapshot
    snapshot.issued, snapshot.era = dict(now.issued), now.era
    snapshot.moderated, snapshot.blind = now.moderated, now.blind
    still_open = {*now.standing.values(), *(name for _, frame in now.waiting() for name in _ids(frame))}

    def renewed(name: str, owner: str) -> str:
        return name if keep_open and name in still_open else snapshot.issue(owner)

    snapshot.standing = {seat: renewed(name, seat) for seat, name in snapshot.standing.items()}
    for _, frame in snapshot.waiting():
        frame.window = frame.window and renewed(frame.window, WINDOWS)
        for prompt in filter(None, [*frame.prompts, frame.review]):
            prompt.id = renewed(prompt.id, prompt.seat)


def _ids(frame: Frame) -> list[str]:
    return [*(prompt.id for prompt in filter(None, [*frame.prompts, frame.review])), *filter(None, [frame.window])]


def may_have_revealed(before: Game, after: Game, seat: str, prompt: str) -> bool:
    """Whether a move that drew nothing, and wasn't a sealed order, may have told `seat` something new.

    The answer must itself be no secret, so it rests on what the seat can see: never on a rival's hidden state having
    changed, nor on a discreet prompt that was open all along.
    """
    shown = any(event.dice and event.seen_by([seat]) for event in after.table.events)
    return shown or _ran_on(before, after, seat, prompt) or _uncovered(before, after, seat)


def _ran_on(before: Game, after: Game, seat: str, prompt: str) -> bool:
    """The steps that follow a move read secrets, and even their doing nothing tells: nobody had a bribe waiting.

    So a move may at most hand straight over to a decision that another seat is always, and openly, asked.
    """
    was, now = (
        {each.id: frame for _, frame in game.snapshot.waiting() for each in frame.prompts} for game in (before, after)
    )
    opened = [frame for name, frame in now.items() if name not in was]
    if after.outcome or set(was) - set(now) - {prompt} or not all(_always_asks_another(each, seat) for each in opened):
        return True
    if prompt not in was:
        return after.steps_run > len(opened)
    # With nobody in sight to wait for, the game's standing still would show that somebody is being asked in secret.
    in_sight = any(not frame.discreet for frame in now.values())
    return was[prompt].discreet or not in_sight or after.steps_run > 2 * len(opened)


def _always_asks_another(frame: Frame, seat: str) -> bool:
    step = frame.step
    plain = isinstance(step, Decision) and step.is_awaited and type(step).standing is Decision.standing
    return plain and step.seat != seat and not frame.discreet


def _uncovered(before: Game, after: Game, seat: str) -> bool:
    """Whether the seat's view has changed in a place where it used to differ from the view that sees everything."""
    whole, known, seen = (
        dict(_facts(game.rules.view(game.table, viewer).model_dump(mode="json")))
        for game, viewer in [(before, GM), (before, seat), (after, seat)]
    )
    return any(whole.get(path) not in (None, known.get(path)) for path in seen if seen[path] != known.get(path))


def _facts(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """A list's items are named by their `key`, or else by all that they hold: views give them different positions."""
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _facts(part, (*path, name))
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, dict) and "key" in item:
                yield from _facts(item, (*path, str(item["key"])))
            else:
                yield (*path, repr(item)), True
    else:
        yield path, value
