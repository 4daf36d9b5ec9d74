"""The screen on which a GM draws up a ruling, sees what it would do, and makes it."""

import secrets
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.lobby import Refused
from campaigns.moves import entry_made, request_digest
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from rulings import petitions
from rulings.decree import Decree
from rulings.preview import preview_ruling
from rulings.ruling import Moved, make_ruling
from rulings.sheet import Sheet
from tabletop.errors import Fault, Illegal
from tabletop.overruling import Unspoken

OWNED_UP = "Since that tells you something, everyone has been told that you tried a ruling."


@campaign_page(gm_only=True)
def rule(request: HttpRequest, visit: Visit, slug: str | None = None) -> HttpResponse:
    petition = get_object_or_404(petitions.readable(visit), slug=slug) if slug else None
    posted, page = request.POST, dict[str, Any]()
    key = f"{posted.get('_key')}:{posted.get('_seen')}"
    # Asked first, since the changes may not be on offer in the position that they have left.
    if "_confirm" in posted and entry_made(visit.campaign.pk, request_digest(visit.person, key)):
        return redirect("rulings", visit.campaign.pk)
    sheet = Sheet(visit, petition, posted)
    if ("_check" in posted or "_confirm" in posted) and (decree := sheet.decree()):
        try:
            if "_confirm" in posted and _made(visit, decree, key, posted.get("_seen", "")):
                messages.success(request, "The ruling is made, and the players are being told.")
                return redirect("rulings", visit.campaign.pk)
            page = {"preview": preview_ruling(visit.campaign.pk, visit.person, decree), "moved": "_confirm" in posted}
        except Unspoken as refusal:
            sheet.faults.append(Fault(f"{refusal} {OWNED_UP}", at=("changes",)))
        except Illegal as illegal:
            sheet.faults += illegal.faults
        except Refused as refusal:
            sheet.faults.append(Fault(str(refusal)))
    status = 422 if sheet.faults else 409 if page.get("moved") else 200
    return show(
        request, visit, "rulings/rule.html", status, sheet=sheet, petition=petition, key=secrets.token_hex(8), **page
    )


def _made(visit: Visit, decree: Decree, key: str, seen: str) -> bool:
    try:
        make_ruling(visit.campaign.pk, visit.person, **vars(decree), key=key, seen=seen)
    except Moved:
        return False
    return True
