"""Petitions, rulings and moves for a seat, in the HTTP API."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from campaigns import game_cache
from campaigns.api import describe, shapes
from campaigns.api.routes import PROBLEMS, caller, check_size, gms_visit_of, visit_of
from campaigns.lobby import Refused
from campaigns.moves import submit
from campaigns.visit import Visit
from rulings import petitions
from rulings.decree import Decree
from rulings.models import Petition
from rulings.preview import preview_ruling
from rulings.ruling import make_ruling
from tabletop.offers import Move
from tabletop.overruling import ruling_offers

router = Router()

FOR_GMS = {403: shapes.Problem, **PROBLEMS}
REFUSALS = {409: shapes.Problem, 413: shapes.Problem, 422: shapes.Refusal}


class PetitionIn(BaseModel):
    text: str
    private: bool = Field(True, description="For the GMs alone.")
    key: str | None = None


class PetitionOut(BaseModel):
    id: str
    seat: str
    text: str
    private: bool
    at: datetime
    state: str = Field(description="`waiting`, `withdrawn`, `granted` or `declined`.")
    seq: int | None = Field(description="The journal entry that answered it.")


class PetitionList(BaseModel):
    petitions: list[PetitionOut]


class ChangeOffered(BaseModel):
    verb: str
    label: str
    json_schema: dict[str, Any] = Field(alias="schema")


class ChangeList(BaseModel):
    offers: list[ChangeOffered]


class ChangeIn(BaseModel):
    verb: str
    args: dict[str, Any] = {}


class RulingIn(BaseModel):
    changes: list[ChangeIn] = []
    reason: str
    confided: list[str] | None = Field(None, description="The seats that read the reason. Null is everyone.")
    petition: str | None = None
    granted: bool = True
    key: str | None = None
    seen: str | None = Field(None, description="A preview's `digest`. The ruling is refused if it would now differ.")


class DifferenceOut(BaseModel):
    label: str
    before: str
    after: str


class ToldOut(BaseModel):
    text: str
    to: list[str] | None


class PreviewOut(BaseModel):
    differences: list[list[DifferenceOut]] = Field(description="A list for each change.")
    told: list[ToldOut]
    digest: str


@contextmanager
def _conflicts() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise HttpError(409, str(refusal)) from None


def _found(visit: Visit, slug: str) -> Petition:
    if not (slug.isascii() and slug.isalnum()):
        raise Http404
    return get_object_or_404(petitions.readable(visit), slug=slug)


def _described(petition: Petition) -> dict[str, Any]:
    return {name: getattr(petition, name) for name in PetitionOut.model_fields} | {"id": petition.slug}


@router.get("/campaigns/{id}/petitions", response={200: PetitionList, **PROBLEMS})
def list_petitions(request: HttpRequest, id: str) -> Any:
    return {"petitions": [_described(petition) for petition in petitions.readable(visit_of(request, id))]}


@router.post("/campaigns/{id}/petitions", response={200: PetitionOut, **REFUSALS, **PROBLEMS})
def make_petition(request: HttpRequest, id: str, sent: PetitionIn) -> Any:
    check_size([sent.text, sent.key])
    visit = visit_of(request, id)
    with _conflicts():
        made = petitions.petition(visit.campaign.pk, visit.person, sent.text, private=sent.private, key=sent.key)
    return _described(made)


@router.post(
    "/campaigns/{id}/petitions/{petition}/withdraw", response={200: PetitionOut, 409: shapes.Problem, **PROBLEMS}
)
def withdraw_petition(request: HttpRequest, id: str, petition: str) -> Any:
    found = _found(visit_of(request, id), petition)
    with _conflicts():
        petitions.withdraw(found, caller(request))
    return _described(found)


@router.get("/campaigns/{id}/rulings/offers", response={200: ChangeList, **FOR_GMS}, by_alias=True)
def list_changes(request: HttpRequest, id: str) -> Any:
    visit = gms_visit_of(request, id)
    offers = ruling_offers(game_cache.game_of(visit.campaign)) if visit.campaign.started else []
    return {"offers": [{"verb": offer.verb, "label": offer.label, "schema": offer.schema()} for offer in offers]}


def _decree(visit: Visit, sent: RulingIn) -> Decree:
    check_size([sent.reason, sent.key, sent.confided, *([change.verb, change.args] for change in sent.changes)])
    changes = [Move(verb=change.verb, args=change.args) for change in sent.changes]
    petition = None if sent.petition is None else _found(visit, sent.petition)
    return Decree(changes, sent.reason, sent.confided, petition, sent.granted)


@router.post("/campaigns/{id}/rulings/preview", response={200: PreviewOut, **REFUSALS, **FOR_GMS})
def preview_a_ruling(request: HttpRequest, id: str, sent: RulingIn) -> Any:
    visit = gms_visit_of(request, id)
    with _conflicts():
        preview = preview_ruling(visit.campaign.pk, visit.person, _decree(visit, sent))
    return {
        "differences": [[asdict(each) for each in differences] for differences in preview.differences],
        "told": [{"text": event.text, "to": event.to} for event in preview.told],
        "digest": preview.digest,
    }


@router.post("/campaigns/{id}/rulings", response={200: shapes.Committed, **REFUSALS, **FOR_GMS})
def make_a_ruling(request: HttpRequest, id: str, sent: RulingIn) -> Any:
    visit = gms_visit_of(request, id)
    with _conflicts():
        seq = make_ruling(visit.campaign.pk, visit.person, **vars(_decree(visit, sent)), key=sent.key, seen=sent.seen)
    return {"seq": seq}


def _borrowed(request: HttpRequest, id: str, seat: str) -> Visit:
    visit = gms_visit_of(request, id)
    if not visit.sees_all:
        raise HttpError(403, "Only a GM who doesn’t play can do that.")
    visit.member.viewing_as = seat
    if not (borrowed := visit.as_chosen()).borrowed:
        raise Http404
    return borrowed


@router.get("/campaigns/{id}/seats/{seat}", response={200: shapes.CampaignOut, **FOR_GMS}, by_alias=True)
def read_campaign_as_a_seat(request: HttpRequest, id: str, seat: str) -> Any:
    return describe.campaign_of(_borrowed(request, id, seat))


@router.post("/campaigns/{id}/seats/{seat}/moves", response={200: shapes.Committed, **REFUSALS, **FOR_GMS})
def move_for_a_seat(request: HttpRequest, id: str, seat: str, sent: shapes.MoveIn) -> Any:
    check_size([sent.prompt, sent.verb, sent.key, sent.args])
    visit, move = _borrowed(request, id, seat), Move(verb=sent.verb, args=sent.args, final=sent.final)
    seq = submit(visit.campaign.pk, visit.person, [(sent.prompt, move)], key=sent.key, route="gm", for_seat=seat)
    return {"seq": seq}
