import difflib
from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from accounts.limits import Limited
from campaigns.lobby import Refused
from campaigns.pages import campaign_page, is_watched, new_key, show
from campaigns.views.previews import text_to_preview
from campaigns.visit import Visit
from library import editing, reading, sections, telling, wording
from library.forms import ReadersForm, WordingForm
from library.models import Kind, Page, Version
from pictures.references import address
from prose.parsing import name_key

SHELVES = {
    Kind.HANDOUT: "Handouts",
    Kind.SETTING: "The setting",
    Kind.NPC: "NPCs",
    Kind.GAZETTE: "The gazette",
    Kind.OTHER: "Other pages",
}
MERGED = "Someone else changed this page while you were writing. Both changes have been kept."


@campaign_page(in_lobby=True, by_seat=True)
def library(request: HttpRequest, visit: Visit) -> HttpResponse:
    unread = telling.unread_pages(visit)
    cards: dict[str, list[dict[str, Any]]] = {kind: [] for kind in SHELVES}
    for page in sorted(reading.listed(visit), key=lambda page: name_key(page.title)):
        about = {"readers": wording.in_brief(visit, page), "portrait": _portrait(page, page.portrait, "small")}
        cards[page.kind].append({"page": page, "unread": page in unread, **about})
    shelves = [(SHELVES[Kind(kind)], each) for kind, each in cards.items() if each]
    return show(request, visit, "library/library.html", shelves=shelves, may_write=editing.may_write(visit))


@campaign_page(in_lobby=True, by_seat=True)
def page(request: HttpRequest, visit: Visit, slug: str, number: int | None = None) -> HttpResponse:
    found = _found(visit, slug)
    versions = reading.versions_for(visit, found)
    if number is not None and not 0 < number <= len(versions):
        raise Http404
    if number is None and is_watched(request) and not visit.borrowed:
        found.unread.filter(person=visit.person).delete()
    shown = editing.wording_of(visit, found, versions[number - 1] if number else None)
    reader = reading.reader_of(visit)
    return show(
        request,
        visit,
        "library/page.html",
        page=found,
        shown=shown,
        kind=Kind(shown.kind).label if shown.kind != Kind.OTHER else "",
        stretches=sections.stretches(shown.text),
        portrait=_portrait(found, shown.portrait, "medium"),
        who_can_read=wording.who_can_read(visit, found),
        versions=list(enumerate(versions, 1))[::-1],
        number=number,
        changes=_changes(visit, found, versions[number - 2], shown.text) if number and number > 1 else [],
        may_edit=reader.edits(found) and not visit.borrowed,
        owns=reader.owns(found) and not visit.borrowed,
    )


@campaign_page(in_lobby=True)
def new_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not editing.may_write(visit):
        raise Http404
    form, readers = WordingForm(visit, request.POST, request.FILES), ReadersForm(visit, request.POST or None)
    if all([form.is_valid(), readers.is_valid()]):
        # A second click acts once. The same form sent with other words, as after going back, is a new page.
        key = ascii([request.POST.get("_key") or new_key(), form.wording, readers.audience])
        try:
            made = editing.create(visit, form.wording, readers.audience, key, readers.cleaned_data["readers_edit"])
            return redirect(made)
        except (Refused, Limited) as refusal:
            form.add_error(None, str(refusal))
    status = 422 if form.errors or readers.errors else 200
    return show(request, visit, "library/edit.html", status, form=form, readers=readers, key=new_key())


@campaign_page(in_lobby=True)
def edit_page(request: HttpRequest, visit: Visit, slug: str) -> HttpResponse:
    found = _found(visit, slug)
    if not reading.reader_of(visit).edits(found):
        raise PermissionDenied
    versions = reading.versions_for(visit, found)
    number = request.GET.get("from", "")
    older = {str(place): version for place, version in enumerate(versions, 1)}.get(number)
    initial = asdict(editing.wording_of(visit, found, older)) | {"base": len(versions)}
    form, theirs = WordingForm(visit, request.POST, request.FILES, found, initial=initial), None
    if form.is_valid():
        try:
            base, announce = form.cleaned_data["base"] or 0, form.cleaned_data.get("announce", False)
            if editing.edit(visit, found, form.wording, base, announce):
                messages.info(request, MERGED)
            return redirect(found)
        except editing.Overtaken as clash:
            form.add_error(None, f"{clash} Nothing is lost: the page as it stands is below. Save again to replace it.")
            found = _found(visit, slug)
            theirs = editing.wording_of(visit, found)
            form.replace("base", len(reading.versions_for(visit, found)))
        except (Refused, Limited) as refusal:
            form.add_error(None, str(refusal))
    status = 409 if theirs else 422 if form.errors else 200
    who = wording.who_can_read(visit, found)
    return show(request, visit, "library/edit.html", status, page=found, form=form, theirs=theirs, who_can_read=who)


@campaign_page(in_lobby=True)
def page_readers(request: HttpRequest, visit: Visit, slug: str) -> HttpResponse:
    found = _owned(visit, slug)
    form = ReadersForm(visit, request.POST or None, found)
    if form.is_valid():
        try:
            told = editing.reveal(visit, slug, form.audience, form.cleaned_data["readers_edit"])
            if told:
                messages.success(request, f"{told} new reader{pluralize(told, ' has,s have')} been told.")
            return redirect(found)
        except (Refused, Limited) as refusal:
            form.add_error(None, str(refusal))
    return show(request, visit, "library/readers.html", 422 if form.errors else 200, page=found, form=form)


@campaign_page(in_lobby=True)
@require_POST
def delete_page(request: HttpRequest, visit: Visit, slug: str) -> HttpResponse:
    title = _owned(visit, slug).title
    editing.delete(visit, slug)
    messages.success(request, f"“{title}” has been deleted.")
    return redirect("library", visit.campaign.pk)


@campaign_page(in_lobby=True)
@require_POST
def preview(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        text = text_to_preview(request)
        sections.refuse_mistyped(text)
    except Refused as refusal:
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", status=422)
    return render(request, "library/_text.html", {"visit": visit, "stretches": sections.stretches(text)})


def _found(visit: Visit, slug: str) -> Page:
    found = reading.find(visit, slug)
    if found is None:
        raise Http404
    return found


def _owned(visit: Visit, slug: str) -> Page:
    found = _found(visit, slug)
    if not reading.reader_of(visit).owns(found):
        raise PermissionDenied
    return found


def _portrait(page: Page, key: str, size: str) -> str:
    return address(page.campaign_id, key, size) if key else ""


def _changes(visit: Visit, page: Page, before: Version, text: str) -> list[tuple[bool, str]]:
    """Each line that differs, and whether it was added."""
    lines = difflib.unified_diff(reading.text_for(visit, page, before).split("\n"), text.split("\n"), n=0)
    return [(line[0] == "+", line[1:]) for line in list(lines)[2:] if line[0] != "@" and line[1:].strip()]
