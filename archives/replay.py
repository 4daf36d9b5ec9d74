"""Plays each entry again from the state before it. This finds a forgery that the hashes were mended to fit."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from pydantic_core import from_json

from archives.audit import Broken, as_written
from archives.reading import Export, inflate, usable
from campaigns.commitments import era_of
from campaigns.journal import HOUSE_RULES, REWIND, UNDO, Body
from tabletop.dice import Committed, Dice
from tabletop.events import Event
from tabletop.game import Game
from tabletop.going_back import restore
from tabletop.offers import Move
from tabletop.overruling import RULED, make_changes


class Replay:
    """`decreed` lists the entries that changed the game by a GM's word or by going back, and not by its rules."""

    def __init__(self, export: Export) -> None:
        self.export = export
        self.decreed: list[int] = []
        self._state, self._setup = b"", ""

    def take(self, body: Body, state: bytes) -> None:
        """Call it just after the audit has taken the same entry."""
        retabled = body.seq > 1 and body.setup != self._setup
        with usable(f"Entry {body.seq}"):
            if body.ruling or body.back_to or retabled:
                self.decreed.append(body.seq)
                if not _announced(body):
                    raise Broken(body.seq, "it changes the game from outside its rules, and doesn’t say so.")
            if body.back_to:
                if not self._goes_back(body, body.back_to, state):
                    raise Broken(body.seq, f"it doesn’t restore the game as it stood after entry {body.back_to}.")
            elif retabled:
                same = self.export.setup(body.setup).options == self.export.setup(self._setup).options
                if body.move or body.ruling or body.draws or not same or from_json(state) != from_json(self._state):
                    raise Broken(body.seq, "it changes the tables, and something else besides.")
            elif body.move or body.ruling or (state != self._state and not self._only_opens_an_era(body, state)):
                after = from_json(state)
                if not any(_gives(way, body, after) for way in self._ways(body, after)):
                    raise Broken(body.seq, "played again by the same rules and dice, it comes out differently.")
            elif len(body.draws) != sum(len(shown.faces) for event in body.events for shown in event.dice):
                raise Broken(body.seq, "it uses up draws that it doesn’t show.")
        self._state, self._setup = state, body.setup

    def _only_opens_an_era(self, body: Body, state: bytes) -> bool:
        eras = [era_of(event.data["sha256"]) for event in body.events if event.kind == Committed.fact_name]
        return body.seq > 1 and any(from_json(state) == from_json(self._state) | {"era": era} for era in eras)

    def _goes_back(self, body: Body, seq: int, state: bytes) -> bool:
        """The earlier entry is read again, since all the states together may not fit in memory."""
        link = next(islice(self.export.links(), seq - 1, None))
        if body.move or body.ruling or body.draws or body.setup != as_written(link.text).setup:
            return False
        game = Game.load(self.export.setup(body.setup), inflate(seq, link.state), Dice(b""))
        restore(game, Game.load(self.export.setup(self._setup), self._state, Dice(b"")), keep_open=bool(body.seat))
        return bool(from_json(game.dump()) == from_json(state))

    def _dice(self, body: Body) -> Dice:
        audit = self.export.audit
        return Dice(audit.secret, len(audit.draws) - len(body.draws))

    def _ways(self, body: Body, after: dict[str, Any]) -> Iterator[Callable[[], Game]]:
        """An entry with no move or ruling is the start, a newcomer's arrival, or the locking of some window."""
        setup = self.export.setup(body.setup)

        def before() -> Game:
            return Game.load(setup, self._state, self._dice(body))

        def again(act: Callable[..., object], *arguments: object) -> Game:
            act(game := before(), *arguments)
            return game

        if body.seq == 1:
            places = setup.rules.seating(len(after["seats"]), setup.options)
            for place, seat in zip(places, after["seats"].values(), strict=True):
                place.name = seat["name"]
            yield partial(Game.start, setup, places, self._dice(body), after["moderated"], after["blind"])
        elif body.ruling:
            yield partial(again, _decree, body.ruling)
        elif body.move:
            yield partial(again, Game.play, body.prompt, body.move)
        elif body.seat in after["seats"]:
            yield partial(again, Game.admit, after["seats"][body.seat]["name"])
        else:
            yield from (partial(again, Game.close, window.id) for window in before().windows())


def _decree(game: Game, changes: list[Move]) -> None:
    make_changes(game, changes)
    game.settle()


def _announced(body: Body) -> bool:
    """An undo is told only to those who knew of the move, and the rest to everyone."""
    if body.back_to and body.seat:
        return any(event.kind == UNDO for event in body.events)
    kind = REWIND if body.back_to else RULED if body.ruling else HOUSE_RULES
    return any(event.kind == kind and event.to is None for event in body.events)


def _gives(way: Callable[[], Game], body: Body, after: dict[str, Any]) -> bool:
    try:
        game = way()
    except Exception:  # A forged state or move can fail in any way.
        return False
    # The server may add words of its own to those of the rules, but no dice, and only for the GM.
    told = [Event.model_validate_json(event.model_dump_json()) for event in game.take_events()]
    stored = [event for event in body.events if event in told or event.dice or body.route != "gm"]
    return told == stored and game.table.dice.draws == body.draws and from_json(game.dump()) == after
