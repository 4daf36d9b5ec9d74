"""Checks a journal against its secrets: the chain, the commitments, the draws and the receipts. It needs no rules."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from campaigns import entry_columns, journal
from campaigns.commitments import stamp
from campaigns.journal import Body
from campaigns.models import Campaign
from tabletop import dice
from tabletop.dice import Committed, Dice, Draw
from tabletop.events import Event, Shown
from tabletop.sealing import SEALED, receipt


class Broken(Exception):
    def __init__(self, seq: int, why: str) -> None:
        super().__init__(f"Entry {seq}: {why}")
        self.seq = seq


@dataclass(frozen=True)
class Link:
    """An entry as it is stored. One that is `withheld` has been cut down for a member, and no longer fits its hash."""

    text: str
    state: bytes
    hash: str
    withheld: bool = False


@dataclass(frozen=True)
class Promise:
    seq: int
    committed: Committed
    secret: str


class Heading(BaseModel):
    """The fields of an entry that can be read without building its events."""

    setup: str
    back_to: int | None = None


def as_written(text: str) -> Body:
    """A check is of what was told at the time, so unlike `journal.open_body` this runs no game's upgrades."""
    return Body.model_validate_json(text)


def links_of(campaign: Campaign) -> Iterable[Link]:
    return (Link(*each) for each in entry_columns.as_hashed(campaign))


def secrets_of(campaign: Campaign) -> list[str]:
    return [*campaign.earlier_secrets, campaign.secret] if campaign.started else []


