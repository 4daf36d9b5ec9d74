"""Plays each entry again from the state before it. This finds a forgery that the hashes were mended to fit."""

import os
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any

from pydantic_core import from_json

from archives.audit import Broken
from archives.container import BadFile
from archives.reading import Export, usable
from campaigns import packing
from campaigns.commitments import era_of
from campaigns.journal import HOUSE_RULES, REWIND, UNDO, Body
from tabletop.dice import Committed, Dice
from tabletop.events import Event
from tabletop.game import BROKEN_OFF, Game
from tabletop.going_back import restore
from tabletop.offers import Move
from tabletop.overruling import RULED, make_changes
from tabletop.waiting import wait_again


class Replay:
    """`decreed` lists the entries that changed the game by a GM's word or by going back, and not by its rules.

    Of those that were played under other rules or another engine, `retold` lists any that now give the same dice and
    the same game in other words, and `unmatched` any that come out differently.
    The states that later entries go back to are kept in the file `scratch`, since together they may not fit in memory.
    """

    def __init__(self, export: Export, scratch: IO[bytes]) -> None:
        self.export = export
        self._scratch, self._targets = scratch, export.gone_back_to()
        self._saved: dict[int, tuple[str, int, int]] = {}  # An entry's setup, and its state's place and length.
        self.decreed: list[int] = []
        self.retold: list[int] = []
        self.unmatched: list[int] = []
        self._state, self._setup = b"", ""
        self._played: tuple[Game, bytes] | None = None  # The game after the last entry, if `_packs_the_same` made it.

    def take(self, body: Body, state: bytes, packed: bytes, same_rules: bool) -> None:
        """Call it just after the audit has taken the same entry."""
        retabled = body.seq > 1 and body.setup != self._setup
        if body.ruling or body.back_to or retabled:
            self.decreed.append(body.seq)
            if not _announced(body):
                raise Broken(body.seq, "it changes the game from outside its rules, and doesn’t say so.")
        is_note = not (body.move or body.ruling or body.back_to or retabled) and state == self._state
        if is_note and not self._shows_its_draws(body):
            raise Broken(body.seq, "it uses up draws that it doesn’t show.")
        try:
            with usable(f"Entry {body.seq}"):
                if not is_note and not self._packs_the_same(body, packed):
                    self._play_again(body, state, retabled)
        except (BadFile, Broken):
            if same_rules:
                raise
            (self.retold if self._differs_only_in_words(body, state) else self.unmatched).append(body.seq)
        self._state, self._setup = state, body.setup
        if body.seq in self._targets:
            start = self._scratch.seek(0, os.SEEK_END)
            self._saved[body.seq] = body.setup, start, self._scratch.write(zlib.compress(state, level=1))

    def _packs_the_same(self, body: Body, packed: bytes) -> bool:
        """The quick way for a move: play it and pack it as the server does, which for a sealed order loads no state.

        Other bytes prove nothing, since another release or another zlib may pack the same game differently.
        """
        played, self._played = self._played, None
        if not body.move or body.ruling or body.back_to or body.setup != self._setup:
            return False
        if packing.head_of(packed) == packed:
            return False
        before, packed_before = played or (Game.load(self.export.setup(body.setup), self._state, Dice(b"")), b"")
        game = before.fork(self._dice(body))
        # Nothing else needs `before`, so a move that changes its state needn't copy that first.
        game.shares_state = packing.head_of(packed) == packing.head_of(packed_before)
        try:
            game.play(str(body.prompt), body.move)
        except Exception:  # A forged state or move can fail in any way.
            return False
        if _tells_the_same(game, body) and packing.pack(game, packed_before) == packed:
            self._played = game, packed
        return self._played is not None

    def _play_again(self, body: Body, state: bytes, retabled: bool) -> None:
        after = self._as_now(body, state)
        if body.back_to:
            if not self._goes_back(body, body.back_to, after):
                raise Broken(body.seq, f"it doesn’t restore the game as it stood after entry {body.back_to}.")
        elif retabled:
            same = self.export.setup(body.setup).options == self.export.setup(self._setup).options
            if body.move or body.ruling or body.draws or not same or after != self._as_now(body, self._state):
                raise Broken(body.seq, "it changes the tables, and something else besides.")
        elif not (
            self._changes_nothing(body, after) or any(_gives(way, body, after) for way in self._ways(body, after))
        ):
            raise Broken(body.seq, "played again by the same rules and dice, it comes out differently.")

    def _differs_only_in_words(self, body: Body, state: bytes) -> bool:
        if body.back_to or (body.seq > 1 and body.setup != self._setup):
            return False
        try:
            with usable(f"Entry {body.seq}"):
                after, stored = self._as_now(body, state), from_json(state)
                return any(_gives_in_substance(way, body, after, stored) for way in self._ways(body, after))
        except BadFile:
            return False

    def _shows_its_draws(self, body: Body) -> bool:
        shown = sum(len(each.faces) for event in body.events for each in event.dice)
        return len(body.draws) == shown or body.seq in self.export.audit.withheld[-1:]

    def _as_now(self, body: Body, state: bytes) -> dict[str, Any]:
        """A state as this release would write it, so that an upgrade of its format isn't taken for a change."""
        stored: dict[str, Any] = from_json(Game.load(self.export.setup(body.setup), state, Dice(b"")).dump())
        return stored

    def _changes_nothing(self, body: Body, after: dict[str, Any]) -> bool:
        """But for how prompts are numbered, which a restored backup changes."""
        if body.seq == 1 or body.move or body.ruling or not self._shows_its_draws(body):
            return False
        before = self._as_now(body, self._state)
        eras = [era_of(event.data["sha256"]) for event in body.events if event.kind == Committed.fact_name]
        return any(after == before | {"era": era} for era in [before["era"], *eras])

    def _goes_back(self, body: Body, seq: int, after: dict[str, Any]) -> bool:
        setup, start, length = self._saved[seq]
        if body.move or body.ruling or body.draws or body.setup != setup:
            return False
        self._scratch.seek(start)
        game = Game.load(self.export.setup(setup), zlib.decompress(self._scratch.read(length)), Dice(b""))
        restore(game, Game.load(self.export.setup(self._setup), self._state, Dice(b"")), keep_open=bool(body.seat))
        return bool(from_json(game.dump()) == after)

    def _dice(self, body: Body) -> Dice:
        audit = self.export.audit
        return Dice(audit.secret, audit.draws - len(body.draws))

    def _ways(self, body: Body, after: dict[str, Any]) -> Iterator[Callable[[], Game]]:
        """An entry with no move or ruling is the start, an arrival, a voted end, or an opening of orders or secrets."""
        setup = self.export.setup(body.setup)

        def before() -> Game:
            return Game.load(setup, self._state, self._dice(body))

        def again(act: Callable[..., object], *arguments: object) -> Game:
            act(game := before(), *arguments)
            return game

        if body.seq == 1:
            places = setup.seating(len(after["seats"]))
            for place, seat in zip(places, after["seats"].values(), strict=True):
                place.name = seat["name"]
            yield partial(Game.start, setup, places, self._dice(body), after["moderated"], after["blind"])
        elif body.ruling:
            yield partial(again, _decree, body.ruling)
        elif body.move:
            yield partial(again, Game.play, body.prompt, body.move)
        elif body.prompt:
            yield partial(again, lambda game: wait_again(game.snapshot, str(body.prompt)))
        elif body.seat in after["seats"]:
            yield partial(again, Game.admit, after["seats"][body.seat]["name"])
        else:
            yield partial(again, Game.open_secrets)
            yield partial(again, Game.call_off)
            yield partial(again, Game.call_off, BROKEN_OFF)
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
    return _tells_the_same(game, body) and from_json(game.dump()) == after


