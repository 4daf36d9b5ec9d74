from typing import Any

from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from campaigns.api import shapes
from campaigns.api.routes import PROBLEMS, visit_of
from campaigns.lobby import Refused
from history.undo import on_offer, undo

router = Router()


class UndoIn(BaseModel):
    seq: int = Field(description="The move's entry, as making it answered. A repeat acts once, with the same answer.")


class UndoOut(BaseModel):
    seq: int | None = Field(description="The entry of the move that the caller may take back, or null.")
    text: str | None


@router.get("/campaigns/{id}/undo", response={200: UndoOut, **PROBLEMS})
def read_what_can_be_undone(request: HttpRequest, id: str) -> Any:
    visit = visit_of(request, id)
    latest, _ = visit.journal(most=1)
    move = on_offer(visit, latest[0]) if latest else None
    return {"seq": move and move.seq, "text": move and move.text}


@router.post(
    "/campaigns/{id}/undo", response={200: shapes.Committed, 409: shapes.Problem, 422: shapes.Refusal, **PROBLEMS}
)
def undo_move(request: HttpRequest, id: str, sent: UndoIn) -> Any:
    visit = visit_of(request, id)
    try:
        return {"seq": undo(visit.campaign.pk, visit.person, sent.seq, route="api")}
    except Refused as refusal:
        raise HttpError(409, str(refusal)) from None
