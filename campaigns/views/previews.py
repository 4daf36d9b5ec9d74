"""The editor's preview: what has been typed, as its writer would see it once sent."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.lobby import Refused
from campaigns.markup.writing import as_html
from campaigns.pages import campaign_page
from campaigns.visit import Visit
from tabletop.fields import tidy_text

LONGEST_PREVIEW = 40_000


def text_to_preview(request: HttpRequest) -> str:
    text = tidy_text(request.POST.get("text", ""), prose=True)
    if len(text) > LONGEST_PREVIEW:
        raise Refused(f"This has {len(text):,} characters, and no text can have more than {LONGEST_PREVIEW:,}.")
    return text


@campaign_page(in_lobby=True)
@require_POST
def preview(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        return HttpResponse(as_html(text_to_preview(request), visit))
    except Refused as refusal:
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", status=422)
