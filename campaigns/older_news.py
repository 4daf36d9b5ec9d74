"""The weightiest news from further back than `campaigns.news` reads entry by entry.

It takes the same few queries and opens the same few entries, however long the reader has been away.
"""

from collections import Counter
from copy import copy
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Substr

from accounts.quick_queries import prepared
from campaigns import entry_columns, headlines, journal, storage, story
from campaigns.headlines import PLAYED_BY, RANKS, Headline
from campaigns.journal import EVERYONE, OWN_ROUTES
from campaigns.models import Campaign, Entry
from campaigns.visit import Visit
from tabletop.game import Game

MOST_OF_A_WEIGHT = 5
MOST_OPENED = 25
# A body starts with who moved, by what route, and on which prompt.
HEAD_LENGTH = 300


@dataclass(frozen=True)
class Older:
    """`found` has the latest first. `since` is the entry of the reader's last move, or 0."""

    found: list[Headline]
    since: int


def before(visit: Visit, seq: int) -> Older:
    """For a reader who has a seat, and has made no move in entry `seq` or after it."""
    gone = story.undone(visit.campaign)
    since = _last_move(visit, seq, gone)
    between = Q(seq__gt=since, seq__lt=seq)
    moves = _moves(visit, tuple(PLAYED_BY)).filter(between).order_by("-seq").values_list("seq", flat=True)
    played = [each for each in moves if each not in gone]
    found = _found_in(visit, [*_weightiest(visit, between, gone), *played[:1]])
    # A later line on the same topic may have been passed over, and would have made this one stale.
    lines = [line for line in found if line.weight != "played" and (not line.topic or line.rank >= RANKS["played"])]
    latest_played = [line for line in found if line.weight == "played"][:1]
    return Older([*lines, *(headlines.counted(line, len(played)) for line in latest_played)], since)


def game_at(campaign: Campaign, seq: int) -> Game:
    [entry], then = _entry(campaign.pk, seq), copy(campaign)
    then.snapshot, then.setup_id = entry_columns.state_of(entry), journal.open_body(then, entry.body).setup
    return storage.load_game(then)


@prepared
def _entry(campaign_id: UUID, seq: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign_id, seq=seq)


def free_prompt_at(visit: Visit, seq: int) -> str | None:
    """A rewind gives the seat's standing prompt a new id, so a free action from before one has an older id."""
    return game_at(visit.campaign, seq).snapshot.standing.get(visit.viewer)


def _last_move(visit: Visit, seq: int, gone: set[int]) -> int:
    own, free = _moves(visit, OWN_ROUTES).filter(seq__lt=seq), visit.free_prompt
    while True:
        own = own.exclude(Q(head__contains=f'"prompt":"{free}"'))
        found = next((row[0] for row in journal.rows_of(own, backwards=True, batch=1, skip=gone)), 0)
        if not found:
            return 0
        free = free_prompt_at(visit, found)
        if journal.body_at(visit.campaign, found).prompt != free:
            return found
        own = own.filter(seq__lt=found)


def _moves(visit: Visit, routes: tuple[str, ...]) -> QuerySet[Entry]:
    """The seat's moves by those routes. The database finds them, so that a sealed order needn't be indexed."""
    by_route = Q()
    for route in routes:
        by_route |= Q(head__contains=f'"route":"{route}","seat":"{visit.viewer}","prompt":"')
    head = Substr("body", 1, HEAD_LENGTH, output_field=TextField())
    entries = journal.visible(visit.campaign, [visit.viewer]).alias(head=head)
    return entries.filter(by_route).exclude(head__contains='"move":null,"ruling"')


def _weightiest(visit: Visit, between: Q, gone: set[int]) -> list[int]:
    """The entries that have the latest few lines of each weight, for as many weights as there is room."""
    rows = Entry.objects.filter(between, campaign=visit.campaign, weights__isnull=False).order_by("-seq")
    taken: Counter[str] = Counter()
    ranked = []
    for seq, weights in rows.values_list("seq", "weights"):
        for word in [] if seq in gone else str(weights).split():
            reader, _, weight = word.partition(":")
            if reader in (visit.viewer, EVERYONE) and taken[word] < MOST_OF_A_WEIGHT:
                taken[word] += 1
                shared = reader == EVERYONE and weight not in journal.ALWAYS_NEWS
                ranked.append((RANKS[weight] - headlines.FOR_EVERYONE * shared, seq))
    return [seq for _, seq in sorted(ranked, reverse=True)[:MOST_OPENED]]


def _found_in(visit: Visit, seqs: list[int]) -> list[Headline]:
    found: list[Headline] = []
    name = visit.seat.name if visit.seat else ""
    for _, text in journal.rows_of(visit.campaign.entries.filter(seq__in=seqs), "body", backwards=True):
        passage = journal.passage_of(journal.open_body(visit.campaign, text), [visit.viewer], visit.sight.of)
        if passage.events:
            found += headlines.found_in(passage, visit.viewer, name)
    return found