class Audit:
    """Give it each entry in turn, then `finish`. Both raise `Broken`.

    `kept` are hashes that a player kept, or their starts. `found` says what each is, once the journal has shown it.
    """

    def __init__(self, secrets: Sequence[str], kept: Sequence[str] = ()) -> None:
        self.secrets, self.kept = secrets, kept
        self.seq, self.head, self.draws, self.receipts, self.rolls = 0, "", 0, 0, 0
        self.promises: list[Promise] = []
        self.found: dict[str, str] = {}
        self.withheld: list[int] = []
        self._setups: set[str] = set()
        # All that has been drawn for each reason and size, in order, with a space before each face.
        self._faces: defaultdict[tuple[str, str], bytearray] = defaultdict(bytearray)

    @property
    def secret(self) -> bytes:
        return bytes.fromhex(self.promises[-1].secret)

    def take(self, link: Link) -> Body:
        self.seq += 1
        body = self._open(link)
        for event in body.events:
            if event.kind == Committed.fact_name:
                self._check_commitment(event)
        if not self.promises:
            raise Broken(self.seq, "it doesn’t commit to a secret for the dice.")
        self._check_draws(body.draws)
        self._check_dice(body)
        for event in body.events:
            if event.kind == SEALED:
                self._check_receipt(body, event)
        self.head = link.hash
        if link.withheld:
            self.withheld.append(self.seq)
        if link.hash:
            self._mark(link.hash, f"the chain’s head at entry {self.seq}{self._reach()}")
            mark = stamp(self.promises[-1].secret, link.hash)
            self._mark(mark, f"the journal’s stamp at entry {self.seq}{self._reach()}")
        return body

    def _mark(self, mark: str, what: str) -> None:
        self.found |= {each: what for each in self.kept if mark.startswith(each)}

    def _reach(self) -> str:
        """A hash covers the entries before it only as far back as the last that can't be hashed again."""
        if not self.withheld:
            return ""
        first = self.withheld[-1] + 1
        return f", which in this copy covers {'no entry' if first > self.seq else f'the entries from {first}'}"

    def finish(self, entries: int, head: str, draws: int) -> None:
        if self.seq != entries:
            raise Broken(min(self.seq, entries) + 1, f"the journal has {self.seq} entries, and should have {entries}.")
        if (self.head, self.draws, len(self.promises)) != (head, draws, len(self.secrets)):
            raise Broken(self.seq, "the journal doesn’t end with the campaign’s own head, draws and secrets.")

    def _open(self, link: Link) -> Body:
        if not link.withheld and entry_columns.chain(self.head, link.text, link.state) != link.hash:
            raise Broken(self.seq, "it doesn’t match its hash in the chain, so it has been altered, moved or removed.")
        try:
            if json.loads(link.text)["format"] > journal.FORMAT:
                raise Broken(self.seq, "it was written by a later Regnal. Upgrade to read it.")
            body = as_written(link.text)
        except (ValueError, LookupError, TypeError, RecursionError):
            raise Broken(self.seq, "it isn’t a journal entry.") from None
        if body.seq != self.seq:
            raise Broken(self.seq, f"it is missing, and entry {body.seq} stands in its place.")
        if body.back_to is not None and not 0 < body.back_to < body.seq:
            raise Broken(self.seq, f"it goes back to entry {body.back_to}, which doesn’t come before it.")
        return body

    def _check_commitment(self, event: Event) -> None:
        try:
            committed, secret = Committed.model_validate(event.data), self.secrets[len(self.promises)]
        except (ValidationError, IndexError):
            raise Broken(self.seq, "there is no secret for its commitment.") from None
        shown = event.to is None and any(committed.sha256 in line for line in event.working)
        if committed.sha256 != dice.commitment(bytes.fromhex(secret)) or not shown:
            raise Broken(self.seq, "the secret isn’t the one whose hash it made public.")
        self.promises.append(Promise(self.seq, committed, secret))
        self._mark(committed.sha256, f"the dice’s commitment in entry {self.seq}")

    def _check_draws(self, draws: Sequence[Draw]) -> None:
        for draw in draws:
            if draw.number != self.draws:
                raise Broken(self.seq, f"it has draw {draw.number} where draw {self.draws} is due.")
            if not 1 <= draw.bound <= dice.SPAN:
                raise Broken(self.seq, f"draw {draw.number} has nothing to be drawn from.")
            if draw.value != (true := dice.draw(self.secret, draw.number, draw.bound)):
                raise Broken(self.seq, f"draw {draw.number} is given as {draw.value}, but the secret gives {true}.")
            self.draws += 1

    def _check_dice(self, body: Body) -> None:
        """Dice are tied to the entry's own draws of the same reason and size, or failing those to earlier ones."""
        own: defaultdict[tuple[str, str], bytearray] = defaultdict(bytearray)
        self._setups.add(body.setup)
        for draw in body.draws:
            own[draw.why, f"d{draw.bound}"] += b" %d" % (draw.value + 1)
        for shown in (shown for event in body.events for shown in event.dice if shown.kind != "card"):
            drawn = own.get((shown.why, shown.kind)) or self._faces[shown.why, shown.kind]
            if not drawn and len(self._setups) > 1:
                continue  # A die rolled earlier, for something that a change of tables has since renamed.
            if not _among(shown, drawn):
                faces = ", ".join(shown.faces)
                raise Broken(self.seq, f"it shows {faces!r} for {shown.why!r}, which isn’t what was drawn.")
            self.rolls += 1
        for key, drawn in own.items():
            self._faces[key] += drawn

    def _check_receipt(self, body: Body, event: Event) -> None:
        salt = Dice(self.secret).derive(f"receipt:{body.prompt}")
        true = receipt(salt, body.move) if body.move else ""
        told = any(line.endswith(true) for line in event.working)
        if event.data != {"prompt": body.prompt, "salt": salt, "receipt": true} or not (true and told):
            raise Broken(self.seq, "its sealed order isn’t the one that the receipt was given for.")
        self.receipts += 1
        self._mark(true, f"the receipt for the order sealed in entry {self.seq}")


def _among(shown: Shown, drawn: bytearray) -> bool:
    faces = "".join(f" {face}" for face in shown.faces).encode()
    return drawn.endswith(faces) or faces + b" " in drawn
