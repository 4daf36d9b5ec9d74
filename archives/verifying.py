"""`regnal verify`: what can be known of a finished campaign from its export alone."""

from dataclasses import dataclass

from archives.audit import Audit
from archives.container import BadFile
from archives.reading import Export
from archives.replay import Replay
from campaigns.commitments import fingerprint


@dataclass(frozen=True)
class Verified:
    """`replay` is None if the campaign wasn't played, from first to last, by the code that is installed here."""

    name: str
    audit: Audit
    replay: Replay | None


def verify(export: Export, replays: bool = True) -> Verified:
    """Raises `BadFile`, or `Broken` with the entry at fault."""
    cover, audit, rules = export.cover, export.audit, export.rules
    if cover.status != "finished":
        raise BadFile(
            "The campaign isn’t finished. Its dice can be verified once it has ended and their secret is public."
        )
    ours = fingerprint(rules) if rules else None
    replay = Replay(export) if replays and cover.fingerprint == ours else None
    for body, state in export.checked_entries():
        if audit.promises[-1].committed.rules != ours:
            replay = None
        if replay:
            replay.take(body, state)
    return Verified(cover.name, audit, replay)
