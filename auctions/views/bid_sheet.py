"""A sheet of bids on the web. Nothing is stored: the result page carries its bids, signed, to its own buttons."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.sessions import signed_in
from auctions.bid_sheets.faults import SheetRefused
from auctions.bid_sheets.resolving import Resolved, resolve_sheet
from auctions.forms import BidSheetForm
from auctions.rules import RULES
from auctions.rules.catalogue import Collected
from auctions.rules.collected import run_on_paper
from auctions.rules.options import Options
from auctions.views.results import csv_response
from campaigns import games, lobby
from tabletop.seats import PUBLIC
from tabletop.setup import Setup
from tabletop.spreadsheets import read_pasted, read_worksheets
from tabletop.text_files import Unreadable, check_size

SALT = "sheet of bids"


@login_required
def bid_sheet(request: HttpRequest) -> HttpResponse:
    form = BidSheetForm(request.POST or None, request.FILES or None)
    context: dict[str, Any] = {"game": games.hosted(RULES.key), "form": form}
    if form.is_valid():
        try:
            resolved = _resolve(**form.cleaned_data)
        except Unreadable as unreadable:
            form.add_error("file" if form.cleaned_data["file"] else "text", str(unreadable))
        except SheetRefused as refused:
            context["faults"] = refused.faults
        else:
            return render(request, "auctions/bid_sheet_result.html", context | _result(resolved))
    return render(request, "auctions/bid_sheet.html", context, status=422 if form.is_bound else 200)


def _resolve(file: Any, text: str, points: int) -> Resolved:
    if file is None:
        return resolve_sheet(read_pasted(text), points)
    check_size(file.size)
    return resolve_sheet(read_worksheets(file.read()), points)


def _result(resolved: Resolved) -> dict[str, Any]:
    view = resolved.view
    carried = {"points": view.points, **view.catalogue.model_dump(include={"collected"})}
    return {
        "view": view,
        "notes": resolved.notes,
        "decisions": [event for event in resolved.events if event.rule in ("T4", "T10", "T14", "T18")],
        "carried": signing.dumps(carried, salt=SALT, compress=True),
    }


@require_POST
@login_required
def use_result(request: HttpRequest) -> HttpResponse:
    try:
        carried = signing.loads(request.POST.get("carried", ""), salt=SALT)
    except signing.BadSignature:
        messages.error(request, "That result can no longer be used. Give the sheet again.")
        return redirect("auctions:bid-sheet")
    options, collected = Options(points=carried["points"]), Collected.model_validate(carried["collected"])
    table, _ = run_on_paper(options, RULES.default_tables(options), collected)
    if "download" in request.POST:
        return csv_response(RULES.view(table, PUBLIC))
    gm = signed_in(request)
    campaign = lobby.create_campaign(
        gm, Setup(RULES, options, table.tables), f"{gm.name}’s Throne War", collected.names
    )
    messages.success(request, "Each player has a seat with a link of its own. Send them out, and start when you like.")
    return redirect(campaign)
