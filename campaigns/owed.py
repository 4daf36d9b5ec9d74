"""The decisions that a person owes, across all their campaigns."""

from functools import cache
from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpRequest

from accounts.models import Person
from campaigns.models import Prompt


def owed_by(person: Person) -> QuerySet[Prompt]:
    """The most urgent first."""
    prompts = Prompt.objects.filter(person=person, awaited=True).select_related("campaign").defer("campaign__snapshot")
    return prompts.order_by(F("deadline").asc(nulls_last=True), "opened")


def page_context(request: HttpRequest) -> dict[str, Any]:
    @cache
    def owed_count() -> int:
        person = getattr(request, "user", None)
        return owed_by(person).count() if isinstance(person, Person) else 0

    return {"owed_count": owed_count, "live_refresh": "Regnal-Live" in request.headers}
