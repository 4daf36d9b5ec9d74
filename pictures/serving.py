"""The address of a picture. Whoever may not see it gets 404, even if they aren't signed in."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.views.decorators.http import require_safe

from accounts.models import Person
from campaigns.api.routes import Token
from campaigns.visit import Visit
from pictures import arms, showing
from pictures.models import Picture
from pictures.references import SIZES


@require_safe
def picture(request: HttpRequest, campaign_id: UUID, key: str) -> HttpResponse:
    found = showing.seen(Visit.of(campaign_id, _reader(request)), key)
    if found is None:
        raise Http404
    return answer(request, found)


def _reader(request: HttpRequest) -> Person:
    person = Token()(request) if "Authorization" in request.headers else None
    person = person or request.user
    if not isinstance(person, Person):
        raise Http404
    return person


def answer(request: HttpRequest, found: Picture) -> HttpResponse:
    """A browser may keep its copy, but must ask before each use, so that losing sight of it takes effect at once."""
    size = request.GET.get("size", "medium")
    if size not in SIZES and size != arms.ARMS:
        raise Http404
    tag = f'"{found.key}-{size}"'
    response: HttpResponse
    if tag in request.headers.get("If-None-Match", ""):
        response = HttpResponseNotModified()
    elif size == arms.ARMS:
        response = HttpResponse(arms.shield_of(found), content_type="image/svg+xml")
    else:
        copy = found.copy_at(size)
        response = HttpResponse(bytes(copy.data), content_type=copy.media_type)
    response["ETag"], response["Cache-Control"], response["Vary"] = tag, "private, no-cache", "Cookie, Authorization"
    response["Cross-Origin-Resource-Policy"] = "same-origin"
    return response
