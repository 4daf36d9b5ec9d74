from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template import Context
from django.views.decorators.http import require_POST

from campaigns.lobby import Refused
from campaigns.pages import campaign_page
from campaigns.visit import Visit
from history.undo import on_offer, undo


def offer(page: Context) -> dict[str, Any] | None:
    """The play page has already read the latest entries, so this costs no query."""
    visit, latest = page["visit"], page.get("latest")
    # A letter's link opens the play page without signing anyone in.
    undoable = on_offer(visit, latest[0]) if latest and page.get("user") == visit.person else None
    return {"undoable": undoable} if undoable else None


@require_POST
@campaign_page()
def take_back(request: HttpRequest, visit: Visit, seq: int) -> HttpResponse:
    try:
        undo(visit.campaign.pk, visit.person, seq)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "Your move is taken back.")
        return redirect(f"{visit.campaign.get_absolute_url()}?undone={seq}")
    return redirect(visit.campaign)
