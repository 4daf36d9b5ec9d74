"""The public promise behind a campaign's dice: the hash of its secret, journalled before that secret is used."""

import hashlib
import inspect
from functools import cache
from pathlib import Path

from campaigns import storage
from campaigns.draft import Actor, Draft
from campaigns.models import Campaign
from campaigns.models.campaign import new_secret
from tabletop.dice import Committed, Dice
from tabletop.events import Event
from tabletop.rules import AnyRules, RuleSet


@cache
def fingerprint(rules: AnyRules) -> str:
    """Names the code of a game and of the engine. Only the same code can be expected to play a move the same again."""
    digest = hashlib.sha256()
    for folder in (Path(inspect.getfile(each)).parent for each in (RuleSet, type(rules))):
        for path in sorted(folder.rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def stamp(secret: str, head: str) -> str:
    """Stands for the chain's head while the game runs. Against the head itself, guesses at a secret could be tried."""
    return Dice(bytes.fromhex(secret)).derive(f"head:{head}")


def commitment_event(campaign: Campaign, text: str, phase: str) -> Event:
    promise = Committed(sha256=campaign.commitment, rules=fingerprint(campaign.hosted.rules))
    working = [f"Every roll from now on will come from a secret whose SHA-256 is {promise.sha256}"]
    return Event(text=text, phase=phase, working=working, kind=promise.fact_name, data=promise.model_dump())


def era_of(commitment: str) -> str:
    return commitment[:8]


def renew_secret(draft: Draft, actor: Actor, text: str, *, new_era: bool = False) -> None:
    """For a game that goes on after its secret has left the server. The old one is kept, to be shown at the end.

    `new_era` is for a game that may have gone further than is known, and so have used the next prompts' ids.
    """
    campaign, table = draft.campaign, draft.game.table
    campaign.earlier_secrets = [*campaign.earlier_secrets, campaign.secret]
    campaign.secret = new_secret()
    table.dice = storage.dice_of(campaign)
    if new_era:
        draft.game.snapshot.era = era_of(campaign.commitment)
    table.events.append(commitment_event(campaign, text, table.phase))
    draft.write(actor)
