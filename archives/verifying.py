"""`regnal verify`: what can be known of a finished campaign from its export alone."""

from collections import deque
from contextlib import closing
from dataclasses import dataclass
from tempfile import TemporaryFile

from archives import battle_files
from archives.audit import Audit, Broken
from archives.container import BadFile
from archives.reading import Export, inflate, usable
from archives.replay import Replay
from archives.shapes import BATTLES, BattleLine
from campaigns.commitments import fingerprint
from campaigns.games import battlefield
from campaigns.journal import Body
from tabletop.battles import Replayable, result_move, waiting_battles
from tabletop.dice import Dice
from tabletop.game import Game

NO_REPLAY = "--no-replay was given"
NO_GAME = "this Regnal doesn’t have the game"
NO_STATES = "the game’s positions are secret, and this copy has none. The server’s owner can export one that has"


@dataclass(frozen=True)
class Verified:
    """`replay` is None for the reason in `unplayed`."""

    name: str
    audit: Audit
    replay: Replay | None
    unplayed: str
    battles: int = 0


@dataclass(frozen=True)
class Returned:
    """The entry that took a battle's result, and the state before it, as packed."""

    body: Body
    before: bytes


def verify(export: Export, replays: bool = True) -> Verified:
    """Raises `BadFile`, or `Broken` with the entry at fault."""
    cover, audit, rules = export.cover, export.audit, export.rules
    if cover.status != "finished":
        raise BadFile(
            "The campaign isn’t finished. Its dice can be verified once it has ended and their secret is public."
        )
    ours = fingerprint(rules) if rules else None
    unplayed = NO_GAME if rules is None else "" if replays else NO_REPLAY
    same_rules = cover.fingerprint == ours
    results, before = {}, b""
    with TemporaryFile() as scratch:
        replay = Replay(export, scratch)
        for body, state, packed in export.checked_entries():
            if before and any(event.kind == Replayable.fact_name for event in body.events):
                results[body.seq] = Returned(body, before)
            before = packed
            same_rules &= audit.promises[-1].committed.rules == ours
            if not state:
                if rules and not rules.lasting_secrets:
                    raise Broken(body.seq, "its state is missing, though this game has none that stays secret.")
                unplayed = NO_STATES
            if not unplayed:
                replay.take(body, state, packed, same_rules)
    battles = _verify_battles(export, replays, results if same_rules and not unplayed else {})
    return Verified(cover.name, audit, None if unplayed else replay, unplayed, battles)


def _verify_battles(export: Export, replays: bool, results: dict[int, Returned]) -> int:
    """Each battle's own journal, and that its ending is the result that the campaign took. Returns how many."""
    closed = {line.number: line.closed_seq or 0 for line in export.rows(BATTLES, BattleLine)}
    count = 0
    with closing(battle_files.exports_in(export)) as files:
        for number, battle in files:
            returned = results.pop(closed.get(number, 0), None)
            if battle.cover.status != "finished" and returned is None:
                continue  # The campaign had only just ended, and this was still to be broken off.
            with battle_files.naming(number):
                verify(battle, replays)
            if returned and not _gave(battle, export, returned):
                raise Broken(returned.body.seq, f"its result isn’t how battle {number} ended.")
            count += 1
    for seq in results:
        raise Broken(seq, "it takes the result of a battle that isn’t in the file.")
    return count


def _gave(battle: Export, export: Export, returned: Returned) -> bool:
    body, (last,) = returned.body, deque(battle.links(), maxlen=1)
    with usable(f"Entry {body.seq}"):
        ended = Game.load(battle.setup(battle.cover.setup), inflate(battle.cover.entries, last.state), Dice(b""))
        game = Game.load(export.setup(body.setup), inflate(body.seq - 1, returned.before), Dice(b""))
        (waiting,) = (each for each in waiting_battles(game) if each.prompt == body.prompt)
        result = battlefield().result(waiting.fixture, ended)
        return result is not None and game.check(waiting.prompt, result_move(result)) == body.move
