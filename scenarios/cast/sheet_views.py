"""From pasted cells or a file, by way of a preview, into the cast. And the cast as a file."""

import hashlib
import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from pydantic import TypeAdapter, ValidationError

from campaigns.csv_download import csv_download
from campaigns.lobby import Refused
from scenarios.cast.sheet_lines import Sheet, read_lines
from scenarios.cast.sheet_reading import apply_sheet, changes_between
from scenarios.cast.sheet_writing import cast_rows, has_own_row
from scenarios.cast.views import outline_of
from scenarios.pages import cast_page, show
from scenarios.working import Work
from tabletop.csv_out import csv_bytes
from tabletop.spreadsheets import read_pasted, read_worksheets
from tabletop.text_files import MOST_BYTES, Unreadable

# The preview's form carries the sheet.
LARGEST_SHEET = 500_000
MOST_NAMED = 100


@require_safe
@cast_page
def download(request: HttpRequest, work: Work) -> HttpResponse:
    name = slugify(work.stored.name) or "scenario"
    return csv_download(f"{name}-cast.csv", csv_bytes(cast_rows(outline_of(work, guessing=False))))


@cast_page
def sheet(request: HttpRequest, work: Work) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        try:
            return _preview_or_save(request, work)
        except (Unreadable, Refused) as error:
            refusal = str(error)
    outline = outline_of(work, guessing=False)
    parts = [(f"A {work.scenario_rules.side_word}", each) for each in outline.sides()[:1]]
    guide = []
    for whose, part in [*parts, ("The world", outline.scenario())]:
        others = [box for each in part.sections if not has_own_row(each) for box in each.boxes]
        guide.append((whose, "", [box for box in (*part.boxes, *others) if box.path[-1] != "name"]))
        for each in filter(has_own_row, part.sections):
            boxes = outline.of(part.key).row(each, 0, whole=True).boxes if each.listing else each.boxes
            guide.append((whose, each.label, boxes))
    context = {"refusal": refusal, "guide": guide, "words": work.scenario_rules, "ruler": parts and parts[0][1].ruler}
    return show(request, work, "scenarios/cast/sheet.html", 422 if refusal else 200, **context)


def _preview_or_save(request: HttpRequest, work: Work) -> HttpResponse:
    """It saves only a result that was shown."""
    before, read, posted = outline_of(work), _sheet_of(request, work), request.POST
    carried = TypeAdapter(Sheet).dump_json(read).decode()
    if len(carried) > LARGEST_SHEET:
        raise Refused("The sheet holds too much text for a cast.")
    chosen = {name.removeprefix("place "): posted.get(name, "") for name in posted if name.startswith("place ")}
    notice = ""
    try:
        result = apply_sheet(before, read, chosen)
    except Refused as refusal:
        result, notice = apply_sheet(before, read, {}), str(refusal)
    changes = list(changes_between(before, result.outline))
    digest = hashlib.sha256(json.dumps([changes, result.places]).encode()).hexdigest()
    if "_use" in posted and not notice:
        if posted.get("_seen") == digest:
            work.save(before.data, result.outline.data)
            messages.success(request, "The sheet is now in the cast.")
            return redirect("scenario-cast", work.stored.pk)
        notice = "Nothing is saved yet. The result is no longer the one that you saw, so look it over again."
    context: dict[str, Any] = {
        "result": result,
        "changes": changes,
        "kept": [called for key, called in result.unnamed.items() if key not in result.places.values()],
        "unused": result.unused[:MOST_NAMED],
        "more_unused": len(result.unused[MOST_NAMED:]),
        "carried": carried,
        "digest": digest,
        "notice": notice,
    }
    return show(request, work, "scenarios/cast/preview.html", words=work.scenario_rules, **context)


def _sheet_of(request: HttpRequest, work: Work) -> Sheet:
    if "_sheet" in request.POST:
        try:
            return TypeAdapter(Sheet).validate_json(request.POST.get("_sheet", "")[: LARGEST_SHEET + 1])
        except ValidationError:
            raise Refused("The preview wasn’t whole. Send the sheet again.") from None
    file, text = request.FILES.get("file"), request.POST.get("text", "")
    if file and text.strip():
        raise Refused("Paste cells or choose a file, but not both.")
    if not (file or text.strip()):
        raise Refused("Paste some cells, or choose a file.")
    worksheets = read_worksheets(file.read(MOST_BYTES + 1)) if file else read_pasted(text)
    return read_lines(worksheets, work.scenario_rules.side_word)
