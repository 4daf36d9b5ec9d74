"""What an editor's script calls: saving as it goes, and the scenario's pictures."""

import json
from dataclasses import asdict
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.limits import Limited
from campaigns.lobby import Refused
from pictures import serving
from pictures.errors import BadPicture
from scenarios import illustrations
from scenarios.pages import editing_page
from scenarios.working import Overtaken, Work


@require_http_methods(["GET", "HEAD", "POST"])
@editing_page
def data(request: HttpRequest, work: Work) -> HttpResponse:
    """A POST of `{"before", "after"}` is `Work.save`. A clash gives 409, with the scenario as it stands."""
    if request.method != "POST":
        return JsonResponse(state_of(work))
    try:
        return JsonResponse(state_of(work.save(*changes_in(request))))
    except Overtaken as overtaken:
        return JsonResponse({"detail": str(overtaken), **state_of(Work.of(work.stored.pk, work.person))}, status=409)
    except Refused as refusal:
        return JsonResponse({"detail": str(refusal)}, status=422)


def state_of(work: Work) -> dict[str, Any]:
    problems = [asdict(problem) for problem in work.problems]
    return {"revision": work.stored.revision, "scenario": work.json, "problems": problems}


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
