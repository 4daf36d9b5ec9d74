from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from accounts.limits import Limited
from campaigns.pages import campaign_page
from campaigns.visit import Visit
from pictures import uploading
from pictures.errors import BadPicture


@campaign_page(in_lobby=True)
@require_POST
def pictures(request: HttpRequest, visit: Visit) -> HttpResponse:
    """For the editor's script."""
    file = request.FILES.get("picture")
    if file is None:
        return JsonResponse({"detail": "Choose a picture."}, status=422)
    try:
        taken = uploading.take_file(visit, file)
    except BadPicture as refusal:
        return JsonResponse({"detail": str(refusal)}, status=refusal.status)
    except Limited as refusal:
        return JsonResponse({"detail": str(refusal)}, status=429)
    picture = taken.picture
    return JsonResponse(
        {"id": picture.key, "url": picture.get_absolute_url(), "markdown": picture.markdown, "note": taken.note}
    )
