"""What the editors' scripts send: their changes, and the scenario's pictures."""

import json
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from accounts.limits import Limited
from campaigns.lobby import Refused
from pictures import serving
from pictures.errors import BadPicture
from scenarios import illustrations
from scenarios.pages import editing_page
from scenarios.working import Work


def changes_in(request: HttpRequest) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        sent = json.loads(request.body) if request.content_type == "application/json" else None
    except (ValueError, RecursionError):
        sent = None
    match sent:
        case {"before": dict(before), "after": dict(after)}:
            return before, after
    raise Refused("Nothing was saved: the changes couldn’t be read.")


@require_POST
@editing_page
def upload_picture(request: HttpRequest, work: Work) -> HttpResponse:
    file = request.FILES.get("picture")
    try:
        if file is None:
            raise BadPicture("Choose a picture first.")
        picture = work.upload(file)
    except (BadPicture, Limited) as refusal:
        return JsonResponse({"detail": str(refusal)}, status=refusal.status if isinstance(refusal, BadPicture) else 429)
    copy, url = picture.copy_at("large"), illustrations.address(work.stored, picture.key)
    return JsonResponse({"id": picture.key, "url": url, "width": copy.width, "height": copy.height})


@require_safe
@editing_page
def picture(request: HttpRequest, work: Work, key: str) -> HttpResponse:
    found = illustrations.pictures_of(work.stored).filter(key=key).first()
    if found is None:
        raise Http404
    return serving.answer(request, found)
