"""What must hold of a campaign's journal after any fault. It is read from the database, behind the server's back."""

import json
import zlib
from dataclasses import dataclass
from itertools import pairwise

from campaigns.entry_columns import chain
from campaigns.games import hosted
from tabletop.dice import Dice
from tabletop.game import Game
from tabletop.setup import Setup


@dataclass(frozen=True)
class Line:
    """An entry. `windows` says of each window that was open after it whether all its orders were in."""

    seq: int
    text: str
    state: bytes
    hash: str
    windows: dict

    @property
    def body(self):
        return json.loads(self.text)


def journal_of(server, campaign):
    tables = "campaigns_campaign JOIN campaigns_storedsetup ON digest = setup_id"
    ((ruleset, data),) = server.sql(f"SELECT ruleset, data FROM {tables} WHERE id = '{campaign}'")
    setup = Setup.load(hosted(ruleset).rules, json.loads(data))

    def windows(state):
        game = Game.load(setup, zlib.decompress(state), Dice(b"unused", 0))
        return {window.id: window.complete for window in game.windows()}

    entries = f"SELECT seq, body, shared, state, hash FROM campaigns_entry WHERE campaign_id = '{campaign}' ORDER BY 1"
    journal, state = [], b""
    for seq, text, shared, rest, digest in server.sql(entries):
        state = state[: shared or 0] + rest
        journal.append(Line(seq, text, state, digest, windows(state)))
    return journal


def check_chain(journal):
    before = ""
    for seq, line in enumerate(journal, start=1):
        assert (line.seq, line.hash) == (seq, chain(before, line.text, line.state)), f"The chain breaks at {seq}."
        before = line.hash


def check_moves(journal, acknowledged):
    """The bots are the only ones who move, and go on sending a move until it is answered."""
    made = {
        (line.seq, body["seat"], body["prompt"], body["move"]["verb"])
        for line in journal
        if (body := line.body)["route"] == "api"
    }
    promised = {(each.seq, each.seat, each.move["prompt"], each.move["verb"]) for each in acknowledged}
    assert not promised - made, f"Acknowledged, and lost: {promised - made}"
    assert not made - promised, f"Doubled, or made though refused: {made - promised}"


def check_windows(journal):
    """Returns how many were resolved."""
    resolved = set()
    for before, line in pairwise(journal):
        closed = before.windows.keys() - line.windows.keys()
        assert not resolved & line.windows.keys(), f"A resolved window is open again at {line.seq}."
        if line.body["route"] == "clock" and line.state != before.state:
            assert any(before.windows[each] for each in closed), f"Entry {line.seq} resolves a window a second time."
        resolved |= closed
    return len(resolved)


def check_refusals(refused, web_was_down):
    for answer in refused:
        if answer is None or answer.status_code == 502:
            assert web_was_down, "A move got no answer from a server that was running."
        else:
            said_so = answer.status_code == 503 and "not saved" in answer.text
            assert said_so, f"A move that wasn't saved was answered with {answer.status_code}: {answer.text[:200]}"
