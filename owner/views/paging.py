from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

ROWS = 25


def page_of(request: HttpRequest, rows: QuerySet[Any]) -> dict[str, Any]:
    """Django's paginator would count every row."""
    asked = request.GET.get("page", "")
    number = max(1, int(asked)) if asked.isascii() and asked.isdigit() and len(asked) < 7 else 1
    found = list(rows[(number - 1) * ROWS : number * ROWS + 1])
    return {"rows": found[:ROWS], "page_before": number - 1, "page_after": number + 1 if len(found) > ROWS else 0}
