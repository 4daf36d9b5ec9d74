"""An export, read and checked. Nothing here uses the database."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from archives.audit import Audit, Broken, Heading, Link
from archives.container import MB, BadFile, Container, unpack
from archives.shapes import BATTLE_FILES, CAMPAIGN, JOURNAL, PICTURES, SETUPS, STATES, Cover, StateLine
from archives.upgrades import steps_from
from campaigns import games
from campaigns.journal import Body
from tabletop.errors import NewerFormat
from tabletop.fields import tidy_text
from tabletop.model import Model
from tabletop.rules import AnyRules
from tabletop.setup import Setup

LARGEST_STATE = 16 * MB
LARGEST_STATES = 8192 * MB
LARGEST_TEXTS = 64 * MB
Read = TypeVar("Read", bound=Model)


@contextmanager
def open_export(path: Path, kept: Sequence[str] = ()) -> Iterator["Export"]:
    """`kept` are the hashes that its audit is to look out for."""
    with unpack(path) as container:
        yield Export(container, kept)


def _first_fault(invalid: ValidationError) -> str:
    error = invalid.errors()[0]
    field = ascii(".".join(map(str, error["loc"]))[:80]) + ": " if error["loc"] else ""
    return f"{field}{tidy_text(error['msg']).removeprefix('Value error, ')[:300].rstrip('.')}."


@contextmanager
def usable(what: str) -> Iterator[None]:
    """For running a game's code on what a file holds, which can then fail in any way."""
    try:
        yield
    except (BadFile, Broken):
        raise
    except NewerFormat as newer:
        raise BadFile(str(newer)) from None
    except ValidationError as invalid:
        raise BadFile(f"{what} can’t be used. {_first_fault(invalid)}") from None
    except Exception as error:
        raise BadFile(f"{what} can’t be used ({type(error).__name__}).") from error


class Export:
    def __init__(self, container: Container, kept: Sequence[str]) -> None:
        self.container = container
        self.cover = self._parse(Cover, CAMPAIGN, container.whole(CAMPAIGN), CAMPAIGN)
        self.audit = Audit(self.cover.secrets, kept)
        self.setups: dict[str, Setup] = {}

    @property
    def rules(self) -> AnyRules | None:
        return next((game.rules for game in games.all_games() if game.key == self.cover.ruleset), None)

    def _upgraded(self, part: str, data: bytes) -> bytes:
        for step in steps_from(self.container.version, part):
            try:
                data = json.dumps(step(json.loads(data))).encode()
            except Exception as error:  # A step is written for sound files, and can fail in any way on another.
                raise BadFile(f"{part} isn’t as format {self.container.version} has it.") from error
        return data

    def _parse(self, shape: type[Read], part: str, data: bytes, place: str) -> Read:
        try:
            return shape.model_validate_json(self._upgraded(part, data))
        except ValidationError as invalid:
            raise BadFile(f"{place} can’t be read. {_first_fault(invalid)}") from None

    def _text_lines(self, part: str) -> Iterator[bytes]:
        """For a part other than the journal and its states."""
        size = 0
        for line in self.container.lines(part):
            size += len(line)
            if size > LARGEST_TEXTS and part not in (PICTURES, BATTLE_FILES):
                raise BadFile(f"{part} is over the limit of {LARGEST_TEXTS // MB} MB.")
            yield line

    def rows(self, part: str, shape: type[Read]) -> Iterator[Read]:
        lines = self._text_lines(part) if part in self.container.checksums else ()
        return (self._parse(shape, part, line, f"Line {number} of {part}") for number, line in enumerate(lines, 1))

    @cached_property
    def setup_texts(self) -> dict[str, bytes]:
        return {hashlib.sha256(line).hexdigest(): line for line in self._text_lines(SETUPS)}

    def setup(self, digest: str) -> Setup:
        assert self.rules
        if digest not in self.setup_texts:
            raise BadFile(f"The campaign’s options and tables have been altered, or are missing from {SETUPS}.")
        if digest not in self.setups:
            with usable(f"A line of {SETUPS}"):
                self.setups[digest] = Setup.load(self.rules, json.loads(self.setup_texts[digest]))
        return self.setups[digest]

    def gone_back_to(self) -> set[int]:
        """The entries that an undo or a rewind names. A line that can't be read is left for the audit to refuse."""
        targets = set()
        for line in self.container.lines(JOURNAL):
            with suppress(ValidationError):
                targets.add(Heading.model_validate_json(line).back_to)
        return set(filter(None, targets))

    def links(self) -> Iterator[Link]:
        state = b""
        for seq, (text, line) in enumerate(zip_longest(self.container.lines(JOURNAL), self.container.lines(STATES)), 1):
            if text is None or line is None:
                raise Broken(seq, f"it is missing from {JOURNAL if text is None else STATES}.")
            try:
                stored = StateLine.model_validate_json(self._upgraded(STATES, line))
                state = state[: stored.shared] + base64.b64decode(stored.state, validate=True)
                link = Link(text.decode(), state, stored.hash, stored.withheld)
            except ValueError:
                raise Broken(seq, "it or its state can’t be read.") from None
            if len(state) > LARGEST_STATE:
                raise Broken(seq, f"its state is over the limit of {LARGEST_STATE // MB} MB.")
            if stored.seq != seq:
                raise Broken(seq, f"the state of entry {stored.seq} stands in the place of its own.")
            yield link

    def checked_entries(self) -> Iterator[tuple[Body, bytes, bytes]]:
        """Each entry with its state as JSON and as it was packed, or with nothing if that is withheld.

        By the end, the whole file has been checked. The checksums come last, since the audit can name the entry.
        """
        cover, unpacked, state = self.cover, 0, b"{}"
        for link in self.links():
            body = self.audit.take(link)
            state = b"" if link.withheld and not link.state else inflate(body.seq, link.state)
            if (unpacked := unpacked + max(len(state), len(link.state))) > LARGEST_STATES:
                raise BadFile(f"The states unpack to over the limit of {LARGEST_STATES // MB} MB.")
            if body.setup not in self.setup_texts:
                raise Broken(body.seq, f"its options and tables have been altered, or are missing from {SETUPS}.")
            yield body, state, link.state
        self.audit.finish(cover.entries, cover.head, cover.draws)
        self.container.check([CAMPAIGN, JOURNAL, STATES, SETUPS])
        with usable("The last state"):
            ended = not state or json.loads(state).get("outcome") is not None
        if ended != (cover.status == "finished") or (cover.entries == 0) != (cover.status == "lobby"):
            raise Broken(cover.entries, f"the journal ends here, which doesn’t fit a campaign that is {cover.status}.")


def inflate(seq: int, state: bytes) -> bytes:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(state, LARGEST_STATE)
    except zlib.error:
        raise Broken(seq, "its state can’t be unpacked.") from None
    if not inflater.eof:
        raise Broken(seq, f"its state is cut short, or unpacks to over the limit of {LARGEST_STATE // MB} MB.")
    return data
