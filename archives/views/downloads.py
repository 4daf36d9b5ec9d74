"""What any member may take away from a finished campaign."""

from collections.abc import Callable
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts.quick_limits import QuickLimit
from accounts.sessions import signed_in
from archives.chronicle.book import write_chronicle
from archives.exporting import write_members_copy
from campaigns.lobby import Refused
from campaigns.models import Status
from campaigns.pages import campaign_page
from campaigns.visit import Visit

# Each reads a whole journal.
DOWNLOADS = QuickLimit("downloads", 20, "You can make at most 20 downloads a minute.")
Writer = Callable[[IO[bytes]], None]


def attachment(request: HttpRequest, name: str, kind: str, write: Writer) -> FileResponse:
    """Written to a file and sent from there, so that it is never all in memory, and a failure can't cut it short."""
    DOWNLOADS.spend(signed_in(request).pk)
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, content_type=kind)


def _download(request: HttpRequest, visit: Visit, ending: str, kind: str, write: Writer) -> HttpResponseBase:
    try:
        if visit.campaign.status != Status.FINISHED:
            raise Refused("The campaign can be downloaded once it has ended.")
        return attachment(
            request, (slugify(visit.campaign.name, allow_unicode=True) or "campaign") + ending, kind, write
        )
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(visit.campaign)


@require_safe
@campaign_page()
def chronicle(request: HttpRequest, visit: Visit) -> HttpResponseBase:
    return _download(request, visit, "-chronicle.html", "text/html; charset=utf-8", partial(write_chronicle, visit))


@require_safe
@campaign_page()
def export(request: HttpRequest, visit: Visit) -> HttpResponseBase:
    return _download(request, visit, ".regnal.zip", "application/zip", partial(write_members_copy, visit))
