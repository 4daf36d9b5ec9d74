"""Search in the HTTP API."""

from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from accounts import server
from campaigns.api import shapes
from campaigns.api.routes import PROBLEMS, visit_of
from campaigns.lobby import Refused
from search import finding
from search.models import Source
from tabletop.errors import Fault, Illegal

router = Router()


class HitOut(BaseModel):
    text: str = Field(description="The words around the hit, as plain text.")
    url: str
    title: str
    source: Source


class HitList(BaseModel):
    hits: list[HitOut] = Field(description="At most 20 from each source: the library, then talk, then the journal.")
    more: bool = Field(description="Whether the next `page` has any.")
    complete: bool = Field(description="False while a long history is still being indexed.")


@router.get("/campaigns/{id}/search", response={200: HitList, 422: shapes.Refusal, **PROBLEMS})
def search(request: HttpRequest, id: str, q: str = "", page: int = 1) -> Any:
    try:
        results = finding.find(visit_of(request, id), q, page=page)
    except Refused as refusal:
        raise Illegal([Fault(str(refusal), at=("q",))]) from None
    hits = [
        {
            "text": "".join(piece.text for piece in hit.pieces) or hit.title,
            "url": server.absolute(hit.path),
            "title": hit.title,
            "source": found.source,
        }
        for found in results.found
        for hit in found.hits
    ]
    return {"hits": hits, "more": any(found.more for found in results.found), "complete": results.complete}
