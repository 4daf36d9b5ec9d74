from typing import Any

from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel

from campaigns.api import shapes
from campaigns.api.routes import PROBLEMS, caller, campaign_id, visit_of
from campaigns.lobby import Refused
from members import notes, resigning
from tabletop.errors import Fault, Illegal

router = Router()


class Notes(BaseModel):
    text: str


@router.get("/campaigns/{id}/notes", response={200: Notes, **PROBLEMS})
def read_private_notes(request: HttpRequest, id: str) -> Any:
    return {"text": notes.note_of(visit_of(request, id)).text}


@router.put("/campaigns/{id}/notes", response={200: Notes, 413: shapes.Problem, 422: shapes.Refusal, **PROBLEMS})
def replace_private_notes(request: HttpRequest, id: str, sent: Notes) -> Any:
    try:
        return {"text": notes.save(visit_of(request, id), sent.text).text}
    except notes.TooLong as refusal:
        raise HttpError(413, str(refusal)) from None
    except Refused as refusal:
        raise Illegal([Fault(str(refusal), at=("text",))]) from None


@router.post("/campaigns/{id}/resign", response={200: shapes.Committed, 409: shapes.Problem, **PROBLEMS})
def resign_and_leave(request: HttpRequest, id: str) -> Any:
    try:
        return {"seq": resigning.resign(campaign_id(id), caller(request), "api")}
    except Refused as refusal:
        raise HttpError(409, str(refusal)) from None
