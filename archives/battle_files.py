"""The battles inside a campaign's export. Each is an export of its own, cut into lines."""

import base64
import binascii
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO
from uuid import UUID

from archives.audit import Broken
from archives.container import MB, BadFile
from archives.reading import Export, open_export
from archives.shapes import BATTLE_FILES, BattleFileLine
from campaigns.models import Campaign

PIECE = 3 * MB


def children_of(campaign: Campaign, **only: object) -> list[tuple[int, UUID]]:
    return list(campaign.battles.filter(child__isnull=False, **only).values_list("number", "child"))


def lines(children: Iterable[tuple[int, UUID]], write: Callable[[UUID, IO[bytes]], object]) -> Iterator[str]:
    for number, child in children:
        with TemporaryFile() as file:
            write(child, file)
            file.seek(0)
            for piece in iter(partial(file.read, PIECE), b""):
                yield BattleFileLine(number=number, data=base64.b64encode(piece).decode()).model_dump_json()


def exports_in(export: Export) -> Generator[tuple[int, Export], None, None]:
    """Each can be read until the next is taken."""
    for number, pieces in groupby(export.rows(BATTLE_FILES, BattleFileLine), lambda line: line.number):
        with ExitStack() as stack:
            path = Path(stack.enter_context(TemporaryDirectory())) / "battle.zip"
            with naming(number):
                with path.open("wb") as file:
                    file.writelines(base64.b64decode(piece.data, validate=True) for piece in pieces)
                battle = stack.enter_context(open_export(path))
                if BATTLE_FILES in battle.container.checksums and any(battle.container.lines(BATTLE_FILES)):
                    raise BadFile("It holds battles of its own.")
            yield number, battle


@contextmanager
def naming(number: int) -> Iterator[None]:
    """Says in which battle a fault lies."""
    try:
        yield
    except (BadFile, Broken) as fault:
        raise BadFile(f"Battle {number}: {fault}") from None
    except binascii.Error:
        raise BadFile(f"Battle {number} can’t be read: {BATTLE_FILES} is damaged.") from None
