from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.pages import number_asked

ROWS = 25


def page_of(request: HttpRequest, rows: QuerySet[Any]) -> dict[str, Any]:
    """Django's paginator would count every row."""
    number = number_asked(request, "page") or 1
    found = list(rows[(number - 1) * ROWS : number * ROWS + 1])
    return {"rows": found[:ROWS], "page_before": number - 1, "page_after": number + 1 if len(found) > ROWS else 0}
