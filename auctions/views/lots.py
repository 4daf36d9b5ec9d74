"""What is for sale, and in the lobby the GM's editor for it."""

from collections.abc import Callable
from dataclasses import replace

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from auctions import board, editing
from auctions.forms import ExtrasForm, LotForm
from auctions.models import Bid
from auctions.rules import RULES
from auctions.rules.catalogue import CATEGORIES, MOST_POINTS, Catalogue, Lot
from campaigns import lobby, storage
from campaigns.change import locked
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from tabletop.drawing.arms import Arms
from tabletop.drawing.chart import Series, chart


@campaign_page(RULES.key, in_lobby=True)
def lots(request: HttpRequest, visit: Visit) -> HttpResponse:
    catalogue, players = visit.setup.tables, len(visit.seats) if visit.campaign.started else None
    shown = [lot for lot in catalogue.lots if not players or lot.places_for(players)]
    categories = {
        category: [(lot, board.terms(lot, catalogue, players)) for lot in shown if lot.category == category]
        for category in CATEGORIES
    }
    points, editable = visit.setup.options.points or catalogue.points, visit.is_gm and not players
    return show(
        request,
        visit,
        "auctions/lots.html",
        categories=categories,
        catalogue=catalogue,
        points=points,
        editable=editable,
    )


@campaign_page(RULES.key)
def lot(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    view, found = visit.view, _lot_or_404(visit, key)
    totals: dict[str, dict[int, Bid]] = {}
    for bid in Bid.objects.filter(campaign=visit.campaign, lot=key):
        totals.setdefault(bid.seat, {})[bid.round] = bid
    rounds = sorted({round for bids in totals.values() for round in bids})
    series = [
        Series(name, _steps(totals[seat], rounds[-1]), Arms(name, number))
        for number, (seat, name) in enumerate(view.names.items())
        if seat in totals
    ]
    return show(
        request,
        visit,
        "auctions/lot.html",
        lot=found,
        terms=board.terms(found, view.catalogue, len(view.names)),
        rounds=rounds,
        totals=totals,
        chart=chart(f"Bids on {found.name}, round by round", series, x_label="Round") if len(rounds) > 1 else None,
    )


def _steps(bids: dict[int, Bid], last: int) -> list[tuple[float, float]]:
    rounds = range(min(bids), last + 1)
    return [(round, max(bid.effective for bid in bids.values() if bid.round <= round)) for round in rounds]


def _lot_or_404(visit: Visit, key: str) -> Lot:
    catalogue: Catalogue = visit.setup.tables
    for found in catalogue.lots:
        if found.key == key:
            return found
    raise Http404


@campaign_page(RULES.key, gm_only=True, in_lobby=True)
def edit_lot(request: HttpRequest, visit: Visit, key: str | None = None, category: str = "") -> HttpResponse:
    if key is None and category not in CATEGORIES:
        raise Http404
    blank = {"key": "", "name": "", "category": category, "places": {2: 1} if category in ("position", "item") else {}}
    old = _lot_or_404(visit, key) if key else Lot.model_validate(blank)
    form = LotForm(old, visit.setup.tables, request.POST or None)
    if form.is_valid() and _saved(request, visit, lambda tables: editing.with_lot(tables, key, form.edited()), form):
        return redirect("auctions:lots", visit.campaign.pk)
    return show(request, visit, "auctions/edit_lot.html", form=form, lot=old)


@campaign_page(RULES.key, gm_only=True, in_lobby=True)
def edit_extras(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = ExtrasForm(visit.setup.tables, request.POST or None)
    if form.is_valid() and _saved(request, visit, lambda tables: tables.model_copy(update=form.cleaned_data), form):
        return redirect("auctions:lots", visit.campaign.pk)
    return show(request, visit, "auctions/edit_extras.html", form=form)


@require_POST
@campaign_page(RULES.key, gm_only=True, in_lobby=True)
def arrange_lot(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    edit = editing.without_lot if "remove" in request.POST else editing.moved_up
    _saved(request, visit, lambda tables: edit(tables, key))
    return redirect("auctions:lots", visit.campaign.pk)


def _saved(
    request: HttpRequest, visit: Visit, edit: Callable[[Catalogue], Catalogue], form: forms.Form | None = None
) -> bool:
    """The budget may still change, so whether it covers the compulsory powers is left for the lobby to say."""
    with locked(visit.campaign.pk) as draft:
        setup = storage.setup_of(draft.campaign)
        tables = edit(setup.tables)
        started = ["The auction has started, so its lots can't be changed here."]
        if not (faults := started if draft.campaign.started else list(tables.faults(MOST_POINTS))):
            lobby.change_setup(draft, replace(setup, tables=tables))
            messages.success(request, "Saved.")
    for fault in faults:
        if form is None:
            messages.error(request, fault)
        else:
            form.add_error(None, fault)
    return not faults
