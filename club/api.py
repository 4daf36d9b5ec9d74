from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from campaigns.api import shapes
from campaigns.api.routes import PROBLEMS, gms_visit_of, visit_of
from campaigns.lobby import Refused
from club import browsing, listing, rematch
from club.models import LONGEST_PITCH, Listing
from talk.writing import printable

router = Router()
GAMES_AT_ONCE = 50
REFUSALS = {403: shapes.Problem, 409: shapes.Problem, **PROBLEMS}


class ListingIn(BaseModel):
    """What is left out stays as it was."""

    pitch: str
    players: int | None = Field(None, ge=1, le=1000)
    by_application: bool | None = None
    starts_itself: bool | None = None
    watchable: bool | None = None


class OpenGame(BaseModel):
    id: UUID
    ruleset: str
    name: str
    pitch: str
    free_seats: int
    status: str
    pace: str
    world: str
    by_application: bool


class OpenGames(BaseModel):
    """If there are `more`, ask again with `before`."""

    games: list[OpenGame]
    more: bool
    before: int | None


class CampaignId(BaseModel):
    id: UUID


class NewLobby(CampaignId):
    left_out: list[str]


def _described(listed: Listing) -> dict[str, Any]:
    campaign = listed.campaign
    own = {name: getattr(listed, name) for name in ("ruleset", "pitch", "free_seats", "world", "by_application")}
    return own | {
        "id": campaign.pk,
        "name": campaign.name,
        "status": campaign.status,
        "pace": browsing.pace_of(campaign),
    }


@router.get("/open-games", response={200: OpenGames, 422: shapes.Refusal, **PROBLEMS})
def list_open_games(request: HttpRequest, before: int | None = None) -> Any:
    wanted = browsing.Filter(before=before)
    found, following = browsing.page_of(wanted, GAMES_AT_ONCE)
    return {"games": [_described(each) for each in found], "more": following is not None, "before": following}


@router.put("/campaigns/{id}/listing", response={200: OpenGame, 413: shapes.Problem, 422: shapes.Refusal, **REFUSALS})
def list_among_open_games(request: HttpRequest, id: str, sent: ListingIn) -> Any:
    visit = gms_visit_of(request, id)
    if len(sent.pitch) > LONGEST_PITCH:
        raise HttpError(413, f"A pitch may have at most {LONGEST_PITCH:,} characters.")
    chosen = {name: value for name, value in sent if value is not None} | {"pitch": printable(sent.pitch)}
    try:
        return _described(listing.put(visit.campaign.pk, visit.person, **chosen))
    except Refused as refusal:
        raise HttpError(409, str(refusal)) from None


@router.delete("/campaigns/{id}/listing", response={200: CampaignId, **REFUSALS})
def take_off_open_games(request: HttpRequest, id: str) -> Any:
    visit = gms_visit_of(request, id)
    listing.take_off(visit.campaign.pk, visit.person)
    return {"id": visit.campaign.pk}


@router.post("/campaigns/{id}/rematch", response={200: NewLobby, **REFUSALS})
def play_again(request: HttpRequest, id: str) -> Any:
    try:
        lobby, left_out = rematch.play_again(visit_of(request, id))
        return {"id": lobby.pk, "left_out": left_out}
    except PermissionDenied:
        raise HttpError(403, "Only its players and GMs can play a game again.") from None
    except Refused as refusal:
        raise HttpError(409, str(refusal)) from None