def _gives_in_substance(way: Callable[[], Game], body: Body, after: dict[str, Any], stored: Any) -> bool:
    try:
        game = way()
    except Exception:  # A forged state or move can fail in any way.
        return False
    return game.table.dice.draws == body.draws and _agree(from_json(game.dump()), after, stored)


def _agree(now: Any, upgraded: Any, stored: Any) -> bool:
    """In all that the earlier release stored, but a sealed order's wording and its receipt, which the audit checks."""
    kinds = {type(now), type(upgraded), type(stored)}
    if kinds == {dict}:
        kept = (stored.keys() & upgraded.keys()) - ({"receipt", "lines"} if "receipt" in stored else set())
        return all(key in now and _agree(now[key], upgraded[key], stored[key]) for key in kept)
    if kinds == {list} and len(now) == len(upgraded) == len(stored):
        return all(map(_agree, now, upgraded, stored))
    return bool(now == upgraded)


def _tells_the_same(game: Game, body: Body) -> bool:
    # The server may add words of its own to those of the rules, but no dice, and only for the GM.
    layout = {"prose_from", "news"}  # The same words were once told as plain text, with no marks.
    told = [Event.model_validate_json(event.model_dump_json(exclude=layout)) for event in game.take_events()]
    written = [event.model_dump(mode="json", exclude=layout) for event in body.events]
    for upgrade in game.rules.upgrades_from(body.version):
        written = [upgrade.event(event) for event in written]
    stored = [each for each in map(Event.model_validate, written) if body.route != "gm" or each.dice or each in told]
    return told == stored and game.table.dice.draws == body.draws
