"""The decisions that a person owes, across all their campaigns."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Person
from accounts.quick_queries import prepared
from campaigns.clock.due import held_among, late_among
from campaigns.models import Prompt, Seat, Status


def owed_by(person: Person | UUID) -> QuerySet[Prompt]:
    """The most urgent first."""
    prompts = Prompt.objects.filter(person=person, awaited=True).select_related("campaign").defer("campaign__snapshot")
    return prompts.order_by(F("deadline").asc(nulls_last=True), "opened")


_owed = prepared(owed_by)


@dataclass(frozen=True)
class Owed:
    """`deadline` is None if there is none, or if it has passed."""

    prompt: Prompt
    deadline: datetime | None
    late: bool
    held: bool


def standing_of(person: Person) -> list[Owed]:
    """What they owe, with how the clock stands for each."""
    own, now = _owed(person.pk), timezone.now()
    tables = defaultdict(list)
    for prompt in _prompts_of(list({each.campaign_id for each in own})):
        tables[prompt.campaign_id].append(prompt)
    found = []
    for prompt in own:
        table = tables[prompt.campaign_id]
        late = prompt in late_among(table, prompt.campaign.paused_at or now)
        deadline = prompt.deadline if prompt.deadline and prompt.deadline > now else None
        found.append(Owed(prompt, deadline, late, held=prompt.key in held_among(table)))
    return found


def seats_left_by(person: Person) -> list[Seat]:
    """Those that the game plays for them, because they are away."""
    return [seat for seat in _seats_in_play(person.pk) if seat.absent]


@prepared
def _seats_in_play(person_id: UUID) -> QuerySet[Seat]:
    seats = Seat.objects.filter(person=person_id, retired=False, campaign__status__in=[Status.RUNNING, Status.PAUSED])
    return seats.select_related("campaign").defer("campaign__snapshot")


@prepared
def _prompts_of(campaigns: list[UUID]) -> QuerySet[Prompt]:
    return Prompt.objects.filter(campaign__in=campaigns)


@prepared
def _owed_ids(person_id: UUID) -> QuerySet[Prompt, int]:
    return Prompt.objects.filter(person=person_id, awaited=True).values_list("pk", flat=True)


def count_owed(person: Person) -> int:
    return len(_owed_ids(person.pk))


def page_context(request: HttpRequest) -> dict[str, Any]:
    @cache
    def owed_count() -> int:
        person = getattr(request, "user", None)
        return count_owed(person) if isinstance(person, Person) else 0

    return {"owed_count": owed_count, "live_refresh": "Regnal-Live" in request.headers}
