from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.security import HttpBearer

from accounts.limits import Limited
from accounts.models import Person
from accounts.quick_limits import QuickLimit
from accounts.tokens import person_with_token
from campaigns.api import describe, shapes
from campaigns.models import Campaign
from campaigns.moves import come_back, submit
from campaigns.visit import Visit
from tabletop.errors import Fault, Illegal, PromptClosed
from tabletop.fields import LONGEST_TEXT
from tabletop.offers import Move

REQUESTS = QuickLimit("requests", 30_000, "A token may make 30,000 requests a minute.")
DEEPEST = 20
LARGEST_SEQ = 2**31 - 1


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Person | None:
        person = person_with_token(token)
        if person:
            REQUESTS.spend(token)
        return person


api = NinjaAPI(title="Regnal", version="1", auth=Token(), docs_url=None, urls_namespace="api")
PROBLEMS = dict.fromkeys((401, 404, 429, 503), shapes.Problem)


def caller(request: HttpRequest) -> Person:
    person: Person = request.auth  # type: ignore[attr-defined]
    return person


def campaign_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise Http404 from None


def visit_of(request: HttpRequest, id: str) -> Visit:
    return Visit.of(campaign_id(id), caller(request))


def gms_visit_of(request: HttpRequest, id: str) -> Visit:
    visit = visit_of(request, id)
    if not visit.is_gm:
        raise HttpError(403, "Only a GM can do that.")
    return visit


def check_size(value: Any, depth: int = 0) -> None:
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        raise HttpError(413, f"Text may have at most {LONGEST_TEXT:,} characters.")
    if depth > DEEPEST:
        raise Illegal([Fault("The move's arguments are nested more deeply than any offer's.")])
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        check_size(part, depth + 1)


@api.get("/campaigns", response={200: shapes.CampaignList, **PROBLEMS})
def list_campaigns(request: HttpRequest) -> Any:
    """With the battles in which the caller has a seat."""
    person = caller(request)
    own = Q(parent=None) | Q(pk__in=person.seats.values("campaign"))
    campaigns = Campaign.objects.filter(own, members__person=person).defer("snapshot").order_by("created")
    return {"campaigns": [describe.head_of(campaign) for campaign in campaigns]}


@api.get("/campaigns/{id}", response={200: shapes.CampaignOut, **PROBLEMS}, by_alias=True)
def read_campaign(request: HttpRequest, id: str) -> Any:
    return describe.campaign_of(visit_of(request, id))


@api.get("/campaigns/{id}/setup", response={200: dict[str, Any], **PROBLEMS})
def read_options_and_tables(request: HttpRequest, id: str) -> Any:
    return visit_of(request, id).setup.dump()


@api.get("/campaigns/{id}/journal", response={200: shapes.JournalOut, 422: shapes.Refusal, **PROBLEMS})
def read_journal(request: HttpRequest, id: str, after: int = 0) -> Any:
    visit = visit_of(request, id)
    passages, more = visit.whole_journal(max(0, min(after, LARGEST_SEQ)), None, 100)
    return {"entries": [describe.entry_of(passage) for passage in passages], "more": more}


@api.post(
    "/campaigns/{id}/moves",
    response={200: shapes.Committed, 409: shapes.Problem, 413: shapes.Problem, 422: shapes.Refusal, **PROBLEMS},
)
def make_move(request: HttpRequest, id: str, sent: shapes.MoveIn, response: HttpResponse) -> Any:
    check_size([sent.prompt, sent.verb, sent.key, sent.args])
    move = Move(verb=sent.verb, args=sent.args, final=sent.final)
    seq = submit(campaign_id(id), caller(request), [(sent.prompt, move)], key=sent.key, route="api")
    return api.create_response(request, {"seq": seq}, temporal_response=response)


@api.post("/campaigns/{id}/back", response={200: shapes.Committed, **PROBLEMS})
def say_i_am_back(request: HttpRequest, id: str) -> Any:
    return {"seq": come_back(visit_of(request, id).campaign.pk, caller(request))}


def problem(request: HttpRequest, status: int, detail: str, **more: Any) -> HttpResponse:
    return api.create_response(request, {"detail": detail, **more}, status=status)


@api.exception_handler(Illegal)
def illegal_move(request: HttpRequest, illegal: Any) -> HttpResponse:
    errors = [{"field": fault.field, "message": fault.message, "rule": fault.rule} for fault in illegal.faults]
    return problem(request, 422, str(illegal), errors=errors)


@api.exception_handler(ValidationError)
def malformed_request(request: HttpRequest, error: Any) -> HttpResponse:
    places = [(each["loc"][-1], each["msg"]) for each in error.errors]
    return illegal_move(request, Illegal(Fault(f"{place}: {message}.", at=(place,)) for place, message in places))


@api.exception_handler(HttpError)
def refused_request(request: HttpRequest, error: Any) -> HttpResponse:
    if error.status_code == 400:
        return illegal_move(request, Illegal([Fault("The request's body is not valid JSON.")]))
    return problem(request, error.status_code, str(error))


@api.exception_handler(Limited)
def too_many(request: HttpRequest, limited: Any) -> HttpResponse:
    response = problem(request, 429, str(limited))
    response["Retry-After"] = limited.seconds
    return response


@api.exception_handler(PromptClosed)
def closed_prompt(request: HttpRequest, error: Any) -> HttpResponse:
    return problem(request, 409, "That prompt has closed, or is not yours.")
