"""Uploading a picture, in the HTTP API."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from accounts import server
from campaigns.api import shapes
from campaigns.api.routes import PROBLEMS, api, problem, visit_of
from pictures import uploading
from pictures.decoding import LARGEST_FILE
from pictures.errors import BadPicture

router = Router()

THE_FILE = {
    "requestBody": {"required": True, "content": {"image/*": {"schema": {"type": "string", "format": "binary"}}}}
}


class PictureOut(BaseModel):
    id: str
    url: str = Field(description="It takes a token too. Add `?size=small` or `?size=large` for another size.")
    markdown: str = Field(description="What to write in a text to show it.")
    note: str = Field(description="What was left out of it, if anything was.")


@router.post(
    "/campaigns/{id}/pictures",
    response={200: PictureOut, 413: shapes.Problem, 422: shapes.Refusal, **PROBLEMS},
    openapi_extra=THE_FILE,
)
def upload_picture(request: HttpRequest, id: str) -> Any:
    visit = visit_of(request, id)
    taken = uploading.take(visit, request.read(LARGEST_FILE + 1))
    picture = taken.picture
    url = server.absolute(picture.get_absolute_url())
    return {"id": picture.key, "url": url, "markdown": picture.markdown, "note": taken.note}


@api.exception_handler(BadPicture)
def bad_picture(request: HttpRequest, refusal: Any) -> HttpResponse:
    errors = [{"field": "pictures", "message": str(refusal), "rule": None}]
    return problem(request, refusal.status, str(refusal), errors=errors)
