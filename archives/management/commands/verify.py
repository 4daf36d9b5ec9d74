import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from archives.audit import Broken
from archives.container import BadFile
from archives.marks import SHORTEST, hash_in
from archives.reading import open_export
from archives.verifying import NO_STATES, Verified, verify


class Command(BaseCommand):
    help = "Check the dice, receipts and journal of a finished campaign's export. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--expect",
            action="append",
            default=[],
            metavar="HASH",
            help="A receipt, commitment, stamp or head that you kept. It must be in the journal. Can be repeated.",
        )
        parser.add_argument("--no-replay", action="store_false", dest="replays", help="Don't play the moves again.")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, file: Path, expect: list[str], replays: bool, as_json: bool, **options: Any) -> None:
        if not all(kept := [hash_in(text) for text in expect]):
            raise CommandError(f"--expect takes a hash, or at least its first {SHORTEST} characters.")
        draws = 0
        try:
            with open_export(file, kept) as export:
                draws = export.cover.draws
                verified = verify(export, replays)
            found = {each: verified.audit.found.get(each) for each in kept}
            if missing := [each for each, what in found.items() if what is None]:
                if verified.unplayed == NO_STATES:
                    raise BadFile(
                        f"{missing[0]} is nowhere in this copy, which has no stamps and only its owner’s receipts. "
                        "The campaign’s “Dice and receipts” page can check a stamp."
                    )
                raise BadFile(f"{missing[0]} is nowhere in this journal, so it isn’t the one that you kept that from.")
        except (BadFile, Broken) as fault:
            if as_json:
                entry = fault.seq if isinstance(fault, Broken) else None
                self.stdout.write(json.dumps({"ok": False, "draws": draws, "entry": entry, "problem": str(fault)}))
            raise CommandError(f"{file}: {fault}") from None
        if as_json:
            return self.stdout.write(json.dumps(as_value(verified) | {"expected": found}))
        self.stdout.write("\n".join([*as_lines(verified), *(f"{each} is {what}." for each, what in found.items())]))


def as_value(verified: Verified) -> dict[str, Any]:
    audit, replay = verified.audit, verified.replay
    return {
        "ok": True,
        "draws": audit.draws,
        "entries": audit.seq,
        "receipts": audit.receipts,
        "head": audit.head,
        "commitments": [{"entry": each.seq, "sha256": each.committed.sha256} for each in audit.promises],
        "replayed": replay is not None,
        "decreed": replay.decreed if replay else None,
        "retold": replay.retold if replay else None,
        "unmatched": replay.unmatched if replay else None,
        "withheld": audit.withheld,
        "battles": verified.battles,
    }


def as_lines(verified: Verified) -> Iterator[str]:
    audit, replay = verified.audit, verified.replay
    if replay and replay.unmatched:
        yield f"{verified.name}: the dice and receipts pass, but some entries couldn’t be matched."
    elif replay and replay.retold:
        yield f"{verified.name}: the dice, receipts and results pass, but some entries’ words couldn’t be checked."
    else:
        yield f"{verified.name}: every check passes."
    if audit.withheld:
        yield f"  Entries     {audit.seq:,}. Those that are whole each fit their hash in the chain"
        yield f"  Withheld    cut down to what this member may read: {_entries(audit.withheld)}"
    else:
        yield f"  Entries     {audit.seq:,}, in an unbroken chain"
    yield f"  Draws       {audit.draws:,}, each as its secret gives it, with no gap or repeat"
    yield f"  Rolls       {audit.rolls:,} shown in the journal, each as it was drawn"
    yield f"  Receipts    {audit.receipts:,}, each fitting its sealed order"
    if replay is None:
        yield f"  Moves       not played again: {verified.unplayed}"
    elif replay.unmatched:
        yield f"  Moves       played again, with the same results but for {_entries(replay.unmatched)}"
        yield "              Another release played them. If no rule has changed for them since, they were altered"
    else:
        yield "  Moves       played again, with the same results"
    if replay and replay.retold:
        yield f"  Words       not checked, since this release tells them differently: {_entries(replay.retold)}"
    if replay and replay.decreed:
        yield f"  Decreed     rulings, changes of tables and going back: {_entries(replay.decreed)}"
    if verified.battles:
        yield f"  Battles     {verified.battles:,}, each checked as a campaign of its own"
    for promise in audit.promises:
        yield f"  Commitment  {promise.committed.sha256} (entry {promise.seq})"
    yield f"  Head        {audit.head}"
    yield "A journal rewritten as a whole could pass too. Compare these with what you kept, or pass that to --expect."


def _entries(seqs: list[int]) -> str:
    """As in "entries 2, 5 to 9"."""
    runs = [[seq for _, seq in run] for _, run in groupby(enumerate(seqs), lambda pair: pair[1] - pair[0])]
    words = (str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
    return f"{'entry' if len(seqs) == 1 else 'entries'} {', '.join(words)}"
