"""Where the apps above this one join in, since it can't import them. `regnal/wiring.py` fills every list here."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.template import Context

from accounts.models import Person
from campaigns.draft import Draft
from campaigns.games import Tab
from campaigns.models import Campaign, Prompt, Seat
from tabletop.events import Event

# The steps of a commit, inside its transaction. Each must be quick, and none refuses anything.
AT_COMMIT: list[Callable[[Draft], None]] = []

# Inside the transaction of an undo or a rewind, with the accounts whose unsent letters may no longer be true.
AFTER_GOING_BACK: list[Callable[[Draft, Collection[UUID]], None]] = []

# Inside a transaction, with the time now, when the system's clock is found to have gone back.
AFTER_CLOCK_SET_BACK: list[Callable[[datetime], None]] = []

# Outside any transaction, just before a campaign's window locks or its deadline is enforced. Each fetches the replies
# that are waiting, and returns True if some can't be read. The clock is then held, and it is soon asked again.
REPLIES_UNREAD: list[Callable[[UUID], bool]] = []

# Each is given prompts whose deadline has passed, and returns the keys of those whose letters are still to go.
UNTOLD: list[Callable[[Campaign, Sequence[Prompt]], set[str]]] = []

# Each check returns a sentence that says why not, or else nothing.
WHY_NO_REMINDER: list[Callable[[Seat], str]] = []
# With the seat that they would take, or None for a new one.
WHY_NO_SEAT: list[Callable[[Draft, Person, Seat | None], str]] = []
WHY_NO_VOTE: list[Callable[[Campaign], str]] = []
# Given a campaign, a writer, and text of theirs that is about to go into its game.
WHY_NO_TEXT: list[Callable[[UUID, Person, str], str]] = []

# Given a sender and some accounts, each returns those that refuse the sender's private messages and invitations.
BLOCKERS: list[Callable[[Person, Collection[UUID]], set[UUID]]] = []
# Given a campaign, and someone who is about to write for its other players to read.
WHY_NO_WRITING: list[Callable[[Campaign, Person], str]] = []
# Just one. Given a campaign, it returns the `hush` of a `campaigns.sight.Sight`.
HUSH: list[Callable[[UUID], Callable[[Event], Event]]] = []

# For news that must not move the revision, which every member can see. Given a campaign and a member's account, each
# counts the items that this person may know of. After adding one, call `campaigns.push.nudge`.
PRIVATE_NEWS: list[Callable[[UUID, UUID], int]] = []

# Given a `Visit`, each lists the names that this reader can put in [[brackets]], with the path that each leads to.
NAMES: list[Callable[[Any], Iterable[tuple[str, str]]]] = []

# The path of a picture, from its campaign, its id and a size.
PICTURE_ADDRESS: list[Callable[[UUID, str, str], str]] = []

# A lobby's scenario, or None.
SCENARIO_OF: list[Callable[[Campaign], Any]] = []
# Outside any transaction, gives a lobby the scenario that its GM has chosen by key. It returns what else that changed.
TAKE_SCENARIO: list[Callable[[Campaign, Person, str], list[str]]] = []

# Just one. Given a campaign that has had battles, it lists them for the API.
BATTLES: list[Callable[[Campaign], list[dict[str, Any]]]] = []

TABS: list[Tab] = []


@dataclass(frozen=True)
class Section:
    """A panel on a shared page.

    `context` is given the page's own, and returns what the template needs besides, or None to leave the panel out.
    """

    template: str
    context: Callable[[Context], Mapping[str, Any] | None] = lambda page: {}
    in_battles: bool = True  # If not, a battle's campaign leaves this to its parent.


# By the name that a template gives to `{% sections %}`.
SECTIONS: dict[str, list[Section]] = {}


def heard(campaign_id: UUID, person_id: UUID) -> int:
    return sum(count(campaign_id, person_id) for count in PRIVATE_NEWS)


def hush(campaign_id: UUID) -> Callable[[Event], Event]:
    return HUSH[0](campaign_id)


def blockers(sender: Person, readers: Collection[UUID]) -> set[UUID]:
    return {reader for find in BLOCKERS for reader in find(sender, readers)}


def why_no_text(campaign_id: UUID, writer: Person, text: str) -> str:
    return "".join(check(campaign_id, writer, text) for check in WHY_NO_TEXT)


def why_no_writing(campaign: Campaign, writer: Person) -> str:
    return "".join(check(campaign, writer) for check in WHY_NO_WRITING)
